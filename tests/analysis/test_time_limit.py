"""The time limit stops the building of formulas. The clock here counts the terms that are made."""

from itertools import combinations, count, islice
from types import SimpleNamespace

import pytest

import crew
from crew import files
from crew.analysis.check import Finding, _settle, _Topic
from crew.analysis.check.argument import argument
from crew.analysis.inquiry import Inquiry
from crew.analysis.rate import fingerprint
from crew.analysis.solve.reasons import why_unwinnable
from crew.api.game import record_of
from crew.logic import Cnf, Impossible, TimeLimit, Var, any_of, at_most, limit, terms
from crew.logic.integers import IntegerSolver
from crew.model.table import Table
from crew.pages import study
from crew.shortcuts.any_deal import any_deal
from crew.shortcuts.counting import grouping
from crew.shortcuts.demands import DemandTerms, demands_of, without_goals
from crew.shortcuts.totals import Totals

CARDS = [f"{suit}{rank}" for suit in "PBGY" for rank in range(1, 10)]
GOALS = {
    "-".join(pair): {
        "count": "cards",
        "of": [card for card in CARDS if card not in pair],
        "winner": "each",
        "at_least": 3,
        "at_most": 14,
    }
    for pair in islice(combinations(CARDS, 2), 200)
}
MISSION = {"goals": GOALS}
TERMS_A_SECOND = 30_000


@pytest.fixture(scope="module")
def game():
    return crew.Game.deal(MISSION, 4, seed=1)


@pytest.fixture
def clock(monkeypatch):
    """Time passes as conjunctions are made. A test that lets it run far over stops there."""
    clock, make = SimpleNamespace(now=0.0), terms.And.__init__
    clock.thread_time = lambda: clock.now

    def made(self, parts):
        clock.now += 1 / TERMS_A_SECOND
        assert clock.now < 1.2, "the limit of 1 is long past"
        make(self, parts)

    monkeypatch.setattr(terms.And, "__init__", made)
    monkeypatch.setattr(limit, "time", clock)
    return clock


def test_check_solve_and_compare_give_up_on_200_goals_in_time(game, clock):
    asked = [
        lambda: crew.check(MISSION, 4, time_limit=1).verdict,
        lambda: crew.solve(game, time_limit=1).verdict,
        lambda: crew.compare(MISSION, MISSION, 4, time_limit=1).relation,
    ]
    for ask in asked:
        clock.now = 0
        assert ask() == "unknown"


def test_rate_gives_up_in_time_and_counts_no_win(game, clock):
    rating = crew.rate(MISSION, 4, deals=1, time_limit=1)
    assert (rating.winnable, rating.unknown) == (0, 1)


def test_the_clash_of_an_unwinnable_game_is_given_up(game, clock):
    assert why_unwinnable(record_of(game), seconds=1).clash is None


def test_the_argument_for_an_impossible_mission_is_given_up(game, clock):
    table = record_of(game).start.table
    assert not argument(table, demands_of(table), TimeLimit(0)).sentences
    assert clock.now < 0.1


def test_a_page_shows_the_checks_own_games_if_no_time_is_left_for_better(monkeypatch):
    mission, seconds = files.logbook_mission(1), 1e-9
    report = study.check(Table.of(mission, 4), thorough=False)
    monkeypatch.setattr(study, "check", lambda *_, **__: report)
    monkeypatch.setattr(limit, "time", SimpleNamespace(thread_time=count().__next__))
    assert study.study([report.table], seconds).crews == ((report, report.win, report.loss),)


def test_no_further_question_is_begun_when_the_time_is_up():
    topic = _Topic("whether", lambda: [Finding("redundant", "It was asked.")])
    inquiry = Inquiry(Table.of(files.logbook_mission(1), 4), TimeLimit(0))
    assert [finding.kind for finding in _settle([topic], inquiry)] == ["unsettled"]


def test_a_sweep_plays_only_some_goals_for_its_fingerprint(game, monkeypatch):
    played = []
    monkeypatch.setattr(fingerprint, "_probe", lambda table, _: played.append(table.goals) or ())
    fingerprint.fingerprint(record_of(game).start.table)
    assert max(map(len, played)) == 20


def test_clauses_that_were_cut_short_are_finished_later(monkeypatch):
    """`compare` asks again, with the same formulas, for its next pair."""
    monkeypatch.setattr(limit, "time", SimpleNamespace(thread_time=count().__next__))
    term = any_of(at_most([Var(f"{row} {n}") for n in range(60)], 30) for row in range(5))
    cut, whole = Cnf(), Cnf()
    whole.literal(term)
    with TimeLimit(3).enforced():
        cut.literal(term)
    assert 1 < len(cut.clauses) < len(whole.clauses)
    cut.literal(term)
    assert cut.clauses == whole.clauses


def test_a_counting_argument_that_was_cut_short_is_finished_later():
    goal = {"count": "tricks", "winner": "each", "at_least": 3}
    table = record_of(crew.Game.deal({"goals": {"three": goal}}, 4, seed=1)).start.table
    games, demands = DemandTerms(any_deal(without_goals(table), False), None), demands_of(table)
    totals = Totals(IntegerSolver(), games.search.setup, games.sides, *grouping(table, table.goals))
    with TimeLimit(0).enforced():
        totals.ask(demands, None)
        pytest.fail("it was not cut short")
    assert isinstance(totals.solver.check(totals.ask(demands, None)), Impossible)
