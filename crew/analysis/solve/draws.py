"""An exchange whose draws are fixed by a shuffled deck, and not left to the solver."""

from collections.abc import Iterator, Sequence

from crew.constraints import Search
from crew.constraints.jarvis import covered, draws_come_first
from crew.constraints.passing import drawn_from
from crew.constraints.tricks import after_trick
from crew.logic import Term, implies, not_, or_
from crew.model.cards import Card


def drawn_in_order(search: Search, order: Sequence[Card]) -> Iterator[Term]:
    """Each seat draws the first of these cards that it could, in a search from before trick 1."""
    after = search.table.mission.exchange_after
    if after is None or not (order and search.draws):
        return
    draws_first = draws_come_first(search.table.rulings)
    state = after_trick(search.states[after - 1], search.tricks[after - 1], draws_first)
    for seat, drawn in enumerate(search.draws):
        neighbour = drawn_from(seat, len(state.hands))
        held = covered(state, neighbour) if neighbour == state.jarvis else state.hands[neighbour]
        an_earlier_one: Term = False
        for card in order:
            yield implies(drawn.get(card, False), not_(an_earlier_one))
            an_earlier_one = or_(an_earlier_one, held.get(card, False))
