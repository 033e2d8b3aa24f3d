"""A value from a file that knows where it stands, and reads itself as the type that is wanted."""

from __future__ import annotations

import datetime
import math
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from typing import Any, Final, NamedTuple, TypeVar

from crew.files import limits
from crew.files.formats import FORMAT, GAME_KEYS, MISSION_KEYS
from crew.files.positions import Path, lines_by_path
from crew.model.errors import InputError
from crew.model.wording import listed, plain

_T = TypeVar("_T")
_Word = TypeVar("_Word", bound=str)

_BELOW_A_TABLE: Final = (
    " In TOML a key belongs to the [table] above it: move this line up, above the first table."
)
SURROGATE: Final = re.compile("[\ud800-\udfff]")


def folded(text: str) -> str:
    """Text without the differences that carry no meaning: case, width and outer space."""
    return (text if text.isascii() else unicodedata.normalize("NFKC", text)).strip().lower()


@lru_cache(maxsize=256)
def _loosely(text: str) -> str:
    """A key or keyword, also without the differences of joiner and of spelling."""
    return "-".join(folded(text).replace("_", " ").replace("color", "colour").split())


def quoted(text: str) -> str:
    """Someone's text, short and safe enough to put in a message."""
    return f'"{plain(text if len(text) <= 60 else text[:57] + "...")}"'


def nearest(typed: str, valid: Collection[str]) -> str | None:
    """The valid word that is most like a misspelt one, if any is close."""
    by_loose = {_loosely(word): word for word in valid}
    near = get_close_matches(_loosely(typed[:100]), by_loose, n=1)
    return by_loose[near[0]] if near else None


def hint(typed: str, valid: Collection[str]) -> str:
    """The nearest valid spelling, or else what would have been right."""
    if near := nearest(typed, valid):
        return f" Did you mean {quoted(near)}?"
    return f" Use {listed(map(quoted, valid), 'or')}." if 0 < len(valid) <= 20 else ""


def find_word(typed: str, valid: Collection[_Word]) -> _Word | None:
    """The valid word that was meant, however it was cased or joined."""
    for word in valid:
        if word == typed:
            return word
    loose = _loosely(typed)
    return next((word for word in valid if _loosely(word) == loose), None)


@dataclass(frozen=True)
class Origin:
    """Where some data came from: a name, and for a file the text and its line in a batch."""

    name: str = ""
    text: str = ""
    is_json: bool = True
    batch_line: int | None = None

    @cached_property
    def _lines(self) -> dict[Path, int]:
        return lines_by_path(self.text, self.is_json) if self.text else {}

    def line(self, path: Path) -> int | None:
        """The line of a value, or of the nearest thing around it."""
        if self.batch_line:
            return self.batch_line
        while path and path not in self._lines:
            path = path[:-1]
        return self._lines[path] if path else None


class Repeated(dict[str, Any]):
    """A JSON object that names a key twice. Reading it as a table is an error."""

    key: str


