"""Asking Z3 or CaDiCaL about the same clauses. Each is imported when it is first used."""

import math
import time
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic, Literal, TypeAlias, TypeVar

from crew.logic.cnf import Cnf
from crew.logic.terms import Model, Term

Backend: TypeAlias = Literal["z3", "cadical"]
Key = TypeVar("Key", bound=Hashable)

_CONFLICTS_BETWEEN_CLOCK_CHECKS = 2_000
_Z3_NO_LIMIT = 2**32 - 1


@dataclass(frozen=True)
class Impossible(Generic[Key]):
    """There is no solution. `core` names assumptions that clash; it need not be minimal."""

    core: frozenset[Key]


@dataclass(frozen=True)
class Unknown:
    """The time ran out, which is neither a yes nor a no."""


class Solver:
    """An incremental solver: add terms that always hold, then check under assumptions."""

    def __init__(
        self, terms: Iterable[Term] = (), *, backend: Backend = "z3", template: Cnf | None = None
    ) -> None:
        self.cnf = template.copy() if template else Cnf()
        self._backend = _Z3() if backend == "z3" else _Cadical()
        self._loaded = 0
        self.add(*terms)

    def add(self, *terms: Term) -> None:
        """Require the terms in every later check."""
        for term in terms:
            self.cnf.add(term)

    def check(
        self,
        assuming: Mapping[Key, Term] | None = None,
        *,
        seconds: float | None = None,
        conflicts: int | None = None,
    ) -> Model | Impossible[Key] | Unknown:
        """Look for values that satisfy everything added and, this once, the assumptions.

        A limit in `conflicts`, the solver's own steps, ends the same way on a busy machine.
        """
        literals = {key: self.cnf.literal(term) for key, term in (assuming or {}).items()}
        self._backend.load(self.cnf, self._loaded)
        self._loaded = len(self.cnf.clauses)
        satisfiable = self._backend.solve(
            list(dict.fromkeys(literals.values())), seconds, conflicts
        )
        if satisfiable is None:
            return Unknown()
        if satisfiable:
            true = self._backend.true_among(self.cnf.variables.values())
            return Model({name: number in true for name, number in self.cnf.variables.items()})
        core = self._backend.core()
        return Impossible(frozenset(key for key, literal in literals.items() if literal in core))


class _Z3:
    """Z3's finite-domain solver. Its Python classes are slow, so clauses go to it as text."""

    def __init__(self) -> None:
        import z3

        # In a context of its own, an answer does not depend on what the process asked before.
        self._context = z3.Context()
        self._solver = z3.SolverFor("QF_FD", self._context)
        # By default Z3 keeps returning to its last model: after a win it can take a minute to lose.
        self._solver.set("phase", "basic_caching")
        self._assumed: dict[int, int] = {}

    def load(self, cnf: Cnf, first: int) -> None:
        if first < len(cnf.clauses):
            self._solver.from_string(cnf.dimacs(first))

    def solve(
        self, literals: list[int], seconds: float | None, conflicts: int | None
    ) -> bool | None:
        import z3

        limit = _Z3_NO_LIMIT if seconds is None else min(max(1, seconds * 1000), _Z3_NO_LIMIT)
        self._solver.set("timeout", int(limit))
        self._solver.set("max_conflicts", min(conflicts or _Z3_NO_LIMIT, _Z3_NO_LIMIT))
        variables = ((z3.Bool(abs(n), self._context), n > 0) for n in literals)
        terms = [variable if positive else z3.Not(variable) for variable, positive in variables]
        self._assumed = {term.get_id(): n for term, n in zip(terms, literals, strict=True)}
        answer = self._solver.check(*terms)
        if answer != z3.unknown:
            return bool(answer == z3.sat)
        if "keyboard" in self._solver.reason_unknown():
            raise KeyboardInterrupt
        return None

    def true_among(self, variables: Iterable[int]) -> set[int]:
        import z3

        model, sort = self._solver.model(), z3.BoolSort(self._context)
        context = self._context.ref()

        def is_true(variable: int) -> bool:
            name = z3.Z3_mk_int_symbol(context, variable)
            constant = z3.Z3_mk_func_decl(context, name, 0, None, sort.ast)
            value = z3.Z3_model_get_const_interp(context, model.model, constant)
            return bool(value) and z3.Z3_get_bool_value(context, value) == z3.Z3_L_TRUE

        return set(filter(is_true, variables))

    def core(self) -> set[int]:
        return {self._assumed[term.get_id()] for term in self._solver.unsat_core()}


class _Cadical:
    """CaDiCaL, which cannot be interrupted, and so runs for some conflicts at a time."""

    def __init__(self) -> None:
        from pysat.solvers import Cadical195

        self._solver = Cadical195()

    def load(self, cnf: Cnf, first: int) -> None:
        self._solver.append_formula(cnf.clauses[first:])

    def solve(
        self, literals: list[int], seconds: float | None, conflicts: int | None
    ) -> bool | None:
        import pysolvers

        started, left = time.monotonic(), conflicts or math.inf
        while left > 0:
            self._solver.conf_budget(int(min(_CONFLICTS_BETWEEN_CLOCK_CHECKS, left)))
            try:
                answer: bool | None = self._solver.solve_limited(literals)
            except pysolvers.error:  # Its only error is Ctrl-C.
                raise KeyboardInterrupt from None
            if answer is not None or (seconds is not None and time.monotonic() - started > seconds):
                return answer
            left -= _CONFLICTS_BETWEEN_CLOCK_CHECKS
        return None

    def true_among(self, variables: Iterable[int]) -> set[int]:
        return set(variables).intersection(self._solver.get_model())

    def core(self) -> set[int]:
        return set(self._solver.get_core() or ())
