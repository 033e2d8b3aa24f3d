"""Rating several tables: their deals go out in small batches, and only the counts are kept."""

from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Final, NamedTuple, TypeAlias

from crew.analysis.rate.trial import Batch, RatingTerms, Share, Shares, run
from crew.analysis.workers import in_parallel
from crew.model.table import Table
from crew.players.occasions import RATING_EFFORT

Workers: TypeAlias = Callable[
    [Callable[[Batch], Shares], Iterable[Batch]], Generator[Shares, None, None]
]
"""A `map` that keeps the order, wherever it does the work."""

SEED: Final = 1
SECONDS_A_DEAL: Final = 60.0
_DEALS_A_BATCH: Final = 10


class Plan(NamedTuple):
    """Everything that a sweep's result depends on."""

    tables: tuple[Table, ...]
    deals: int
    seed: int
    terms: tuple[RatingTerms, ...] = (RatingTerms("best"),)
    seconds: float | None = SECONDS_A_DEAL
    effort: int = RATING_EFFORT

    @property
    def is_hidden(self) -> bool:
        """Whether the computer crew plays."""
        return any(terms.is_hidden for terms in self.terms)


class Rating(NamedTuple):
    """What a seed's first deals gave for one table."""

    table: Table
    shares: Mapping[RatingTerms, Share]

    @property
    def deals(self) -> int:
        return next(iter(self.shares.values())).deals


def unrated(plan: Plan) -> list[Rating]:
    """The ratings before any deal."""
    return [Rating(table, dict.fromkeys(plan.terms, Share())) for table in plan.tables]


def sweep(
    plan: Plan, so_far: Sequence[Rating], workers: Workers
) -> Generator[tuple[int, Rating], None, None]:
    """Go on from these ratings. After each batch: a table's place, and its rating as it stands."""
    batches = (
        Batch(rating.table, plan.seed, numbers, plan.terms, plan.seconds, plan.effort)
        for rating in so_far
        for first in range(rating.deals, plan.deals, _DEALS_A_BATCH)
        for numbers in [range(first, min(first + _DEALS_A_BATCH, plan.deals))]
    )
    with closing(workers(run, batches)) as results:
        for place, rating in enumerate(so_far):
            while rating.deals < plan.deals:
                more = next(results)
                rating = Rating(rating.table, {t: rating.shares[t] + more[t] for t in plan.terms})
                yield place, rating
        next(results, None)


def on_cores(jobs: int | None) -> Workers:
    """So many processes on this machine; by default, one for each core."""
    return partial(in_parallel, workers=jobs)


def rate(plan: Plan, jobs: int | None = None) -> list[Rating]:
    """A whole sweep on this machine."""
    return list(dict(sweep(plan, unrated(plan), on_cores(jobs))).values())
