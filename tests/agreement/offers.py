"""Moves to offer both sides: whatever a game file could spell at this table, legal or not."""

from dataclasses import astuple
from itertools import product

from crew.model.cards import DECK, in_order
from crew.model.moves import (
    DIRECTIONS,
    MARKS,
    Answer,
    Appoint,
    Assign,
    Bid,
    Distress,
    Draw,
    HandOver,
    Pass,
    Play,
    Radio,
    Shift,
    Swap,
    Take,
)

KINDS = (
    Play,
    Radio,
    Pass,
    Draw,
    Take,
    Assign,
    HandOver,
    Answer,
    Appoint,
    Bid,
    Swap,
    Shift,
    Distress,
)


def _fields(state):
    """For each kind of move, the values that each of its fields may take."""
    mission, seats = state.table.mission, list(state.seats)
    tasks = [task.card for task in state.tasks]
    tasks.append(next(card for card in DECK if card not in tasks))
    return {
        Play: (DECK, [None, *seats]),
        Radio: (seats, DECK, [None, *MARKS]),
        Pass: (seats, DECK),
        Draw: (seats, DECK),
        Take: (seats, tasks),
        Assign: (seats, [None, *tasks], seats),
        HandOver: (seats, tasks, seats),
        Answer: (seats, ["yes", "no", "perhaps", *mission.answers]),
        Appoint: ([None, *seats], ["cook", *(role.name for role in mission.roles)], seats),
        Bid: (seats, range(state.table.tricks + 2)),
        Swap: (tasks, tasks),
        Shift: (tasks, tasks),
        Distress: (DIRECTIONS,),
    }


def every_move(state, kind):
    """All the moves of one kind."""
    return [kind(*values) for values in product(*_fields(state)[kind])]


def probes(pair, chance):
    """Near misses, and all the moves of a set-up kind when the attempt first allows it."""
    yield from _near_misses(pair, chance)
    for kind in dict.fromkeys(map(type, pair.legal)):
        if kind not in pair.kinds_allowed_before | {Play, Radio}:
            yield from every_move(pair.state, kind)


def _near_misses(pair, chance):
    """A few moves that are close to legal, since those are the ones that a mistake lets through."""
    state, fields = pair.state, _fields(pair.state)
    kinds = list(dict.fromkeys(map(type, pair.legal)))
    models = [chance.choice([m for m in pair.legal if type(m) is kind]) for kind in kinds]
    for move in [*models, *pair.moves[-1:]]:
        yield move
        for place, values in enumerate(fields[type(move)]):
            changed = list(astuple(move)[: len(fields[type(move)])])
            changed[place] = chance.choice(values)
            yield type(move)(*changed)
    kind = chance.choice(KINDS)
    yield kind(*map(chance.choice, fields[kind]))
    seat = chance.choice(state.seats)
    for card in chance.sample(in_order(state.hands[seat]), min(2, len(state.hands[seat]))):
        yield Radio(seat, card, chance.choice(fields[Radio][2]))
        yield Play(card)
    if Draw in kinds:
        for signal in sorted(state.signals, key=str):
            yield Draw(state.left_of(signal.seat), signal.card)
