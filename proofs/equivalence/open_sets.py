"""Sets and numbers that are left open on both sides, for the theorems about goals."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from crew.constraints import SetUp, tallies
from crew.constraints.sets import Choice, Number
from crew.engine import tallies as reference
from crew.logic import Term, and_, any_of, not_
from crew.model.goals import NamedCards
from proofs.equivalence.positions import the_set
from proofs.evaluator.operations import less, way_by_way
from proofs.evaluator.values import Raised, Value, collection, total
from proofs.open_goals import any_cards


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
