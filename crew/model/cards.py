"""Suits, cards and the deck."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import Final, Literal, TypeAlias

Suit: TypeAlias = Literal["pink", "blue", "green", "yellow", "rocket"]
Seat: TypeAlias = int
"""Seats count from 0, clockwise: seat + 1 is on the left."""

COLOURS: Final[tuple[Suit, ...]] = ("pink", "blue", "green", "yellow")
ROCKET: Final[Suit] = "rocket"
SUITS: Final[tuple[Suit, ...]] = (*COLOURS, ROCKET)


class Card(str):
    """One of the 40 cards. It is its own name: ``Card("P5") == "P5"``."""

    __slots__ = ("rank", "suit")

    suit: Suit
    rank: int

    def __new__(cls, name: str) -> Card:
        """Look up a card by its name, or raise `ValueError`."""
        try:
            return _BY_NAME[name]
        except KeyError:
            raise ValueError(f"{name!r} is not a card") from None

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


def _printed(suit: Suit, rank: int) -> Card:
    card = str.__new__(Card, f"{suit[0].upper()}{rank}")
    object.__setattr__(card, "suit", suit)
    object.__setattr__(card, "rank", rank)
    return card


COLOUR_CARDS: Final = tuple(_printed(suit, rank) for suit in COLOURS for rank in range(1, 10))
ROCKETS: Final = tuple(_printed(ROCKET, rank) for rank in range(1, 5))
DECK: Final = COLOUR_CARDS + ROCKETS
ROCKET_4: Final = ROCKETS[-1]

_BY_NAME: Final[dict[str, Card]] = {card: card for card in DECK}
_PLACE: Final = {card: place for place, card in enumerate(DECK)}

SET_WORDS: Final[dict[str, frozenset[Card]]] = {
    **{colour: frozenset(c for c in DECK if c.suit == colour) for colour in COLOURS},
    "rockets": frozenset(ROCKETS),
    "colours": frozenset(COLOUR_CARDS),
    **{f"{rank}s": frozenset(c for c in COLOUR_CARDS if c.rank == rank) for rank in range(1, 10)},
    **{str(card): frozenset([card]) for card in DECK},
}
THAT: Final = {
    "that colour": COLOURS,
    "that number": tuple(f"{rank}s" for rank in range(1, 10)),
}
"""Words that stand for each of several others in turn."""

EVERY_WORD: Final[dict[str, frozenset[Card]]] = {
    **SET_WORDS,
    "odd": frozenset(c for c in COLOUR_CARDS if c.rank % 2 == 1),
    "even": frozenset(c for c in COLOUR_CARDS if c.rank % 2 == 0),
    **{
        f"{low}-{high}": frozenset(c for c in COLOUR_CARDS if low <= c.rank <= high)
        for low, high in combinations(range(1, 10), 2)
    },
    "any": frozenset(DECK),
    **dict.fromkeys(THAT, frozenset(COLOUR_CARDS)),
}
"""The plain `SET_WORDS`, and the words for unions of them."""

Hand: TypeAlias = frozenset[Card]


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards as a sorted hand shows them: pink, blue, green, yellow, rockets, low to high."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))
