"""A tally as what some seats do, and the clause that says so."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, assert_never

from crew.model.goals import (
    At,
    CardsWon,
    Everyone,
    InOrder,
    LedBy,
    LedWith,
    NotAt,
    Seats,
    Tally,
    Test,
    Tricks,
    WonBy,
    WonWith,
)
from crew.model.wording import listed
from crew.render import tallies
from crew.render.names import card_name, one_of
from crew.render.scene import Scene

Modal: TypeAlias = Literal["must", "may", "must not"]


class Clause(NamedTuple):
    """`openings`, `subject`, `modal` and `rest` are said in this order."""

    subject: str
    modal: Modal | None = None
    rest: str = ""
    seats: Seats | None = None
    """Whom the subject names, if another clause may share it."""
    openings: tuple[str, ...] = ()
    """Each reaches to the end of the clause."""
    is_compound: bool = False

    def opened(self, *openings: str) -> "Clause":
        return self._replace(openings=(*openings, *self.openings))

    def __str__(self) -> str:
        return ", ".join(
            [*self.openings, " ".join(filter(None, (self.subject, self.modal, self.rest)))]
        )


class Deed(NamedTuple):
    """A tally as what some seats do, and the tests that are left over."""

    tally: Tally
    seats: Seats | None
    verb: Literal["win", "lead"]
    tests: tuple[Test, ...]

    @classmethod
    def of(cls, tally: Tally) -> "Deed":
        doers: list[WonBy | LedBy] = [test for test in tally.tests if isinstance(test, WonBy)]
        doers += [t for t in tally.tests if isinstance(t, LedBy) and isinstance(tally, Tricks)]
        if not doers:
            return cls(tally, None, "win", tally.tests)
        verb: Literal["win", "lead"] = "win" if isinstance(doers[0], WonBy) else "lead"
        return cls(tally, doers[0].seats, verb, without(tally.tests, doers[:1]))

    @property
    def means(self) -> list[WonWith | LedWith]:
        """The test that says with which card it is done, if there is one."""
        kind = WonWith if self.verb == "win" else LedWith
        return [test for test in self.tests if isinstance(test, kind)][:1]

    @property
    def times(self) -> list[At | NotAt]:
        return [test for test in self.tests if isinstance(test, At | NotAt)]

    def without(self, tests: Sequence[Test]) -> "Deed":
        return self._replace(tests=without(self.tests, tests))

    def said(self, modal: Modal, rest: str, scene: Scene) -> Clause:
        seats = self.seats or Everyone()
        return Clause(scene.together(seats), modal, rest, seats)


def without(tests: Sequence[Test], others: Sequence[Test]) -> tuple[Test, ...]:
    return tuple(test for test in tests if test not in others)


def things(deed: Deed, scene: Scene, plural: bool = True) -> str:
    """What follows "more" or "as many"."""
    match deed.tally:
        case Tricks():
            noun = "tricks" if plural else "trick"
            if deed.means and len(deed.tests) == 1:
                return f"{noun} with {one_of(deed.means[0].cards, scene.deck)}"
            return tallies.such(noun, deed.tests, scene, plural)
        case CardsWon(cards):
            return tallies.cards_compared(cards, scene, plural) + tallies.won_in(deed.tests, scene)
        case InOrder(cards):
            order = f"{listed(map(card_name, cards))} in that order, from the first on"
            return tallies.such("tricks", deed.tests, scene, True) + f" (with {order})"
        case _:
            assert_never(deed.tally)
