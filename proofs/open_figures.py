"""Tallies, rooms and bounds of any size, before and after a trick, for proofs by arithmetic.

Each is as long as the deck allows. A shorter number is one in which some terms are false.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Final, Literal, NamedTuple, TypeAlias, cast

from crew.constraints import goals, tallies, verdict
from crew.constraints.goals import Figure
from crew.constraints.score import Counted, Standing
from crew.constraints.sets import Number, no_more, some
from crew.logic import Term, and_, implies, none_of, or_
from crew.model.cards import DECK
from crew.model.goals import (
    At,
    AtTheEnd,
    NamedCards,
    Phrase,
    Rival,
    SizeOf,
    Tally,
    Test,
    Tricks,
    UntilTasksDone,
)
from crew.model.phrases import found_in
from crew.model.table import Table
from proofs.free import free_trick
from proofs.open_goals import is_decided, never_goes_back, setup_with, standing_in
from proofs.tables import FIVE

LONGEST: Final = len(DECK)
"""No tally has more terms, and no first room."""
ROOMS: Final = LONGEST, LONGEST * FIVE.seats
"""The most terms in a first room, and in any other."""
OUT_OF_REACH: Final = 2 * LONGEST + 1
CEILING: Final = LONGEST + max(ROOMS)
"""The most terms in a tally and a room together."""
SHORTFALL: Final = LONGEST + OUT_OF_REACH
"""The most terms in a lower bound, and so in what a seat is short of."""

_UNJUDGED: Final = Standing()

Ending: TypeAlias = Literal["tasks", "deal"] | None
ENDINGS: Final[tuple[Ending, ...]] = None, "tasks", "deal"
"""What a trick may bring to an end."""


@dataclass(frozen=True)
class AnyNumber(SizeOf):
    def __lt__(self, _: int) -> bool:
        """A `Rival` asks whether it is negative."""
        return False

    def __sub__(self, spare: int) -> tuple[SizeOf, int]:
        """A gap keeps both of its numbers, for a stand-in to read."""
        return self, spare


def any_number(name: str) -> int:
    """Any number that a goal may have as a bound, or add to a rival. It is read as a set's size."""
    return cast(int, AnyNumber(NamedCards((name,))))


def any_tally(name: int, *tests: Test) -> Tally:
    """Any tally. Those of different names have different variables."""
    return Tricks((At((name,)), *tests))


def name_of(tally: Tally) -> object:
    return cast(At, tally.tests[0]).tricks[0]


class Point(NamedTuple):
    """The figures before or after some trick. Tallies whose names are `sharing` have one room."""

    when: Literal["before", "after"]
    ends: Ending = None
    sharing: range = range(0)
    sizes: tuple[int, int] = ROOMS

    def so_far(self, tally: Tally) -> Number:
        return some(f"tally {self.when}", name_of(tally), size=LONGEST)

    def rooms(self, tally: Tally, *_: object) -> list[Number]:
        name = "shared" if name_of(tally) in self.sharing else name_of(tally)
        first, other = (some(f"room {self.when}", name, size, size=size) for size in self.sizes)
        return [() if self.ends == "deal" else first, other]

    def standing(self, table: Table, claim: Phrase, earlier: Standing = _UNJUDGED) -> Standing:
        """The early reading. Where the tasks end, it is of the claim inside one that lapses."""
        setup = setup_with(table, UntilTasksDone(claim) if self.ends == "tasks" else claim)
        was = Standing(parts=(earlier,)) if self.ends == "tasks" else earlier
        start = replace(verdict.first_score(setup), goals={"0": was})
        counted = {tally: self._counted(tally) for tally in start.tallies}
        score = replace(start, tallies=counted, tasks_over=self.ends == "tasks")
        with standing_in(tallies, rooms=self.rooms, size_of=lambda n, _: number_as(self.when, n)):
            (standing,) = goals.goal_standings(setup, start, score).values()
        return standing.parts[0] if self.ends == "tasks" else standing

    def met(self, table: Table, claim: Phrase) -> Term:
        """The late reading of a deal that ends with these tallies."""
        setup = setup_with(table, claim)
        with standing_in(
            tallies,
            added=lambda tally, *_: self._counted(tally),
            size_of=lambda n, _: number_as("late", n),
        ):
            return goals.meets(setup.table.goals[0], setup, [free_trick(table, 1)])

    def bears_out(self, table: Table, earlier: Standing, now: Standing, claim: Phrase) -> Term:
        """The claim has not gone back. If something ends here, it is decided as it is read late."""
        decided = not self.ends or is_decided(now, self.met(table, claim))
        return and_(never_goes_back(earlier, now), decided)

    def numbers_are_read(self, claim: AtTheEnd) -> Iterator[Term]:
        """Early and late, a number is read as written, or as a lower one that is out of reach."""
        so_far = self.so_far(claim.tally)
        for number in found_in(claim, AnyNumber):
            yield _is_read(self.when, number, [*so_far, *self.rooms(claim.tally)[0]])
            if self.ends:
                yield _is_read("late", number, so_far)

    def _counted(self, tally: Tally) -> Counted:
        return dict(enumerate(self.so_far(tally)))


def grow_within_room(before: Point, after: Point, sharers: Iterable[Tally]) -> Iterator[Term]:
    """What `a_tally_stays_within_its_room` proves of one tally, or of several that share a room."""
    group = list(sharers)
    yield from (no_more(before.so_far(tally), after.so_far(tally)) for tally in group)
    was, now = ([term for t in group for term in point.so_far(t)] for point in (before, after))
    for old, new in zip(before.rooms(group[0]), after.rooms(group[0]), strict=True):
        yield no_more([*now, *new], [*was, *old])


def any_step(before: Point, after: Point, claim: AtTheEnd) -> list[Term]:
    """What may be assumed of a comparison's figures around a trick."""
    grow = (grow_within_room(before, after, [tally]) for tally in found_in(claim, Tally))
    return [*before.numbers_are_read(claim), *after.numbers_are_read(claim), *chain(*grow)]


def any_rival(name: int) -> Rival:
    """Any tally and any number more. With a tally that stays at nothing, it is any number."""
    return Rival(any_tally(name), any_number(f"plus {name}"))


def is_short(shortfall: Number, binds: Term, figure: Figure, lower: Figure) -> Term:
    """The number is what a seat that is bound lacks, and otherwise nothing."""
    filled = [*figure.so_far, *shortfall]
    enough = implies(binds, no_more(lower.so_far, filled))
    return and_(enough, or_(none_of(shortfall), and_(binds, no_more(filled, lower.so_far))))


def number_as(when: str, cards: NamedCards) -> Number:
    """An open number as it is written, or as it is read at some point."""
    return some(f"number {when}", *cards.words, size=OUT_OF_REACH)


def _is_read(when: str, number: SizeOf, reach: Number) -> Term:
    read, written = (number_as(each, cast(NamedCards, number.cards)) for each in (when, "written"))
    return and_(no_more(read, written), or_(no_more(written, read), no_more([*reach, True], read)))
