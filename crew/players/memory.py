"""All that one seat has seen. It is the one door from a game, with its deal, into this room."""

from typing import NamedTuple, TypeAlias

from crew.engine import History, Step
from crew.engine.tricks import next_player
from crew.engine.view import View, view
from crew.model.cards import Card, Seat
from crew.model.moves import Draw, Pass, Play, Radio, Take
from crew.model.table import Table


class Played(NamedTuple):
    seat: Seat
    card: Card


class Change(NamedTuple):
    """Every seat gave a card to a neighbour, in distress or in the exchange, between two views."""

    is_exchange: bool
    before: View
    after: View


Event: TypeAlias = Take | Radio | Played | Change


class Memory(NamedTuple):
    """What was agreed, what a seat sees now, and what it saw happen that bears on the cards."""

    table: Table
    given_roles: frozenset[str]
    """The roles that the game's file gave out, without regard to the cards."""
    events: tuple[Event, ...]
    view: View


def memory_of(history: History, seat: Seat) -> Memory:
    """Takes, signals and cards are made in the open. All else is known only through views."""
    events: list[Event] = []
    states, start = history.states, history.state.start
    for before, move, after in zip(states, history.moves, states[1:], strict=False):
        if isinstance(move, Play):
            events.append(Played(next_player(before), move.card))
        elif isinstance(move, Take | Radio):
            events.append(move)
        elif isinstance(move, Pass | Draw) and after.step is Step.TRICKS:
            events.append(Change(isinstance(move, Draw), view(before, seat), view(after, seat)))
    return Memory(start.table, frozenset(dict(start.roles)), tuple(events), view(states[-1], seat))
