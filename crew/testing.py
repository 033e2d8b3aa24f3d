"""`crew conform` for an engine written in Python, inside a test."""

import json
import os
import traceback
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import click

from crew.conform import report
from crew.conform.findings import Data, Trouble
from crew.conform.known import known_from
from crew.conform.plan import Filters
from crew.conform.run import conform
from crew.files import Node
from crew.model.errors import InputError

__all__ = ["assert_conforms"]


def assert_conforms(
    engine: object,
    *,
    seed: int = 0,
    games: int | None = None,
    known_failures: Iterable[str] = (),
    output: str | os.PathLike[str] | None = None,
) -> None:
    """Raise `AssertionError`, with the whole report, unless the engine agrees with the reference.

    The engine has a method ``judge(game)``, from the data of a game file to the protocol's reply,
    and the keys of the greeting as attributes: `players`, `missions` or `tasks`, and if it likes
    `name`, `tokens`, `features` and `rulings`. With the feature ``views`` it also has
    ``view(game, seat)``, and with ``solve`` it has ``solve(game)``.

    `games` is how many to generate, and `known_failures` the lines of a known-failures file.
    Failing games are saved only if `output` names a folder.
    """
    __tracebackhide__ = True
    if not any(callable(getattr(engine, op, None)) for op in ("judge", "solve")):
        raise InputError("the engine needs a method judge(game), or solve(game).")
    lines = known_failures.splitlines() if isinstance(known_failures, str) else known_failures
    found = conform(
        _InProcess(engine),
        Filters(),
        seed=seed,
        games=None if games is None else Node(games, label="games").number(),
        known=known_from(lines, "known_failures"),
    )
    if found.interrupted:
        raise KeyboardInterrupt
    if not found.passed:
        saved = {} if output is None else report.save_games(found, Path(output))
        *details, summary = report.as_text(found, saved)
        raise AssertionError(click.unstyle("\n".join([summary, "", *details])))


class _InProcess:
    """An object behind the protocol. What it raises is an error reply, with the traceback."""

    def __init__(self, engine: Any) -> None:
        self._engine = engine

    def hello(self) -> Data:
        keys: tuple[str, ...] = ("name", "missions", "players", "features", "rulings")
        if not hasattr(self._engine, "missions"):  # Else they may be the engine's own affair.
            keys += ("tasks", "tokens")
        greeting = {key: getattr(self._engine, key, None) for key in keys}
        return _as_json(greeting | {"name": greeting["name"] or type(self._engine).__name__})

    def ask(self, request: Data) -> Data:
        try:
            if request["op"] == "view":
                reply = {"view": self._engine.view(request["game"], request["seat"])}
            else:
                reply = getattr(self._engine, request["op"])(request["game"])
        except Exception as error:
            what = f"The engine raised {ascii(error)[:200]}."
            raise Trouble("error", what, traceback.format_exc()) from None
        if not isinstance(reply, Mapping):
            raise Trouble("bad-reply", f"The reply is {ascii(reply)[:60]}, and not a dictionary.")
        return _as_json(reply)


def _as_json(data: Mapping[str, Any]) -> Data:
    """The data as it would come over a pipe. Sets and ranges count as lists."""

    def converted(value: object) -> object:
        if isinstance(value, Mapping):
            return dict(value)
        return list(value) if isinstance(value, Collection) else str(value)

    return dict(json.loads(json.dumps(data, default=converted)))
