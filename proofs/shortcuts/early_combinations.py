"""Early verdicts: combinations."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, starmap
from unittest import mock

from crew.constraints import SetUp, altered, goals, obeyed, tallies
from crew.constraints.goals import Figure, Figures
from crew.constraints.rules import Check
from crew.constraints.score import Standing
from crew.constraints.sets import Number, no_more, some
from crew.logic import Term, Var, all_of, and_, iff, implies
from crew.model.cards import THAT
from crew.model.goals import (
    AllOf,
    AnyOf,
    AtTheEnd,
    BidFor,
    Claim,
    ForEachSeat,
    Member,
    SeatBySeat,
    SeatNumber,
    Tricks,
    UntilTasksDone,
    WonBy,
)
from crew.model.phrases import found_in, unrolled
from crew.model.table import Table
from proofs.fault import Fault, Replacements, miswritten
from proofs.open_figures import (
    ENDINGS,
    LONGEST,
    ROOMS,
    SHORTFALL,
    Ending,
    Point,
    any_rival,
    any_step,
    any_tally,
    grow_within_room,
    is_short,
)
from proofs.open_goals import (
    ANY_SEATS,
    borne_out_in_any_deal,
    is_borne_out,
    setup_with,
    standing_in,
)
from proofs.tables import FIVE, FOUR, THREE
from proofs.theorem import Case, Cases, theorem


def _misread(right: str, wrong: str, description: str) -> Fault:
    return miswritten(goals.goal_standings, right, wrong, description)


@theorem(
    at=[FIVE, FOUR, THREE],
    faulty={
        "a-lapsed-claim-comes-back": _misread(
            "and_(obeyed(checks), settled)",
            "or_(and_(obeyed(checks), settled), part.safe)",
            "A claim that was lost at its lapse is safe when later tricks meet it.",
        ),
        "a-lapsed-claim-can-be-lost": _misread(
            "provided(in_force, part.checks)", "part.checks", "Tricks after a lapse lose a claim."
        ),
        "parts-do-not-lapse": _misread(
            "lapsing: bool = lapsing", "lapsing: bool = False", "A lapse reaches no part of a part."
        ),
        "parts-have-no-past": _misread(
            "earlier.parts or repeat", "repeat", "A part forgets how it stood."
        ),
        "one-lost-part-loses-any-of": _misread(
            "not_(any_of(obeyed", "not_(all_of(obeyed", "One of several claims is all that is lost."
        ),
        "every-seat-is-bound": miswritten(
            goals.meets,
            "map(implies, binds, (met(each, lapsing) for each in claims))",
            "met(each, lapsing) for each in claims",
            "The late reading binds seats that the goal does not name.",
        ),
    },
)
def a_combination_ends_as_it_was_judged(table: Table) -> Cases:
    """What `a_comparison_ends_as_it_was_judged` says of comparisons holds of all of several
    claims, any of them, one for each seat, and one that lapses, if it holds of their parts. So it
    holds of every goal.

    It is proved over a whole deal, with the parts and the seats left open, as a goal and inside a
    claim that lapses. There are one or two parts, or one for each trick or for each number, which
    is the most that unrolling gives; fewer are as many with some that decide nothing. Any of no
    claims is not covered, nor is a longer list in a file. For seats that share a room, see
    `seats_that_share_a_room_are_not_lost_too_soon`.
    """
    seat = Member("the seat")
    for lapses in False, True:

        def part(name: str, lapses: bool = lapses) -> Claim:
            claim = AtTheEnd(Tricks(), BidFor(Member(name)))
            return UntilTasksDone(claim) if lapses else claim

        claims: dict[str, Claim] = {"a lapse": UntilTasksDone(part("0"))}
        for count in (2, 1) if lapses else (2, 1, max(table.tricks, len(THAT["that number"]))):
            parts = tuple(map(part, map(str, range(count))))
            claims |= {f"any of {count}": AnyOf(parts), f"all of {count}": AllOf(parts)}
        claims["each seat"] = ForEachSeat(seat.role, ANY_SEATS, part(seat.role))
        for name, claim in claims.items():
            yield _of_open_parts(table, claim, name + ", with lapsing parts" * lapses)


def _of_open_parts(table: Table, claim: Claim, name: str) -> Case:
    """Each comparison stands for any claim. Its figures carry its two checks, and if it is safe."""
    plain = unrolled(claim, table.seats, table.tricks).claim
    parts = {part: place for place, part in enumerate(found_in(plain, AtTheEnd))}

    def standing(part: AtTheEnd, lapsing: bool, number: int) -> Standing:
        *checks, safe = some("part", parts[part], lapsing, number, size=3)
        return Standing([Check("", holds) for holds in checks], safe)

    def met(part: AtTheEnd, lapsing: bool) -> Term:
        return Var(f"met({parts[part]}, {lapsing})")

    def compared(
        part: AtTheEnd, _: SetUp, figures: Figures
    ) -> tuple[Figure, Figure, Figure | None]:
        """All tricks are counted, in a room of one: only a lapse leaves a term in doubt."""
        tricks = figures(part.tally)
        lapsing = any(term is not True for term in chain(tricks.so_far, *tricks.rooms))
        if not any(tricks.rooms):
            return Figure([met(part, lapsing)]), Figure([True]), None
        (lower, upper), safe, _parts = standing(part, lapsing, len(tricks.so_far))
        return Figure([safe]), Figure([lower.holds]), Figure([upper.holds])

    carried: Replacements = {
        goals.count_is_safe: lambda figure, *_: figure.so_far[0],
        goals.not_too_few: lambda _, lower: lower.so_far[0],
        goals.not_too_many: lambda _, upper: upper.so_far[0],
    }
    with (
        standing_in(goals, _compared=compared),
        standing_in(tallies, rooms=lambda *_: [[True]]),
        altered(carried),
    ):
        outcome, then = borne_out_in_any_deal(table, claim)
    over = [judgement.score.tasks_over for judgement in outcome.judgements]
    given = [
        is_borne_out(
            [standing(part, lapsing, number) for number in range(1, table.tricks + 1)],
            [and_(lapsing, each) for each in over],
            met(part, lapsing),
        )
        for part in parts
        for lapsing in (False, True)
    ]
    early = outcome.judgements[1]
    return Case(given, then, name, examples=[early.score.goals["0"].safe, early.lost])


@theorem(
    at=[FIVE],
    faulty={
        "a-seat-is-short-of-one-more": miswritten(
            goals.shortfalls_fit, "range(1,", "range(0,", "A seat that has enough is still short."
        ),
        "unbound-seats-are-short": _misread(
            "(binds[seat], *", "(True, *", "Seats that a goal does not name take up its room."
        ),
        "any-tallies-share-a-room": _misread(
            " and WonBy(SeatNumber(seat)) in own.tally.tests",
            "",
            "Seats share a room although one trick may count for them all.",
        ),
    },
)
def seats_that_share_a_room_are_not_lost_too_soon(table: Table) -> Cases:
    """When seats are short of more than the room that they share, the goal stays lost and is not
    met at the end. So a claim for each seat ends as it was judged here too.

    The seats, and each one's tally and lower bound, are left open. A smaller crew is five seats of
    which some are not named. The seats have the same room, as unrolling changes only seats. All
    five share it, or, in the trick of a lapse, just one: the others are parts like any other.
    """
    yield from _shortfalls_are_counted(table)
    yield from _shared_room(table, range(1, 2), "tasks")
    for ends in ENDINGS:
        yield from _shared_room(table, range(table.seats), ends)


def _shortfalls_are_counted(table: Table) -> Cases:
    """`shortfalls_fit` holds each room to the sum of the seats' shortfalls."""
    rooms = [some("room", size, size=size) for size in ROOMS]
    needs = [
        (
            Var(f"binds({seat})"),
            Figure(some("tally", seat, size=LONGEST), rooms),
            Figure(some("lower", seat, size=SHORTFALL)),
        )
        for seat in range(table.seats)
    ]
    spy, shortfalls = mock.Mock(wraps=no_more), []
    for need in needs:
        with standing_in(goals, no_more=spy):
            goals.shortfalls_fit([need])
        shortfalls.append(spy.call_args.args[0])
    yield Case([], is_short(shortfalls[0], *needs[0]), "one shortfall", sums=True)
    fit = all_of(no_more([*chain(*shortfalls)], room) for room in rooms)
    yield Case([], iff(goals.shortfalls_fit(needs), fit), "their sum", sums=True)


