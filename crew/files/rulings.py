"""Rulings: what `spec/rulings.toml` says of them, and reading them from a file or an option."""

import tomllib
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from typing import Any

from crew.files.formats import NEW_RULINGS
from crew.files.node import Faults, Node
from crew.model.rulings import READINGS, Rulings


@dataclass(frozen=True, slots=True)
class Ruling:
    """An open point: the question, why it is open, and a sentence for each reading."""

    name: str
    question: str
    why: str
    clauses: list[str]
    readings: dict[str, str]


@cache
def _spec() -> dict[str, Any]:
    return tomllib.loads(files("crew.spec").joinpath("rulings.toml").read_text(encoding="utf-8"))


def described_rulings() -> dict[str, Ruling]:
    """Every ruling by its name."""
    return {name: Ruling(name, **entry) for name, entry in _spec()["rulings"].items()}


def presets() -> dict[str, Rulings]:
    """Every named set of readings."""
    return {name: Rulings().updated(values) for name, values in _spec()["presets"].items()}


def are_alike(one: Rulings, other: Rulings) -> bool:
    """Whether they are the same, but for the readings of `bga` that format 1 leaves out."""
    unnamed = {name: presets()["bga"][name] for name in NEW_RULINGS}
    return one == other or any(
        short.departures().keys().isdisjoint(unnamed) and short.updated(unnamed) == full
        for short, full in ((one, other), (other, one))
    )


def readings_from(node: Node) -> dict[str, str]:
    """The readings that a table gives, by ruling."""
    faults, chosen = Faults(), {}
    for name, value in node.table(READINGS, faults).items():
        reader = partial(Node.word, valid=READINGS[name], what="reading")
        chosen[name] = faults.read(value, reader, "")
    faults.check()
    return chosen


def rulings_from(node: Node, base: Rulings = Rulings()) -> Rulings:
    """A preset by its name, or `base` changed by a table of ruling to reading."""
    if isinstance(node.value, str):
        return presets()[node.word(presets(), "preset")]
    return base.updated(readings_from(node))
