"""Each add-on mission's file says what its prose says."""

from collections import Counter
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from crew import engine, files
from crew.analysis.check import check
from crew.constraints import Search
from crew.generate import dealing
from crew.logic import TimeLimit, not_
from crew.model.moves import Assign, Bid, Take
from crew.model.record import Record
from crew.model.table import Table
from tests.constraints.finding import Found, find

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples" / "missions"


def table_of(name, players):
    path = EXAMPLES / f"{name}.toml"
    return Table.of(files.read_mission(path if path.exists() else f"add-ons/{name}"), players)


def done_in(state):
    """The trick in which each task is done, or None."""
    won = {
        (card, trick.winner): number
        for number, trick in enumerate(state.tricks, 1)
        for card in trick.cards
    }
    return [won.get((task.card, task.owner)) for task in state.tasks]


def four_in_a_row(state, _moves):
    first = min(done_in(state))
    return sorted(done_in(state)) == [first, first + 1, first + 2, first + 3]


def neighbours_orders(state, moves):
    bids = [move for move in moves if isinstance(move, Bid)]
    assert len(bids) == state.table.seats
    return all(state.tricks_won()[state.left_of(bid.seat)] == bid.tricks for bid in bids)


def never_twice(state, _moves):
    return all(one.winner != other.winner for one, other in pairwise(state.tricks))


def both_at_once(state, _moves):
    together = Counter(zip((task.owner for task in state.tasks), done_in(state), strict=True))
    return list(together.values()) == [2] * state.table.seats


def one_job(state, moves):
    ((task,), (given,)) = state.tasks, [move for move in moves if isinstance(move, Assign)]
    assert given.seat == state.commander
    return state.tricks_won()[task.owner] == 1


def slow_start(state, _moves):
    return len(state.tasks) == 5 and min(done_in(state)) >= 3


def lowest_four(state, _moves):
    colour = state.tasks[0].card[0]
    return {task.card for task in state.tasks} == {f"{colour}{rank}" for rank in "1234"}


def luck_of_the_draw(state, moves):
    chosen = any(isinstance(move, Take | Assign) for move in moves)
    each = 1 if state.table.seats == 5 else 2
    owners = sorted(task.owner for task in state.tasks)
    return not chosen and owners == sorted([*state.seats] * each)


PROSE = [
    *(four_in_a_row, neighbours_orders, never_twice, both_at_once),
    *(one_job, slow_start, lowest_four, luck_of_the_draw),
]


@pytest.mark.parametrize("prose", PROSE)
def test_a_game_is_won_just_when_the_prose_says_so(prose):
    """Games that are won, lost, and lost by the goal alone, each played to its end."""
    results = set()
    for seed, players in enumerate([3, 4, 5, 3]):
        table = table_of(prose.__name__.replace("_", "-"), players)
        search = Search.of(Record(dealing.deal(table, Random(seed))), backend="cadical")
        tasks = [term for part, term in search.outcome.parts.items() if part.kind == "task"]
        lost = not_(search.outcome.won)
        for conditions in [search.outcome.won], [lost], [lost, *tasks]:
            if isinstance(found := find(search, *conditions, limit=TimeLimit(1)), Found):
                record = search.record(found.model, played_on=True)
                state = engine.replay(record).state
                by_prose = all(done_in(state)) and prose(state, record.moves)
                assert by_prose == (state.verdict.result == "won")
                results.add(by_prose)
    assert results == {True, False}


@pytest.mark.parametrize("prose", PROSE)
def test_each_add_on_is_consistent_and_says_nothing_idle(prose):
    report = check(table_of(prose.__name__.replace("_", "-"), 4), 300)
    assert (report.verdict, report.findings) == ("consistent", ())


@pytest.mark.parametrize(
    ("name", "players", "kinds"),
    [
        ("fair-shares", 3, []),
        ("fair-shares", 5, ["conflict", "nearest-bound"]),
        ("round-in-circles", 4, ["conflict", "cycle"]),
        ("belt-and-braces", 4, ["redundant", "idle-role"]),
        ("idle-commander", 5, ["conflict", "nearest-bound"]),
    ],
)
def test_each_instructive_example_shows_what_it_claims(name, players, kinds):
    assert [finding.kind for finding in check(table_of(name, players), 300).findings] == kinds
