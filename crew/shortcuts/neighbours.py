"""Cards that can change places in any line without changing its verdict.

Take two cards of one suit in one hand, which the mission cannot tell apart, with no card between
them in any other hand. Swapping them for the rest of a line changes no legal card, no winner and
no count. So if some line wins, one wins in which the lower of the two is always played first.
"""

from collections.abc import Iterator

from crew.constraints import State, Trick
from crew.logic import Term, any_of, not_
from crew.model.cards import Card, in_order
from crew.model.phrases import cards_named
from crew.model.record import Start


def lower_first(start: Start, state: State, trick: Trick) -> Iterator[Term]:
    """No card is played while one that it could change places with lies lower in the hand.

    No card may change hands after this state. JARVIS's cards are told apart by what they cover.
    """
    sets = [*(frozenset([task.card]) for task in start.tasks), *cards_named(start.table.claims)]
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
