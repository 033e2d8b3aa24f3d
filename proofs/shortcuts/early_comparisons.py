"""Early verdicts: comparisons."""

from itertools import chain, product, zip_longest

from crew.constraints import Check, Score, SetUp, goals, obeyed, tallies, verdict
from crew.constraints.goals import Figure
from crew.constraints.score import Counted, Standing
from crew.constraints.sets import Number, raised, some
from crew.files.limits import NUMBER
from crew.logic import Term, Var, all_of, and_, if_else, iff, implies, or_
from crew.model.goals import AfterEveryTrick, AtTheEnd, BidFor, BidOf, Rival, Tally
from crew.model.phrases import found_in
from crew.model.table import Table
from proofs.counting import in_steps
from proofs.fault import miswritten
from proofs.open_figures import (
    CEILING,
    ENDINGS,
    LONGEST,
    OUT_OF_REACH,
    ROOMS,
    Point,
    any_number,
    any_rival,
    any_step,
    any_tally,
    name_of,
)
from proofs.open_goals import (
    ANY_SEATS,
    borne_out_in_any_deal,
    is_decided,
    never_goes_back,
    setup_with,
    standing_in,
)
from proofs.tables import THREE
from proofs.theorem import Case, Cases, theorem


@theorem(
    at=[THREE],
    faulty={
        "a-rival-has-no-room": miswritten(
            goals._compared,
            "figure(plus).so_far], rival.rooms)",
            "figure(plus).so_far])",
            "A rival is taken to stay as it is.",
        ),
        "a-lapse-leaves-room": miswritten(
            goals.goal_standings,
            "and_(growing, more)",
            "more",
            "A tally that has lapsed keeps its room.",
        ),
        "the-late-bound-is-strict": miswritten(
            goals.meets,
            "no_more(figure.so_far, upper",
            "no_more([True, *figure.so_far], upper",
            "The late reading wants a tally below its upper bound.",
        ),
        "a-bound-is-cut-too-short": miswritten(
            goals._compared, "[0]) + 1", "[0])", "A bound out of reach is read as one within reach."
        ),
        "balance-can-be-regained": miswritten(
            goals._for_good,
            "and_(was.holds, now.holds)",
            "now.holds",
            "A gap that was too wide is forgotten.",
        ),
        "the-late-reading-spares-nothing": miswritten(
            goals.meets, "plus - spare", "plus", "The late reading takes level for ahead."
        ),
        "a-bid-has-room": miswritten(
            goals._compared,
            "(member.role, ()))",
            "(member.role, ()), [[True]])",
            "The bid for a role is taken to be able to grow.",
        ),
        "balance-is-safe-too-soon": miswritten(
            goals.stays_balanced,
            "rival.steps, gap)",
            "rival.steps, gap + 1)",
            "A gap is safe although it could grow one too wide.",
        ),
    },
)
def a_comparison_ends_as_it_was_judged(table: Table) -> Cases:
    """A comparison that is lost stays lost, and one that is safe stays safe. After the last trick,
    or the trick with which it lapses, it is safe if the late reading is met, and otherwise lost.

    Tallies, their rooms and the numbers in bounds are left open, and as long as the deck allows.
    Of them only `a_tally_stays_within_its_room` is assumed. A tally has its first room and one
    other, which stands for any. Each kind of bound is proved as a lower and as an upper one. After
    every trick the gap, less what is to spare, is -1, 0 or 1, and any other is shown to come down
    to 0. Comparisons do not read the crew, so one table serves for all.
    """
    own, number, bid = any_tally(0), any_number("bound"), BidFor(ANY_SEATS)
    of_a_role = BidOf(ANY_SEATS)
    yield from _at_the_end(table, AtTheEnd(own, any_rival(1)), "above a rival")
    gaps = [AfterEveryTrick(own, Rival(any_tally(1), 1), spare) for spare in (1, 0, 2)]
    yield from (_one_more_trick(table, claim) for claim in gaps)
    yield from (_after_every_trick(table, claim) for claim in gaps[1:])
    yield from _at_the_end(table, AtTheEnd(own, of_a_role, of_a_role), "at a role's bid")
    cut = _numbers_are_cut_out_of_reach(setup_with(table))
    yield Case([], and_(cut, _steps_count()), "numbers and steps")
    yield from _at_the_end(table, AtTheEnd(own, any_rival(1), any_rival(2)), "between rivals")
    yield from _at_the_end(table, AtTheEnd(own, number, bid), "from a number to a bid")
    yield from _at_the_end(table, AtTheEnd(own, bid, number), "from a bid to a number")


