"""The ratings that take too long to make in every build, or in CI at all.

`python docs/_ext/ratings.py` renews them.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Final, NamedTuple

import click

from crew import files
from crew.analysis.rate.fingerprint import fingerprint
from crew.analysis.rate.stored import WITH_HIDDEN_HANDS, Key, Stored, ratings_in
from crew.analysis.rate.sweep import SEED, Plan, Rating, Workers, on_cores, sweep
from crew.analysis.rate.trial import HIDDEN_HANDS, SET_UPS, SetUpKind, Share, terms_for
from crew.files.missions import library_missions
from crew.model.table import Table

_ROOT: Final = Path(__file__).parents[2]


class Store(NamedTuple):
    """A file of ratings, and how many deals each must have."""

    path: Path
    kinds: Sequence[SetUpKind]
    deals: Mapping[Key, int]

    def load(self) -> dict[Key, Stored]:
        """A missing file has no ratings."""
        return ratings_in(self.path.read_text(encoding="utf-8")) if self.path.exists() else {}

    def faults(self) -> Iterator[str]:
        """A sentence for each rating that is missing, too small, or was made under other rules."""
        ratings = self.load()
        for key, wanted in self.deals.items():
            name = f"The rating of mission {key[0]} for {key[1]} players in {self.path.name}"
            if key not in ratings:
                yield f"{name} is missing."
            elif ratings[key].rules != self._rules(key):
                yield f"{name} is stale: its rules have changed."
            elif (deals := min(share.deals for share in ratings[key].shares.values())) < wanted:
                yield f"{name} has only {deals} deals."

    def renew(self, workers: Workers) -> Iterator[tuple[Key, Stored]]:
        """Rate what is missing or stale, add deals to what has too few, and save each entry."""
        ratings, terms = self.load(), terms_for(self.kinds, distress=False)
        for deals, group in groupby(self.deals, self.deals.__getitem__):
            keys, so_far = list(group), []
            for key in keys:
                kept = key in ratings and ratings[key][:2] == (self._rules(key), SEED)
                shares = {t: ratings[key].shares[t.setup] if kept else Share() for t in terms}
                so_far.append(Rating(_table(key), shares))
            plan = Plan(tuple(rating.table for rating in so_far), deals, SEED, terms)
            for place, rating in sweep(plan, so_far, workers):
                if rating.deals == deals:
                    key, by_kind = keys[place], {t.setup: rating.shares[t] for t in terms}
                    ratings[key] = Stored(self._rules(key), SEED, by_kind)
                    self._save(ratings)
                    yield key, ratings[key]

    def _rules(self, key: Key) -> str:
        return fingerprint(_table(key), is_hidden=self.kinds == HIDDEN_HANDS)

    def _save(self, ratings: Mapping[Key, Stored]) -> None:
        """An entry a line, so that a renewal shows as a short diff."""
        entries = (
            {"mission": key[0], "players": key[1], "rules": rules, "seed": seed}
            | {kind: _counts(kind, share) for kind, share in shares.items()}
            for key in self.deals
            if key in ratings
            for rules, seed, shares in [ratings[key]]
        )
        lines = ",\n".join(map(files.as_line, entries))
        files.save_text(self.path, f'{{"format": 1, "ratings": [\n{lines}\n]}}\n', overwrite=True)


def _counts(kind: SetUpKind, share: Share) -> Mapping[str, object]:
    return {"deals": share.deals, "won": share.winnable} if kind in HIDDEN_HANDS else share.data()


def _table(key: Key) -> Table:
    return Table.of(files.shipped_mission(key[0]), key[1])


_LOGBOOK: Final[list[Key]] = [(number, crew) for number in files.LOGBOOK for crew in range(2, 6)]
_LIBRARY: Final[list[Key]] = [(str(mission.name), 4) for mission in library_missions()]
_PLAYED: Final = {key: 200 for key in _LOGBOOK if key[1] == 4}
_PLAYED.update({key: 100 for key in (*_LIBRARY, *_LOGBOOK) if key not in _PLAYED})
STORES: Final = {
    "open": Store(_ROOT / "docs/figures/ratings.json", SET_UPS, dict.fromkeys(_LOGBOOK, 1_000)),
    "hidden": Store(_ROOT / "spec" / WITH_HIDDEN_HANDS, HIDDEN_HANDS, _PLAYED),
}


@click.command()
@click.argument("hands", nargs=-1, type=click.Choice(list(STORES)))
@click.option("--jobs", type=click.IntRange(1), help="Processes to use; by default, all cores.")
def main(hands: tuple[str, ...], jobs: int | None) -> None:
    """Renew the stored ratings that are missing or stale. Run it again to resume."""
    for store in (STORES[kind] for kind in hands or STORES):
        for (mission, players), rating in store.renew(on_cores(jobs)):
            shares = ", ".join(f"{kind} {share.share:.1%}" for kind, share in rating.shares.items())
            click.echo(f"Mission {mission}, {players} players: {shares}")
        click.echo(f"{store.path.name} is up to date.")


if __name__ == "__main__":
    main()
