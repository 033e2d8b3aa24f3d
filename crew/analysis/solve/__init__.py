"""Can this deal, or this game in progress, be won with open hands?

`verdict` answers: it tries the `scout`'s guesses, and then has `deciding` solve the formula of
`unrolling`, with the shortcuts of `neighbours` and `counting`. `reasons` says why a game cannot be
won, and `report` puts both into words and JSON.
"""

from crew.analysis.solve.reasons import Reasons, why_unwinnable
from crew.analysis.solve.verdict import Solution, solve

__all__ = ["Reasons", "Solution", "solve", "why_unwinnable"]
