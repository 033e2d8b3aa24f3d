"""The reference: a tally against its bounds."""

from collections.abc import Sequence
from itertools import chain
from typing import Any, Final, cast

from crew.constraints import SetUp, altered, goals
from crew.constraints.score import Standing
from crew.constraints.sets import Number, no_more, some
from crew.engine import bids, tallies
from crew.engine import goals as reference
from crew.engine.state import Progress
from crew.logic import Term, all_of, and_, any_of, exactly, iff, implies, not_
from crew.model.cards import ROCKETS
from crew.model.goals import (
    COMMANDER,
    AfterEveryTrick,
    AtTheEnd,
    BidFor,
    BidOf,
    InOrder,
    LedBy,
    Member,
    NamedCards,
    Phrase,
    Rival,
    SeatBySeat,
    SeatNumber,
    SizeOf,
    Tally,
    WonBy,
)
from crew.model.phrases import found_in
from crew.model.table import Table
from proofs.counting import in_steps
from proofs.equivalence.agreement import Agreement
from proofs.equivalence.open_sets import is_smallest, open_sets, the_seats
from proofs.equivalence.positions import made, number_of, reference_state, the_set
from proofs.equivalence.standings import any_past, stands_alike
from proofs.evaluator.values import Unread, Value, collection, fields_of, total, tuple_of
from proofs.fault import miswritten
from proofs.numbers import unknown
from proofs.open_figures import (
    CEILING,
    LONGEST,
    OUT_OF_REACH,
    SHORTFALL,
    AnyNumber,
    Point,
    any_number,
    any_rival,
    any_tally,
    is_short,
    name_of,
    number_as,
)
from proofs.open_goals import ANY_SEATS, setup_with, standing_in
from proofs.tables import FIVE, FOUR, THREE
from proofs.theorem import Case, Cases, theorem

_NOW: Final = Point("after")


def _as_written(part: Any) -> Value:
    """A claim for the reference, which reads each open number in full."""
    match part:
        case AnyNumber(NamedCards() as name):
            return total(number_as("written", name))
        case AtTheEnd() | AfterEveryTrick() | Rival() | SeatBySeat():
            return made(type(part), *map(_as_written, fields_of(part).values()))
        case tuple():
            return tuple_of(map(_as_written, part))
    return part


def _dict_of(pairs: Any) -> Value:
    return collection(dict, ((True, tuple_of(pair)) for pair in pairs))


def _any_figures(
    setup: SetUp, claim: Phrase, point: Point = _NOW
) -> tuple[Agreement, Value, Value, list[Term]]:
    """An agreement, a position, its figures, and what other theorems prove of them."""
    proved: dict[Any, Any] = {
        tallies.cards_in: lambda _, cards: the_set(dict(enumerate(number_as("after", cards)))),
        bids.bids_for: lambda _: _dict_of(enumerate(map(total, setup.bids))),
        bids.bids_of: lambda _: _dict_of((r, total(bid)) for r, bid in setup.role_bids.items()),
    }
    both = Agreement({**open_sets(setup), **proved})
    figures, given = {}, [any_of(setup.holder(ANY_SEATS.role))]
    for tally in dict.fromkeys(found_in(claim, Tally)):
        name = name_of(tally)
        so_far = total(point.so_far(tally))
        room = total(some("room", "shared" if name in point.sharing else name, size=LONGEST))
        both.show(**{f"tally {name}": so_far, f"room of tally {name}": room})
        figures[tally] = made(reference.Figure, so_far, room)
        given.append(is_smallest(room, point.rooms(tally)))
    both.show(**{n.cards.words[0]: _as_written(n) for n in found_in(claim, AnyNumber)})
    return both, reference_state(setup.table), _dict_of(figures.items()), given


