"""The fixed test vectors, which are data in `spec/vectors/`. `docs/vectors.md` has their format."""

import json
from functools import cache
from importlib.resources import files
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


def example(clause: str, shown: Literal["obeyed", "broken"] = "obeyed") -> Vector:
    """The short vector that was written to show a clause obeyed, or broken."""
    return next(
        vector
        for kind in KINDS
        for vector in stored(kind)
        if vector["id"].startswith(f"{clause}-") and clause in vector[shown]
    )
