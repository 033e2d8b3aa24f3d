"""Judging a mission's further goals after a trick: each is lost, safe, or neither yet."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias, assert_never

from crew.engine import roles
from crew.engine.state import Loss, State, Trick
from crew.model.cards import Card, Seat
from crew.model.clauses import states
from crew.model.goals import (
    AllBut,
    Bound,
    CardSet,
    Count,
    CountCards,
    CountTricks,
    Each,
    Goal,
    MaxLead,
    Member,
    NamedCards,
    TaskCards,
    TrickNumber,
    WinInOrder,
)
from crew.model.wording import counted

Standing: TypeAlias = Loss | Literal["safe", "open"]
"""A goal is safe when it is met, and the remaining cards cannot break it."""


def judge_goal(state: State, goal: Goal) -> Standing:
    """How a goal stands after the trick that has just ended."""
    match goal:
        case CountTricks() | CountCards():
            return _count(state, goal)
        case WinInOrder():
            return _win_in_order(state, goal)
        case MaxLead():
            return _max_lead(state, goal)
        case _:
            assert_never(goal)


@states("goal.order")
def _win_in_order(state: State, goal: WinInOrder) -> Standing:
    """Each listed card, when it is played, must win and be the next on the list."""
    to_win = [card for card in goal.cards if card in state.table.deck]
    for trick in state.tricks:
        for card in trick.cards:
            if card in to_win and card != trick.won_with:
                return Loss("goal.order", f"{card} was played and did not win.")
        if trick.won_with in to_win and trick.won_with != (due := to_win.pop(0)):
            return Loss("goal.order", f"{trick.won_with} won before {due}.")
    if len(to_win) > state.tricks_to_come:
        return Loss("goal.order", f"No trick is left for {to_win[-1]} to win.")
    return "open" if to_win else "safe"


@states("goal.balance")
def _max_lead(state: State, goal: MaxLead) -> Standing:
    """The gap between the most and the fewest tricks won stays within the bound."""
    won = state.tricks_won()
    most, fewest = max(won), min(won)
    if most - fewest > goal.gap:
        reason = f"Seat {won.index(most)} has {counted(most, 'trick')}"
        return Loss("goal.balance", f"{reason} and seat {won.index(fewest)} has {fewest}.")
    return "safe" if most - fewest + state.tricks_to_come <= goal.gap else "open"


class Tally(NamedTuple):
    """A count so far, the most that it can still grow by, and its bounds."""

    so_far: int
    room: int
    at_least: int
    at_most: int | None


@states("goal.too-many", "goal.too-few")
def _within_bounds(tally: Tally, whose: str) -> Standing:
    """A count is lost when too high or unable to get high enough; safe when it can be neither."""
    so_far, room, at_least, at_most = tally
    if at_most is not None and so_far > at_most:
        return Loss("goal.too-many", f"{whose} count is {so_far}, above the limit of {at_most}.")
    if so_far + room < at_least:
        reason = f"{whose} count is {so_far}, and can no longer reach {at_least}."
        return Loss("goal.too-few", reason)
    if so_far >= at_least and (at_most is None or so_far + room <= at_most):
        return "safe"
    return "open"


@states("goal.too-few")
def _shared_room(tallies: Sequence[Tally]) -> Standing:
    """Seats that each need more are all waiting for the same tricks or cards."""
    short = sum(max(0, tally.at_least - tally.so_far) for tally in tallies)
    if tallies and short > tallies[0].room:
        reason = (
            f"Between them the players need {short} more, and at most {tallies[0].room} remain."
        )
        return Loss("goal.too-few", reason)
    return "safe"


def _all_of(standings: Sequence[Standing]) -> Standing:
    """Lost if any is lost; safe if all are safe."""
    losses = [standing for standing in standings if isinstance(standing, Loss)]
    return losses[0] if losses else "open" if "open" in standings else "safe"


def _any_of(standings: Sequence[Standing]) -> Standing:
    """Safe if any is safe; lost if all are lost."""
    return "safe" if "safe" in standings else "open" if "open" in standings else standings[-1]


def _count(state: State, goal: Count) -> Standing:
    """The bounds hold for each of the goal's winners, over the deal or over runs of tricks."""
    in_runs = isinstance(goal, CountTricks) and bool(goal.in_every or goal.in_some)
    over_runs = _any_of if isinstance(goal, CountTricks) and goal.in_some else _all_of
    standings, whole_deal = [], []
    for whose, winners in _winners(state, goal).items():
        tallies = [_tally(state, goal, winners, run) for run in _runs(state, goal)]
        standings.append(over_runs([_within_bounds(tally, whose) for tally in tallies]))
        whole_deal += [] if in_runs else tallies
    standing = _all_of([*standings, _shared_room(whole_deal)])
    if standing == "open" and goal.until_tasks_done and not state.open_tasks():
        return "safe"
    return standing


