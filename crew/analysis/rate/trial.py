"""Random deals, each decided under the conditions asked for, and the counts that they give."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import Final, Literal, NamedTuple, TypeAlias

from crew import engine
from crew.analysis.solve.verdict import decide
from crew.generate import dealing
from crew.generate.dealing import random_set_up
from crew.logic import TimeLimit
from crew.model.cards import Card
from crew.model.moves import Bid
from crew.model.record import Record
from crew.model.table import Table

SetUpKind: TypeAlias = Literal["best", "random"]
SET_UPS: Final[tuple[SetUpKind, ...]] = ("best", "random")

_Z: Final = NormalDist().inv_cdf(0.975)


class RatingTerms(NamedTuple):
    """How the set-up is chosen, and whether the crew may send the distress signal."""

    setup: SetUpKind
    distress: bool = False

    def allow(self, other: "RatingTerms") -> bool:
        """Whether every win under the other terms is a win under these."""
        return self.setup in ("best", other.setup) and self.distress >= other.distress


def terms_for(set_ups: Iterable[SetUpKind], distress: bool) -> tuple[RatingTerms, ...]:
    """Each set-up without the distress signal and, if that is wanted too, with it."""
    return tuple(
        RatingTerms(each, signal) for each in set_ups for signal in (False, True)[: 1 + distress]
    )


@dataclass(frozen=True)
class Share:
    """How many of some deals are winnable, and how many were not decided."""

    deals: int = 0
    winnable: int = 0
    unknown: int = 0

    def __add__(self, other: "Share") -> "Share":
        return Share(
            self.deals + other.deals, self.winnable + other.winnable, self.unknown + other.unknown
        )

    @property
    def share(self) -> float:
        """The part of the deals that is known to be winnable."""
        return self.winnable / self.deals

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, stretched so that it holds however the undecided deals fall."""
        low = _wilson_low(self.winnable, self.deals)
        high = 1 - _wilson_low(self.deals - self.winnable - self.unknown, self.deals)
        return round(low, 6), round(high, 6)

    def data(self) -> dict[str, object]:
        """The counts and what follows from them, for JSON."""
        return {**vars(self), "share": round(self.share, 6), "interval": list(self.interval)}


Shares: TypeAlias = dict[RatingTerms, Share]


def _wilson_low(hits: int, trials: int) -> float:
    spread = _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    return max(0.0, (hits + _Z**2 / 2 - spread) / (trials + _Z**2))


class Sample(NamedTuple):
    """One deal under each set-up, and the order in which an exchange would draw its cards."""

    best: Record
    random: Record
    draw_order: tuple[Card, ...]


def sample(table: Table, seed: int, number: int) -> Sample:
    """A seed's deal with this number. It depends on no other deal, so any worker can make it."""
    chance = Random(f"{seed}/{number}")
    start = dealing.deal(table, chance)
    state, moves = random_set_up(engine.begin(start), chance)
    to_draw = table.deck if table.mission.exchange_after else ()
    draw_order = sorted(to_draw, key=lambda _: chance.random())
    picked = {role.name for role in table.mission.roles if role.is_picked or role.is_drafted}
    roles = tuple(role for role in state.roles if role[0] in picked)
    position = replace(start, tasks=state.tasks, roles=roles)
    bids = tuple(move for move in moves if isinstance(move, Bid))
    return Sample(Record(start), Record(position, bids), tuple(draw_order))


class Batch(NamedTuple):
    """Some successive deals of one table: the unit of work."""

    table: Table
    seed: int
    numbers: range
    terms: tuple[RatingTerms, ...]
    seconds: float | None


def run(batch: Batch) -> Shares:
    """Decide a batch's deals. The strictest terms go first, for their wins settle the others."""
    shares = dict.fromkeys(batch.terms, Share())
    for number in batch.numbers:
        deal = sample(batch.table, batch.seed, number)
        won: list[RatingTerms] = []
        decided: dict[tuple[Record, bool], str] = {}
        for terms in sorted(batch.terms, key=lambda terms: (terms.distress, terms.setup == "best")):
            question = deal.best if terms.setup == "best" else deal.random, terms.distress
            if any(map(terms.allow, won)):
                decided[question] = "winnable"
            elif question not in decided:
                limit = TimeLimit(batch.seconds)
                decided[question] = decide(*question, limit, deal.draw_order).verdict
            verdict = decided[question]
            won += [terms] * (verdict == "winnable")
            shares[terms] += Share(1, int(verdict == "winnable"), int(verdict == "unknown"))
    return shares
