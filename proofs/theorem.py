"""A theorem: a sentence, the clauses that it covers, and the cases that a solver must decide."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from crew.logic import Model, Term, Var, all_of, any_of, implies
from crew.model.table import Table
from proofs.fault import Fault
from proofs.tables import CREWS


class Case(NamedTuple):
    """One obligation: whenever all of `given` holds, so does `then`."""

    given: Sequence[Term]
    then: Term
    name: str = ""
    examples: Sequence[Term] = (True,)
    """Each of these must be possible together with `given`, or the case says too little."""
    sums: bool = False
    """Whether the solver gets each count as a sum, for obligations that come down to arithmetic."""
    position: Callable[[Model], Iterable[str]] | None = None
    """Puts a counterexample into the game's words."""
    reads: frozenset[str] = frozenset()
    """The dotted names of the functions whose source it was made from."""
    beyond_doubt: Term | None = None
    """`then` without what the evaluator could not follow. Only a break of this refutes."""
    lifelike: Sequence[Term] = ()
    """What is true of real games and no premise. A counterexample that meets it is told first."""


Cases: TypeAlias = Iterable[Case]


@dataclass(frozen=True)
class Statement:
    """What theorems and false claims share. The function's name and docstring are its own."""

    function: Callable[..., Any]
    rules: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def sentence(self) -> str:
        """The first paragraph of the docstring."""
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[0].split())

    @property
    def remark(self) -> str:
        """The rest of the docstring."""
        return " ".join((inspect.getdoc(self.function) or "").partition("\n\n")[2].split())

    @property
    def topic(self) -> str:
        """The first line of its file."""
        return str(inspect.getmodule(self.function).__doc__).splitlines()[0].rstrip(".")

    @property
    def part(self) -> str:
        """The folder or file of `proofs` that it is in."""
        return self.function.__module__.split(".")[1]


@dataclass(frozen=True)
class Theorem(Statement):
    """A statement that holds at each of its tables."""

    tables: tuple[Table, ...]
    faulty: Mapping[str, Fault] = field(default_factory=dict, kw_only=True, compare=False)
    """Faulty versions of the code that it is about, by name. Each of them must refute it."""

    def cases(self, table: Table) -> Cases:
        """The obligations at one table, built from the rules that are in force now."""
        cases: Cases = self.function(table)
        return cases

    def lemmas(self) -> Cases:
        """The obligations that depend on no table and no rule."""
        return ()


def theorem(
    *rules: str, at: Iterable[Table] = CREWS, faulty: Mapping[str, Fault] | None = None
) -> Callable[[Callable[[Table], Cases]], Theorem]:
    """Mark a function that yields a table's cases. It must fail under a fault of each rule."""
    return lambda function: Theorem(function, rules, tuple(at), faulty=faulty or {})


def whichever(shared: Sequence[Term], cases: Mapping[str, Case], name: str = "") -> Case:
    """Several cases that share some premises, as one. Each keeps its own examples."""
    chosen = [(Var(f"case({key})"), case) for key, case in cases.items()]
    own = [implies(is_it, all_of(case.given)) for is_it, case in chosen]
    return Case(
        [*shared, any_of(is_it for is_it, _ in chosen), *own],
        all_of(implies(is_it, case.then) for is_it, case in chosen),
        name,
        [all_of([is_it, example]) for is_it, case in chosen for example in case.examples],
    )