class Node(NamedTuple):
    """A value, its place, and the words for it in messages."""

    value: object
    origin: Origin = Origin()
    path: Path = ()
    label: str = ""

    @property
    def line(self) -> int | None:
        return self.origin.line(self.path)

    @property
    def place(self) -> str:
        """`evening.toml:7, move 14`, as far as it is known."""
        where = f"{self.origin.name}:{self.line}" if self.line else self.origin.name
        return ", ".join(filter(None, (where, self.label)))

    def fault(self, cause: str) -> InputError:
        cause += _BELOW_A_TABLE if self.has_strayed() else ""
        return InputError(f"{self.place}: {cause}" if self.place else cause)

    def has_strayed(self) -> bool:
        """Whether this is a key for the top of a TOML file, which stands inside a table."""
        if self.origin.is_json or len(self.path) < 2:
            return False
        holder, key = (_loosely(str(step)) for step in self.path[-2:])
        in_a_mission = holder in ("mission", "every-mission") or self.path[-3:-2] == ("missions",)
        return key in (*GAME_KEYS, *MISSION_KEYS) and not (in_a_mission and key in MISSION_KEYS)

    def called(self, label: str) -> Node:
        return Node(self.value, self.origin, self.path, label)

    def unwanted(self, wanted: str) -> InputError:
        """The error for a value of the wrong type."""
        match self.value:
            case str(text):
                found = quoted(text)
            case bool() | None:
                found = {True: "true", False: "false", None: "null"}[self.value]
            case int(number) | float(number):
                found = str(number) if abs(number) < 1e18 else "such a number"
            case other:
                kinds = {"list": "a list", "tuple": "a list", "dict": "a table"}
                found = kinds.get(type(other).__name__, f"a {type(other).__name__}")
        return self.fault(f"expected {wanted}, not {found}.")

    def text(self) -> str:
        """Free text. A number that was typed without quotes counts as text."""
        if isinstance(self.value, str):
            if not self.value.isascii() and SURROGATE.search(self.value):
                raise self.fault("this is not valid Unicode text.")
            return self.value
        if type(self.value) is int and abs(self.value) < 1e18:
            return str(self.value)
        raise self.unwanted("text")

    def word(self, valid: Collection[_Word], what: str) -> _Word:
        """One of a few keywords."""
        if not isinstance(self.value, str):
            raise self.unwanted(listed(map(quoted, valid), "or") or "nothing")
        if (word := find_word(self.value, valid)) is None:
            raise self.fault(f"unknown {what} {quoted(self.value)}.{hint(self.value, valid)}")
        return word

    def is_word(self, word: str) -> bool:
        return isinstance(self.value, str) and _loosely(self.value) == word

    def number(self, lowest: int = 0, highest: int = limits.NUMBER) -> int:
        """A whole number, perhaps typed as text or with `.0`."""
        value = self.value
        if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,18}(\.0+)?", folded(value)):
            value = int(folded(value).partition(".")[0])
        elif isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or not lowest <= value <= highest:
            raise self.unwanted(f"a whole number from {lowest} to {highest:,}")
        return value

    def flag(self) -> bool:
        if isinstance(self.value, bool):
            return self.value
        if isinstance(self.value, str) and folded(self.value) in ("true", "yes", "false", "no"):
            return folded(self.value) in ("true", "yes")
        raise self.unwanted("true or false")

    def items(
        self, split: Callable[[str], Iterable[str]] | None = None, most: int = 1000
    ) -> list[Node]:
        """The items of a list. With `split`, one text or number may stand for the list."""
        values: list[object]
        if isinstance(self.value, list | tuple):
            values = list(self.value)
        elif split and isinstance(self.value, str | int) and not isinstance(self.value, bool):
            values = list(split(self.text()))
        else:
            raise self.unwanted("a list")
        if len(values) > most:
            raise self.fault(f"there are {len(values):,} items, and the limit is {most:,}.")
        origin, path, label = self.origin, self.path, self.label
        return [Node(value, origin, (*path, index), label) for index, value in enumerate(values)]

    def entries(self, most: int = 1000) -> dict[str, Node]:
        """A table with keys of the writer's choosing. No two may differ only in spelling."""
        if not isinstance(self.value, Mapping):
            raise self.unwanted("a table of keys and values")
        if isinstance(self.value, Repeated):
            raise self.fault(f"the key {quoted(self.value.key)} is given twice.")
        if len(self.value) > most:
            raise self.fault(f"there are {len(self.value):,} entries, and the limit is {most:,}.")
        entries: dict[str, Node] = {}
        seen: dict[str, str] = {}
        for key, value in self.value.items():
            name = Node(key, *self[1:]).text()
            entries[name] = Node(value, self.origin, (*self.path, name), self.label)
            if (earlier := seen.setdefault(_loosely(name), name)) != name:
                cause = f"the key {quoted(name)} repeats {quoted(earlier)}."
                raise entries[name].fault(cause)
        return entries

    def table(
        self, keys: Collection[str], faults: Faults, synonyms: Mapping[str, str] | None = None
    ) -> dict[str, Node]:
        """A table with known keys. Unknown ones are faults, and a null value is an absent key."""
        known = {}
        for typed, node in self.entries().items():
            key: str | None = find_word((synonyms or {}).get(_loosely(typed), typed), keys)
            if key and key in known:
                faults.add(node.called("").fault(f"{quoted(typed)} repeats {quoted(key)}."))
            elif key is None:
                inside = f" in {self.label}" if self.label else ""
                cause = f"unknown key {quoted(typed)}{inside}."
                cause += "" if node.has_strayed() else hint(typed, keys)
                faults.add(node.called("").fault(cause))
            elif node.value is not None:
                known[key] = node.called(f"{key} in {self.label}" if self.label else key)
        return known

    def find(self, key: str) -> Node | None:
        """The value of one key, if this is a table that has it."""
        for typed, value in self.value.items() if isinstance(self.value, Mapping) else ():
            if isinstance(typed, str) and value is not None and _loosely(typed) == key:
                return Node(value, self.origin, (*self.path, typed), key)
        return None

    def check_format(self) -> None:
        """Refuse a newer format before anything else, since its other keys may be new too."""
        if (node := self.find("format")) and (version := node.number(1)) > FORMAT:
            cause = f"this is format {version}, and this release reads up to {FORMAT}."
            raise node.fault(f"{cause} Upgrade the-crew-spec to open it.")

    def data(self, depth: int = 0) -> Any:
        """A label's value, as plain JSON data."""
        if depth > limits.NESTING:
            raise self.fault(f"this nests more than {limits.NESTING} levels deep.")
        match self.value:
            case str():
                return self.text()
            case int(number) | float(number) if not abs(number) < 1e18 or math.isnan(number):
                raise self.unwanted("a number of at most 18 digits")
            case None | int() | float():
                return self.value
            case datetime.date() | datetime.time():
                return self.value.isoformat()
            case Repeated():
                return self.entries()
            case Mapping():
                return {
                    self._replace(value=key).text(): self._replace(value=value).data(depth + 1)
                    for key, value in self.value.items()
                }
            case list(items) | tuple(items):
                return [self._replace(value=item).data(depth + 1) for item in items]
            case _:
                raise self.unwanted("text, a number, a list or a table")


