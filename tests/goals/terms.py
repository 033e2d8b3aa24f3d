"""The reference's finished tricks, as the constraints take them."""

from crew.constraints.sets import the
from crew.constraints.tricks import trick_of


def as_terms(state):
    seats = state.table.seats
    return [
        trick_of(
            the(trick.leader, seats),
            tuple({trick.cards[(s - trick.leader) % seats]: True} for s in range(seats)),
        )
        for trick in state.tricks
    ]
