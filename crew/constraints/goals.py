"""Goals, read twice: early, after any trick, and late, over a whole deal."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, partial, reduce
from itertools import chain, repeat
from typing import TypeAlias, assert_never

from crew.constraints import tallies
from crew.constraints.rules import Check, condition, definition, obeyed, provided
from crew.constraints.score import Counted, Score, Standing
from crew.constraints.sets import Number, no_more, only_if, raised, same, union
from crew.constraints.state import SetUp, Trick
from crew.constraints.tasks import done_in
from crew.logic import Term, all_of, and_, any_of, heed_limit, implies, not_, or_
from crew.model.goals import (
    AfterEveryTrick,
    AllOf,
    AnyOf,
    AtTheEnd,
    BidFor,
    BidOf,
    Bound,
    Goal,
    InOrder,
    PlainClaim,
    Rival,
    SeatBySeat,
    SeatNumber,
    SizeOf,
    Tally,
    UntilTasksDone,
    WonBy,
)


@dataclass(frozen=True)
class Figure:
    """A number as it stands. It can still grow by the smallest of its `rooms`."""

    so_far: Number
    rooms: Sequence[Number] = ((),)

    @cached_property
    def steps(self) -> Number:
        """The number so far in steps, which makes comparing it with many rivals cheap."""
        return reduce(raised, self.so_far, ())


Figures: TypeAlias = Callable[[Tally], Figure]


@condition("goal.too-many")
def not_too_many(figure: Figure, upper: Figure) -> Term:
    """The tally is not above the highest that its upper bound can become."""
    return all_of(no_more(figure.so_far, [*upper.so_far, *room]) for room in upper.rooms)


@condition("goal.too-few")
def not_too_few(figure: Figure, lower: Figure) -> Term:
    """There is room enough to reach the lower bound."""
    return all_of(no_more(lower.so_far, [*figure.so_far, *room]) for room in figure.rooms)


@condition("goal.order")
def can_win_in_order(figure: Figure, lower: Figure) -> Term:
    """Enough listed cards have won in their turn, or are unplayed and have a trick left."""
    return not_too_few.written(figure, lower)


@condition("goal.too-few")
def shortfalls_fit(needs: Sequence[tuple[Term, Figure, Figure]]) -> Term:
    """Seats that count apart share one room, which must hold all that they are short of."""
    shortfall = [
        and_(binds, no_more([*figure.so_far, *[True] * short], lower.so_far))
        for binds, figure, lower in needs
        for short in range(1, len(lower.so_far) + 1)
    ]
    return all_of(no_more(shortfall, room) for room in needs[0][1].rooms)


@definition("verdict.won")
def count_is_safe(figure: Figure, lower: Figure, upper: Figure | None) -> Term:
    """The lower bound has no room to pass the tally, nor the tally to pass the upper bound."""
    reached = any_of(no_more([*lower.so_far, *room], figure.so_far) for room in lower.rooms)
    return and_(
        reached,
        upper is None
        or any_of(no_more([*figure.so_far, *room], upper.so_far) for room in figure.rooms),
    )


@condition("goal.balance")
def is_balanced(steps: Number, rival: Number, gap: int) -> Term:
    """If the tally has reached k + `gap`, its rival has reached k. Both are in steps."""
    reached = chain(repeat(True, -gap), steps[max(gap, 0) :])
    return all_of(map(implies, reached, chain(rival, repeat(False))))


@definition("verdict.won")
def stays_balanced(figure: Figure, rival: Figure, gap: int) -> Term:
    """The gap would be within its bound even if the tally took all its room."""
    filled = (reduce(raised, room, figure.steps) for room in figure.rooms)
    return any_of(is_balanced.written(steps, rival.steps, gap) for steps in filled)


@definition("verdict.won")
def has_lapsed(tasks_over: Term) -> Term:
    """A claim that holds until the tasks are done ends with the trick that does the last one."""
    return tasks_over


def _compared(
    claim: AtTheEnd, setup: SetUp, figures: Figures
) -> tuple[Figure, Figure, Figure | None]:
    """A tally and its bounds. All numbers that are out of its reach are alike to it."""
    own = figures(claim.tally)
    out_of_reach = len(own.so_far) + len(own.rooms[0]) + 1

    def figure(bound: Bound) -> Figure:
        match bound:
            case int():
                return Figure([True] * min(bound, out_of_reach))
            case SizeOf(cards):
                return Figure(tallies.size_of(cards, setup))
            case BidFor(seat):
                whose = tallies.seats_in(seat, setup)
                return Figure([same(whose, step) for step in zip(*setup.bids, strict=True)])
            case BidOf(member):
                return Figure(setup.role_bids.get(member.role, ()))
            case Rival(tally, plus):
                rival = figures(tally)
                return Figure([*rival.so_far, *figure(plus).so_far], rival.rooms)
            case _:
                assert_never(bound)

    return own, figure(claim.at_least), None if claim.at_most is None else figure(claim.at_most)


def goal_standings(setup: SetUp, before: Score, score: Score) -> Mapping[str, Standing]:
    """The early reading: how each goal stands after a trick, given the scores around it."""

    @cache
    def figure_of(tally: Tally, lapsing: bool) -> Figure:
        """A tally that is `lapsing` has no room once the tasks are done."""
        growing = not_(lapsing and has_lapsed(score.tasks_over))
        rooms = ([and_(growing, more) for more in r] for r in tallies.rooms(tally, setup, score))
        return Figure(list(score.tallies[tally].values()), list(rooms))

    def standing(claim: PlainClaim, earlier: Standing, lapsing: bool = False) -> Standing:
        heed_limit()
        figures = partial(figure_of, lapsing=lapsing)

        def each(claims: Sequence[PlainClaim], lapsing: bool = lapsing) -> tuple[Standing, ...]:
            parts = earlier.parts or repeat(Standing())
            return tuple(map(standing, claims, parts, repeat(lapsing)))

        match claim:
            case AtTheEnd(tally):
                figure, lower, upper = _compared(claim, setup, figures)
                reaches = can_win_in_order if isinstance(tally, InOrder) else not_too_few
                checks = [not_too_many.check(figure, upper)] if upper else []
                checks.append(reaches.check(figure, lower))
                return Standing(checks, count_is_safe(figure, lower, upper))
            case AfterEveryTrick(tally, Rival(other, plus), spare):
                figure, rival, gap = figures(tally), figures(other), plus - spare
                checks = _for_good([is_balanced.check(figure.steps, rival.steps, gap)], earlier)
                return Standing(checks, and_(obeyed(checks), stays_balanced(figure, rival, gap)))
            case UntilTasksDone():
                (part,) = parts = each([claim.claim], lapsing=True)
                in_force = not_(has_lapsed(before.tasks_over))
                checks = _for_good(provided(in_force, part.checks), earlier)
                settled = or_(has_lapsed(score.tasks_over), part.safe)
                return Standing(checks, and_(obeyed(checks), settled), parts)
            case AllOf(claims):
                parts = each(claims)
                checks = [check for part in parts for check in part.checks]
                return Standing(checks, all_of(part.safe for part in parts), parts)
            case AnyOf(claims):
                parts = each(claims)
                all_lost = not_(any_of(obeyed(part.checks) for part in parts))
                checks = provided(all_lost, (check for part in parts for check in part.checks))
                return Standing(checks, any_of(part.safe for part in parts), parts)
            case SeatBySeat(among, claims):
                parts, binds = each(claims), tallies.seats_in(among, setup)
                checks = [*chain(*map(provided, binds, (part.checks for part in parts)))]
                needs = [
                    (binds[seat], *_compared(own, setup, figures)[:2])
                    for seat, own in enumerate(claims)
                    if isinstance(own, AtTheEnd) and WonBy(SeatNumber(seat)) in own.tally.tests
                ]
                checks += [shortfalls_fit.check(needs)] if needs else []
                return Standing(checks, all_of(map(implies, binds, (p.safe for p in parts))), parts)
            case _:
                assert_never(claim)

    goals = zip(setup.table.goals, setup.table.claims, strict=True)
    return {
        goal.id: standing(claim, before.goals.get(goal.id, Standing())) for goal, claim in goals
    }


def _for_good(checks: list[Check], earlier: Standing) -> list[Check]:
    """Checks that stay failed once they have failed."""
    pairs = zip(checks, earlier.checks, strict=False)
    return [Check(now.clause, and_(was.holds, now.holds)) for now, was in pairs] or checks


def meets(goal: Goal, setup: SetUp, tricks: Sequence[Trick]) -> Term:
    """The late reading: a deal that was played to its end meets the goal."""

    @cache
    def history(tally: Tally, lapsing: bool) -> list[Figure]:
        """A tally after each trick. One that is `lapsing` stops when the tasks are done."""
        counted: Counted = {}
        done: Sequence[Term] = [False] * len(setup.tasks)
        figures = []
        for number, trick in enumerate(tricks, 1):
            lapsed = lapsing and has_lapsed(and_(number > 1, all_of(done)))
            more = tallies.added(tally, setup, counted, number, trick)
            counted = union([counted, only_if(not_(lapsed), more)])
            figures.append(Figure(list(counted.values())))
            if lapsing:
                done = [
                    or_(was, done_in(t, trick)) for t, was in zip(setup.tasks, done, strict=True)
                ]
        return figures

    def met(claim: PlainClaim, lapsing: bool) -> Term:
        heed_limit()
        match claim:
            case AtTheEnd():
                figure, lower, upper = _compared(claim, setup, lambda t: history(t, lapsing)[-1])
                few_enough = upper is None or no_more(figure.so_far, upper.so_far)
                return and_(no_more(lower.so_far, figure.so_far), few_enough)
            case AfterEveryTrick(tally, Rival(other, plus), spare):
                gap = plus - spare
                pairs = zip(history(tally, lapsing), history(other, lapsing), strict=True)
                return all_of(is_balanced.written(a.steps, b.steps, gap) for a, b in pairs)
            case UntilTasksDone():
                return met(claim.claim, True)
            case AllOf(claims):
                return all_of(met(each, lapsing) for each in claims)
            case AnyOf(claims):
                return any_of(met(each, lapsing) for each in claims)
            case SeatBySeat(among, claims):
                binds = tallies.seats_in(among, setup)
                return all_of(map(implies, binds, (met(each, lapsing) for each in claims)))
            case _:
                assert_never(claim)

    return met(setup.table.unrolled(goal).claim, False)
