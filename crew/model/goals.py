"""The core of goals: a small closed language, of which a mission file's keys are spellings.

Tests look at one trick, tallies are folded over the tricks, comparisons hold a tally to bounds,
and combinations join comparisons. Each has one reading in `engine`, one in `constraints`, one
in `render`, and a quick one in `players`. All other code walks a goal through `crew.model.phrases`.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Final, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from crew.model.cards import EVERY_WORD, Card, Seat
from crew.model.tasks import Token

COMMANDER: Final = "commander"
CREW: Final = "crew"


class Phrase:
    """Any part of a goal."""


# --- Cards and seats ---


@dataclass(frozen=True)
class NamedCards(Phrase):
    """A fixed set of cards, in the designer's own words: those of `words`, without `but`."""

    words: tuple[str, ...]
    but: tuple[str, ...] = ()

    @cached_property
    def cards(self) -> frozenset[Card]:
        """The cards named, including any that a variant removes."""
        named = frozenset[Card]().union(*(EVERY_WORD[word] for word in self.words))
        return named.difference(*(EVERY_WORD[word] for word in self.but))


@dataclass(frozen=True)
class TaskCards(Phrase):
    """The cards of all the tasks, or of the task that carries this token when play starts."""

    token: Token | None = None


@dataclass(frozen=True)
class AllCards(Phrase):
    """The whole deck."""


CardSet: TypeAlias = NamedCards | TaskCards | AllCards


@dataclass(frozen=True)
class Member(Phrase):
    """The commander, the seat that has this role, or the seat that goes by this name."""

    role: str


@dataclass(frozen=True)
class SeatNumber(Phrase):
    """The seat with this number. Only unrolling names one, so no goal favours a seat."""

    seat: Seat


OneSeat: TypeAlias = Member | SeatNumber


@dataclass(frozen=True)
class AllBut(Phrase):
    """Every seat except this one."""

    seat: OneSeat


@dataclass(frozen=True)
class Owners(Phrase):
    """The seats that own a task."""


@dataclass(frozen=True)
class Everyone(Phrase):
    """Every seat."""


Seats: TypeAlias = OneSeat | AllBut | Owners | Everyone


# --- Tests of one trick ---

TrickWord: TypeAlias = Literal[
    "last",
    "last-two",
    "last-three",
    "last-four",
    "last-five",
    "odd",
    "even",
    "first-half",
    "second-half",
]
"""The middle one of an odd number of tricks is in neither half."""
TrickNumber: TypeAlias = int | TrickWord


@dataclass(frozen=True)
class WonBy(Phrase):
    """One of these seats wins the trick."""

    seats: Seats


@dataclass(frozen=True)
class LedBy(Phrase):
    """One of these seats leads the trick."""

    seats: Seats


@dataclass(frozen=True)
class WonWith(Phrase):
    """The trick's winning card is one of these."""

    cards: CardSet


@dataclass(frozen=True)
class LedWith(Phrase):
    """The trick's first card is one of these."""

    cards: CardSet


@dataclass(frozen=True)
class EndedWith(Phrase):
    """The last card that is played to the trick is one of these."""

    cards: CardSet


@dataclass(frozen=True)
class PlayedBy(Phrase):
    """One of these seats plays one of these cards to the trick."""

    seats: Seats
    cards: CardSet


@dataclass(frozen=True)
class Containing(Phrase):
    """The trick has so many of these cards. A set as a bound is how many it has of that set."""

    cards: CardSet
    at_least: int | CardSet = 1
    at_most: int | CardSet | None = None


@dataclass(frozen=True)
class AddingUpTo(Phrase):
    """The numbers on the trick's colour cards add up to so much."""

    at_least: int = 0
    at_most: int | None = None
    worth: tuple[NamedCards, ...] = tuple(NamedCards((f"{rank}s",)) for rank in range(1, 10))
    """The cards that are worth 1, those that are worth 2, and so on."""


@dataclass(frozen=True)
class At(Phrase):
    """The trick is one of these."""

    tricks: tuple[TrickNumber, ...]


@dataclass(frozen=True)
class NotAt(Phrase):
    """The trick is none of these."""

    tricks: tuple[TrickNumber, ...]


Test: TypeAlias = (
    WonBy | LedBy | WonWith | LedWith | EndedWith | PlayedBy | Containing | AddingUpTo | At | NotAt
)


# --- Tallies. They never fall. ---


@dataclass(frozen=True)
class Tricks(Phrase):
    """The number of tricks that pass all these tests."""

    tests: tuple[Test, ...] = ()


@dataclass(frozen=True)
class CardsWon(Phrase):
    """The number of these cards in the tricks that pass all these tests."""

    cards: CardSet
    tests: tuple[Test, ...] = ()


