"""Moves to offer an engine: whatever a game file could spell at this table, legal or not."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from itertools import product
from random import Random
from typing import Any, Final, TypeVar

from crew import engine
from crew.engine import State
from crew.engine.jarvis import cards_of
from crew.engine.tricks import next_player
from crew.model.cards import DECK, in_order
from crew.model.errors import IllegalMove
from crew.model.moves import (
    DIRECTIONS,
    MARKS,
    Answer,
    Appoint,
    Assign,
    Bid,
    Distress,
    Draft,
    Draw,
    HandOver,
    Move,
    Pass,
    Play,
    Radio,
    Shift,
    Swap,
    Take,
)

_Kind = TypeVar("_Kind", bound=Move)
_MARKS: Final = (None, *MARKS)


def broken_by(state: State, move: Move) -> str | None:
    """The clause that a move breaks, if any."""
    try:
        engine.apply(state, move)
    except IllegalMove as illegal:
        return illegal.rule
    return None


def _values(state: State, kind: type) -> tuple[Sequence[Any], ...]:
    """What each field of a kind of move may hold: all that the table has, and one thing more."""
    table, seats = state.table, state.seats
    tasks = [task.card for task in state.tasks]
    tasks.append(next(card for card in table.deck if card not in tasks))
    by_kind: dict[type, tuple[Sequence[Any], ...]] = {
        Play: (DECK, [None, *seats]),
        Radio: (seats, DECK, _MARKS),
        Pass: (seats, DECK),
        Draw: (seats, DECK),
        Take: (seats, tasks),
        Assign: (seats, [None, *tasks], seats),
        HandOver: (seats, tasks, seats),
        Answer: (seats, ["yes", "no", "perhaps", *table.mission.answers]),
        Appoint: ([None, *seats], ["cook", *(role.name for role in table.mission.roles)], seats),
        Draft: (seats, [None, "cook", *(role.name for role in table.mission.roles)]),
        Bid: ([None, *seats] if table.mission.role_bids else seats, range(table.tricks + 2)),
        Swap: (tasks, tasks),
        Shift: (tasks, tasks),
        Distress: (DIRECTIONS,),
    }
    return by_kind[kind]


def every_move(state: State, kind: type[_Kind]) -> list[_Kind]:
    """All the moves of one kind."""
    return [kind(*values) for values in product(*_values(state, kind))]


def any_move(state: State, kind: type[_Kind], chance: Random) -> _Kind:
    """One of them."""
    return kind(*map(chance.choice, _values(state, kind)))


def near(state: State, models: Sequence[Move], chance: Random) -> Iterator[Move]:
    """Moves that are close to legal, since those are the ones that a mistake lets through.

    They are the models, each as it is and with each field changed but the name of a role; and
    cards and signals, from the seat whose turn it is and from any.
    """
    for move in models:
        yield move
        for field, values in zip(fields(move), _values(state, type(move)), strict=False):
            if field.name != "role":
                yield replace(move, **{field.name: chance.choice(values)})
    for seat in next_player(state), chance.choice(state.seats):
        if held := in_order(cards_of(state, seat)):
            yield from (Play(chance.choice(held)), Play(chance.choice(held), seat))
            yield Radio(seat, chance.choice(held), chance.choice(_MARKS))
