"""The fixed test vectors. `docs/vectors.md` gives their format.

They are data, in `spec/vectors/`. This module reads them; the others make those that are missing
(``python -m crew.oracle.vectors``):

===========  ==============================================================================
`written`    the short examples of `spec/vectors/examples.toml`: a few for each clause
`wishes`     what a game must show, said in the terms of the constraints
`tasks`      wishes for a mission's tasks and tokens
`goals`      wishes for its further goals
`finding`    Z3's game for each wish
`probes`     the moments in a trick that are worth asking about
`moments`    unfinished games: the legal moves, and moves to refuse
`judging`    from a game to a vector, if the reference and the constraints bear it out
`making`     all of it together, for whatever is missing
===========  ==============================================================================
"""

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
