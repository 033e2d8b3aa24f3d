"""Cards that can change places in any line without changing its verdict.

Take two cards of one suit in one hand, which the mission cannot tell apart, with no card between
them in any other hand. Swapping them for the rest of a line changes no legal card, no winner and
no count. So if some line wins, one wins in which the lower of the two is always played first.
"""

from collections.abc import Iterator
from typing import assert_never

from crew.constraints import State, Trick
from crew.logic import Term, any_of, not_
from crew.model.cards import Card, in_order
from crew.model.goals import CardSet, CountCards, CountTricks, Goal, MaxLead, NamedCards, WinInOrder
from crew.model.record import Start


def lower_first(start: Start, state: State, trick: Trick) -> Iterator[Term]:
    """No card is played while one that it could change places with lies lower in the hand.

    No card may change hands after this state. JARVIS's cards are told apart by what they cover.
    """
    sets = [frozenset([task.card]) for task in start.tasks]
    sets += (cards for goal in start.table.goals for cards in _told_apart(goal))
    for seat, hand in enumerate(state.hands):
        if seat == state.jarvis:
            continue
        others = state.hands[:seat] + state.hands[seat + 1 :]
        below: dict[object, Card] = {}
        for card in in_order(hand):
            kind = (card.suit, *(card in cards for cards in sets))
            if lower := below.get(kind):
                between = (held for o in others for c, held in o.items() if lower < c < card)
                yield any_of([not_(trick.plays[seat][card]), not_(hand[lower]), *between])
            below[kind] = card


def _told_apart(goal: Goal) -> list[frozenset[Card]]:
    """The sets of cards that a goal names, other than tasks."""
    sets: list[CardSet | None]
    match goal:
        case CountTricks():
            sets = [goal.won_with, goal.led_with, goal.containing]
        case CountCards():
            sets = [goal.of]
        case WinInOrder():
            return [frozenset([card]) for card in goal.cards]
        case MaxLead():
            return []
        case _:
            assert_never(goal)
    return [named.cards for named in sets if isinstance(named, NamedCards)]
