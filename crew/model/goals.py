"""The kinds of goal. Each has three readings: in `engine`, in `smt` and in `text`."""

from dataclasses import dataclass
from typing import Final, Literal, TypeAlias

from crew.model.cards import COLOUR_CARDS, COLOURS, DECK, ROCKETS, Card
from crew.model.tasks import Token

SET_WORDS: Final[dict[str, frozenset[Card]]] = {
    **{colour: frozenset(c for c in DECK if c.suit == colour) for colour in COLOURS},
    "rockets": frozenset(ROCKETS),
    "colours": frozenset(COLOUR_CARDS),
    **{f"{rank}s": frozenset(c for c in COLOUR_CARDS if c.rank == rank) for rank in range(1, 10)},
    **{str(card): frozenset([card]) for card in DECK},
}


@dataclass(frozen=True, slots=True)
class NamedCards:
    """A fixed set of cards, in the designer's own words (keys of `SET_WORDS`)."""

    words: tuple[str, ...]

    @property
    def cards(self) -> frozenset[Card]:
        """The cards named, including any that a variant removes."""
        return frozenset().union(*(SET_WORDS[word] for word in self.words))


@dataclass(frozen=True, slots=True)
class TaskCards:
    """The cards of all the tasks, or of the one task that carries `token` when play starts."""

    token: Token | None = None


CardSet: TypeAlias = NamedCards | TaskCards

COMMANDER: Final = "commander"


@dataclass(frozen=True, slots=True)
class Member:
    """The tricks of one seat: the holder of a role, or `COMMANDER`."""

    role: str


@dataclass(frozen=True, slots=True)
class AllBut:
    """The tricks of everybody except one seat, taken together."""

    role: str


@dataclass(frozen=True, slots=True)
class Each:
    """The tricks of every seat, or of every seat that owns a task, one seat at a time."""

    owners_only: bool = False


Winner: TypeAlias = Member | AllBut | Each | None
"""Whose tricks a goal counts. None is the whole crew's, taken together."""

Bound: TypeAlias = int | Literal["all", "bid"]
"""`all` is one for each card in `won_with` or `of`; `bid` is the number bid for the winner."""

TrickNumber: TypeAlias = int | Literal["last"]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Goal:
    id: str
    when: tuple[tuple[str, str], ...] = ()
    """The goal is in force only where each of these rulings has this value."""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Count(_Goal):
    winner: Winner = None
    at_least: Bound = 0
    at_most: Bound | None = None
    until_tasks_done: bool = False
    """The goal lapses after the trick that does the last task. Only with `at_least` 0."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CountTricks(_Count):
    """The number of tricks that pass every filter lies within the bounds."""

    won_with: CardSet | None = None
    led_with: CardSet | None = None
    containing: CardSet | None = None
    at: tuple[TrickNumber, ...] | None = None
    not_at: tuple[TrickNumber, ...] = ()
    in_every: int | None = None
    """The bounds hold within every run of this many successive tricks."""
    in_some: int | None = None
    """The bounds hold within at least one such run. Never with `in_every` or `until_tasks_done`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class CountCards(_Count):
    """The number of cards of a set that are won lies within the bounds. No set is the deck."""

    of: CardSet | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class WinInOrder(_Goal):
    """Each of these different cards wins a trick, in this order."""

    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class MaxLead(_Goal):
    """After no trick has one seat won more than `gap` tricks more than another."""

    gap: int


Count: TypeAlias = CountTricks | CountCards
Goal: TypeAlias = CountTricks | CountCards | WinInOrder | MaxLead
