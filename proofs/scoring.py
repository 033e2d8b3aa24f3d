"""Any tricks and any duties, for theorems about the verdict.

The verdict reads public facts alone, so its theorems need no hands. They hold for all tricks that
are `is_sound` and all duties that are `is_settled`, and other theorems show that real ones are.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from crew.model.cards import Card, in_order
from crew.model.goals import CountCards, NamedCards, WinInOrder
from crew.model.table import Table
from crew.smt import Duties, Outcome, Trick
from crew.smt.deal import drawn_from_pile
from crew.smt.free import free_duties, free_trick
from crew.smt.logic import Term, all_of, at_most, exactly, not_
from crew.smt.sets import Cards, overlap, union, within


class Game(NamedTuple):
    """Any deal played to its end, with the mission's verdict on it."""

    given: list[Term]
    duties: Duties
    tricks: list[Trick]
    outcome: Outcome


def is_sound(table: Table, trick: Trick, played: Cards, among: Iterable[Card]) -> Term:
    """What the verdict may assume of a trick. To say it of fewer cards is to assume less."""
    cards = {card: trick.cards[card] for card in among}
    best = {card: trick.best[card] for card in cards}
    return all_of(
        [
            exactly(trick.winner, 1),
            at_most(best.values(), 1),
            within(best, cards),
            at_most(cards.values(), table.seats),
            not_(overlap(cards, played)),
        ]
    )


def is_settled(duties: Duties) -> Term:
    """What the verdict may assume of the set-up: one seat for each task and each role."""
    seats = [duties.commander, *duties.roles.values(), *(task.owner for task in duties.tasks)]
    return all_of(exactly(seat, 1) for seat in seats)


def any_tricks(table: Table) -> list[Trick]:
    """A whole deal's tricks, of which nothing is assumed. They hold only cards of the deck."""
    return [free_trick(table, number) for number in range(1, table.tricks + 1)]


def any_game(table: Table) -> Game:
    """Any sound tricks, for any settled duties."""
    duties, tricks = free_duties(table), any_tricks(table)
    given = [is_settled(duties), drawn_from_pile(table, [task.card for task in duties.tasks])]
    played: Cards = {}
    for trick in tricks:
        given.append(is_sound(table, trick, played, _cards_that_matter(table)))
        played = union([played, trick.cards])
    return Game(given, duties, tricks, Outcome(duties, tricks))


def _cards_that_matter(table: Table) -> Sequence[Card]:
    cards = set(table.task_pile if table.task_count else ())
    for goal in table.goals:
        named = goal.of if isinstance(goal, CountCards) else getattr(goal, "won_with", None)
        cards.update(named.cards if isinstance(named, NamedCards) else ())
        cards.update(goal.cards if isinstance(goal, WinInOrder) else ())
    return in_order(cards.intersection(table.deck))
