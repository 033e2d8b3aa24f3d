"""Add the missing vectors to `spec/vectors/`. Those that are there are never changed."""

import json
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Final

from tqdm import tqdm

from crew import files
from crew.analysis.workers import in_parallel
from crew.conform.vectors import KINDS, Kind, Vector
from crew.model.errors import CrewError
from crew.model.table import Table
from tests.vectors.making import finding, moments, written
from tests.vectors.making.judging import Unfit

_SECONDS_BETWEEN_SAVES: Final = 30


class Shelf:
    """The stored vectors by kind and id, and the ids of the wishes that no game can grant."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._saved = folder, time.monotonic()
        self.vectors = {kind: {v["id"]: v for v in self._read(kind)} for kind in KINDS}
        self.impossible: set[str] = set(self._read("impossible"))
        self.complaints: list[str] = []

    def _read(self, name: str) -> list[Any]:
        path = self._folder / f"{name}.json"
        return list(json.loads(path.read_text(encoding="utf-8"))) if path.exists() else []

    def _write(self, name: str, items: Sequence[object]) -> None:
        lines = ",\n".join(json.dumps(item, separators=(",", ":")) for item in items)
        files.save_text(self._folder / f"{name}.json", f"[\n{lines}\n]\n", overwrite=True)

    def save(self) -> None:
        """One vector a line: the written examples as they come, and then the rest by id."""
        places = {example.id: place for place, example in enumerate(written.examples())}
        for kind, by_id in self.vectors.items():
            order = sorted(by_id, key=lambda name: (places.get(name, len(places)), name))
            self._write(kind, [by_id[name] for name in order])
        self._write("impossible", sorted(self.impossible))
        self._saved = time.monotonic()

    def save_now_and_then(self) -> None:
        """A long run that is killed keeps most of its work."""
        if time.monotonic() - self._saved > _SECONDS_BETWEEN_SAVES:
            self.save()

    def add(self, kind: Kind, name: str, make: Callable[[], Vector]) -> None:
        """Make a vector unless it is there."""
        if name not in self.vectors[kind]:
            try:
                self.vectors[kind][name] = make()
            except (Unfit, CrewError) as error:
                self.complaints.append(f"{name}: {error}")


def _grant(job: tuple[str, Table, set[str]]) -> Mapping[str, Vector | None]:
    label, table, names = job
    wanted = [wish for wish in finding.wishes(table) if f"{label}-{wish.name}" in names]
    return finding.granted(label, table, wanted)


def _add_wished_games(shelf: Shelf) -> None:
    games = shelf.vectors["games"]
    settled = {*games, *shelf.impossible}
    jobs = [
        (label, table, missing)
        for label, table in finding.tables()
        if (missing := {f"{label}-{wish.name}" for wish in finding.wishes(table)} - settled)
    ]
    granted = tqdm(in_parallel(_grant, jobs), total=len(jobs), disable=None, leave=False)
    for (_, _, missing), answers in zip(jobs, granted, strict=True):
        games |= {name: vector for name, vector in answers.items() if vector}
        shelf.impossible |= {name for name, vector in answers.items() if not vector}
        shelf.complaints += [f"{name}: Z3 ran out of time" for name in missing - set(answers)]
        shelf.save_now_and_then()


def add_missing(folder: Path) -> list[str]:
    """Complete the vectors in a folder, and say which could not be made, and why."""
    shelf = Shelf(folder)
    try:
        for example in written.examples():
            shelf.add(example.kind, example.id, partial(written.vector_for, example))
        _add_wished_games(shelf)
        for name, make in moments.makers(dict(shelf.vectors["games"])):
            shelf.add("games", name, partial(make, name))
    finally:
        shelf.save()
    return shelf.complaints
