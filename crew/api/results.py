"""`ToolResult`: what a tool found, for programs, for people and for notebooks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from html import escape
from typing import Any

import click

from crew import files
from crew.api.game import Game, game_of
from crew.model.record import Record
from crew.model.wording import with_names


class ToolResult(Mapping[str, Any]):
    """The result of a tool such as `check` or `solve`, or a part of one such as a finding.

    Its attributes, which are also its keys, are the keys of the command's ``--json``, and its
    games are `Game` objects. It prints as the command does, and draws itself in a notebook.
    """

    __slots__ = ("_data", "_drawn", "_names", "_told")

    def __init__(
        self,
        data: Mapping[str, Any],
        told: Callable[[], Iterable[str]] | None = None,
        drawn: Callable[[], str] | None = None,
        names: Sequence[str] = (),
    ) -> None:
        self._data, self._told, self._drawn, self._names = data, told, drawn, names

    def to_dict(self) -> dict[str, Any]:
        """The line that the command prints with ``--json``."""
        return dict(_converted(self._data, files.record_data, None))

    def __getitem__(self, key: str) -> Any:
        return _converted(self._data[key], game_of, ToolResult)

    def __getattr__(self, key: str) -> Any:
        if key.startswith("_") or key not in self._data:
            known = "" if key.startswith("_") else f": it has {', '.join(self._data)}"
            raise AttributeError(f"this result has no {key!r}{known}")
        return self[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __len__(self) -> int:
        return len(self._data)

    def __dir__(self) -> list[str]:
        return [*self._data, "to_dict"]

    def __repr__(self) -> str:
        return click.unstyle(styled(self)) if self._told else repr(dict(self))

    def _repr_html_(self) -> str:
        pictures = [self._drawn()] if self._drawn else [g._repr_svg_() for g in _games_in(self)]
        return f"<pre>{escape(repr(self))}</pre>" + "".join(f"<div>{p}</div>" for p in pictures)


def styled(result: ToolResult) -> str:
    """A result's text with its colours, for `click.echo`."""
    return with_names("\n".join(result._told() if result._told else ()), result._names)


def _converted(value: Any, game: Callable[[Record], object], part: type[ToolResult] | None) -> Any:
    if isinstance(value, Record):
        return game(value)
    if isinstance(value, list):
        return [_converted(item, game, part) for item in value]
    if isinstance(value, ToolResult):
        return value if part else value.to_dict()
    if not isinstance(value, Mapping):
        return value
    return part(value) if part else {key: _converted(v, game, part) for key, v in value.items()}


def _games_in(value: object) -> Iterator[Game]:
    if isinstance(value, Game):
        yield value
    elif isinstance(value, list | ToolResult):
        for item in value.values() if isinstance(value, ToolResult) else value:
            yield from _games_in(item)
