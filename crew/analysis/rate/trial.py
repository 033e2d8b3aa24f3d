"""Random deals, each decided under the conditions asked for, and the counts that they give."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import sqrt
from random import Random
from statistics import NormalDist
from typing import Final, Literal, NamedTuple, TypeAlias

from crew import engine
from crew.analysis.autoplay import autoplay
from crew.analysis.solve.verdict import decide
from crew.engine import History
from crew.generate import dealing
from crew.generate.dealing import random_set_up
from crew.logic import TimeLimit
from crew.model.cards import Card
from crew.model.goals import CREW
from crew.model.moves import Bid
from crew.model.record import Record
from crew.model.table import Table
from crew.players.occasions import RATING_EFFORT, Style

SetUpKind: TypeAlias = Literal["best", "random", "hidden", "no-radio"]
SET_UPS: Final[tuple[SetUpKind, ...]] = ("best", "random")
"""With open hands, and then perfect play."""
HIDDEN_HANDS: Final[tuple[SetUpKind, ...]] = ("hidden", "no-radio")
"""The computer crew makes every choice, with the radio or without."""

_Z: Final = NormalDist().inv_cdf(0.975)


class RatingTerms(NamedTuple):
    """How the set-up is chosen, and whether the crew may send the distress signal."""

    setup: SetUpKind
    distress: bool = False

    @property
    def is_hidden(self) -> bool:
        return self.setup in HIDDEN_HANDS

    def allow(self, other: "RatingTerms") -> bool:
        """Whether every win under the other terms is a win under these, with open hands."""
        return self.setup in ("best", other.setup) and self.distress >= other.distress


def terms_for(set_ups: Iterable[SetUpKind], distress: bool) -> tuple[RatingTerms, ...]:
    """Each set-up without the distress signal and, if that is wanted too, with it."""
    return tuple(
        RatingTerms(each, signal)
        for each in set_ups
        for signal in (False, True)[: 1 + (distress and each != "no-radio")]
    )


def has_radio(table: Table) -> bool:
    """Whether it ever opens."""
    radio = table.mission.radio
    return radio.silent != CREW and radio.from_trick <= table.radio_closes


@dataclass(frozen=True)
class Share:
    """How many of some deals are winnable, or with hidden hands won, and how many undecided."""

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
    effort: int = RATING_EFFORT


def run(batch: Batch) -> Shares:
    """Decide or play a batch's deals."""
    shares = dict.fromkeys(batch.terms, Share())
    for number in batch.numbers:
        deal = sample(batch.table, batch.seed, number)
        for terms, verdict in *_decided(batch, deal), *_played(batch, deal.best):
            shares[terms] += Share(
                1, int(verdict in ("winnable", "won")), int(verdict == "unknown")
            )
    return shares


def _decided(batch: Batch, deal: Sample) -> Iterator[tuple[RatingTerms, str]]:
    """The strictest terms go first, for their wins settle the others."""
    won: list[RatingTerms] = []
    decided: dict[tuple[Record, bool], str] = {}
    open_hands = [terms for terms in batch.terms if not terms.is_hidden]
    for terms in sorted(open_hands, key=lambda terms: (terms.distress, terms.setup == "best")):
        question = deal.best if terms.setup == "best" else deal.random, terms.distress
        if any(map(terms.allow, won)):
            decided[question] = "winnable"
        elif question not in decided:
            limit = TimeLimit(batch.seconds)
            decided[question] = decide(*question, limit, deal.draw_order).verdict
        won += [terms] * (decided[question] == "winnable")
        yield terms, decided[question]


def _played(batch: Batch, deal: Record) -> Iterator[tuple[RatingTerms, str]]:
    results: dict[Style, str] = {}
    for terms in (terms for terms in batch.terms if terms.is_hidden):
        radio = terms.setup == "hidden" and has_radio(batch.table)
        if (style := Style(batch.seed, batch.effort, radio, terms.distress)) not in results:
            results[style] = autoplay(History.of(deal), style).state.verdict.result
        yield terms, results[style]
