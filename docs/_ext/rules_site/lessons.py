"""How the site teaches each clause: its title, a remark and its examples, from `lessons.toml`."""

import tomllib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from crew.conform import vectors
from crew.conform.vectors import Vector
from crew.model.clauses import Clause


class Lesson(NamedTuple):
    title: str
    remark: str
    examples: list[Vector]
    at: str


@cache
def taught() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


@cache
def by_id() -> dict[str, Vector]:
    return {vector["id"]: vector for kind in vectors.KINDS for vector in vectors.stored(kind)}


@cache
def lesson(clause: Clause) -> Lesson:
    """A clause without an entry has no title, which fails the build."""
    entry = taught().get(clause.id, {})
    examples = [by_id()[f"{clause.id}-{name}"] for name in entry.get("examples", ())]
    if not examples:
        with suppress(StopIteration):
            examples.append(vectors.example(clause.id, "obeyed"))
            if clause.kind in ("move", "loss"):
                examples.append(vectors.example(clause.id, "broken"))
    return Lesson(entry.get("title", ""), entry.get("remark", ""), examples, entry.get("at", "end"))
