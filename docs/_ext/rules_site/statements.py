"""Where the constraints state each piece of a clause's sentence, as `statements.toml` has it."""

import inspect
import pkgutil
import tomllib
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

import proofs
from crew.constraints import Rule, rules_of
from crew.model.clauses import clauses
from proofs.theorem import Theorem


class Entry(NamedTuple):
    """What the file says of one piece. The file describes the fields."""

    by: tuple[str, ...] = ()
    note: str = ""
    proved: tuple[str, ...] = ()


class Piece(NamedTuple):
    """Some words of a sentence, and what states them."""

    words: str
    shown: list[Callable[..., Any]]
    """The functions whose formulas stand under these words."""
    above: list[Callable[..., Any]]
    """Those that stand under an earlier piece."""
    elsewhere: dict[str, list[Callable[..., Any]]]
    """The rules of other clauses, by clause."""
    note: str
    theorems: list[Theorem]


@cache
def written() -> dict[str, dict[str, Any]]:
    """The file as it stands."""
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def pieces_of(clause: str) -> list[Piece]:
    """The whole sentence, piece by piece. It must have no `faults`."""
    pieces: list[Piece] = []
    for words, entry in _entries(clause).items():
        earlier = [function for piece in pieces for function in piece.shown]
        piece = Piece(words, [], [], {}, entry.note, [_theorems()[name] for name in entry.proved])
        for found in map(_named, entry.by):
            function = inspect.unwrap(found)
            if isinstance(found, Rule) and found.clause != clause:
                piece.elsewhere.setdefault(found.clause, []).append(function)
            else:
                (piece.above if function in earlier else piece.shown).append(function)
        pieces.append(piece)
    return pieces


def faults() -> Iterator[str]:
    """A sentence for each way in which the file fails to account for the clauses."""
    for clause in dict.fromkeys([*clauses(), *written()]):
        found = _faults(clause) if clause in clauses() else ["there is no such clause"]
        yield from (f"In statements.toml, {clause}: {fault}." for fault in found)


def _faults(clause: str) -> Iterator[str]:
    try:
        entries = _entries(clause)
    except TypeError:
        yield f"a piece needs a list of names, or a table of {', '.join(Entry._fields)}"
        return
    if " ".join(entries) != clauses()[clause].sentence:
        yield "the pieces are not its whole sentence, word for word and in order"
    used = []
    for words, entry in entries.items():
        if not (entry.by or entry.note):
            yield f"nothing states {words!r}, and no note says why"
        yield from (f"there is no theorem {n}" for n in entry.proved if n not in _theorems())
        for name in entry.by:
            try:
                used.append(_named(name))
            except LookupError as error:
                yield str(error)
    unused = (rule for rule in rules_of(clause) if rule not in used)
    yield from (f"no piece names its rule {rule.written.__name__}" for rule in unused)


def _entries(clause: str) -> dict[str, Entry]:
    whole = {clauses()[clause].sentence: [rule.written.__name__ for rule in rules_of(clause)]}
    return {
        words: Entry(tuple(said)) if isinstance(said, list) else Entry(**said)
        for words, said in written().get(clause, whole).items()
    }


def _named(name: str) -> Callable[..., Any]:
    """A rule by its bare name, or another function by its dotted one."""
    if "." not in name:
        rules = [r for clause in clauses() for r in rules_of(clause) if r.written.__name__ == name]
        if len(rules) != 1:
            raise LookupError(f"{len(rules) or 'no'} rules are called {name}")
        return rules[0]
    package = "crew" if name.startswith("model.") else "crew.constraints"
    try:
        found = pkgutil.resolve_name(f"{package}.{name}")
    except (ImportError, AttributeError, ValueError):
        found = None
    if isinstance(found, property | cached_property):
        found = found.fget if isinstance(found, property) else found.func
    function: Callable[..., Any] = getattr(found, "__func__", found)
    if not (inspect.isfunction(function) or isinstance(function, Rule)):
        raise LookupError(f"there is no function {package}.{name}")
    return function


@cache
def _theorems() -> dict[str, Theorem]:
    return {theorem.name: theorem for theorem in proofs.theorems()}