def _at_the_end(table: Table, claim: AtTheEnd, name: str) -> Cases:
    before = Point("before")
    for after in (Point("after", ends) for ends in ENDINGS):
        given = any_step(before, after, claim)
        earlier, later = before.standing(table, claim), after.standing(table, claim)
        then = after.bears_out(table, earlier, later, claim)
        yield Case(given, then, f"{name}, {after.ends or 'nothing'} over", sums=True)


def _numbers_are_cut_out_of_reach(setup: SetUp) -> bool:
    """What `Point.numbers_are_read` says, for tallies and rooms of every length."""
    own, rival = any_tally(0), any_tally(1)
    numbers = [*range(OUT_OF_REACH + 1), NUMBER]
    claims = [AtTheEnd(own, number, Rival(rival, number)) for number in numbers]

    def holds(so_far: int, room: int) -> bool:
        figure, nothing = Figure([True] * so_far, [[True] * room]), Figure(())
        for written, claim in zip(numbers, claims, strict=True):
            _, *bounds = goals._compared(claim, setup, lambda t: figure if t is own else nothing)
            for read in (sum(map(bool, bound.so_far)) for bound in bounds if bound):
                if read != written and not so_far + room < read < written:
                    return False
        return True

    return all(holds(*lengths) for lengths in product(range(LONGEST + 1), repeat=2))


def _highest(_: object, room: Number, steps: Number) -> Number:
    """A stand-in for counting. A tally is its steps, and a room is the steps that it can reach."""
    return [or_(*pair) for pair in zip_longest(room, steps, fillvalue=False)]


def _gap_of(claim: AfterEveryTrick) -> str:
    return f"a gap of {claim.at_most.plus} with {claim.spare} to spare"


def _one_more_trick(table: Table, claim: AfterEveryTrick) -> Case:
    """With any rooms, what is safe stays so, and at the end what is not lost is safe."""
    before = Point("before", sizes=(LONGEST + min(ROOMS), CEILING))
    afters = [before._replace(when="after", ends=ends) for ends in ENDINGS]
    with standing_in(goals, reduce=_highest):
        earlier = before.standing(table, claim, Standing([Check("", Var("balanced so far"))]))
        nothing_over, *over = laters = [after.standing(table, claim, earlier) for after in afters]
    given = [
        implies(*pair)
        for tally in found_in(claim, Tally)
        for pair in zip(before.so_far(tally), afters[0].so_far(tally), strict=True)
    ]
    old, new = (
        [_highest(raised, room, point.so_far(claim.tally)) for room in point.rooms(claim.tally)]
        for point in (before, afters[0])
    )
    given += map(implies, chain(*new), chain(*old))
    then = [never_goes_back(earlier, later) for later in laters]
    then += [is_decided(later, obeyed(nothing_over.checks)) for later in over]
    return Case(given, all_of(then), _gap_of(claim), [earlier.safe])


def _after_every_trick(table: Table, claim: AfterEveryTrick) -> Case:
    """Over a whole deal, it is lost just if it is not met. Rooms have no part in that."""

    def added(tally: Tally, _: SetUp, __: Counted, number: int, *___: object) -> Counted:
        return dict(enumerate(some("reaches", name_of(tally), number, size=LONGEST)))

    def rooms(_: Tally, __: SetUp, score: Score) -> list[Number]:
        return [[score.tricks_played < table.tricks] * 2 * LONGEST]

    with (
        standing_in(tallies, added=added, rooms=rooms),
        standing_in(verdict, added=added),
        standing_in(goals, reduce=_highest),
    ):
        return Case([], borne_out_in_any_deal(table, claim)[1], f"{_gap_of(claim)}, in a deal")


def _steps_count() -> Term:
    """Steps are raised by one or not at all, and any gap is no gap for a tally moved by it."""
    steps, rival, one_more = some("step", size=CEILING), some("rival", size=LONGEST), Var("more")
    expected = map(if_else, [one_more] * (CEILING + 1), [True, *steps], [*steps, False])
    counts = all_of(iff(*pair) for pair in zip(raised(steps, one_more), expected, strict=True))
    moved = {gap: steps[gap:] for gap in (*range(CEILING + 1), NUMBER)}
    moved |= {-spare: (*[True] * spare, *steps) for spare in range(OUT_OF_REACH + 1)}
    shifts = (
        iff(goals.is_balanced(steps, rival, gap), goals.is_balanced(own, rival, 0))
        for gap, own in moved.items()
    )
    return all_of([implies(in_steps(steps), counts), *shifts])
