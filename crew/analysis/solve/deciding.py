"""Which solver a deal gets: MiniSat, which starts fast, then Glucose with the counts of suits."""

from collections.abc import Mapping
from typing import Final, TypeVar

from crew.logic import Impossible, Model, Solver, Term, TimeLimit, Unknown
from crew.shortcuts.copied_tricks import CopiedTricks

_Key = TypeVar("_Key")

_CONFLICTS_A_ROUND: Final = 2_000
_LONG_DEAL: Final = 11
"""With so many tricks, a deal that MiniSat does not soon decide is one of counting."""


class Decider:
    """Any number of questions about one deal's formula."""

    def __init__(self, formula: CopiedTricks, limit: TimeLimit) -> None:
        self._formula, self._limit = formula, limit
        self._solver = Solver(backend="minisat", cnf=formula.cnf)
        self._plain_rounds = 1 if formula.head.table.tricks >= _LONG_DEAL else 5

    def check(self, assuming: Mapping[_Key, Term]) -> Model | Impossible[_Key] | Unknown:
        """Look for a way to play that, this once, meets the assumptions."""
        while not self._limit.run_out:
            answer = self._solver.check(assuming, limit=self._limit, conflicts=_CONFLICTS_A_ROUND)
            if not isinstance(answer, Unknown):
                return answer
            self._plain_rounds -= 1
            if self._plain_rounds == 0:
                self._formula.state_counts()
                self._solver = Solver(backend="glucose", cnf=self._formula.cnf)
        return Unknown()
