"""Asking any of the solvers about the same clauses. Each is imported when it is first used."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Final, Generic, Literal, Protocol, TypeAlias, TypeVar

from crew.logic.cnf import Cnf
from crew.logic.limit import TimeLimit
from crew.logic.terms import Model, Term

Backend: TypeAlias = Literal["z3", "cadical", "minisat", "glucose"]
Key = TypeVar("Key", bound=Hashable)

NAMES: Final = {"z3": "Z3", "cadical": "CaDiCaL", "minisat": "MiniSat", "glucose": "Glucose"}


@dataclass(frozen=True)
class Impossible(Generic[Key]):
    """There is no solution. `core` names assumptions that clash; it need not be minimal."""

    core: frozenset[Key]


@dataclass(frozen=True)
class Unknown:
    """The time or the effort ran out, which is neither a yes nor a no."""


class Solver:
    """An incremental solver: add terms that always hold, then check under assumptions.

    If it is given a `cnf` it works on that, and sees whatever is added there later.
    """

    def __init__(
        self, terms: Iterable[Term] = (), *, backend: Backend = "z3", cnf: Cnf | None = None
    ) -> None:
        self.cnf, self.name = cnf or Cnf(), NAMES[backend]
        self._backend, self._loaded = backend, 0
        self.add(*terms)

    def add(self, *terms: Term) -> None:
        """Require the terms in every later check."""
        for term in terms:
            self.cnf.add(term)

    def check(
        self,
        assuming: Mapping[Key, Term] | None = None,
        *,
        limit: TimeLimit | None = None,
        conflicts: int | None = None,
    ) -> Model | Impossible[Key] | Unknown:
        """Look for values that satisfy everything added and, this once, the assumptions.

        A limit in `conflicts`, the solver's own steps, ends the same way on every machine.
        """
        literals = {key: self.cnf.literal(term) for key, term in (assuming or {}).items()}
        self._driver.load(self.cnf, self._loaded)
        self._loaded = len(self.cnf.clauses)
        assumed = list(dict.fromkeys(literals.values()))
        satisfiable = self._driver.solve(assumed, limit or TimeLimit(), conflicts)
        if satisfiable is None:
            return Unknown()
        if satisfiable:
            true = self._driver.true_among(self.cnf.variables.values())
            return Model({name: n in true for name, n in self.cnf.variables.items()}, self.name)
        core = self._driver.core()
        return Impossible(frozenset(key for key, literal in literals.items() if literal in core))

    @cached_property
    def _driver(self) -> "_Driver":
        if self._backend == "z3":
            from crew.logic.z3_driver import Z3Driver

            return Z3Driver()
        from crew.logic.pysat_driver import PySatDriver

        return PySatDriver(self._backend)


class _Driver(Protocol):
    """One library's solver, which knows only literals."""

    def load(self, cnf: Cnf, first: int) -> None:
        """Take the clauses from the `first` on."""

    def solve(self, literals: list[int], limit: TimeLimit, conflicts: int | None) -> bool | None:
        """Whether the clauses can hold with these literals. None if a limit is reached."""

    def true_among(self, literals: Iterable[int]) -> set[int]:
        """After a yes: those that hold."""

    def core(self) -> set[int]:
        """After a no: assumed literals that clash."""
