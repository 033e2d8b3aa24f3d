"""Sets and numbers that are left open on both sides, for the theorems about goals."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Final

from crew.constraints import SetUp, tallies
from crew.constraints.sets import Cards, Choice, Number, one_card
from crew.engine import tallies as reference
from crew.logic import Term, and_, any_of, not_
from crew.model.goals import NamedCards
from crew.model.table import Table
from proofs.counting import as_many
from proofs.equivalence.positions import ending_with, reference_state, the_set
from proofs.evaluator.operations import less, way_by_way
from proofs.evaluator.values import Raised, Unread, Value, collection, total, tuple_of
from proofs.open_goals import any_cards
from proofs.tables import CHALLENGE, FIVE, FOUR, JARVIS, THREE

CREWS: Final = CHALLENGE, THREE, FOUR, FIVE, JARVIS
"""The smallest deck comes first, as faults are tried in this order."""
COUNTED, FEWEST, MOST = (NamedCards((name,)) for name in ("counted", "fewest", "most"))


def after_trick(table: Table, number: int, last: Value = None, **more: Value) -> Value:
    """The reference's state when the trick with this number has just ended."""
    tricks = ending_with(tuple_of([Unread()] * (number - 1)), Unread() if last is None else last)
    return reference_state(table, tricks=tricks, **more)


def shown(setup: SetUp, *sets: NamedCards) -> dict[str, Value]:
    """Open sets, as a counterexample tells them."""
    return {f"the set '{cards.words[0]}'": the_set(any_cards(cards, setup)) for cards in sets}


def each_once(cards: Cards, parts: Sequence[Cards]) -> list[Term]:
    """A set is made of single cards that differ, in a form that a solver can add up."""
    shared_out = (as_many([cards[card]], [part[card] for part in parts]) for card in cards)
    return [*map(one_card, parts), *shared_out]


def open_sets(setup: SetUp) -> Mapping[Any, Callable[..., Value]]:
    """Stand-ins for what `the_reference_names_the_same_cards_and_seats` proves."""

    def cards_in(_: Value, cards: Value) -> Value:
        is_a_set = isinstance(cards, NamedCards)
        return the_set(any_cards(cards, setup)) if is_a_set else Raised(TypeError("it is no set"))

    listed = way_by_way(lambda seats: the_seats(tallies.seats_in(seats, setup)))
    return {
        reference.cards_in: cards_in,
        reference.seats_in: lambda _, seats: listed(seats),
    }


def the_seats(seats: Choice) -> Value:
    return collection(list, ((is_named, seat) for seat, is_named in enumerate(seats)))


def is_smallest(room: Value, rooms: Sequence[Number]) -> Term:
    """The reference's one room is the smallest of those of the constraints."""
    sizes = list(map(total, rooms))
    above = any_of(less(size, room) for size in sizes)
    return and_(not_(above), any_of(not_(less(room, size)) for size in sizes))
