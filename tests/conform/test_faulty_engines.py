"""Faults are caught, blamed on a clause, and shrunk."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from crew.api.game import record_of
from crew.conform import evidence, run, situations, vectors
from crew.conform.evidence import Evidence
from crew.conform.examiner import Examiner
from crew.conform.features import FEATURES
from crew.engine import History
from crew.files import LOGBOOK
from tests.conform.blaming import SHOWN, Bench
from tests.conform.engines import Faulty, Terse, replayed
from tests.faults.engines import FAULTY_ENGINES
from tests.scripted import scripted

EVERYTHING = {"players": [2, 3, 4, 5], "features": [*FEATURES]}
# Faults that a whole run reaches late, and the missions that show them. With none, custom ones do.
NARROWED = {
    "leftover-rocket-stalls-13": [13],
    "leftover-rocket-stalls-44": [44],
    "leftover-nine-stalls": [16],
    "challenge-waits-for-rocket-1": [44],
    "challenge-counts-rocket-1": [13],
    "no-task-check-before-exchange": [12],
    "hand-over-drops-token": [25],
    "goals-alone-win": [17],
    "last-goal-decides": [41],
    "won-before-safe": [33],
    "last-is-trick-10": [34],
    "rockets-in-any-order": [44],
    "fourth-arrow-unchecked": [22],
    "token-5-unchecked": [],
    "bid-binds-the-bidder": [],
}


class Caught(Exception):
    pass


@pytest.mark.slow
@pytest.mark.parametrize("name", SHOWN)
def test_each_fault_of_the_catalogue_is_caught(name, monkeypatch):
    """To save time it stops at the first finding, and starts with the likeliest vectors."""
    fault = SHOWN[name]

    def caught(*_):
        raise Caught

    def unlikely(place):
        vector = suite[place]
        written = not vector["id"].startswith(("m", "tricks", "deep-sea", "add-ons"))
        cited = fault.clause in vector["clauses"]
        late = "library" in vector["features"] and name in NARROWED
        return not (written and cited), late, not (written or cited), place * 617 % len(suite)

    suite = vectors.suite()
    in_order = [suite[place] for place in sorted(range(len(suite)), key=unlikely)]
    monkeypatch.setattr(Evidence, "note_failure", caught)
    monkeypatch.setattr(vectors, "broadest_first", list)
    monkeypatch.setattr(vectors, "suite", lambda: in_order)
    with pytest.raises(Caught):
        Faulty(fault, missions=NARROWED.get(name, LOGBOOK), **EVERYTHING).run(games=run.GAMES)


@pytest.mark.parametrize(
    ("name", "mission", "players"),
    [
        ("leftover-rocket-stalls-13", 13, 3),
        ("leftover-rocket-stalls-44", 44, 3),
        ("leftover-nine-stalls", 16, 3),
        ("balance-tolerates-two", 29, 4),
        ("arrows-unchecked", 49, 5),
        ("fourth-arrow-unchecked", 22, 4),
        ("same-trick-in-played-order", 15, 5),
    ],
)
@pytest.mark.slow
def test_generated_games_alone_catch_subtle_faults(name, mission, players, monkeypatch):
    monkeypatch.setattr(vectors, "suite", tuple)
    engine = Faulty(FAULTY_ENGINES[name], missions=[mission], players=[players])
    assert not engine.run(games=16).passed


def test_a_wrong_winner_is_blamed_first_and_shrunk_to_one_trick(monkeypatch):
    monkeypatch.setattr(vectors, "suite", tuple)
    engine = Faulty(FAULTY_ENGINES["rocket-1-is-no-trump"], missions=[2], players=[4])
    finding = engine.run(games=30).groups[0].finding
    assert (finding.rule, len(finding.record.moves)) == ("trick.trump", 4)
    assert "R1" in map(str, finding.record.moves)


def test_one_card_missing_from_the_legal_ones_is_caught():
    class Shy(Terse):
        def judge(self, game):
            reply = super().judge(game)
            void = len({card[0] for card in reply["legal"]}) > 1 and replayed(game).state.trick
            return reply | {"legal": [c for c in reply["legal"] if not (void and c == "G4")]}

    [group] = Shy(missions=[4], players=[4]).run(games=40).groups
    assert (group.finding.rule, group.finding.what) == (
        "trick.follow",
        "The engine does not allow G4.",
    )


def test_an_engine_that_lists_the_right_cards_but_accepts_any_is_caught():
    class Lenient(Terse):
        def judge(self, game):
            reply = super().judge(game)
            return reply | {"result": reply["result"].replace("illegal", "open")}

    groups = Lenient(missions=[1], players=[4]).run(games=10).groups
    assert {group.finding.rule for group in groups} == {"trick.held", "trick.follow"}
    assert all(len(group.finding.record.moves) <= 4 for group in groups)


@pytest.mark.parametrize(("said", "rule"), [("open", "task.owner"), ("won", "verdict.final")])
def test_the_verdict_must_be_there_after_the_last_trick(said, rule):
    class Fickle(Terse):
        def judge(self, game):
            state, reply = replayed(game).state, super().judge(game)
            if reply["result"] == "lost" and (said == "open" or not state.tricks_to_come):
                return {"result": said}
            return reply

    groups = Fickle(missions=[1], players=[4]).run(games=10).groups
    assert rule in [group.finding.rule for group in groups]


def test_a_run_without_a_failure_weighs_only_the_games_that_it_has_no_room_for(monkeypatch):
    monkeypatch.setattr(situations, "of_game", weighed := Mock(wraps=situations.of_game))
    engine = Terse(missions=[1], players=[4])
    assert (engine.run().passed, weighed.call_count) == (True, 0)
    monkeypatch.setattr(evidence, "_MOST_WAITING", 0)
    engine.run()
    every = weighed.call_count
    monkeypatch.setattr(evidence, "_MOST_WAITING", 3)
    engine.run()
    assert weighed.call_count - every == every - 3


def test_the_games_before_the_first_failure_count_in_its_blame(monkeypatch):
    def passes(most_waiting):
        monkeypatch.setattr(evidence, "_MOST_WAITING", most_waiting)
        monkeypatch.setattr(run, "Evidence", Mock(return_value=(noted := Evidence())))
        assert not Faulty(SHOWN["first-rocket-wins"], missions=[4], players=[4]).run(12).passed
        return noted.passed

    assert passes(0) == passes(1) == passes(1000)


@pytest.fixture(scope="module")
def bench():
    return Bench(share=0.06)


@pytest.mark.slow
@pytest.mark.parametrize("replies", ["result", "legal", "all"])
@pytest.mark.parametrize(
    "name",
    [
        *("first-rocket-wins", "any-colour-wins", "lead-goes-round", "seat-0-leads"),
        *("anticlockwise", "rocket-3-commands", "must-trump", "pass-the-wrong-way"),
        *("anyone-does-a-task", "same-trick-in-played-order", "arrows-wait-for-all"),
    ],
)
def test_the_first_clause_named_is_the_one_that_is_broken(bench, name, replies):
    assert bench.named(SHOWN[name], replies)[0][0] == SHOWN[name].clause


def test_the_first_rocket_explains_every_failure_even_without_legal_cards():
    class Mute(Faulty):
        def judge(self, game):
            return {"result": super().judge(game)["result"]}

    [group] = Mute(SHOWN["first-rocket-wins"], missions=[4, 13], players=[4]).run(games=30).groups
    assert group.finding.rule == "trick.trump"
    assert "first rocket is not its highest" in group.patterns.most_common(1)[0][0]


@pytest.mark.parametrize(("key", "rule"), [("winners", "trick.trump"), ("nothing", "task.owner")])
def test_winners_tell_a_wrong_trick_from_a_wrong_verdict(key, rule):
    class Brief(Faulty):
        def judge(self, game):
            return {k: v for k, v in super().judge(game).items() if k in ("result", key)}

    game = scripted("P1 R1 R2 P2", tasks=["P1 2"])
    examiner = Examiner(Brief(SHOWN["first-rocket-wins"]), (), 0)
    assert examiner.examine(History.of(record_of(game)), []).rule == rule


def test_turn_tells_who_leads_in_the_engine():
    class Brief(Faulty):
        def judge(self, game):
            return {k: v for k, v in super().judge(game).items() if k in ("result", "turn")}

    game = scripted("P1 R1 P3 R2", "B1 B2 B3 B4", tasks=["Y1 2"])
    examiner = Examiner(Brief(SHOWN["lead-goes-round"]), (), 0)
    assert (
        "has seat 1 play, although seat 3 won"
        in examiner.examine(History.of(record_of(game)), []).what
    )


@pytest.mark.parametrize("other", ["first-rocket-wins", "seat-0-leads"])
@pytest.mark.slow
def test_two_mistakes_about_the_lead_are_named_apart(other):
    right = "contenders = rockets or [card for card in trick if card.suit == trick[0].suit]"
    both = "contenders = rockets[:1] or list(trick)"
    fault = replace(SHOWN["any-colour-wins"], right=right, wrong=both)
    engine = Faulty(fault, missions=[10], players=[4])
    if other == "seat-0-leads":
        engine, second = Faulty(SHOWN["any-colour-wins"], missions=[10]), Faulty(SHOWN[other])
        engine.judge = second.installed()(engine.judge)
    named = [group.finding.rule for group in engine.run(games=40).groups]
    assert set(named[:2]) == {"trick.highest", SHOWN[other].clause}