@dataclass(frozen=True)
class InOrder(Phrase):
    """How many of these different cards, from the first on, have won a trick in this order."""

    cards: tuple[Card, ...]
    tests: tuple[Test, ...] = ()
    """A trick counts only if it passes these too."""


Tally: TypeAlias = Tricks | CardsWon | InOrder


# --- Comparisons ---


@dataclass(frozen=True)
class SizeOf(Phrase):
    """How many of these cards are in the game."""

    cards: CardSet


@dataclass(frozen=True)
class BidFor(Phrase):
    """The number that was bid for this seat, where every seat bids."""

    seat: OneSeat


@dataclass(frozen=True)
class BidOf(Phrase):
    """The number that was bid for this role. A seat with two roles may have two."""

    role: Member


@dataclass(frozen=True)
class Rival(Phrase):
    """Another tally, and so many more."""

    tally: Tally
    plus: int = 0

    def __post_init__(self) -> None:
        if self.plus < 0:
            raise ValueError("a rival cannot have fewer: compare the two the other way round")


Bound: TypeAlias = int | SizeOf | BidFor | BidOf | Rival


@dataclass(frozen=True)
class AtTheEnd(Phrase):
    """After the last trick, the tally is within these bounds."""

    tally: Tally
    at_least: Bound = 0
    at_most: Bound | None = None


@dataclass(frozen=True)
class AfterEveryTrick(Phrase):
    """After every trick, the tally is within this bound, with so many to spare."""

    tally: Tally
    at_most: Rival
    spare: int = 0


# --- Combinations ---

_Part = TypeVar("_Part", covariant=True)


@dataclass(frozen=True)
class AllOf(Phrase, Generic[_Part]):
    """All of these hold."""

    claims: tuple[_Part, ...]


@dataclass(frozen=True)
class AnyOf(Phrase, Generic[_Part]):
    """One or more of these hold."""

    claims: tuple[_Part, ...]


@dataclass(frozen=True)
class UntilTasksDone(Phrase, Generic[_Part]):
    """The claim holds of the tricks up to the one that does the last task, and then lapses."""

    claim: _Part


@dataclass(frozen=True)
class SeatBySeat(Phrase):
    """There is a claim for each seat at the table, and it holds if the seat is among these."""

    among: Seats
    claims: tuple[PlainClaim, ...]


# --- Combinations that depend on the table. `phrases.unrolled` turns them into those above. ---


@dataclass(frozen=True)
class ForEachSeat(Phrase):
    """The claim holds for each of these seats, which it calls by this name."""

    name: str
    among: Seats
    claim: Claim


@dataclass(frozen=True)
class ForSomeSeat(Phrase):
    """The claim holds for one seat or more, which it calls by this name."""

    name: str
    claim: Claim


@dataclass(frozen=True)
class ForEachSet(Phrase):
    """The claim holds for each of these sets that is in the game, which it calls by this word."""

    word: str
    among: tuple[NamedCards, ...]
    claim: Claim


@dataclass(frozen=True)
class ForSomeSet(Phrase):
    """The claim holds for one or more of these sets in the game, which it calls by this word."""

    word: str
    among: tuple[NamedCards, ...]
    claim: Claim


@dataclass(frozen=True)
class InEveryRun(Phrase):
    """The claim holds within every run of so many successive tricks."""

    length: int
    claim: Claim


@dataclass(frozen=True)
class InSomeRun(Phrase):
    """The claim holds within some run of so many successive tricks."""

    length: int
    claim: Claim


@dataclass(frozen=True)
class ByCrewSize(Phrase):
    """The first claim holds with three seats, the second with four, and the third with five."""

    claims: tuple[Claim, Claim, Claim]


PlainClaim: TypeAlias = (
    "AtTheEnd | AfterEveryTrick | AllOf[PlainClaim] | AnyOf[PlainClaim]"
    " | UntilTasksDone[PlainClaim] | SeatBySeat"
)
"""A claim at one table, as the engine and the constraints read it."""

Claim: TypeAlias = (
    "AtTheEnd | AfterEveryTrick | AllOf[Claim] | AnyOf[Claim] | UntilTasksDone[Claim]"
    " | ForEachSeat | ForSomeSeat | ForEachSet | ForSomeSet | InEveryRun | InSomeRun | ByCrewSize"
)
"""What a goal asks of a whole deal."""


class Included(NamedTuple):
    """A mission that another includes: its logbook number or library name, and its title."""

    key: int | str
    title: str


@dataclass(frozen=True, slots=True)
class Goal:
    """A claim under the name that a mission gives it."""

    id: str
    claim: Claim
    keys: tuple[tuple[str, object], ...] = ()
    """How its file spells the claim, for saving it and for advice in the designer's own keys."""
    when: tuple[tuple[str, str], ...] = ()
    """The goal is in force only where each of these rulings has this value."""
    included: Included | None = field(default=None, compare=False)
    """A label, if the mission's file has the goal from its `include`."""
