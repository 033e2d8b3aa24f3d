"""Can this deal, or this game in progress, be won with open hands?"""

from crew.workbench.solve.verdict import Solution, solve

__all__ = ["Solution", "solve"]
