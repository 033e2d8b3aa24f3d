"""The same position with everybody moved one seat to the left, and comparing two positions."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from crew.constraints import SetUp, State, Trick
from crew.logic import Term, all_of, iff
from crew.logic.terms import Node
from crew.model.cards import Seat
from crew.model.goals import Phrase, SeatNumber
from crew.model.phrases import rewritten
from crew.model.table import Table

_T = TypeVar("_T")


def turned(by_seat: Sequence[_T]) -> tuple[_T, ...]:
    """What each seat had goes to its left neighbour."""
    return by_seat[-1], *by_seat[:-1]


def turned_seat(seat: Seat | None, seats: int) -> Seat | None:
    return None if seat is None else (seat + 1) % seats


def turned_state(state: State) -> State:
    return replace(
        state,
        hands=turned(state.hands),
        leader=turned(state.leader),
        radios=turned(state.radios),
        jarvis=turned_seat(state.jarvis, len(state.hands)),
    )


def turned_setup(setup: SetUp) -> SetUp:
    return replace(
        setup,
        commander=turned(setup.commander),
        turn=turned(setup.turn),
        tasks=tuple(task._replace(owner=turned(task.owner)) for task in setup.tasks),
        roles={name: turned(holder) for name, holder in setup.roles.items()},
        bids=turned(setup.bids),
        jarvis=turned_seat(setup.jarvis, setup.table.seats),
    )


def turned_trick(trick: Trick) -> Trick:
    by_seat: dict[str, Any] = {n: turned(getattr(trick, n)) for n in ("leader", "plays", "winner")}
    return replace(trick, **by_seat)


def turned_phrase(phrase: _T, seats: int) -> _T:
    def moved(part: Phrase) -> Phrase:
        return SeatNumber((part.seat + 1) % seats) if isinstance(part, SeatNumber) else part

    return rewritten(phrase, moved)


def are_the_same(one: Any, other: Any) -> Term:
    """Two values that are made of terms are the same, term for term."""
    if isinstance(one, bool | Node):
        return one is other or iff(one, other)
    if isinstance(one, Mapping):
        return all_of(
            are_the_same(one.get(key, False), other.get(key, False)) for key in {**one, **other}
        )
    if isinstance(one, tuple | list):
        return len(one) == len(other) and all_of(map(are_the_same, one, other))
    if is_dataclass(one) and not isinstance(one, Table):
        return all_of(
            are_the_same(getattr(one, f.name), getattr(other, f.name)) for f in fields(one)
        )
    return bool(one == other)
