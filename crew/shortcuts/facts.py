"""The names of what is true of every game, so that a refutation can say which of it it needs."""

from typing import Literal, NamedTuple, TypeAlias

from crew.constraints.tallies import allowed_tricks
from crew.model.cards import Card
from crew.model.goals import At, Tally
from crew.model.mission import Mission
from crew.model.phrases import cards_named, found_in
from crew.model.table import CREW_SIZES, Table
from crew.shortcuts.seating import Seating

Rule: TypeAlias = Literal[
    "suit is followed",
    "a card from each",
    "no second card",
    "played once",
    "bids",
    "rocket 4 is played",
    "commander has rocket 4",
    "led suit wins",
    "highest wins",
    "rockets win",
    "rocket 4 wins",
    "winner leads",
    "commander leads",
    "last trick",
    "removed cards",
    "tasks won",
    "tasks shared",
    "tasks drawn",
    "winner played it",
    "led with its own card",
    "won with its own card",
]
"""An argument does without the earlier ones if it can, and tells the later ones first."""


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


Supply: TypeAlias = TrickSupply | CardSupply
Fact: TypeAlias = Rule | Supply | Seating | Cited


def out_of_play(table: Table, phrase: object) -> list[Rule]:
    """The facts by which some of the tricks and cards that a phrase names are not in the game."""
    tricks = (trick for test in found_in(phrase, At) for trick in test.tricks)
    beyond = any(isinstance(trick, int) and trick > table.tricks for trick in tricks)
    of_no_trick = (t.tests for t in found_in(phrase, Tally) if not allowed_tricks(t.tests, table))
    crews = [Table.of(Mission(), size) for size in CREW_SIZES["standard"]]
    lacking: dict[Rule, bool] = {
        "last trick": beyond or any(allowed_tricks(t, crew) for t in of_no_trick for crew in crews),
        "removed cards": any(not cards <= {*table.deck} for cards in cards_named(phrase)),
    }
    return [fact for fact in lacking if lacking[fact]]
