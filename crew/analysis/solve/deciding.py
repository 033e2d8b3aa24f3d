"""Deciding clauses: MiniSat, which starts fast, and then Glucose with the counts of suits."""

import gc
import math
import time
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import repeat
from typing import Any, Final, TypeVar

from pysat.solvers import Glucose42, Minisat22, pysolvers

from crew.constraints import Impossible, Unknown
from crew.logic import Term
from crew.shortcuts.copied_tricks import Unrolled

_Key = TypeVar("_Key")

_CONFLICTS_A_ROUND: Final = 2_000
_LONG_DEAL: Final = 11
"""With so many tricks, a deal that MiniSat does not soon decide is one of counting."""


class Clock:
    """A limit on this thread's processor time, so a busy machine gives the same answers."""

    def __init__(self, seconds: float | None) -> None:
        self._end = math.inf if seconds is None else time.thread_time() + seconds

    @property
    def run_out(self) -> bool:
        return not time.thread_time() < self._end


class Decider:
    """Any number of questions about one deal's formula."""

    def __init__(self, formula: Unrolled, clock: Clock) -> None:
        self._formula, self._cnf, self._clock = formula, formula.cnf, clock
        self._start(Minisat22())
        self._plain_rounds = 1 if formula.head.table.tricks >= _LONG_DEAL else 5

    def check(self, assuming: Mapping[_Key, Term]) -> set[int] | Impossible[_Key] | Unknown:
        """Look for true literals that satisfy the clauses and, this once, the assumptions."""
        literals = {key: self._cnf.literal(term) for key, term in assuming.items()}
        while not self._clock.run_out:
            satisfiable = self._round(list(dict.fromkeys(literals.values())))
            if satisfiable:
                return set(self._solver.get_model())
            if satisfiable is not None:
                core = set(self._solver.get_core() or ())
                return Impossible(frozenset(key for key, n in literals.items() if n in core))
            self._plain_rounds -= 1
            if self._plain_rounds == 0:
                self._formula.state_counts()
                self._start(Glucose42())
        return Unknown()

    def _start(self, solver: Any) -> None:
        self._solver, self._loaded = solver, 0
        self._load(self._formula.copied_clauses())

    def _round(self, literals: list[int]) -> bool | None:
        self._load(self._cnf.clauses[self._loaded :])
        self._loaded = len(self._cnf.clauses)
        self._solver.conf_budget(_CONFLICTS_A_ROUND)
        try:
            satisfiable: bool | None = self._solver.solve_limited(literals)
        except pysolvers.error:
            raise KeyboardInterrupt from None
        return satisfiable

    def _load(self, clauses: Iterable[Sequence[int]]) -> None:
        """PySAT's wrapper takes as long over a clause as MiniSat does, so go round it."""
        if isinstance(self._solver, Minisat22):
            deque(map(pysolvers.minisat22_add_cl, repeat(self._solver.minisat), clauses), maxlen=0)
        else:
            self._solver.append_formula(clauses)


@contextmanager
def uncollected() -> Iterator[None]:
    """A formula is many small objects without cycles: looking for some doubles its cost."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
