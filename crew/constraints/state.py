"""The state of an attempt, in terms: known, unknown, or a mixture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from crew.constraints.sets import Cards, Choice, Number, the
from crew.logic import Term
from crew.model.cards import Seat, Suit
from crew.model.goals import COMMANDER
from crew.model.moves import Mark
from crew.model.table import Table
from crew.model.tasks import Token

BySeat: TypeAlias = tuple[Cards, ...]
"""A set of cards for each seat."""


class Column(NamedTuple):
    """One of JARVIS's columns. Each of its two places holds one card or none."""

    face_up: Cards
    face_down: Cards


class Signal(NamedTuple):
    """A shown card and its mark, if it has one."""

    card: Cards
    mark: Mapping[Mark, Term]


@dataclass(frozen=True, slots=True)
class Radio:
    """What a seat has shown, and whether it holds the reminder card."""

    used: Term = False
    signal: Signal = field(default=Signal({}, {}))
    reminder: Term = False


@dataclass(frozen=True, slots=True)
class State:
    """Where the cards are, between two tricks. It does not depend on the mission."""

    hands: BySeat
    """JARVIS's hand includes the face-down cards."""
    leader: Choice
    radios: tuple[Radio, ...]
    tricks_played: int = 0
    jarvis: Seat | None = None
    columns: tuple[Column, ...] = ()


class Task(NamedTuple):
    """One card, its owner if it has one yet, and its token if it has one."""

    card: Cards
    owner: Choice
    token: Mapping[Token, Term]


@dataclass(frozen=True, slots=True)
class SetUp:
    """Who must do what: everything that the set-up settles."""

    table: Table
    commander: Choice
    turn: Choice
    """Who bids, or takes a task, next."""
    tasks: tuple[Task, ...]
    roles: Mapping[str, Choice]
    """The roles that are filled. In the draft, a role that no seat has is still free."""
    bids: tuple[Number, ...]
    """The number bid for each seat, in steps: at least 1, at least 2, and so on."""
    given_roles: frozenset[str] = frozenset()
    jarvis: Seat | None = None
    role_bids: Mapping[str, Number] = field(default_factory=dict)
    """The number bid for each role that has been bid for, in steps too."""
    draft_turns: int = 0
    """How many turns the draft of roles has had."""

    def holder(self, role: str) -> Choice:
        """The seat of the commander or of a role; nobody while the role is open."""
        if role == COMMANDER:
            return self.commander
        return self.roles.get(role) or the(None, self.table.seats)


@dataclass(frozen=True, slots=True)
class Trick:
    """A whole trick."""

    leader: Choice
    plays: BySeat
    cards: Cards
    led: Mapping[Suit, Term]
    best: Cards
    """The card that wins."""
    winner: Choice
