"""Terms, and the one door to every solver. Nothing here knows the game.

`Solver` decides Boolean `terms`, as the clauses of `cnf`, by Z3, CaDiCaL, MiniSat or Glucose, and
`integers` decides linear arithmetic. Both stop at a `TimeLimit` or after so many conflicts, and
answer with a model, `Impossible` or `Unknown`. `hitting` finds smallest hitting sets.
"""

from crew.logic.cnf import Cnf
from crew.logic.limit import TimeLimit, heed_limit
from crew.logic.memory import uncollected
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
