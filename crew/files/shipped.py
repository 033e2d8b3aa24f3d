"""The files that ship with the package: the logbook's by number, and the library's by name."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Final

from crew.files.decoding import Source
from crew.files.documents import parse
from crew.files.node import Node, Origin, find_word, folded, nearest, quoted
from crew.model.errors import InputError

LOGBOOK: Final = range(1, 51)
SHIPPED: Final = "a logbook number from 1 to 50, or a name from the library"


@cache
def library_names() -> tuple[str, ...]:
    """Every name in the library, such as `deep-sea/no-pink`, in alphabetical order."""
    shelves = (
        shelf for shelf in files("crew.spec").joinpath("library").iterdir() if shelf.is_dir()
    )
    names = (f"{shelf.name}/{file.name}" for shelf in shelves for file in shelf.iterdir())
    return tuple(sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml")))


def library_campaigns() -> tuple[str, ...]:
    """Those of the `library_names` that are campaigns."""
    return tuple(name for name in library_names() if is_campaign(shipped_document(name)))


def is_campaign(document: Node) -> bool:
    """Whether data is meant as a campaign, even with `missions` misplaced or in the singular."""
    listed = (node := document.find("mission")) and isinstance(node.value, list)
    meant = listed or document.find("missions") or document.find("every-mission")
    return bool(meant) and not document.find("hands")


def _path(key: int | str) -> str:
    return f"missions/{key:02}.toml" if isinstance(key, int) else f"library/{key}.toml"


@cache
def shipped_text(key: int | str) -> str:
    """The TOML file of a logbook number or a library name."""
    if isinstance(key, int) and key not in LOGBOOK:
        raise InputError(_not_in_logbook(key))
    return files("crew.spec").joinpath(_path(key)).read_text(encoding="utf-8")


@cache
def shipped_document(key: int | str) -> Node:
    return parse(Origin(f"spec/{_path(key)}", shipped_text(key), is_json=False))


def logbook_number(text: Source | int) -> int | None:
    """The number that an argument spells, if it is a number rather than a file's name."""
    if isinstance(text, int):
        return text
    if isinstance(text, str) and re.fullmatch(r"[+-]?[0-9]{1,18}", folded(text)):
        return int(folded(text))
    return None


def _with_shelf(text: str) -> str | None:
    """The name in the library that lacks only its shelf."""
    return next((name for name in library_names() if name.endswith(f"/{folded(text)}")), None)


def _not_in_logbook(number: int) -> str:
    return f"there is no mission {number}: the logbook has missions 1 to 50."


def _not_in_library(text: str) -> str:
    near = _with_shelf(text) or nearest(text, library_names())
    advice = f"Did you mean {quoted(near)}?" if near else "crew show --library lists it."
    return f"the library has no mission {quoted(text)}. {advice}"


def shipped_key(argument: Source | int) -> int | str | None:
    """The logbook number or library name that an argument is, or None for a file's path.

    A file that exists keeps its path, whatever the library holds.
    """
    if (number := logbook_number(argument)) is not None or not isinstance(argument, str):
        return number
    if not re.fullmatch(r"([\w -]{1,60}/)?[\w -]{1,60}", argument) or Path(argument).exists():
        return None
    name = find_word(argument, library_names())
    shelves = {name.partition("/")[0] for name in library_names()}
    on_a_shelf = "/" in argument and find_word(argument.partition("/")[0], shelves)
    if name is None and (on_a_shelf or _with_shelf(argument)):
        raise InputError(_not_in_library(argument))
    return name


def shipped_key_from(node: Node, wanted: str) -> int | str:
    """A logbook number or a library name inside a file, where a path is never followed."""
    if isinstance(node.value, str) and logbook_number(node.value) is None:
        if name := find_word(node.value, library_names()):
            if is_campaign(shipped_document(name)):
                raise node.fault(f"{quoted(name)} is a campaign, and one mission is wanted here.")
            return name
        if re.fullmatch(r"[\w-]+/[\w-]+", node.value) or _with_shelf(node.value):
            raise node.fault(_not_in_library(node.value))
    try:
        number = node.number(-(10**6))
    except InputError:
        raise node.unwanted(wanted) from None
    if number not in LOGBOOK:
        raise node.fault(_not_in_logbook(number))
    return number
