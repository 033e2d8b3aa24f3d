"""The fixed test vectors, which are data in `spec/vectors/`. `docs/vectors.md` has their format."""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from random import Random
from typing import Any, Final, Literal, TypeAlias

Vector: TypeAlias = dict[str, Any]
Kind: TypeAlias = Literal["games", "perft", "misdeals", "campaigns"]

KINDS: Final[tuple[Kind, ...]] = ("games", "perft", "misdeals", "campaigns")


def stored_text(kind: Kind) -> str:
    """The JSON file of one kind of vector."""
    return files("crew.spec").joinpath("vectors", f"{kind}.json").read_text(encoding="utf-8")


def schema() -> dict[str, Any]:
    """The JSON Schema that every kind of file follows, with those that it refers to bundled in."""

    def read(name: str) -> Any:
        return json.loads(files("crew.spec").joinpath("schemas", name).read_text(encoding="utf-8"))

    own = read("vectors.json")
    own["$defs"] |= {name: {"$id": name, **read(name)} for name in ("game.json", "logbook.json")}
    return dict(own)


@cache
def stored(kind: Kind) -> tuple[Vector, ...]:
    """The vectors of one kind. They are shared: copy one before changing it."""
    return tuple(json.loads(stored_text(kind)))


def suite() -> tuple[Vector, ...]:
    """The games to replay, each with the answer that is expected. The shortest come first."""
    return stored("games")


def crew_of(vector: Vector) -> tuple[int, str]:
    """How many people play a vector's game, and in which variant."""
    hands = vector["game"]["hands"]
    people = sum(isinstance(hand[0], str) for hand in hands)
    return people, vector["game"].get("variant", "standard")


def broadest_first(games: Sequence[Vector]) -> list[Vector]:
    """An order in which each clause, mission and crew comes once, then twice, and so on."""
    seen, turn = Counter[object](), dict[str, tuple[int, int]]()
    for vector in Random(0).sample(games, len(games)):
        key = vector["game"].get("mission")
        mission = key if isinstance(key, int) else "library" if isinstance(key, str) else "custom"
        kinds: list[object] = [
            (way, clause) for way in ("obeyed", "broken") for clause in vector[way]
        ]
        kinds += [(mission, vector["expect"]["result"]), crew_of(vector)]
        seen.update(kinds)
        turn[vector["id"]] = min(seen[kind] for kind in kinds), len(turn)
    return sorted(games, key=lambda vector: turn[vector["id"]])


def example(clause: str, shown: Literal["obeyed", "broken"] = "obeyed") -> Vector:
    """The short vector that was written to show a clause obeyed, or broken."""
    return next(
        vector
        for kind in KINDS
        for vector in stored(kind)
        if vector["id"].startswith(f"{clause}-") and clause in vector[shown]
    )
