"""How a rule is stated, labelled with its clause, and swapped for a faulty one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from functools import update_wrapper
from typing import Any, Generic, NamedTuple, ParamSpec, TypeVar

from crew.logic import Term, all_of, implies, known
from crew.model.clauses import states

P = ParamSpec("P")
R = TypeVar("R")


class Check(NamedTuple):
    """A constraint, labelled with the clause that is broken if it does not hold."""

    clause: str
    holds: Term


class Rule(Generic[P, R]):
    """A function that states a clause. `written` is the function as it stands in the source."""

    def __init__(self, clause: str, function: Callable[P, R]) -> None:
        self.clause = clause
        self.written = self.in_force = states(clause)(function)
        update_wrapper(self, function)
        _RULES.append(self)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.in_force(*args, **kwargs)


class Condition(Rule[P, Term]):
    """A rule that says when its clause is obeyed."""

    def check(self, *args: P.args, **kwargs: P.kwargs) -> Check:
        """The condition with its label."""
        return Check(self.clause, self.in_force(*args, **kwargs))


_RULES: list[Rule[..., Any]] = []


def definition(clause: str) -> Callable[[Callable[P, R]], Rule[P, R]]:
    """Mark a function that says what follows from a clause, such as who wins a trick."""
    return lambda function: Rule(clause, function)


def condition(clause: str) -> Callable[[Callable[P, Term]], Condition[P]]:
    """Mark a function that gives the term under which a clause is obeyed."""
    return lambda function: Condition(clause, function)


def rules_of(clause: str) -> list[Rule[..., Any]]:
    """The conditions and definitions that state a clause."""
    return [rule for rule in _RULES if rule.clause == clause]


def as_written() -> bool:
    """Whether no rule is altered. Templates and implied facts are used only then."""
    return all(rule.in_force is rule.written for rule in _RULES)


@contextmanager
def altered(replacements: Mapping[Rule[..., Any], Callable[..., Any]]) -> Iterator[None]:
    """Put other functions in the place of some rules, for the whole process, within a block."""
    before = {rule: rule.in_force for rule in replacements}
    try:
        for rule, replacement in replacements.items():
            rule.in_force = replacement
        yield
    finally:
        for rule, function in before.items():
            rule.in_force = function


def dropped(clause: str) -> AbstractContextManager[None]:
    """Let every condition of a clause hold, whatever happens, within a block."""
    conditions = [rule for rule in rules_of(clause) if isinstance(rule, Condition)]
    if not conditions:
        raise ValueError(f"{clause!r} has no condition to drop: alter one of its definitions")
    return altered(dict.fromkeys(conditions, lambda *_, **__: True))


def obeyed(checks: Iterable[Check]) -> Term:
    """All the checks hold."""
    return all_of(check.holds for check in checks)


def provided(premise: Term, checks: Iterable[Check]) -> list[Check]:
    """The same checks, binding only where the premise holds."""
    return [Check(clause, implies(premise, holds)) for clause, holds in checks]


def broken_by(checks: Iterable[Check]) -> frozenset[str]:
    """The clauses of the checks that fail, among checks without variables."""
    return frozenset(check.clause for check in checks if not known(check.holds))
