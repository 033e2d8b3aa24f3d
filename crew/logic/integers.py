"""Linear arithmetic over whole numbers, which Z3 decides. Importing this module loads Z3."""

from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any, Final, TypeAlias

import z3

from crew.logic.limit import TimeLimit, heed_limit
from crew.logic.solver import NAMES, Impossible, Key, Unknown
from crew.logic.terms import Model
from crew.logic.z3_driver import NO_LIMIT, clashing, run

Linear: TypeAlias = Any
"""A number or a condition of one `IntegerSolver`. Numbers add, scale and compare as ints do."""

_STEPS_A_CONFLICT: Final = 500
"""About as many of Z3's steps as take the time of one conflict in a search."""


class IntegerModel:
    """A value for every number: ``model[number]``."""

    solver: Final = NAMES["z3"]

    def __init__(self, values: Any) -> None:
        self._values = values

    def __getitem__(self, number: Linear) -> int:
        return int(self._values.eval(number, model_completion=True).as_long())


class IntegerSolver:
    """Like `Solver`, for conditions on numbers. It also makes them."""

    def __init__(self) -> None:
        self._context, self._names = z3.Context(), count()
        self._solver = z3.SimpleSolver(ctx=self._context)

    def add(self, *conditions: Linear) -> None:
        """Require the conditions in every later check."""
        self._solver.add(*conditions)

    def check(
        self,
        assuming: Mapping[Key, Linear] | None = None,
        *,
        limit: TimeLimit | None = None,
        conflicts: int | None = None,
    ) -> IntegerModel | Impossible[Key] | Unknown:
        """Look for numbers that satisfy everything added and, this once, the assumed flags."""
        assuming = assuming or {}
        self._solver.set(rlimit=min((conflicts or 0) * _STEPS_A_CONFLICT, NO_LIMIT))
        satisfiable = run(self._solver, assuming.values(), limit or TimeLimit())
        if satisfiable is None:
            return Unknown()
        if satisfiable:
            return IntegerModel(self._solver.model())
        return Impossible(frozenset(clashing(self._solver, assuming)))

    def number(self, *limits: Linear) -> Linear:
        """A new unknown, from 0 up to the smallest of the limits."""
        number = z3.Int(next(self._names), self._context)
        self.add(number >= 0, *(number <= limit for limit in limits))
        return number

    def flag(self) -> Linear:
        """A new unknown that holds or does not."""
        return z3.Bool(next(self._names), self._context)

    def constant(self, value: int) -> Linear:
        return z3.IntVal(value, self._context)

    def sum(self, numbers: Iterable[Linear]) -> Linear:
        heed_limit()
        return z3.Sum(self.constant(0), *numbers)

    def all_of(self, conditions: Iterable[Linear]) -> Linear:
        return z3.And(*conditions, self._context)

    def any_of(self, conditions: Iterable[Linear]) -> Linear:
        return z3.Or(*conditions, self._context)

    def not_(self, condition: Linear) -> Linear:
        return z3.Not(condition, self._context)

    def implies(self, premise: Linear, conclusion: Linear) -> Linear:
        return z3.Implies(premise, conclusion, self._context)

    def iff(self, one: Linear, other: Linear) -> Linear:
        return one == other

    def only_if(self, condition: Linear, number: Linear) -> Linear:
        """The number where the condition holds, and 0 where it does not."""
        return number if condition is True else z3.If(condition, number, 0, self._context)


def check_script(script: str, conflicts: int) -> Model | Impossible[None] | Unknown:
    """Decide an SMT-LIB script of linear arithmetic. A model has its Boolean variables."""
    solver = z3.SimpleSolver(ctx=z3.Context())
    solver.set(rlimit=min(conflicts * _STEPS_A_CONFLICT, NO_LIMIT))
    solver.from_string(script)
    satisfiable = run(solver, (), TimeLimit())
    if satisfiable is None:
        return Unknown()
    if not satisfiable:
        return Impossible(frozenset())
    values = solver.model()
    return Model({name.name(): z3.is_true(values[name]) for name in values}, NAMES["z3"])