class Faults:
    """Gathers faults, so that all of a file's are reported at once."""

    def __init__(self) -> None:
        self._found: list[str] = []

    def __len__(self) -> int:
        return len(self._found)

    def add(self, error: InputError) -> None:
        """The same words about the same place are told once."""
        self._found = list(dict.fromkeys((*self._found, *error.faults)))
        if len(self._found) > limits.FAULTS:
            self._found[limits.FAULTS :] = [f"There are more faults than these {limits.FAULTS}."]
            self.check()

    def read(self, node: Node | None, reader: Callable[[Node], _T], default: _T) -> _T:
        """What `reader` makes of a node; `default` if there is none, or if it is at fault."""
        if node is None:
            return default
        try:
            return reader(node)
        except InputError as error:
            self.add(error)
            return default

    def each(self, nodes: Iterable[Node], reader: Callable[[Node], _T]) -> list[_T]:
        """What `reader` makes of every node that is not at fault."""
        values = []
        for node in nodes:
            try:
                values.append(reader(node))
            except InputError as error:
                self.add(error)
        return values

    def check(self) -> None:
        if self._found:
            raise InputError(*self._found)


def every(nodes: Iterable[Node], reader: Callable[[Node], _T]) -> list[_T]:
    """What `reader` makes of every node, or one error with all their faults."""
    faults = Faults()
    values = faults.each(nodes, reader)
    faults.check()
    return values


def words_in(text: str) -> list[str]:
    """Split text that stands for a list, at spaces or commas."""
    return re.findall(r"[^\s,;、]+", folded(text))
