"""Everything there is to know about an attempt at one moment."""

from enum import IntEnum, auto
from typing import Literal, NamedTuple, TypeAlias

from crew.model.cards import Card, Hand, Seat
from crew.model.goals import COMMANDER
from crew.model.moves import Direction, Draw, Pass, Radio
from crew.model.record import Column, Result, Start
from crew.model.table import Table
from crew.model.tasks import Task


class Step(IntEnum):
    """The steps of an attempt, in order. The exchange interrupts the tricks."""

    MOVE_TOKENS = auto()
    ROLES = auto()
    DRAFT = auto()
    BIDS = auto()
    ASSIGN = auto()
    HAND_OVER = auto()
    DISTRESS = auto()
    PASS = auto()
    TRICKS = auto()
    EXCHANGE = auto()


class Trick(NamedTuple):
    """A finished trick. Its cards are in the order played, the leader's first."""

    leader: Seat
    cards: tuple[Card, ...]
    winner: Seat
    won_with: Card


class Said(NamedTuple):
    """An answer. `about` is the task's place in drawing order, from 0, or None for the roles."""

    seat: Seat
    word: str
    about: int | None


class Verdict(NamedTuple):
    """How an attempt stands.

    `result` is ``"open"``, ``"won"`` or ``"lost"``. Once it is decided, `trick` is the trick
    that decided it, `rule` the id of the clause, and `reason` a sentence. `goal` is the id of
    the mission's goal that was lost, if it was one.
    """

    result: Result
    trick: int | None = None
    rule: str | None = None
    reason: str = ""
    goal: str | None = None


OPEN = Verdict("open")


class Loss(NamedTuple):
    """A clause that a trick has broken, and how. A goal gives no reason: `render` tells it."""

    rule: str
    reason: str = ""


Standing: TypeAlias = Loss | Literal["safe", "open"]
"""A goal is safe when it is met, and the remaining cards cannot break it."""


class Progress(NamedTuple):
    """How a goal stands after a trick, and how the claims stand that it combines."""

    standing: Standing = "open"
    parts: tuple["Progress", ...] = ()


class State(NamedTuple):
    """An attempt in progress, hidden cards included."""

    table: Table
    start: Start
    commander: Seat
    leader: Seat
    hands: tuple[Hand, ...]
    """What each seat could pick up and play: for JARVIS, the face-up cards."""
    columns: tuple[Column, ...]
    """Those of JARVIS's columns that still have a face-down card."""
    tasks: tuple[Task, ...]
    roles: tuple[tuple[str, Seat], ...]
    step: Step = Step.MOVE_TOKENS
    """Every step before this one is over, but for a hand-over that may come late."""
    answers: tuple[Said, ...] = ()
    draft_turns: int = 0
    """How many turns of the draft of roles are over."""
    bids: tuple[int, ...] = ()
    """In the order made: from the commander clockwise, or role by role."""
    handed_over: bool = False
    distress: Direction | None = None
    passes: frozenset[Pass] = frozenset()
    draws: frozenset[Draw] = frozenset()
    signals: frozenset[Radio] = frozenset()
    trick: tuple[Card, ...] = ()
    """The cards of the unfinished trick."""
    tricks: tuple[Trick, ...] = ()
    gone: frozenset[Card] = frozenset()
    """The cards of the finished tricks."""
    tallies: tuple[int, ...] = ()
    """What each of the table's tallies had come to when the attempt was last judged."""
    goals: tuple[Progress, ...] = ()
    """How each of the table's goals stood then."""
    verdict: Verdict = OPEN

    @property
    def seats(self) -> range:
        return range(self.table.seats)

    @property
    def tricks_to_come(self) -> int:
        return self.table.tricks - len(self.tricks)

    def left_of(self, seat: Seat, places: int = 1) -> Seat:
        """The seat so many places clockwise. Negative places go to the right."""
        return (seat + places) % self.table.seats

    def seat_of(self, role: str) -> Seat | None:
        """Who has a role, or is the commander. None while the role is unfilled."""
        return self.commander if role == COMMANDER else dict(self.roles).get(role)

    def tricks_won(self) -> tuple[int, ...]:
        """How many tricks each seat has won."""
        winners = [trick.winner for trick in self.tricks]
        return tuple(map(winners.count, self.seats))

    def open_tasks(self) -> list[Task]:
        """The tasks whose cards are in no finished trick."""
        return [task for task in self.tasks if task.card not in self.gone]
