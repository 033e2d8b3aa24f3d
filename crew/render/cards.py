"""Cards in a terminal. The letter names the suit, so colour only helps."""

from collections.abc import Iterable
from typing import Final

import click

from crew.model.cards import SUITS, Card, Suit, in_order

_COLOURS: Final[dict[Suit, str | None]] = {
    "pink": "bright_magenta",
    "blue": "bright_blue",
    "green": "green",
    "yellow": "yellow",
    "rocket": None,
}


def painted(card: Card) -> str:
    """A card in its colour. `click.echo` drops the colour where it is not wanted."""
    return click.style(card, fg=_COLOURS[card.suit], bold=True)


def painted_hand(cards: Iterable[Card]) -> str:
    """Cards in deck order, with a wider gap between suits."""
    ordered = in_order(cards)
    suits = (" ".join(painted(card) for card in ordered if card.suit == suit) for suit in SUITS)
    return "  ".join(filter(None, suits))
