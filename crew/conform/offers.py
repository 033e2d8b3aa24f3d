"""Illegal moves to offer: near enough to legal ones that a careless engine would accept them."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import fields, replace
from random import Random
from typing import Any, Final

from crew import engine
from crew.conform.features import feature_of
from crew.conform.line import Line
from crew.engine import State
from crew.engine.jarvis import cards_of
from crew.engine.state import Step
from crew.engine.tricks import next_player
from crew.model.cards import Card, in_order
from crew.model.errors import IllegalMove
from crew.model.moves import (
    MARKS,
    Answer,
    Distress,
    HandOver,
    Move,
    Play,
    Radio,
    Shift,
    Swap,
)

_TRIED: Final = 9


def offer(
    line: Line, features: Collection[str], offered: Counter[str], chance: Random
) -> tuple[int, Move] | None:
    """A number of moves before the verdict, and an illegal move to follow them.

    Of a few that are tried, it is one whose clause has been `offered` least.
    """
    by_kind: dict[type, list[int]] = {}
    for length, move in enumerate(line.moves[: line.decided_at]):
        by_kind.setdefault(type(move), []).append(length)
    found = {}
    for _ in range(_TRIED if features else _TRIED // 3):
        length = chance.choice(chance.choice(list(by_kind.values())))
        moves = [m for m in _near(line, length, chance) if feature_of(m) in (None, *features)]
        for move in chance.sample(moves, min(len(moves), 3)):
            if rule := broken_by(line.states[length], move):
                found[rule] = length, move
    if not found:
        return None
    rule = min(found, key=lambda rule: offered[rule])
    offered[rule] += 1
    return found[rule]


def broken_by(state: State, move: Move) -> str | None:
    """The clause that a move breaks, if any."""
    try:
        engine.apply(state, move)
    except IllegalMove as illegal:
        return illegal.rule
    return None


def _near(line: Line, length: int, chance: Random) -> Iterator[Move]:
    """The next move with one thing changed, moves out of their time, and a few of other kinds."""
    state, pick = line.states[length], chance.choice
    seat = pick(state.seats)
    own = in_order(cards_of(state, next_player(state)))
    yield from (Play(pick(own)), Play(pick(own)), Play(pick(state.table.deck)))
    yield _changed(line.moves[length], state, chance)
    if others := [move for move in line.moves if not isinstance(move, Play)]:
        yield pick(others)
        yield pick(line.moves[max(0, length - 2) : length + 3])
    if held := in_order(state.hands[seat]):
        yield Play(pick(held), seat)
        yield Radio(seat, pick(held), pick([*MARKS, None]))
        yield Radio(seat, pick(held), pick(MARKS))
    if state.step < Step.TRICKS or not state.tricks:
        yield Distress("left")
        yield Answer(seat, pick([*state.table.mission.answers, "yes", "no"]))
        if state.tasks:
            task, other = pick(state.tasks), pick(state.tasks)
            yield HandOver(pick([seat, task.owner or 0]), task.card, pick(state.seats))
            yield from (Swap(task.card, other.card), Shift(task.card, other.card))


def _changed(move: Move, state: State, chance: Random) -> Move:
    name = chance.choice([field.name for field in fields(move) if field.init])
    value = getattr(move, name)
    options: list[Any] = [value]
    if name == "tricks":
        options = [state.table.tricks + 1]
    elif name in ("seat", "owner", "member"):
        options = list(state.seats)
    elif name == "mark":
        options = [*MARKS, None]
    elif name == "word":
        options = ["yes", "good", "first"]
    elif value is None or isinstance(value, Card):
        tasks = [task.card for task in state.tasks]
        options = [*tasks, *in_order(cards_of(state, chance.choice(state.seats)))] or options
    return replace(move, **{name: chance.choice(options)})
