"""Everything that can happen in an attempt. `str(move)` is its spelling in a game file."""

from dataclasses import dataclass, field
from typing import Final, Literal, TypeAlias

from crew.model.cards import Card, Seat, in_order

Mark: TypeAlias = Literal["highest", "only", "lowest"]
Direction: TypeAlias = Literal["left", "right"]

MARKS: Final[tuple[Mark, ...]] = ("highest", "only", "lowest")
DIRECTIONS: Final[tuple[Direction, ...]] = ("left", "right")


@dataclass(frozen=True, slots=True)
class Play:
    """Play a card. Lists of legal moves leave the seat out: it is the one whose turn it is."""

    card: Card
    seat: Seat | None = None

    def __str__(self) -> str:
        return str(self.card) if self.seat is None else f"{self.seat} play {self.card}"


@dataclass(frozen=True, slots=True)
class Radio:
    """Show a card and mark it. In a dead zone there is no mark."""

    seat: Seat
    card: Card
    mark: Mark | None

    def __str__(self) -> str:
        return f"{self.seat} radio {self.card}" + (f" {self.mark}" if self.mark else "")


@dataclass(frozen=True, slots=True)
class Swap:
    """Swap the tokens of two tasks. The two cards are kept in deck order."""

    first: Card
    second: Card
    seat: None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        first, second = in_order((self.first, self.second))
        object.__setattr__(self, "first", first)
        object.__setattr__(self, "second", second)

    def __str__(self) -> str:
        return f"crew swap {self.first} {self.second}"


@dataclass(frozen=True, slots=True)
class Shift:
    """Move one task's token to a task that has none."""

    source: Card
    target: Card
    seat: None = field(default=None, init=False, repr=False)

    def __str__(self) -> str:
        return f"crew shift {self.source} {self.target}"


@dataclass(frozen=True, slots=True)
class Answer:
    """Answer the question that is on the table."""

    seat: Seat
    word: str

    def __str__(self) -> str:
        return f"{self.seat} answer {self.word}"


@dataclass(frozen=True, slots=True)
class Appoint:
    """Fill a role. `seat` is who picks, or None when the whole crew does."""

    seat: Seat | None
    role: str
    member: Seat

    def __str__(self) -> str:
        return f"{'crew' if self.seat is None else self.seat} appoint {self.role} {self.member}"


@dataclass(frozen=True, slots=True)
class Draft:
    """Take a role in the draft of roles, or with `role` None let one's turn pass."""

    seat: Seat
    role: str | None

    def __str__(self) -> str:
        return f"{self.seat} pass" if self.role is None else f"{self.seat} take {self.role}"


@dataclass(frozen=True, slots=True)
class Bid:
    """Name a number of tricks, for whomever the mission says. `seat` None is all the others."""

    seat: Seat | None
    tricks: int

    def __str__(self) -> str:
        return f"{'crew' if self.seat is None else self.seat} bid {self.tricks}"


@dataclass(frozen=True, slots=True)
class Take:
    """Take a task in the draft."""

    seat: Seat
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} take {self.card}"


@dataclass(frozen=True, slots=True)
class Assign:
    """The commander gives out the revealed task, or with `card` None all the hidden ones."""

    seat: Seat
    card: Card | None
    owner: Seat

    def __str__(self) -> str:
        return f"{self.seat} assign {self.card or 'all'} {self.owner}"


@dataclass(frozen=True, slots=True)
class HandOver:
    """Give one of one's own tasks to another player."""

    seat: Seat
    card: Card
    owner: Seat

    def __str__(self) -> str:
        return f"{self.seat} hand-over {self.card} {self.owner}"


@dataclass(frozen=True, slots=True)
class Distress:
    """Send the distress signal, and choose which way the cards go."""

    direction: Direction
    seat: None = field(default=None, init=False, repr=False)

    def __str__(self) -> str:
        return f"crew distress {self.direction}"


@dataclass(frozen=True, slots=True)
class Pass:
    """Choose the card to pass after a distress signal."""

    seat: Seat
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} pass {self.card}"


@dataclass(frozen=True, slots=True)
class Draw:
    """Chance: the card that `seat` happens to draw from their right neighbour in the exchange."""

    seat: Seat
    card: Card

    def __str__(self) -> str:
        return f"{self.seat} draw {self.card}"


Move: TypeAlias = (
    Play
    | Radio
    | Swap
    | Shift
    | Answer
    | Appoint
    | Draft
    | Bid
    | Take
    | Assign
    | HandOver
    | Distress
    | Pass
    | Draw
)


def as_listed(move: Move) -> Move:
    """A move as lists of legal moves have it: a card is played without naming its seat."""
    return Play(move.card) if isinstance(move, Play) else move
