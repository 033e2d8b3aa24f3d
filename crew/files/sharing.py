"""`every_mission`: the keys that a campaign gives to each of its missions."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Final

from crew.files import positions
from crew.files.node import Faults, Node, Origin, find_word, words_in
from crew.files.shipped import shipped_document, shipped_key_from
from crew.model.errors import InputError

_SETTINGS: Final = ("players", "answers", "bids", "tasks", "radio", "exchange")
"""What a mission has only one of, be it its own or that of a mission which it includes."""
_AMOUNTS: Final = ("count", "per_player")


def with_shared(own: Node, shared: Node, listed_as: int | str | None) -> Node:
    """A mission's data with those keys. `listed_as` is its number or library name, if any."""
    shared = _still_wanted(shared, own, listed_as)
    return Node(_overlaid(own, shared), _Overlaid(own.origin.name, own=own, shared=shared))


def _still_wanted(shared: Node, own: Node, listed_as: int | str | None) -> Node:
    """`every_mission` without what a mission already is, includes, or sets in either way."""
    included = [key for _, key in _includes(own) if key]
    data = {}
    for typed, node in shared.entries().items():
        value = node.value
        if find_word(typed, ["include"]) and (items := _includes(shared)):
            value = [name for name, key in items if not key or key not in (listed_as, *included)]
        elif setting := find_word(typed, _SETTINGS):
            for document in own, *map(shipped_document, included):
                value = _unset(node._replace(value=value), document.find(setting))
        data[typed] = value
    return shared._replace(value=data)


def _includes(document: Node) -> list[tuple[object, int | str | None]]:
    """Each name under `include`, and its key. Faults are left to the mission's reader."""
    found: list[tuple[object, int | str | None]] = []
    with suppress(InputError):
        for item in node.items(words_in) if (node := document.find("include")) else ():
            found.append((item.value, Faults().read(item, _key, None)))
    return found


def _key(item: Node) -> int | str:
    return shipped_key_from(item, "")


def _unset(shared: Node, own: Node | None) -> object:
    """What a mission's setting leaves of the shared one. Either of `_AMOUNTS` replaces both."""
    if not own:
        return shared.value
    if not (isinstance(own.value, Mapping) and isinstance(shared.value, Mapping)):
        return None
    taken = [key for key, node in own.entries().items() if node.value is not None]
    taken += _AMOUNTS if any(find_word(key, _AMOUNTS) for key in taken) else ()
    return {
        k: node.value for k, node in shared.entries().items() if not find_word(k, taken)
    } or None


def _overlaid(own: Node, shared: Node) -> object:
    """A mission's data, with the keys of `every_mission` that it lacks and both `include`s."""
    if not (isinstance(own.value, Mapping) and isinstance(shared.value, Mapping)):
        return shared.value if own.value is None else own.value
    mine = own.entries()
    data = {key: node.value for key, node in mine.items()}
    for typed, node in shared.entries().items():
        if node.value is None:
            continue
        if (key := find_word(typed, mine)) is None:
            data[typed] = node.value
        elif len(node.path) == 2 and find_word(key, ["include"]):
            names = (each.value for both in (mine[key], node) for each in both.items(words_in))
            data[key] = list(names)
        else:
            data[key] = _overlaid(mine[key], node)
    return data


@dataclass(frozen=True)
class _Overlaid(Origin):
    """Where the values of such data stand: with the mission, or else in `every_mission`."""

    own: Node = field(kw_only=True)
    shared: Node = field(kw_only=True)

    def line(self, path: positions.Path) -> int | None:
        node = max(self.own, self.shared, key=partial(_reach, path))
        return node.origin.line((*node.path, *path))


def _reach(path: positions.Path, node: Node) -> int:
    """How many keys of a path some data has."""
    if path and isinstance(node.value, Mapping) and path[0] in node.value:
        return 1 + _reach(path[1:], Node(node.value[path[0]]))
    return 0
