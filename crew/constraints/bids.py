"""Bids: by every seat in turn, or for some roles."""

from dataclasses import replace

from crew.constraints.rules import Check, condition, definition
from crew.constraints.sets import Choice, Number, left_of, no_more, same
from crew.constraints.state import SetUp
from crew.logic import Term, and_, at_least, or_
from crew.model.mission import RoleBid


@condition("setup.bid")
def bids_in_turn(setup: SetUp, seat: Choice | None, tricks: Number) -> Term:
    """From the commander clockwise, each seat names a number of tricks from none to all."""
    return seat is not None and and_(same(seat, setup.turn), _none_to_all(setup, tricks))


@definition("setup.bid")
def after_bid(setup: SetUp, seat: Choice, tricks: Number) -> SetUp:
    """A bid binds the bidder, or their left neighbour if the mission says so."""
    bound = left_of(seat) if setup.table.mission.bids == "left-neighbour" else seat
    steps = _in_steps(setup, tricks)
    bids = tuple(
        tuple(or_(old, and_(is_bound, new)) for old, new in zip(bid, steps, strict=True))
        for bid, is_bound in zip(setup.bids, bound, strict=True)
    )
    return replace(setup, bids=bids, turn=left_of(setup.turn))


def open_bids(setup: SetUp) -> list[RoleBid]:
    """The bids for roles that are still to be made, in their order."""
    return [bid for bid in setup.table.mission.role_bids if bid.role not in setup.role_bids]


def bidder_for(setup: SetUp, bid: RoleBid) -> Choice | None:
    """The role's seat, or ``None`` for the others together."""
    return None if bid.way == "by-the-others" else setup.holder(bid.role)


@condition("role.bid")
def bids_for_next_role(setup: SetUp, seat: Choice | None, tricks: Number) -> Term:
    """The next role's seat, or the crew (``None``), names a number of tricks from none to all."""
    if not (waiting := open_bids(setup)):
        return False
    bidder = bidder_for(setup, waiting[0])
    by_right = seat is bidder if seat is None or bidder is None else same(seat, bidder)
    return and_(by_right, _none_to_all(setup, tricks))


@definition("role.bid")
def after_role_bid(setup: SetUp, role: str, tricks: Number) -> SetUp:
    """The bid binds the role, and not its seat."""
    return replace(setup, role_bids={**setup.role_bids, role: _in_steps(setup, tricks)})


def bid_check(setup: SetUp, seat: Choice | None, tricks: Number) -> Check:
    """What the next bid must obey."""
    rule = bids_for_next_role if setup.table.mission.role_bids else bids_in_turn
    return rule.check(setup, seat, tricks)


def after_bidding(setup: SetUp, seat: Choice | None, tricks: Number) -> SetUp:
    """The set-up once the next bid is made."""
    if waiting := open_bids(setup):
        return after_role_bid(setup, waiting[0].role, tricks)
    return after_bid(setup, seat or setup.turn, tricks)


def _none_to_all(setup: SetUp, tricks: Number) -> Term:
    return no_more(tricks, [True] * setup.table.tricks)


def _in_steps(setup: SetUp, tricks: Number) -> Number:
    return tuple(at_least(tricks, count) for count in range(1, setup.table.tricks + 1))
