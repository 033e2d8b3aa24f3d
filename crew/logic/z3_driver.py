"""Z3, on clauses, and the one way in which any of its solvers is run."""

import time
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Final, TypeVar

import z3

from crew.logic.cnf import Cnf
from crew.logic.limit import TimeLimit

_Key = TypeVar("_Key")

NO_LIMIT: Final = 2**32 - 1


def run(solver: Any, assumed: Iterable[Any], limit: TimeLimit) -> bool | None:
    """Z3's timeout is on the wall clock, so it is sent back to work while time is left."""
    assumed = list(assumed)
    while not limit.run_out:
        milliseconds = int(min(limit.left * 1000 + 1, NO_LIMIT))
        solver.set("timeout", max(milliseconds, 1))
        began = time.perf_counter()
        if (answer := solver.check(*assumed)) != z3.unknown:
            return bool(answer == z3.sat)
        if "keyboard" in solver.reason_unknown():
            raise KeyboardInterrupt
        if (time.perf_counter() - began) * 1000 < milliseconds:
            break
    return None


def clashing(solver: Any, assumed: Mapping[_Key, Any]) -> Iterator[_Key]:
    """The keys of the assumptions in the last core."""
    core = {term.get_id() for term in solver.unsat_core()}
    return (key for key, term in assumed.items() if term.get_id() in core)


class Z3Driver:
    """Z3's finite-domain solver. Its Python classes are slow, so clauses go to it as text."""

    def __init__(self) -> None:
        # In a context of its own, an answer does not depend on what the process asked before.
        self._context = z3.Context()
        self._solver = z3.SolverFor("QF_FD", self._context)
        # By default Z3 keeps returning to its last model: after a win it can take a minute to lose.
        self._solver.set("phase", "basic_caching")
        self._assumed: dict[int, Any] = {}

    def load(self, cnf: Cnf, first: int) -> None:
        if first < len(cnf.clauses):
            self._solver.from_string(cnf.dimacs(first))

    def solve(self, literals: list[int], limit: TimeLimit, conflicts: int | None) -> bool | None:
        self._solver.set("max_conflicts", min(conflicts or NO_LIMIT, NO_LIMIT))
        variables = ((n, z3.Bool(abs(n), self._context)) for n in literals)
        self._assumed = {n: variable if n > 0 else z3.Not(variable) for n, variable in variables}
        return run(self._solver, self._assumed.values(), limit)

    def true_among(self, literals: Iterable[int]) -> set[int]:
        model, sort = self._solver.model(), z3.BoolSort(self._context)
        context = self._context.ref()

        def is_true(variable: int) -> bool:
            name = z3.Z3_mk_int_symbol(context, variable)
            constant = z3.Z3_mk_func_decl(context, name, 0, None, sort.ast)
            value = z3.Z3_model_get_const_interp(context, model.model, constant)
            return bool(value) and z3.Z3_get_bool_value(context, value) == z3.Z3_L_TRUE

        return {literal for literal in literals if is_true(abs(literal)) == (literal > 0)}

    def core(self) -> set[int]:
        return set(clashing(self._solver, self._assumed))
