"""The clauses of `spec/clauses.toml`, and which functions state them."""

import tomllib
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Final, Literal, TypeAlias, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])

Source: TypeAlias = Literal["rulebook", "logbook", "add-on", "sequel", "bga", "ours"]


@dataclass(frozen=True, slots=True)
class Part:
    """A piece of a clause's sentence that has another source or page than the rest."""

    fragment: str
    source: Source | Literal["ruling"]
    page: int | None = None
    ruling: str | None = None


@dataclass(frozen=True, slots=True)
class Clause:
    """One rule of the game. `spec/clauses.toml` describes the fields."""

    id: str
    topic: str
    kind: Literal["deal", "move", "effect", "loss", "view", "logbook"]
    sentence: str
    page: int
    source: Source = "rulebook"
    parts: tuple[Part, ...] = ()


def _clause(entry: dict[str, Any]) -> Clause:
    parts = tuple(Part(**part) for part in entry.pop("parts", ()))
    return Clause(**entry, parts=parts)


@cache
def clauses() -> dict[str, Clause]:
    """Every clause by its id, in teaching order."""
    text = files("crew.spec").joinpath("clauses.toml").read_text(encoding="utf-8")
    return {entry["id"]: _clause(entry) for entry in tomllib.loads(text)["clause"]}


STATED_BY: Final[dict[str, list[Callable[..., Any]]]] = defaultdict(list)
"""For each clause id, the functions that state it, among the modules imported so far."""


def states(*clause_ids: str) -> Callable[[_Function], _Function]:
    """Mark a function as the statement of some clauses. The function itself is unchanged."""

    def mark(function: _Function) -> _Function:
        for clause_id in clause_ids:
            STATED_BY[clause_id].append(function)
        return function

    return mark
