"""Running the checks. A result that passes is kept under a hash of all that it depends on."""

from __future__ import annotations

import json
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar

import networkx as nx
from ratings import STORES
from sphinx.util.display import progress_message

from crew import files
from crew.analysis.compare.graph import Group, harder_than_graph
from crew.analysis.rate.stored import Key, Stored
from crew.analysis.workers import in_parallel
from crew.files.writing import save_bytes
from crew.model.mission import Mission
from crew.model.table import Table
from crew.pages.mission import Shares
from crew.pages.study import Study, study
from proofs.reading import stating_a_clause

_Result = TypeVar("_Result")

ROOT: Final = Path(__file__).parents[3]
PROVE = (sys.executable, "-m", "proofs", "--json")
GRAPH_PLAYERS: Final = 4
FAULTY_ENGINES: Final = "tests/faults/engines.toml"

_RULES: Final = ("crew/**/*.py", "spec/*.toml", "spec/missions/*", "docs/_ext/*/evidence.py")
_PROOFS: Final = (*_RULES, "proofs/**/*.py")
RENDERED_FROM: Final = (
    *(*_PROOFS, FAULTY_ENGINES),
    *("spec/**/*", "crew/**/*.html", "docs/_ext/**/*", "docs/figures/*"),
)


class Evidence(NamedTuple):
    """What the solvers found. `proofs` has the lines of ``python -m proofs --json``."""

    studies: dict[int, Study]
    proofs: list[dict[str, Any]]
    graph: nx.DiGraph[Group]
    ratings: dict[Key, Stored]

    @property
    def shares(self) -> dict[int, Shares]:
        """By mission, for the crews that are rated for every one."""
        sizes = [n for n in range(2, 6) if all((m, n) in self.ratings for m in self.studies)]
        return {
            number: {size: self.ratings[number, size].shares for size in sizes}
            for number in self.studies
        }

    @property
    def theorems(self) -> list[dict[str, Any]]:
        return [line for line in self.proofs if "theorem" in line]

    @property
    def read(self) -> set[str]:
        """The reference's functions whose source some theorem reads."""
        return {name for line in self.theorems for name in line["reads"]}

    @property
    def unread(self) -> list[str]:
        """The other functions that state a clause."""
        read = self.read
        return [name for name in stating_a_clause() if name not in read]

    @property
    def claims(self) -> list[dict[str, Any]]:
        return [line for line in self.proofs if "claim" in line]


def logbook() -> dict[int, Mission]:
    return {number: files.logbook_mission(number) for number in files.LOGBOOK}


def fingerprint(*patterns: str) -> str:
    """A hash of the files that match, and of the solvers' versions."""
    digest = sha256(f"{sys.version} {version('z3-solver')} {version('python-sat')}".encode())
    for path in sorted({path for pattern in patterns for path in ROOT.glob(pattern)}):
        if path.is_file() and path.suffix != ".pyc":
            digest.update(f"{path.relative_to(ROOT).as_posix()}\0".encode() + path.read_bytes())
    return digest.hexdigest()[:16]


def gather(cache: Path) -> Evidence:
    """Check every mission, prove every theorem, and compare the missions."""
    missions = logbook()

    def kept(
        name: str,
        inputs: Iterable[str],
        run: Callable[[], _Result],
        sound: Callable[[_Result], bool],
    ) -> _Result:
        path = cache / f"{name}-{fingerprint(*inputs)}.pickle"
        if path.exists():
            stored: _Result = pickle.loads(path.read_bytes())
            return stored
        with progress_message(f"checking the {name}"):
            result = run()
        if sound(result):
            cache.mkdir(parents=True, exist_ok=True)
            for old in cache.glob(f"{name}-*.pickle"):
                old.unlink()
            save_bytes(path, pickle.dumps(result))
        return result

    return Evidence(
        kept(
            "missions",
            _RULES,
            lambda: dict(zip(missions, in_parallel(study, missions.values()), strict=True)),
            lambda found: all(map(_is_settled, found.values())),
        ),
        kept("theorems", _PROOFS, _prove, _all_stand),
        kept(
            "graph",
            _RULES,
            lambda: harder_than_graph([Table.of(m, GRAPH_PLAYERS) for m in missions.values()]),
            lambda graph: not graph.graph["unknown"],
        ),
        STORES["open"].load(),
    )


def _is_settled(found: Study) -> bool:
    """An answer that ran out of time may come on another day."""
    findings = (finding for report in found.reports for finding in report.findings)
    return all(finding.kind != "unsettled" for finding in findings)


def _all_stand(lines: list[dict[str, Any]]) -> bool:
    return not any(line["complaints"] for line in lines)


def _prove() -> list[dict[str, Any]]:
    run = subprocess.run(PROVE, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    lines = list(map(json.loads, run.stdout.splitlines()))
    if not lines or (run.returncode and _all_stand(lines)):
        sys.exit(f"The proofs did not run to their end:\n{run.stderr}")
    return lines
