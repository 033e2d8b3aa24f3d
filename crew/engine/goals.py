"""Judging a mission's further goals after a trick: each is lost, safe, or neither yet."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias, assert_never

from crew.engine import bids, tallies
from crew.engine.state import Loss, Progress, Standing, State
from crew.model.clauses import states
from crew.model.goals import (
    AfterEveryTrick,
    AllOf,
    AnyOf,
    AtTheEnd,
    BidFor,
    BidOf,
    Bound,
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


class Figure(NamedTuple):
    """A number so far, and the most that it can still grow by."""

    so_far: int
    room: int = 0


Figures: TypeAlias = Mapping[Tally, Figure]


def after_trick(state: State) -> State:
    """The trick that has just ended is added to every tally, and then each goal is judged."""
    figures = {
        tally: Figure(tallies.counted(state, tally, before), tallies.room(state, tally))
        for tally, before in zip(state.table.tallies, state.tallies, strict=True)
    }
    return state._replace(
        tallies=tuple(figure.so_far for figure in figures.values()),
        goals=_judge_each(state, figures, state.table.claims, state.goals),
    )


def _judge_each(
    state: State, figures: Figures, claims: Sequence[PlainClaim], before: Sequence[Progress]
) -> tuple[Progress, ...]:
    pairs = zip(claims, before or [Progress()] * len(claims), strict=True)
    return tuple([_judge(state, figures, claim, was) for claim, was in pairs])


def _judge(state: State, figures: Figures, claim: PlainClaim, before: Progress) -> Progress:
    """How a claim stands. One that looks at every trick on the way stays as it was decided."""
    match claim:
        case AtTheEnd():
            return Progress(_at_the_end(state, figures, claim))
        case AfterEveryTrick() | UntilTasksDone() if before.standing != "open":
            return before
        case AfterEveryTrick():
            return Progress(_after_every_trick(state, figures, claim))
        case UntilTasksDone():
            lapsing = _until_tasks_done(state, figures)
            parts = _judge_each(state, lapsing, [claim.claim], before.parts)
            return Progress(parts[0].standing, parts)
        case AllOf(claims):
            parts = _judge_each(state, figures, claims, before.parts)
            return Progress(_all_of(parts), parts)
        case AnyOf(claims):
            parts = _judge_each(state, figures, claims, before.parts)
            return Progress(_any_of(parts), parts)
        case SeatBySeat(among, claims):
            binding = [claims[seat] for seat in tallies.seats_in(state, among)]
            parts = _judge_each(state, figures, binding, before.parts)
            return Progress(_all_of([*parts, Progress(_shared_room(state, figures, claim))]), parts)
        case _:
            assert_never(claim)


def _all_of(parts: Sequence[Progress]) -> Standing:
    """Lost if any is lost; safe if all are safe."""
    standings = [part.standing for part in parts]
    losses = [standing for standing in standings if isinstance(standing, Loss)]
    return losses[0] if losses else "open" if "open" in standings else "safe"


def _any_of(parts: Sequence[Progress]) -> Standing:
    """Safe if any is safe; lost if all are lost."""
    standings = [part.standing for part in parts]
    return "safe" if "safe" in standings else "open" if "open" in standings else standings[-1]


def _until_tasks_done(state: State, figures: Figures) -> Figures:
    """The trick that does the last task is the last that counts, so it leaves no room."""
    if not state.open_tasks():
        return {tally: Figure(figure.so_far) for tally, figure in figures.items()}
    return figures


def figure_of(state: State, figures: Figures, bound: Bound) -> Figure:
    """What a bound comes to. Only a rival tally has room."""
    match bound:
        case int():
            return Figure(bound)
        case Rival(tally, plus):
            so_far, room = figures[tally]
            return Figure(so_far + plus, room)
        case SizeOf(cards):
            return Figure(len(tallies.cards_in(state, cards)))
        case BidFor(seat):
            return Figure(bids.bids_for(state)[tallies.seats_in(state, seat)[0]])
        case BidOf(member):
            return Figure(bids.bids_of(state)[member.role])
        case _:
            assert_never(bound)


def _stays_within(low: Figure, high: Figure) -> bool:
    """One number cannot pass the other, whatever is played."""
    return low.so_far + low.room <= high.so_far


def _at_the_end(state: State, figures: Figures, claim: AtTheEnd) -> Standing:
    """A tally is lost when too high or unable to get high enough; safe when it can be neither."""
    tally, figure = claim.tally, figures[claim.tally]
    lower = figure_of(state, figures, claim.at_least)
    upper = None if claim.at_most is None else figure_of(state, figures, claim.at_most)
    loss = _too_many(figure, upper) or _too_few(tally, figure, lower)
    safe = _stays_within(lower, figure) and (upper is None or _stays_within(figure, upper))
    return loss or ("safe" if safe else "open")


@states("goal.too-many")
def _too_many(figure: Figure, upper: Figure | None) -> Loss | None:
    """A tally is above the highest that its upper bound can become."""
    if upper is not None and figure.so_far > upper.so_far + upper.room:
        return Loss("goal.too-many")
    return None


@states("goal.too-few", "goal.order")
def _too_few(tally: Tally, figure: Figure, lower: Figure) -> Loss | None:
    """A tally has too little room to reach its lower bound. So too for cards that win in order."""
    if figure.so_far + figure.room >= lower.so_far:
        return None
    return Loss("goal.order" if isinstance(tally, InOrder) else "goal.too-few")


@states("goal.too-few")
def _shared_room(state: State, figures: Figures, claim: SeatBySeat) -> Standing:
    """Seats that each need to win more are all waiting for the same tricks or cards."""
    short = room = 0
    for seat in tallies.seats_in(state, claim.among):
        own = claim.claims[seat]
        if isinstance(own, AtTheEnd) and WonBy(SeatNumber(seat)) in own.tally.tests:
            so_far, room = figures[own.tally]
            short += max(0, figure_of(state, figures, own.at_least).so_far - so_far)
    return Loss("goal.too-few") if short > room else "safe"


@states("goal.balance")
def _after_every_trick(state: State, figures: Figures, claim: AfterEveryTrick) -> Standing:
    """A tally is lost when it is too far ahead of its rival; safe when it cannot get there."""
    figure, upper = figures[claim.tally], figure_of(state, figures, claim.at_most)
    with_spare = Figure(figure.so_far + claim.spare, figure.room)
    if with_spare.so_far > upper.so_far:
        return Loss("goal.balance")
    return "safe" if _stays_within(with_spare, upper) else "open"
