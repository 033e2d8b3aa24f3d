"""Goals that count tricks or cards."""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from crew.constraints.deal import in_deck, tricks_to_come
from crew.constraints.rules import Check, condition, definition, obeyed, provided
from crew.constraints.score import Score, Standing, Tally
from crew.constraints.sets import (
    Cards,
    Choice,
    Number,
    common,
    no_more,
    only_if,
    overlap,
    same,
    selected,
    the,
    these,
    without,
)
from crew.constraints.state import SetUp, Trick
from crew.constraints.tasks import carrying
from crew.logic import Term, all_of, and_, any_of, implies, not_, or_
from crew.model.cards import in_order
from crew.model.goals import (
    AllBut,
    Bound,
    CardSet,
    Count,
    CountCards,
    CountTricks,
    Each,
    Member,
    NamedCards,
    TaskCards,
    TrickNumber,
)
from crew.model.table import Table


class Counter(NamedTuple):
    """Whose tricks one count takes together, and whether the goal binds them."""

    whose: Choice
    bound: Term = True


class Figure(NamedTuple):
    """One count as it stands. It can still grow by the smallest of its `rooms`."""

    so_far: Number
    rooms: list[Number]
    lower: Number
    upper: Number | None


@condition("goal.too-many")
def not_too_many(figure: Figure) -> Term:
    """The count is not above its upper bound."""
    return figure.upper is None or no_more(figure.so_far, figure.upper)


@condition("goal.too-few")
def not_too_few(figure: Figure) -> Term:
    """There is room enough to reach the lower bound."""
    return all_of(no_more(figure.lower, [*figure.so_far, *room]) for room in figure.rooms)


@condition("goal.too-few")
def shortfalls_fit(counted: Sequence[tuple[Counter, Figure]]) -> Term:
    """Seats that count apart share one room, which must hold all that they are short of."""
    shortfall = [
        and_(counter.bound, no_more([*figure.so_far, *[True] * short], figure.lower))
        for counter, figure in counted
        for short in range(1, len(figure.lower) + 1)
    ]
    return all_of(no_more(shortfall, room) for room in counted[0][1].rooms)


@definition("verdict.won")
def count_is_safe(figure: Figure) -> Term:
    """The count has reached its lower bound, and has no room to pass the upper one."""
    so_far, rooms, lower, upper = figure
    capped = upper is None or any_of(no_more([*so_far, *room], upper) for room in rooms)
    return and_(no_more(lower, so_far), capped)


@definition("verdict.won")
def has_lapsed(goal: Count, tasks_over: Term) -> Term:
    """A goal that holds until the tasks are done ends with the trick that does the last one."""
    return goal.until_tasks_done and tasks_over


def counters(goal: Count, setup: SetUp) -> list[Counter]:
    """The separate counts that a goal keeps."""
    seats = setup.table.seats
    match goal.winner:
        case None:
            return [Counter((True,) * seats)]
        case Member(role):
            return [Counter(setup.holder(role))]
        case AllBut(role):
            return [Counter(tuple(map(not_, setup.holder(role))))]
        case Each(owners_only):
            owners = [any_of(task.owner[seat] for task in setup.tasks) for seat in range(seats)]
            return [Counter(the(s, seats), not owners_only or owners[s]) for s in range(seats)]
        case _:
            assert_never(goal.winner)


def cards_in(card_set: CardSet | None, setup: SetUp) -> Cards:
    """The cards that a goal's set names. No set is the whole deck."""
    match card_set:
        case None:
            return these(setup.table.deck)
        case NamedCards():
            return these(in_deck(setup.table, in_order(card_set.cards)))
        case TaskCards():
            return selected(_tasks_in(card_set, setup), (task.card for task in setup.tasks))
        case _:
            assert_never(card_set)


def counted_in(goal: Count, setup: SetUp, counter: Counter, number: int, trick: Trick) -> Tally:
    """What the trick with this number adds to a count."""
    everyone = all(seat is True for seat in counter.whose)
    theirs = everyone or same(counter.whose, trick.winner)
    match goal:
        case CountCards():
            cards = only_if(theirs, common(cards_in(goal.of, setup), trick.cards))
            return dict(cards.items())
        case CountTricks():
            if number not in _allowed(goal, setup.table):
                return {}
            passes = [theirs]
            if goal.won_with:
                passes.append(overlap(cards_in(goal.won_with, setup), trick.best))
            if goal.led_with:
                first = selected(trick.leader, trick.plays)
                passes.append(overlap(cards_in(goal.led_with, setup), first))
            if goal.containing:
                passes.append(overlap(cards_in(goal.containing, setup), trick.cards))
            return {number: all_of(passes)}
        case _:
            assert_never(goal)


