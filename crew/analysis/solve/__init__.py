"""Can this deal, or this game in progress, be won with open hands?

`verdict` answers: it tries the guesses of `generate.greedy`, and then the formula of
`shortcuts.copied_tricks`, for which `deciding` picks the solvers and `draws` can fix an exchange.
`reasons` says why a game cannot be won, and `report` puts both into words and JSON.
"""

from crew.analysis.solve.reasons import Reasons, why_unwinnable
from crew.analysis.solve.verdict import Solution, solve

__all__ = ["Reasons", "Solution", "solve", "why_unwinnable"]