def _shared_room(table: Table, sharing: range, ends: Ending) -> Cases:
    """The seats that are `sharing` count their own tricks. One is looked at alone, for them all."""
    claims = tuple(
        AtTheEnd(any_tally(n, *[WonBy(SeatNumber(n))] * (n in sharing)), any_rival(table.seats + n))
        for n in range(table.seats)
    )
    claim, binds = SeatBySeat(ANY_SEATS, claims), setup_with(table).holder(ANY_SEATS.role)
    before, after = Point("before", None, sharing), Point("after", ends, sharing)
    counted: list[Term] = []

    def short(point: Point, place: int) -> Number:
        return some(f"short {point.when}", place, size=SHORTFALL)

    def fit(point: Point, needs: Sequence[tuple[Term, Figure, Figure]]) -> Term:
        counted.append(is_short(short(point, 0), *needs[0]))
        together = [term for place in range(len(needs)) for term in short(point, place)]
        return all_of(no_more(together, room) for room in needs[0][1].rooms)

    def read(point: Point) -> Standing:
        """Whether a part is safe is left open."""
        safe = iter(some(f"safe {point.when}", size=table.seats))
        with altered(
            {goals.shortfalls_fit: partial(fit, point), goals.count_is_safe: lambda *_: next(safe)}
        ):
            return point.standing(table, claim)

    earlier, later = read(before), read(after)

    def keeps_up(place: int, seat: int) -> Term:
        """Unless it is lost, a seat's shortfall shrinks by no more than it wins."""
        was, now = ([*short(p, place), *p.so_far(claims[seat].tally)] for p in (before, after))
        not_lost = implies(binds[seat], obeyed(later.parts[seat].checks))
        enough = implies(binds[seat], after.met(table, claims[seat]))
        return and_(
            implies(not_lost, no_more(was, now)),
            not ends or implies(enough, no_more(short(after, place), [False])),
        )

    name, first = f"{len(sharing)} sharing, {ends or 'nothing'} over", claims[sharing[0]]
    given = [*counted, *any_step(before, after, first)]
    yield Case(given, keeps_up(0, sharing[0]), f"{name}, one seat", sums=True)
    is_sound = partial(after.bears_out, table)
    given = [
        *starmap(keeps_up, enumerate(sharing)),
        *map(is_sound, earlier.parts, later.parts, claims),
    ]
    given += grow_within_room(before, after, [claims[seat].tally for seat in sharing])
    yield Case(given, is_sound(earlier, later, claim), name, sums=True)
