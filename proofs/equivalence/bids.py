"""The reference: bids."""

from dataclasses import replace
from typing import get_args

from crew.constraints import SetUp, bids
from crew.constraints.free import free_setup
from crew.constraints.rules import provided
from crew.constraints.sets import some
from crew.engine import bids as reference
from crew.engine.state import Step
from crew.logic import Term, all_of, and_, any_of, exactly, iff, not_
from crew.model.goals import COMMANDER
from crew.model.mission import Bidding, BidWay, Mission, Role, RoleBid
from crew.model.moves import Bid
from crew.model.table import Table
from proofs.counting import in_steps
from proofs.equivalence.agreement import Agreement, in_step
from proofs.equivalence.invariant import is_sound
from proofs.equivalence.positions import (
    any_of_these,
    any_seat,
    changed,
    ending_with,
    made,
    number_of,
    reading_only,
    reference_state,
    roles_of,
    so_many,
    the_one,
)
from proofs.evaluator.operations import equal, looked_up
from proofs.evaluator.values import Value, fields_of, tuple_of
from proofs.tables import playing
from proofs.theorem import Cases, theorem


class _AnyBid:
    """Any number, possible or not, named by any seat or by the crew."""

    def __init__(self, table: Table) -> None:
        self.seat, self.bidder, one_seat = any_seat("seat", table, None)
        number, one_number = any_of_these("bids", range(-1, table.tricks + 3))
        self.number, self.given = the_one(number), [one_seat, one_number]
        self.steps = [
            any_of(g for n, g in number.items() if n < 0 or n > step)
            for step in range(table.tricks + 1)
        ]

    def is_made(self, both: Agreement, position: Value, setup: SetUp) -> tuple[Term, Value]:
        """When it is legal, and the reference's state after it."""
        move, by_a_seat = made(Bid, self.seat, self.number), any_of(self.bidder)
        checks = [
            *provided(by_a_seat, [bids.bid_check(setup, self.bidder, self.steps)]),
            *provided(not_(by_a_seat), [bids.bid_check(setup, None, self.steps)]),
        ]
        after = {"bids": ending_with(fields_of(position)["bids"], self.number)}
        legal = both.move(position, move, checks, after)
        both.is_listed(position, Step.BIDS, move, legal)
        both.has_the_turn(position, self.seat, legal)
        return legal, changed(position, **after)


def same_bids(both: Agreement, position: Value, setup: SetUp) -> Term:
    """Each seat is bound to the same number on both sides, and the same seat bids next."""
    numbers = both.result(reference.bids_for, position)
    bound = (
        and_(in_steps(steps), equal(looked_up(numbers, seat, 0), number_of(steps)))
        for seat, steps in enumerate(setup.bids)
    )
    bidder = both.result(reference.next_bidder, position)
    return all_of(
        [*bound, *(iff(equal(bidder, seat), turn) for seat, turn in enumerate(setup.turn))]
    )


@theorem(
    "setup.bid", at=playing(*(Mission(title=f"{way} bids", bids=way) for way in get_args(Bidding)))
)
def the_reference_takes_the_same_bids(table: Table) -> Cases:
    """At any point of the bidding, the reference and the constraints let the same seat bid the same
    numbers, and bind the same seat to them."""
    setup = replace(free_setup(table), table=reading_only(table, "bids", "role_bids"))
    made_so_far, bid = some("bids_made", size=table.seats), _AnyBid(table)
    earlier = [any_of_these(f"bid({n})", range(table.tricks + 1)) for n in range(table.seats - 1)]
    numbers = so_many(made_so_far, [the_one(number) for number, _ in earlier])
    position = reference_state(setup.table, commander=the_one(setup.commander), bids=numbers)
    both = Agreement(in_step(Step.BIDS))
    legal, then = bid.is_made(both, position, setup)
    after = bids.after_bidding(setup, bid.bidder, bid.steps)
    both.holds("the bids bind the same seats", same_bids(both, then, after), legal)
    given = [is_sound(setup), exactly(made_so_far, 1), *bid.given, *(one for _, one in earlier)]
    yield both.case([*given, same_bids(both, position, setup)])


@theorem("role.bid")
def the_reference_binds_roles_to_the_same_bids(table: Table) -> Cases:
    """Where the bids are for roles, the reference and the constraints let the same seat, or the
    crew, bid the same numbers, and bind the same role to them.

    It is proved for three bids, for the commander and two roles in any seats, with each way of
    bidding in each place.
    """
    names, ways, bid = ("second", COMMANDER, "first"), get_args(BidWay), _AnyBid(table)
    roles = Role("first", "draft"), Role("second", "draft")
    for shift in range(len(ways)):
        role_bids = tuple(map(RoleBid, names, ways[shift:] + ways[:shift]))
        whole = free_setup(replace(table, mission=Mission(roles=roles, role_bids=role_bids)))
        narrow, both = reading_only(whole.table, "role_bids"), Agreement(in_step(Step.BIDS))
        for so_far in range(len(names)):
            earlier = {name: whole.role_bids[name] for name in names[:so_far]}
            setup = replace(whole, table=narrow, role_bids=earlier)
            numbers = tuple_of(map(number_of, earlier.values()))
            legal, then = bid.is_made(
                both, reference_state(narrow, roles_of(setup), bids=numbers), setup
            )
            after, bound = (
                bids.after_bidding(setup, bid.bidder, bid.steps),
                both.result(reference.bids_of, then),
            )
            for name in names:
                steps = after.role_bids.get(name)
                both.same(
                    f"The bid for {name}",
                    looked_up(bound, name, None),
                    steps and number_of(steps),
                    legal,
                )
                both.holds("the bid is a number", in_steps(steps or ()), legal)
            both.holds("the tasks start from the same seat", after.turn is setup.turn)
        given = [is_sound(whole), *bid.given, *map(in_steps, whole.role_bids.values())]
        yield both.case(given, f"first {ways[shift]}")