def _winners(state: State, goal: Count) -> dict[str, list[Seat]]:
    """Each group of seats that has a count of its own, under the words for it."""
    match goal.winner:
        case None:
            return {"The": list(state.seats)}
        case AllBut(role):
            return {"The others'": [seat for seat in state.seats if seat != state.seat_of(role)]}
        case Member(role):
            seats = [seat for seat in state.seats if seat == state.seat_of(role)]
        case Each(owners_only):
            owners = {task.owner for task in state.tasks}
            seats = [seat for seat in state.seats if seat in owners or not owners_only]
        case _:
            assert_never(goal.winner)
    return {f"Seat {seat}'s": [seat] for seat in seats}


def _runs(state: State, goal: Count) -> list[range]:
    """The runs of successive tricks that are counted apart: ordinarily one, the whole deal."""
    last = state.table.tricks
    length = (goal.in_every or goal.in_some) if isinstance(goal, CountTricks) else None
    length = min(length or last, last)
    return [range(first, first + length) for first in range(1, last - length + 2)]


def _cards(state: State, named: CardSet | None) -> frozenset[Card]:
    """The cards of a set that are in this game. No set is the whole deck."""
    match named:
        case None:
            return frozenset(state.table.deck)
        case NamedCards():
            return named.cards.intersection(state.table.deck)
        case TaskCards(token):
            return frozenset(task.card for task in state.tasks if token in (None, task.token))
        case _:
            assert_never(named)


def _tally(state: State, goal: Count, winners: Sequence[Seat], run: range) -> Tally:
    def number(bound: Bound) -> int:
        if bound == "all":
            return len(_cards(state, goal.of if isinstance(goal, CountCards) else goal.won_with))
        return roles.bids_for(state)[winners[0]] if bound == "bid" else bound

    if isinstance(goal, CountCards):
        so_far, room = _cards_won(state, goal, winners)
    else:
        so_far, room = _tricks_won(state, goal, winners, run)
    at_most = None if goal.at_most is None else number(goal.at_most)
    return Tally(so_far, room, number(goal.at_least), at_most)


def _cards_won(state: State, goal: CountCards, winners: Sequence[Seat]) -> tuple[int, int]:
    """How many of the set's cards these seats have won, and how many more they could."""
    cards = _cards(state, goal.of)
    won = [card for trick in state.tricks if trick.winner in winners for card in trick.cards]
    room = min(len(cards - state.gone), state.tricks_to_come * state.table.seats)
    return len(cards.intersection(won)), room


def _tricks_won(
    state: State, goal: CountTricks, winners: Sequence[Seat], run: range
) -> tuple[int, int]:
    """How many tricks that pass the filters these seats have won, and how many more they could."""

    def numbers(named: Sequence[TrickNumber]) -> set[int]:
        return {state.table.tricks if number == "last" else number for number in named}

    allowed = (set(run) if goal.at is None else numbers(goal.at) & set(run)) - numbers(goal.not_at)
    passing = [
        trick
        for number, trick in enumerate(state.tricks, 1)
        if number in allowed and trick.winner in winners
    ]
    room = sum(number > len(state.tricks) for number in allowed)
    filters: list[tuple[CardSet | None, Callable[[Trick], Sequence[Card]]]] = [
        (goal.won_with, lambda trick: [trick.won_with]),
        (goal.led_with, lambda trick: trick.cards[:1]),
        (goal.containing, lambda trick: trick.cards),
    ]
    for named, looked_at in filters:
        if named:
            cards = _cards(state, named)
            passing = [trick for trick in passing if not cards.isdisjoint(looked_at(trick))]
            room = min(room, len(cards - state.gone))
    return len(passing), room
