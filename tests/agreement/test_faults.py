"""The comparisons can fail: they catch every faulty engine and every faulty rule set."""

from random import Random

import pytest
from hypothesis import strategies as st

from crew import files
from crew.model.clauses import clauses
from crew.model.table import Table
from proofs.faults import FAULTY_RULES
from tests.agreement import exhaustive
from tests.agreement.formula import audit
from tests.agreement.hunt import FAULTS, caught, only_in_starts, saved
from tests.agreement.machine import play
from tests.agreement.pair import Disagreement, Pair, compared
from tests.agreement.reach import Reach
from tests.agreement.small_deck import cards, every_game
from tests.agreement.starts import compare_all_starts
from tests.agreement.steering import Aim, course
from tests.agreement.tables import LAPSING, LOGBOOK, named, start_at
from tests.faults.engines import FAULTY_ENGINES


def test_the_catalogues_have_a_fault_for_each_clause_and_each_shipped_mistake():
    for faults, unstated in (FAULTY_ENGINES, ["logbook"]), (FAULTY_RULES, ["logbook", "view"]):
        stated = {clause.id for clause in clauses().values() if clause.kind not in unstated}
        assert {fault.clause for fault in faults.values()} == stated
        assert sum(fault.shipped for fault in faults.values()) >= 8


@pytest.mark.parametrize("name", FAULTS)
def test_the_comparison_catches(name):
    fault = FAULTS[name]
    if only_in_starts(fault):
        assert caught(fault, compare_all_starts)
        return
    games = [saved()[name]] if name in saved() else saved().values()
    game = next((game for game in games if caught(fault, compared, game)), None)
    assert game, "no saved game catches this fault: run python -m tests.agreement.hunt"
    assert len(compared(game).moves) >= len(game.moves) - 1


def test_the_machine_saves_a_disagreement_as_a_small_game_file(tmp_path):
    fault, at = FAULTY_ENGINES["follow-optional"], st.just(Table.of(LOGBOOK["mission-1"], 4))
    with fault.installed(), pytest.raises(Disagreement, match="legal on one side only"):
        play("example", at, 5, Reach(), tmp_path)
    game = files.read_record(tmp_path / "example.json")
    assert len(game.moves) < 10
    assert caught(fault, compared, game)
    assert tuple(compared(game).moves) == game.moves


@pytest.mark.parametrize(("names", "attempts"), [(["lapse"], 12), (LAPSING, 2)])
def test_fresh_attempts_catch_a_lapsed_goal_that_wakes(names, attempts):
    """No saved game is used: the missions and the steering must get there on their own."""

    def games():
        for name in names:
            play(name, named(name), attempts, reach := Reach())
            yield from (attempt.record for attempt in reach.attempts)

    assert any(caught(FAULTY_ENGINES["lapsed-goal-wakes"], compared, game) for game in games())


def test_a_run_that_is_too_short_misses_clauses():
    reach = Reach()
    play("example", st.just(Table.of(LOGBOOK["mission-1"], 4)), 1, reach)
    assert {"token.omega", "jarvis.uncover"} < set(reach.missed())
    assert "trick.follow" not in reach.missed()


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("trick.follow-dropped", "an illegal card fits"),
        ("void-must-follow", "the unrolled game is legal"),
        ("balance-is-always-safe", "another verdict"),
    ],
)
def test_the_audit_by_z3_alone_catches(name, complaint):
    pair = Pair(start_at(Table.of(LOGBOOK["mission-29"], 4), Random(1)))
    for move in course(pair.record, Aim("win", "anyhow", "z3"), Random(1)).moves:
        pair.make(move)
    audit(pair, Random(1))
    with FAULTY_RULES[name].installed(), pytest.raises(Disagreement, match=complaint):
        audit(pair, Random(1))


SMALL_TABLE = Table(LOGBOOK["mission-16"], 3, deck=cards("P1 P2 P9 B1 B9 R3 R4"))


@pytest.mark.parametrize(
    ("name", "compare", "arguments"),
    [
        ("engine rocket-1-is-no-trump", exhaustive.every_trick, [3]),
        ("constraints pink-trumps", exhaustive.every_trick, [3]),
        ("engine middle-card-is-lowest", exhaustive.every_signal, ["pink", "only", True]),
        ("constraints marks-are-swapped", exhaustive.every_signal, ["pink", "only", False]),
        ("engine omega-shares-last-place", exhaustive.every_order_of_tasks, [2, "any-order"]),
        ("constraints token.same-trick-dropped", exhaustive.every_order_of_tasks, [2, "strict"]),
        ("engine rockets-need-no-follow", every_game, [SMALL_TABLE]),
        ("engine leftover-nine-stalls", every_game, [SMALL_TABLE]),
        ("constraints trick.follow-dropped", every_game, [SMALL_TABLE]),
    ],
)
def test_an_exhaustive_comparison_alone_catches(name, compare, arguments):
    with FAULTS[name].installed(), pytest.raises(AssertionError, match=r"two sides|the formula"):
        compare(*arguments)