@theorem(
    "goal.too-many",
    "goal.too-few",
    "goal.order",
    at=[THREE],
    faulty={
        "the-limit-is-too-many": miswritten(
            reference._too_many, "so_far > ", "so_far >= ", "A tally at its limit is lost."
        ),
        "just-enough-is-too-few": miswritten(
            reference._too_few, ">=", ">", "A tally that needs all of its room is lost."
        ),
        "any-bid-binds-a-role": miswritten(
            reference.figure_of,
            "[member.role]",
            "['commander']",
            "Each role has the commander's bid.",
        ),
        "safe-needs-a-margin": miswritten(
            reference._stays_within, "<=", "<", "A tally that can reach its limit is not safe."
        ),
    },
)
def the_reference_holds_a_tally_to_the_same_bounds(table: Table) -> Cases:
    """A tally with bounds for the end of the deal is lost, safe or open alike in the reference and
    in the constraints, and the clause that the reference cites is broken.

    Tallies and rooms are left open, as long as the deck allows. Of the constraints' rooms there is
    the first and one other, which stands for any. Bids and sizes are left open, and so are written
    numbers up to 81, which is out of any tally's reach. How the constraints cut a number short is
    taken from `a_comparison_ends_as_it_was_judged`. Each kind of bound is proved as a lower and as
    an upper one. Only a seat's bid reads the crew, and it is proved for three to five seats, each
    of which has a bid. The winners whose tricks a tally counts are one seat or more.
    """
    own = any_tally(0, WonBy(ANY_SEATS))
    lower, upper = any_number("lower bound"), any_number("upper bound")
    size, bid = SizeOf(NamedCards(("sized",))), BidFor(SeatNumber(1))
    claims = {
        "in order, between numbers": AtTheEnd(InOrder(ROCKETS, own.tests), lower, upper),
        "from a size to a bid": AtTheEnd(own, size, bid),
        "from a bid to a size": AtTheEnd(own, bid, size),
        "between the bids of two roles": AtTheEnd(own, BidOf(ANY_SEATS), BidOf(Member(COMMANDER))),
        "above tally 1": AtTheEnd(own, any_rival(1)),
        "between tallies 1 and 2": AtTheEnd(own, any_rival(1), any_rival(2)),
    }
    for name, claim in claims.items():
        setup = setup_with(table, claim)
        both, position, figures, given = _any_figures(setup, claim)
        both.show(goal=f"tally 0 ends {name}")
        both.show(**{f"bid for {role}": total(bid) for role, bid in setup.role_bids.items()})
        if found_in(claim, BidFor):
            both.show(
                bid=total(setup.bids[1]), size=total(number_as("after", NamedCards(("sized",))))
            )
        standing = _NOW.standing(table, claim)
        found = both.result(reference._judge, position, figures, _as_written(claim), Unread())
        stands_alike(both, "the goal", both.evaluator.attribute(found, "standing"), standing)
        both.possible(standing.safe, *(not_(check.holds) for check in standing.checks))
        yield both.case([*given, *_NOW.numbers_are_read(claim)], name, sums=True)
    yield from map(_a_bid, (THREE, FOUR, FIVE))


def _a_bid(table: Table) -> Case:
    setup, claim = setup_with(table), AtTheEnd(any_tally(0), BidFor(ANY_SEATS))
    by_seat, whose = _dict_of(enumerate(map(number_of, setup.bids))), setup.holder(ANY_SEATS.role)
    both = Agreement({**open_sets(setup), bids.bids_for: lambda _: by_seat})
    both.show(bids=tuple_of(map(number_of, setup.bids)), seat=the_seats(whose))
    _, bid, _ = goals._compared(claim, setup, lambda _: goals.Figure(()))
    found = both.result(reference.figure_of, Unread(), Unread(), claim.at_least)
    both.same("The bid", found, made(reference.Figure, number_of(bid.so_far), 0))
    both.holds("a bid is in steps and has no room", and_(in_steps(bid.so_far), not any(bid.rooms)))
    return both.case([exactly(whose, 1), *map(in_steps, setup.bids)], f"{table.seats} bids")


