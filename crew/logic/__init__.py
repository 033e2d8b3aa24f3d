"""Boolean terms, and the ways to solve and print them. Nothing here knows the game."""

from crew.logic.cnf import Cnf
from crew.logic.solver import Backend, Impossible, Solver, Unknown
from crew.logic.terms import (
    Model,
    Term,
    Var,
    all_of,
    and_,
    any_of,
    at_least,
    at_most,
    between,
    exactly,
    if_else,
    iff,
    implies,
    known,
    none_of,
    not_,
    or_,
)
from crew.logic.text import smtlib

__all__ = [
    "Backend",
    "Cnf",
    "Impossible",
    "Model",
    "Solver",
    "Term",
    "Unknown",
    "Var",
    "all_of",
    "and_",
    "any_of",
    "at_least",
    "at_most",
    "between",
    "exactly",
    "if_else",
    "iff",
    "implies",
    "known",
    "none_of",
    "not_",
    "or_",
    "smtlib",
]
