"""Choices made by lot: the set-up, and the cards drawn in an exchange."""

from collections.abc import Iterator, Sequence
from random import Random

from crew import engine
from crew.engine import State
from crew.model.cards import Card
from crew.model.moves import Appoint, Assign, Bid, Move, Pass, Take
from crew.smt import Search
from crew.smt.jarvis import covered
from crew.smt.logic import Term, implies, not_, or_
from crew.smt.passing import drawn_from
from crew.smt.tricks import after_trick


def set_up_by_lot(state: State, chance: Random) -> tuple[State, list[Move]]:
    """Make each choice that must precede the first card by lot, and skip those that need not."""
    moves: list[Move] = []
    while not state.tricks and not engine.legal_cards(state):
        legal = engine.legal_moves(state)
        choices = [m for m in legal if isinstance(m, Appoint | Bid | Take | Assign | Pass)]
        moves.append(sorted(choices, key=str)[int(chance.random() * len(choices))])
        state = engine.apply(state, moves[-1])
    return state, moves


def drawn_by_lot(search: Search, lot: Sequence[Card]) -> Iterator[Term]:
    """Each seat draws the first card of the lot that it could, in a search from before trick 1."""
    after = search.table.mission.exchange_after
    if after is None or not search.draws:
        return
    state = after_trick(search.states[after - 1], search.tricks[after - 1])
    for seat, drawn in enumerate(search.draws):
        neighbour = drawn_from(seat, len(state.hands))
        held = covered(state, neighbour) if neighbour == state.jarvis else state.hands[neighbour]
        an_earlier_one: Term = False
        for card in lot:
            yield implies(drawn.get(card, False), not_(an_earlier_one))
            an_earlier_one = or_(an_earlier_one, held.get(card, False))
