"""Which solver a deal gets: MiniSat, which starts fast, then the counts of suits, then Glucose."""

from collections.abc import Mapping
from typing import Final, TypeVar

from crew.logic import Impossible, Model, Solver, Term, TimeLimit, Unknown
from crew.shortcuts.copied_tricks import CopiedTricks

_Key = TypeVar("_Key")

_CONFLICTS_A_ROUND: Final = 1_500
_COUNTS_AFTER, _GLUCOSE_AFTER = 1, 10
"""Rounds. A deal that is not soon decided is mostly one of counting."""


class Decider:
    """Any number of questions about one deal's formula."""

    def __init__(self, formula: CopiedTricks, limit: TimeLimit) -> None:
        self._formula, self._limit = formula, limit
        self._solver = Solver(backend="minisat", cnf=formula.cnf)
        self._rounds = 0

    def check(self, assuming: Mapping[_Key, Term]) -> Model | Impossible[_Key] | Unknown:
        """Look for a way to play that, this once, meets the assumptions."""
        limit = self._limit
        with limit.enforced():
            while not limit.run_out:
                answer = self._solver.check(assuming, limit=limit, conflicts=_CONFLICTS_A_ROUND)
                if not isinstance(answer, Unknown):
                    return answer
                self._rounds += 1
                if self._rounds == _COUNTS_AFTER:
                    self._formula.state_counts()
                elif self._rounds == _GLUCOSE_AFTER:
                    self._solver = Solver(backend="glucose", cnf=self._formula.cnf)
        return Unknown()