def runs(goal: Count, table: Table) -> list[range]:
    """The runs of successive tricks that have a count each; most goals have one, the deal."""
    length = min(_run_length(goal) or table.tricks, table.tricks)
    return [range(first, first + length) for first in range(1, table.tricks - length + 2)]


def needs_one_run(goal: Count) -> bool:
    """Whether the bounds need hold only within some run."""
    return isinstance(goal, CountTricks) and goal.in_some is not None


def count_in(tally: Tally, run: range) -> Number:
    """How much of a tally falls within a run. Cards are always counted over the whole deal."""
    return [term for key, term in tally.items() if not isinstance(key, int) or key in run]


def bounds(goal: Count, setup: SetUp, counter: Counter) -> tuple[Number, Number | None]:
    """The lower and the upper bound of a count."""

    def number(bound: Bound) -> Number:
        if bound == "bid":
            return [same(counter.whose, step) for step in zip(*setup.bids, strict=True)]
        if bound == "all":
            card_set = goal.of if isinstance(goal, CountCards) else goal.won_with
            if isinstance(card_set, TaskCards):
                return _tasks_in(card_set, setup)
            return list(cards_in(card_set, setup).values())
        return [True] * min(bound, len(setup.table.deck) + 1)

    return number(goal.at_least), None if goal.at_most is None else number(goal.at_most)


def count_standing(goal: Count, setup: SetUp, score: Score) -> Standing:
    """How a goal that counts stands after a trick."""
    rooms = {run: _rooms(goal, setup, score, run) for run in runs(goal, setup.table)}
    checks: list[Check] = []
    safe: list[Term] = []
    counted: list[tuple[Counter, Figure]] = []
    for counter, tally in zip(counters(goal, setup), score.tallies[goal.id], strict=True):
        lower, upper = bounds(goal, setup, counter)
        figures = [Figure(count_in(tally, run), rooms[run], lower, upper) for run in rooms]
        by_run = [[not_too_many.check(figure), not_too_few.check(figure)] for figure in figures]
        binding = counter.bound
        if needs_one_run(goal):
            binding = and_(binding, not_(any_of(map(obeyed, by_run))))
        checks += provided(binding, (check for run in by_run for check in run))
        enough_runs = any_of if needs_one_run(goal) else all_of
        safe.append(implies(counter.bound, enough_runs(map(count_is_safe, figures))))
        counted.append((counter, figures[0]))
    if isinstance(goal.winner, Each) and _run_length(goal) is None:
        checks.append(shortfalls_fit.check(counted))
    return Standing(checks, or_(has_lapsed(goal, score.tasks_over), all_of(safe)))


def _rooms(goal: Count, setup: SetUp, score: Score, run: range) -> list[Number]:
    def unplayed(card_set: CardSet | None) -> Number:
        return list(without(cards_in(card_set, setup), score.played).values())

    table = setup.table
    to_come = tricks_to_come(table, score.tricks_played)
    match goal:
        case CountCards():
            return [unplayed(goal.of), [True] * (len(to_come) * table.seats)]
        case CountTricks():
            tricks = [
                True for number in _allowed(goal, table) if number in to_come and number in run
            ]
            sets = (goal.won_with, goal.led_with, goal.containing)
            return [tricks, *(unplayed(card_set) for card_set in sets if card_set)]
        case _:
            assert_never(goal)


def _allowed(goal: CountTricks, table: Table) -> set[int]:
    def numbers(tricks: tuple[TrickNumber, ...]) -> set[int]:
        return {table.tricks if trick == "last" else trick for trick in tricks}

    every = set(range(1, table.tricks + 1))
    return (every if goal.at is None else every & numbers(goal.at)) - numbers(goal.not_at)


def _run_length(goal: Count) -> int | None:
    return (goal.in_every or goal.in_some) if isinstance(goal, CountTricks) else None


def _tasks_in(card_set: TaskCards, setup: SetUp) -> Choice:
    return carrying(setup.tasks, card_set.token) if card_set.token else (True,) * len(setup.tasks)
