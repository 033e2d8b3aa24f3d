"""The numbers of tricks that some missions have the players bid: every seat, or some roles."""

from crew.engine.state import State, Step
from crew.model.cards import Seat
from crew.model.clauses import states
from crew.model.errors import IllegalMove
from crew.model.mission import RoleBid
from crew.model.moves import Bid


def still_to_make(state: State) -> int:
    """How many bids are outstanding."""
    mission = state.table.mission
    return (state.table.seats if mission.bids else len(mission.role_bids)) - len(state.bids)


def coming(state: State) -> RoleBid | None:
    """The next bid, where bids are for roles. They come in the mission's order."""
    waiting = state.table.mission.role_bids[len(state.bids) :]
    return waiting[0] if waiting else None


def next_bidder(state: State) -> Seat | None:
    """Every seat clockwise from the commander; or a role's seat, or None for all the others."""
    if own := coming(state):
        return None if own.way == "by-the-others" else state.seat_of(own.role)
    return state.left_of(state.commander, len(state.bids))


@states("setup.bid", "role.bid")
def bid(state: State, move: Bid) -> State:
    """Whoever has the turn names a number of tricks, from none to all."""
    rule, bidder = "role.bid" if coming(state) else "setup.bid", next_bidder(state)
    if move.seat != bidder:
        whose = "the crew" if bidder is None else f"seat {bidder}"
        raise IllegalMove(rule, f"it is {whose}'s turn to bid.")
    if move.tricks not in range(state.table.tricks + 1):
        raise IllegalMove(rule, f"the deal has only {state.table.tricks} tricks.")
    return state._replace(step=Step.BIDS, bids=(*state.bids, move.tricks))


def bids_for(state: State) -> dict[Seat, int]:
    """The number that binds each seat, as far as it has been bid, where every seat bids."""
    first = state.commander + (state.table.mission.bids == "left-neighbour")
    return {state.left_of(first, place): tricks for place, tricks in enumerate(state.bids)}


def bids_of(state: State) -> dict[str, int]:
    """The number that binds each role, as far as it has been bid."""
    made = zip(state.table.mission.role_bids, state.bids, strict=False)
    return {own.role: tricks for own, tricks in made}