@theorem(
    "goal.balance",
    at=[THREE],
    faulty={
        "the-widest-gap-is-too-wide": miswritten(
            reference._after_every_trick, "so_far > upper", "so_far >= upper", "A gap is strict."
        ),
        "nothing-is-to-spare": miswritten(
            reference._after_every_trick, " + claim.spare", "", "Level is as good as ahead."
        ),
        "a-lead-is-a-tie": miswritten(
            goals.is_balanced, "repeat(True, -gap)", "()", "Who must stay ahead may be level."
        ),
        "a-gap-can-be-closed": miswritten(
            reference._judge, '!= "open"', '== "safe"', "A gap that was too wide is forgotten."
        ),
    },
)
def the_reference_keeps_the_same_balance(table: Table) -> Cases:
    """A tally that must stay close to a rival after every trick is lost, safe or open alike in the
    reference and in the constraints, if it was so before the trick.

    Both tallies, their rooms, the earlier standing, and any gap and number to spare up to 81 are
    left open. That steps count, and that what was safe in the constraints stays so, is taken from
    `a_comparison_ends_as_it_was_judged`. Nothing here reads the crew.
    """
    own, rival = any_tally(0, WonBy(ANY_SEATS)), any_tally(1, WonBy(SeatNumber(0)))
    claim = AfterEveryTrick(own, Rival(rival, any_number("gap")), any_number("spare"))

    def is_balanced(steps: Number, rival: Number, gap: Any) -> Term:
        plus, spare = (number_as("written", number.cards) for number in gap)
        return no_more([*steps, *spare], [*rival, *plus])

    both, position, figures, given = _any_figures(setup_with(table), claim)
    with (
        standing_in(goals, reduce=lambda _, more, steps: [*steps, *more]),
        standing_in(cast(Any, goals.is_balanced), written=is_balanced, in_force=is_balanced),
    ):
        earlier, was = any_past(_NOW.standing(table, claim), "goal")
        standing = _NOW.standing(table, claim, earlier)
    both.show(
        goal="tally 0, with the spare, is never more than the gap above tally 1", it_stood=was
    )
    before = made(Progress, was, ())
    found = both.result(reference._judge, position, figures, _as_written(claim), before)
    stands_alike(both, "the goal", both.evaluator.attribute(found, "standing"), standing)
    both.possible(and_(standing.safe, not_(earlier.safe)), not_(earlier.checks[0].holds))
    yield both.case([*given, implies(earlier.safe, standing.safe)], "any gap", sums=True)
    yield from _steps_compare()


def _steps_compare() -> Cases:
    """On numbers in steps, `is_balanced` is the comparison that stands in for it."""
    own, rival = unknown("tally"), unknown("rival")
    steps = [own >= step for step in range(1, CEILING + 1)]
    rivals = [rival >= step for step in range(1, LONGEST + 1)]
    given = [own >= 0, own <= CEILING, rival >= 0, rival <= LONGEST]
    gaps = range(-OUT_OF_REACH, OUT_OF_REACH + 1)
    alike = (iff(goals.is_balanced(steps, rivals, gap), own <= rival + gap) for gap in gaps)
    yield Case(given, all_of(alike), "steps", sums=True)


@theorem(
    at=[FIVE],
    faulty={
        "a-full-room-is-too-small": miswritten(
            reference._shared_room, "short > room", "short >= room", "Seats may not fill the room."
        ),
        "a-surplus-helps-others": miswritten(
            reference._shared_room, "max(0,", "max(-1,", "One seat's surplus makes up for another."
        ),
    },
)
def the_reference_shares_out_the_same_room(table: Table) -> Cases:
    """Seats that each count their own tricks are together short of more than their room in the
    reference just if they are in the constraints.

    The seats that are named, their room, and each one's tally and lower bound are left open. A
    smaller crew is five seats of which some are not named. The seats have the same room, as
    unrolling changes only seats. All five count their own tricks, or just one. That the constraints
    add up shortfalls is taken from `seats_that_share_a_room_are_not_lost_too_soon`.
    """
    setup = setup_with(table)
    for sharing in range(1, 2), range(table.seats):
        point, counted = _NOW._replace(sharing=sharing), list[Term]()
        claims = tuple(
            AtTheEnd(
                any_tally(n, (WonBy if n in sharing else LedBy)(SeatNumber(n))),
                any_rival(table.seats + n),
            )
            for n in range(table.seats)
        )
        claim = SeatBySeat(ANY_SEATS, claims)

        def fit(
            needs: Sequence[tuple[Term, goals.Figure, goals.Figure]], counted: list[Term] = counted
        ) -> Term:
            short = [some("short", place, size=SHORTFALL) for place in range(len(needs))]
            counted += (is_short(own, *need) for own, need in zip(short, needs, strict=True))
            return all_of(no_more([*chain(*short)], room) for room in needs[0][1].rooms)

        with altered({goals.shortfalls_fit: fit}):
            standing = point.standing(table, claim)
        check = standing.checks[-1]
        both, position, figures, given = _any_figures(setup, claim, point)
        both.show(seats=the_seats(setup.holder(ANY_SEATS.role)))
        found = both.result(reference._shared_room, position, figures, _as_written(claim))
        stands_alike(both, "the goal, for lack of room,", found, Standing([check], check.holds))
        both.holds("seats that are safe fit into the room", check.holds, standing.safe)
        both.possible(not_(check.holds), standing.safe)
        given += [*counted, *chain(*map(point.numbers_are_read, claims))]
        yield both.case(given, f"{len(sharing)} sharing", sums=True)
