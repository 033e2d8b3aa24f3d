"""Sets of cards as the bits of a number, in deck order, for code that must be quick."""

from collections.abc import Iterable
from typing import Final, TypeAlias

from crew.model.cards import DECK, SUITS, Card

Bits: TypeAlias = int

PLACE: Final = {card: place for place, card in enumerate(DECK)}
BIT: Final = {card: 1 << place for card, place in PLACE.items()}


def bits_of(cards: Iterable[Card]) -> Bits:
    """The set of these different cards."""
    return sum(map(BIT.__getitem__, cards))


def cards_of(bits: Bits) -> list[Card]:
    """The cards of a set, in deck order."""
    return [card for card, bit in BIT.items() if bits & bit]


SUIT_BITS: Final = {suit: bits_of(card for card in DECK if card.suit == suit) for suit in SUITS}
