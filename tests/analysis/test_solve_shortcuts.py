"""Each shortcut of the solver against the plain formula, or against every line of the reference."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from pysat.solvers import Minisat22

from crew import engine, files
from crew.analysis.rate.trial import sample
from crew.analysis.solve import deciding, solve, verdict
from crew.constraints import Search
from crew.files.missions import library_missions
from crew.generate import dealing
from crew.generate.greedy import Guess
from crew.logic import Model
from crew.model.cards import Card
from crew.model.mission import Mission
from crew.model.moves import Distress, Radio
from crew.model.record import Column, Record, Start
from crew.model.table import Table
from crew.shortcuts.copied_tricks import CopiedTricks
from tests.constraints.finding import Found, find

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples" / "missions"
SMALL = "P1 P2 P3 P4 P5 B1 B2 B3 R3 R4"


def small_deal(seed, mission=None, deck=SMALL, jarvis=False):
    """Three seats and a few cards. The first seat dealt has the leftover card, if there is one."""
    cards = list(map(Card, deck.split()))
    table = Table(mission or Mission(), 3, "jarvis" if jarvis else "standard", deck=tuple(cards))
    Random(seed).shuffle(rest := cards[:-1])
    rest.insert(1, cards[-1])
    hands = tuple(frozenset(rest[seat::3]) for seat in range(3))
    if not jarvis:
        return Start(table, hands, ())
    return Start(table, hands, (), (), 0, tuple(map(Column, rest[::6], rest[3::6])))


def lines_of_reference(state, distress=False):
    if not state.tricks_to_come:
        yield ()
        return
    state = state._replace(verdict=engine.Verdict("open"))
    moves = [move for move in engine.legal_moves(state) if not isinstance(move, Radio)]
    if not engine.legal_cards(state):
        moves = [move for move in moves if move.seat == engine.turn(state)]
    for move in moves:
        if distress or not isinstance(move, Distress):
            yield from ((move, *rest) for rest in lines_of_reference(engine.apply(state, move)))


def lines_of_formula(record, distress=False, counts=False):
    formula = CopiedTricks(record, distress=distress)
    if counts:
        formula.state_counts()
    named = formula.cnf.variables.items()
    with Minisat22(formula.cnf.clauses) as solver:
        models = (
            Model({v: n in true for v, n in named}) for true in map(set, solver.enum_models())
        )
        return {tuple(formula.moves(model)) for model in models}


@pytest.mark.parametrize("counts", [False, True], ids=["copies", "copies and counts"])
@pytest.mark.parametrize(
    ("kind", "seeds"),
    [("leftover", 6), ("even", 1), ("jarvis", 8), ("begun", 3), ("exchange", 1)],
)
def test_the_formula_has_just_the_lines_of_the_reference(kind, seeds, counts):
    deck = {
        "even": "P6 B4 " + SMALL,
        "begun": "P6 B4 G1 " + SMALL,
        "exchange": SMALL[3:],
    }.get(kind, SMALL)
    mission = Mission(exchange_after=1 if kind == "exchange" else None)
    for seed in range(seeds):
        start = small_deal(seed, mission, deck, jarvis=kind == "jarvis")
        made = next(lines_of_reference(engine.begin(start)))[: 4 * (kind == "begun")]
        if made:
            start = replace(start, table=replace(start.table, mission=_never_decided()))
        state = engine.replay(Record(start, made)).state
        expected = {(*made, *line) for line in lines_of_reference(state)}
        assert lines_of_formula(Record(start, made), counts=counts) == expected
        assert len(expected) > 1


def _never_decided():
    goal = {"count": "tricks", "at": ["last"], "at_least": 1}
    return files.mission_from(files.Node({"goals": {"g": goal}}))


def test_the_formula_has_the_lines_after_a_distress_signal():
    start = small_deal(1, deck="P1 P2 P3 B1 B2 B3 R4")
    expected = set(lines_of_reference(engine.begin(start), distress=True))
    assert lines_of_formula(Record(start), distress=True, counts=True) == expected
    assert any(isinstance(line[0], Distress) for line in expected)


@pytest.mark.parametrize("after", range(1, 7))
def test_no_trick_is_copied_before_the_exchange(after):
    start = dealing.deal(Table.of(Mission(exchange_after=after), 5), Random(1))
    formula = CopiedTricks(Record(start))
    assert all(formula.head.draws) and len(formula.head.draws) == 5
    assert len(formula.outcome.judgements) == start.table.tricks


def plainly(record, distress=False):
    search = Search.of(record, distress=distress, backend="cadical")
    return "winnable" if isinstance(find(search, search.outcome.won), Found) else "unwinnable"


def game_in_progress(table, chance):
    """Random moves from a random deal, up to a random point before the verdict."""
    start = dealing.deal(table, chance)
    state, moves = engine.begin(start), []
    while state.verdict.result == "open":
        legal = [move for move in engine.legal_moves(state) if not isinstance(move, Radio)]
        moves.append(chance.choice(legal))
        state = engine.apply(state, moves[-1])
    return Record(start, tuple(moves[: max(chance.randrange(len(moves)) for _ in range(2))]))


@pytest.mark.slow
def test_games_in_progress_get_the_verdict_of_the_plain_formula():
    missions = [*map(files.logbook_mission, files.LOGBOOK)]
    missions += map(files.read_mission, sorted(EXAMPLES.glob("*.toml")))
    missions += (each for each in library_missions() if each.name.startswith("add-ons/"))
    crews = [(5, "standard"), (4, "standard"), (3, "challenge"), (5, "standard"), (2, "jarvis")]
    verdicts = []
    for seed, mission in enumerate(missions):
        table = Table.of(mission, *crews[seed % len(crews)])
        if not any(engine.deal.misfits(table)) and table.players in (mission.players or range(6)):
            record = game_in_progress(table, Random(seed))
            if (found := solve(record, seconds=0.5).verdict) != "unknown":
                verdicts.append(found)
                assert found == plainly(record), files.record_data(record)
    assert min(map(verdicts.count, ["winnable", "unwinnable"])) >= 15


def test_the_second_solver_and_the_counts_give_the_same_verdicts(monkeypatch):
    table = Table.of(files.logbook_mission(31), 5)
    records = [sample(table, 1, number).random for number in range(10)]
    expected = list(map(plainly, records))
    stated, state_counts = [], CopiedTricks.state_counts
    monkeypatch.setattr(deciding, "_CONFLICTS_A_ROUND", 5)
    monkeypatch.setattr(deciding, "_GLUCOSE_AFTER", 2)
    monkeypatch.setattr(verdict, "_PLAY_OUTS", 0)
    monkeypatch.setattr(CopiedTricks, "state_counts", lambda own: stated.append(state_counts(own)))
    assert [solve(record).verdict for record in records] == expected
    assert len(stated) >= 3
    assert set(expected) == {"winnable", "unwinnable"}


@pytest.mark.parametrize(("mission", "players"), [(4, 4), (8, 2), (20, 3), (24, 4), (47, 5)])
def test_guesses_find_most_easy_wins_with_every_kind_of_set_up(mission, players):
    table = Table.of(files.logbook_mission(mission), players)
    starts = [dealing.deal(table, Random(seed)) for seed in range(12)]
    lines = [(start, verdict.guessed_win(engine.begin(start))) for start in starts]
    won = [engine.replay(Record(start, tuple(line))) for start, line in lines if line]
    assert len(won) >= 8
    assert all(end.state.verdict.result == "won" and not end.illegal for end in won)


def test_a_wrong_guess_decides_nothing(monkeypatch):
    def wrong(state, *_):
        yield Guess([Card("R4")] * 8, {})
        yield Guess([Card("R4")], {})

    records = [sample(Table.of(files.logbook_mission(31), 5), 1, n).random for n in range(6)]
    expected = [solve(record).verdict for record in records]
    monkeypatch.setattr(verdict, "guesses", wrong)
    assert [solve(record).verdict for record in records] == expected
    assert set(expected) == {"winnable", "unwinnable"}
