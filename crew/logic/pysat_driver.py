"""CaDiCaL, MiniSat and Glucose, through PySAT."""

import math
from collections import deque
from collections.abc import Iterable
from itertools import repeat
from typing import Final

from pysat.solvers import Cadical195, Glucose42, Minisat22
from pysolvers import minisat22_add_cl

from crew.logic.cnf import Cnf
from crew.logic.limit import TimeLimit

_SOLVERS: Final = {"cadical": Cadical195, "minisat": Minisat22, "glucose": Glucose42}
_CONFLICTS_BETWEEN_CLOCK_CHECKS: Final = 2_000


class PySatDriver:
    """These solvers watch no clock, and so run for some conflicts at a time."""

    def __init__(self, backend: str) -> None:
        self._solver = _SOLVERS[backend]()

    def load(self, cnf: Cnf, first: int) -> None:
        if isinstance(self._solver, Minisat22):
            # A deal is often decided sooner than `append_formula` takes to pass its clauses on.
            deque(map(minisat22_add_cl, repeat(self._solver.minisat), cnf.clauses[first:]), 0)
        else:
            self._solver.append_formula(cnf.clauses[first:])

    def solve(self, literals: list[int], limit: TimeLimit, conflicts: int | None) -> bool | None:
        answer: bool | None = None
        left = conflicts or math.inf
        while answer is None and left > 0 and not limit.run_out:
            self._solver.conf_budget(int(min(_CONFLICTS_BETWEEN_CLOCK_CHECKS, left)))
            left -= _CONFLICTS_BETWEEN_CLOCK_CHECKS
            try:
                answer = self._solver.solve_limited(literals)
            except Exception as error:  # PySAT reports Ctrl-C by an error with no public name.
                if "keyboard" in str(error):
                    raise KeyboardInterrupt from None
                raise
        return answer

    def true_among(self, literals: Iterable[int]) -> set[int]:
        return set(literals).intersection(self._solver.get_model())

    def core(self) -> set[int]:
        return set(self._solver.get_core() or ())
