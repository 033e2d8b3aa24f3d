"""A sweep's counts so far, kept in a file so that the same command can go on from them."""

import hashlib
import json
import time
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from dataclasses import astuple
from operator import index
from pathlib import Path
from typing import Final

import click

from crew import files
from crew.analysis.rate.fingerprint import fingerprint
from crew.analysis.rate.sweep import Plan, Rating, Workers, sweep, unrated
from crew.analysis.rate.trial import RatingTerms, Share
from crew.files.decoding import source_name
from crew.model.errors import InputError

_SECONDS_BETWEEN_SAVES: Final = 2.0


class Checkpoint:
    """One plan's file. Unless the user names it, it is the program's own, and may fail quietly."""

    def __init__(self, plan: Plan, path: Path | None = None) -> None:
        rules = [fingerprint(table, plan.is_hidden) for table in plan.tables]
        effort = [plan.effort] * plan.is_hidden
        asked = [rules, plan.deals, plan.seed, plan.terms, plan.seconds, *effort]
        self._plan, self._named = plan, path is not None
        self._key = hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:24]
        self._path = path or Path(click.get_app_dir("the-crew-spec"), "sweeps", f"{self._key}.json")
        self.ratings = self._load()

    def resume(self, workers: Workers) -> Generator[None, None, None]:
        """Bring `ratings` up to date, a batch at a step. However it ends, it is saved."""
        if self._named:
            self._save()
        saved = time.monotonic()
        try:
            with closing(sweep(self._plan, tuple(self.ratings), workers)) as steps:
                for place, rating in steps:
                    self.ratings[place] = rating
                    if time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                        self._save()
                        saved = time.monotonic()
                    yield
        finally:
            if self.deals:
                self._save()

    def discard(self) -> None:
        """The result has been delivered, so nothing is left to resume."""
        with suppress(OSError):
            self._path.unlink()

    @property
    def deals(self) -> int:
        """How many deals are done, over all the tables."""
        return sum(rating.deals for rating in self.ratings)

    def _load(self) -> list[Rating]:
        try:
            data = json.loads(self._path.read_bytes())
            if data["sweep"] == self._key:
                rows = zip(self._plan.tables, data["counts"], strict=True)
                return [Rating(table, self._shares(row)) for table, row in rows]
        except FileNotFoundError:
            return unrated(self._plan)
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            pass
        if self._named:
            cause = "this is not a checkpoint of this sweep, and is left as it is."
            raise InputError(f"{source_name(self._path)}: {cause}")
        return unrated(self._plan)

    def _shares(self, row: Sequence[Sequence[int]]) -> dict[RatingTerms, Share]:
        shares = [Share(*map(index, counts)) for counts in row]
        for share in shares:
            fits = 0 <= share.unknown <= share.winnable + share.unknown <= share.deals
            if not (fits and share.deals == shares[0].deals <= self._plan.deals):
                raise ValueError("these are not the counts of a sweep")
        return dict(zip(self._plan.terms, shares, strict=True))

    def _save(self) -> None:
        counts = [[astuple(share) for share in rating.shares.values()] for rating in self.ratings]
        text = files.as_line({"sweep": self._key, "counts": counts})
        if self._named:
            files.save_text(self._path, text, overwrite=True)
            return
        with suppress(OSError, InputError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            files.save_text(self._path, text, overwrite=True)
