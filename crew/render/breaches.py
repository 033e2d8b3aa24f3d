"""Which comparisons of a goal the deciding trick broke, read from the reference's standings."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, assert_never

from crew.engine import State, goals, tallies
from crew.engine.state import Loss, Progress
from crew.model.goals import (
    AfterEveryTrick,
    AllOf,
    AnyOf,
    AtTheEnd,
    Bound,
    Goal,
    PlainClaim,
    Rival,
    SeatBySeat,
    Tally,
    UntilTasksDone,
)
from crew.render.figures import after, figure


class Breach(NamedTuple):
    """A comparison that is lost, or seats that each have a chance and together have none."""

    claim: AtTheEnd | AfterEveryTrick | SeatBySeat
    rule: str
    is_a_choice: bool = False
    """It is one of several ways to meet the goal, and the others are lost too."""
    has_lapsed: bool = False
    """It counts only until the tasks are done, and they are."""

    @property
    def bound(self) -> Bound | None:
        """The bound that is broken, if there is just one."""
        if isinstance(self.claim, SeatBySeat):
            return None
        if isinstance(self.claim, AtTheEnd) and self.rule != "goal.too-many":
            return self.claim.at_least
        return self.claim.at_most

    @property
    def sides(self) -> tuple[Tally | None, Tally | None]:
        """The tally that is too high, and the one that is too low. Either may be missing."""
        if isinstance(self.claim, SeatBySeat):
            return None, None
        own, rival = self.claim.tally, self.bound.tally if isinstance(self.bound, Rival) else None
        return (own, rival) if self.rule in ("goal.too-many", "goal.balance") else (rival, own)

    def is_cut_short(self, state: State) -> bool:
        """Whether it would still have a chance, if a task were still open."""
        low = self.sides[1]
        if not self.has_lapsed or low is None or not isinstance(self.claim, AtTheEnd):
            return False
        assert self.bound is not None
        own, bound = figure(state, Rival(self.claim.tally)), figure(state, self.bound)
        higher, lower = (own, bound) if self.rule == "goal.too-many" else (bound, own)
        return higher.so_far <= lower.so_far + lower.room


def breaches(state: State, goal: Goal) -> Iterator[Breach]:
    """What lost a goal, in a state `as_decided`. Ways that failed earlier are left out."""
    place = state.table.goals.index(goal)

    @cache
    def a_trick_ago() -> tuple[Progress, ...]:
        """Judging again is slow, and only a choice needs it."""
        judged = state._replace(tallies=(0,) * len(state.tallies), goals=())
        for number in range(1, len(state.tricks)):
            then = after(state, number)
            judged = goals.after_trick(judged._replace(tricks=then.tricks, gone=then.gone))
        return judged.goals

    def was_lost(path: tuple[int, ...]) -> bool:
        parts, standing = a_trick_ago(), None
        for step in path if parts else ():
            standing, parts = parts[step]
        return isinstance(standing, Loss)

    def within(claim: PlainClaim, now: Progress, path: tuple[int, ...]) -> Iterator[Breach]:
        if not isinstance(now.standing, Loss):
            return
        match claim:
            case AtTheEnd() | AfterEveryTrick():
                yield Breach(claim, now.standing.rule)
            case UntilTasksDone(part):
                for breach in within(part, now.parts[0], (*path, 0)):
                    yield breach._replace(has_lapsed=not state.open_tasks())
            case AllOf(parts):
                for n, part in enumerate(parts):
                    yield from within(part, now.parts[n], (*path, n))
            case AnyOf(parts):
                ways = range(len(parts))
                for n in [way for way in ways if not was_lost((*path, way))] or ways:
                    found = within(parts[n], now.parts[n], (*path, n))
                    yield from (b._replace(is_a_choice=True) if parts[1:] else b for b in found)
            case SeatBySeat(among, parts):
                for n, seat in enumerate(tallies.seats_in(state, among)):
                    yield from within(parts[seat], now.parts[n], (*path, n))
                if not any(isinstance(part.standing, Loss) for part in now.parts):
                    yield Breach(claim, now.standing.rule)
            case _:
                assert_never(claim)

    return within(state.table.claims[place], state.goals[place], (place,))
