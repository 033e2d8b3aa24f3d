"""The names of what is true of every game, so that a refutation can say which of it it needs."""

from typing import Literal, NamedTuple, TypeAlias

from crew.model.cards import Card
from crew.shortcuts.seating import Seating

Rule: TypeAlias = Literal[
    "a card from each",
    "played once",
    "one winner",
    "won with its own card",
    "led with its own card",
    "winner played it",
    "commander leads",
    "winner leads",
    "rockets win",
    "highest wins",
    "led suit wins",
    "rocket 4 wins",
    "commander has rocket 4",
    "suit is followed",
    "bids",
    "tasks drawn",
    "tasks shared",
    "tasks won",
    "last trick",
    "removed cards",
]


class TrickSupply(NamedTuple):
    """These tricks have no more winners than one each or, if not `at_most`, no fewer."""

    members: frozenset[int]
    at_most: bool


class CardSupply(NamedTuple):
    """No more of these cards are won than there are or, but for a leftover card, no fewer."""

    members: frozenset[Card]
    at_most: bool


class Cited(NamedTuple):
    """The constraints that carry the label of this clause."""

    clause: str


Fact: TypeAlias = Rule | TrickSupply | CardSupply | Seating | Cited
