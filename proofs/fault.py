"""A faulty rule set, and the ways to make one."""

import inspect
import linecache
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from textwrap import dedent
from types import CodeType
from typing import Any, TypeAlias

from crew.constraints import (
    Condition,
    Rule,
    SetUp,
    altered,
    rules_of,
)
from crew.logic import Term
from crew.model.clauses import STATED_BY, clauses
from crew.model.mission import Mission
from crew.model.table import Table

Replacements: TypeAlias = Mapping[Rule[..., Any], Callable[..., Any]]


@dataclass(frozen=True)
class Fault:
    """Code that gets one clause or shortcut wrong. `shipped` marks a public program's mistake."""

    clause: str
    description: str
    installed: Callable[[], AbstractContextManager[None]]
    """Gives a block within which this process has the fault."""
    shipped: bool = False
    states: tuple[str, ...] = ()
    """The clauses that a miswritten function states."""


def altering(clause: str, description: str, replacements: Replacements) -> Fault:
    """Several rules are replaced at once."""
    return Fault(clause, description, partial(altered, replacements))


def alter(rule: Rule[..., Any], description: str, function: Callable[..., Any]) -> Fault:
    """One rule is replaced."""
    return altering(rule.clause, description, {rule: function})


def shipped(fault: Fault) -> Fault:
    """The same fault, marked as one that a public program has had."""
    return replace(fault, shipped=True)


def misread(rule: Rule[..., Any], description: str, edit: Callable[[Mission], Mission]) -> Fault:
    """The rule is as written, but the table or set-up that it is given hold an edited mission."""

    def edited(argument: object) -> object:
        if isinstance(argument, Table):
            return replace(argument, mission=edit(argument.mission))
        if isinstance(argument, SetUp):
            return replace(
                argument, table=replace(argument.table, mission=edit(argument.table.mission))
            )
        return argument

    return alter(rule, description, lambda *arguments: rule.written(*map(edited, arguments)))


class StaleFault(Exception):
    """The words that a fault replaces are no longer in the source."""


def miswritten(function: Callable[..., Any], right: str, wrong: str, description: str) -> Fault:
    """A few words of one function's source are replaced, however the function was imported."""
    written = inspect.unwrap(function)

    @contextmanager
    def installed() -> Iterator[None]:
        code = written.__code__
        written.__code__ = _with_other_words(code, right, wrong)
        try:
            yield
        finally:
            written.__code__ = code

    states = tuple(clause for clause, functions in STATED_BY.items() if written in functions)
    return Fault(written.__qualname__, description, installed, states=states)


@cache
def _with_other_words(code: CodeType, right: str, wrong: str) -> CodeType:
    """The new source goes into `linecache`, where `inspect` and tracebacks find it."""
    source = inspect.getsource(code)
    if source.count(right) != 1:
        raise StaleFault(f"{right!r} does not occur exactly once in {code.co_qualname}")
    source, name = dedent(source.replace(right, wrong)), f"{code.co_filename}: {right} -> {wrong}"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    defined = (each for each in compile(source, name, "exec").co_consts if inspect.iscode(each))
    return next(each for each in defined if each.co_name == code.co_name)


def always(*_: object) -> Term:
    """A condition that checks nothing."""
    return True


def dropped_clauses() -> dict[str, Fault]:
    """For each clause that has conditions, the rule set without them."""
    faults = {}
    for clause in clauses().values():
        if conditions := [rule for rule in rules_of(clause.id) if isinstance(rule, Condition)]:
            description = f"This rule is removed, so that it may be broken: “{clause.sentence}”"
            faults[f"{clause.id}-dropped"] = altering(
                clause.id, description, dict.fromkeys(conditions, always)
            )
    return faults
