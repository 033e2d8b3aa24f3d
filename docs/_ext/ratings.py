"""The logbook's ratings, which take too long to make in every build of the docs.

`python docs/_ext/ratings.py FILE` renews them.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeAlias

import click

from crew import files
from crew.analysis.rate.fingerprint import fingerprint
from crew.analysis.rate.sweep import SEED, Plan, Rating, Workers, on_cores, sweep
from crew.analysis.rate.trial import RatingTerms, Share
from crew.model.table import CREW_SIZES, Table

DEALS: Final = 1_000
_TERMS: Final = (RatingTerms("best"), RatingTerms("random"))


class Stored(NamedTuple):
    """One mission's shares for one crew, on the same deals. `rules` is their `fingerprint`."""

    rules: str
    seed: int
    best: Share
    random: Share


Key: TypeAlias = tuple[int, int]
"""A mission's number, and the number of players."""


def load_ratings(path: Path) -> dict[Key, Stored]:
    """The stored ratings by mission and players. A missing file has none."""

    def share(data: Mapping[str, Any]) -> Share:
        return Share(data["deals"], data["winnable"], data["unknown"])

    entries = json.loads(path.read_text(encoding="utf-8"))["ratings"] if path.exists() else []
    return {
        (e["mission"], e["players"]): Stored(
            e["rules"], e["seed"], share(e["best"]), share(e["random"])
        )
        for e in entries
    }


def stale_ratings(ratings: Mapping[Key, Stored]) -> list[str]:
    """A sentence for each rating that is missing, or was made under other rules."""
    return [
        f"The rating of mission {key[0]} for {key[1]} players is "
        + ("stale: its rules have changed." if key in ratings else "missing.")
        for key in _keys(ratings, CREW_SIZES["standard"])
        if not _current(ratings, key)
    ]


def renew(
    path: Path, crews: Iterable[int], deals: int, workers: Workers
) -> Iterator[tuple[Key, Stored]]:
    """Rate what is missing or stale, add deals to what has too few, and save after each entry."""
    ratings = load_ratings(path)
    keys = _keys(ratings, crews)
    so_far = []
    for key in keys:
        kept = _current(ratings, key) and ratings[key].seed == SEED
        shares = (ratings[key].best, ratings[key].random) if kept else (Share(), Share())
        so_far.append(Rating(_table(key), dict(zip(_TERMS, shares, strict=True))))
    plan = Plan(tuple(rating.table for rating in so_far), deals, SEED, _TERMS)
    for place, rating in sweep(plan, so_far, workers):
        if rating.deals == deals:
            best, random = (rating.shares[terms] for terms in _TERMS)
            ratings[keys[place]] = Stored(fingerprint(rating.table), SEED, best, random)
            _save(path, ratings)
            yield keys[place], ratings[keys[place]]


def _keys(ratings: Iterable[Key], crews: Iterable[int]) -> list[Key]:
    return sorted({*ratings, *((number, crew) for crew in crews for number in files.LOGBOOK)})


def _table(key: Key) -> Table:
    return Table.of(files.logbook_mission(key[0]), key[1])


def _current(ratings: Mapping[Key, Stored], key: Key) -> bool:
    return key in ratings and ratings[key].rules == fingerprint(_table(key))


def _save(path: Path, ratings: Mapping[Key, Stored]) -> None:
    """An entry a line, so that a renewal shows as a short diff."""
    entries = (
        {"mission": mission, "players": players, "rules": rules, "seed": seed}
        | {"best": best.data(), "random": random.data()}
        for (mission, players), (rules, seed, best, random) in sorted(ratings.items())
    )
    lines = ",\n".join(map(files.as_line, entries))
    files.save_text(path, f'{{"format": 1, "ratings": [\n{lines}\n]}}\n', overwrite=True)


@click.command()
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--players",
    "crews",
    type=click.IntRange(2, 5),
    multiple=True,
    default=CREW_SIZES["standard"],
    help="Crews to rate, besides those in the file. Repeatable.",
)
@click.option("--deals", type=click.IntRange(1), default=DEALS, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes to use; by default, all cores.")
def main(path: Path, crews: tuple[int, ...], deals: int, jobs: int | None) -> None:
    """Renew the ratings in PATH that are missing or stale. Run it again to resume."""
    for (mission, players), rating in renew(path, crews, deals, on_cores(jobs)):
        shares = f"{rating.best.share:.1%} at best, {rating.random.share:.1%} at random"
        click.echo(f"Mission {mission}, {players} players: {shares}")
    click.echo(f"{path} is up to date.")


if __name__ == "__main__":
    main()
