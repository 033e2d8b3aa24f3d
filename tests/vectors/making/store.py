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


class Store:
    """The stored vectors by kind and id, and the ids of the scenarios that no game has."""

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


def _solved(job: tuple[str, Table, set[str]]) -> Mapping[str, Vector | None]:
    label, table, names = job
    wanted = [
        scenario for scenario in finding.scenarios(table) if f"{label}-{scenario.name}" in names
    ]
    return finding.vectors_for(label, table, wanted)


def _add_scenarios(store: Store) -> None:
    games = store.vectors["games"]
    settled = {*games, *store.impossible}
    jobs = [
        (label, table, missing)
        for label, table in finding.tables()
        if (
            missing := {f"{label}-{scenario.name}" for scenario in finding.scenarios(table)}
            - settled
        )
    ]
    solved = tqdm(in_parallel(_solved, jobs), total=len(jobs), disable=None, leave=False)
    for (_, _, missing), answers in zip(jobs, solved, strict=True):
        games |= {name: vector for name, vector in answers.items() if vector}
        store.impossible |= {name for name, vector in answers.items() if not vector}
        store.complaints += [
            f"{name}: the solver ran out of time" for name in missing - set(answers)
        ]
        store.save_now_and_then()


def add_missing(folder: Path) -> list[str]:
    """Complete the vectors in a folder, and say which could not be made, and why."""
    store = Store(folder)
    try:
        for example in written.examples():
            store.add(example.kind, example.id, partial(written.vector_for, example))
        _add_scenarios(store)
        for name, make in moments.makers(dict(store.vectors["games"])):
            store.add("games", name, partial(make, name))
    finally:
        store.save()
    return store.complaints
