"""A faulty rule set, and the ways to make one."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeAlias

from crew.constraints import (
    Condition,
    Rule,
    SetUp,
    altered,
    rules_of,
)
from crew.logic import Term
from crew.model.clauses import clauses
from crew.model.mission import Mission
from crew.model.table import Table

Replacements: TypeAlias = Mapping[Rule[..., Any], Callable[..., Any]]


@dataclass(frozen=True)
class Fault:
    """A rule set that gets one clause wrong. `shipped` marks a mistake of a public program."""

    clause: str
    description: str
    installed: Callable[[], AbstractContextManager[None]]
    """Gives a block within which `crew.constraints` has the fault, in this process."""
    shipped: bool = False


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


def always(*_: object) -> Term:
    """A condition that checks nothing."""
    return True


def dropped_clauses() -> dict[str, Fault]:
    """For each clause that has conditions, the rule set without them."""
    faults = {}
    for clause in clauses().values():
        if conditions := [rule for rule in rules_of(clause.id) if isinstance(rule, Condition)]:
            description = f"Nothing checks this: {clause.sentence}"
            faults[f"{clause.id}-dropped"] = altering(
                clause.id, description, dict.fromkeys(conditions, always)
            )
    return faults
