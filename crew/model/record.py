"""A game as a file holds it: where it starts, what happened, and how it stands."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from crew.model.cards import Card, Hand, Seat
from crew.model.moves import Move
from crew.model.table import Table
from crew.model.tasks import Task


class Column(NamedTuple):
    """Two of JARVIS's cards, one on top of the other."""

    face_up: Card
    face_down: Card


@dataclass(frozen=True, slots=True)
class Start:
    """The deal and the tasks drawn. With owners or roles it is a position, taken as it stands."""

    table: Table
    hands: tuple[Hand, ...]
    """Every card of each seat. JARVIS's hand includes the face-down cards."""
    tasks: tuple[Task, ...] = ()
    """In drawing order, with their tokens already laid. All have an owner, or none has."""
    roles: tuple[tuple[str, Seat], ...] = ()
    """Roles that are already filled, by name in alphabetical order. The rest are still open."""
    jarvis: Seat | None = None
    columns: tuple[Column, ...] = ()
    leader: Seat | None = None
    """Only in an endgame, whose table's deck is the cards that are left."""
    names: tuple[str, ...] = ()
    """What the players are called. No rule depends on it."""


@dataclass(frozen=True, slots=True)
class Record:
    """A start and the moves made from it, legal or not."""

    start: Start
    moves: tuple[Move, ...] = ()
    labels: dict[str, Any] = field(default_factory=dict, compare=False)
    """`id`, `note`, `source`, `tags` and `expect`, which have no effect on play."""


Result: TypeAlias = Literal["open", "won", "lost"]
