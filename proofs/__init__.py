"""The theorems, and what checks them. `docs/proving.md` gives the method.

=============== ====================================================================
`topics/`       theorems about the game, one file a topic
`equivalence/`  the reference is the same game as the constraints, and what views show
`shortcuts/`    each quicker way to a "no" refutes only what the constraints refute
`tempting`      claims that are false, each with a counterexample
`evaluator/`    runs the reference's source on variables; `reading` says what it must read
`faults`        the faulty rule sets under which theorems must fail; `fault` makes them
`theorem`       what a theorem is; `tables` has the tables at which they are proved
`induction`     any moment of any attempt, the moves from it, and invariants
`scoring`       any tricks and setup, for theorems about the verdict
`open_goals`    goals whose sets are left open; `open_figures` does so for their numbers
`setting_up`    any start of the set-up; `set_ups` has every way, and `turned` turns a table
`drafts`        missions with drafted roles, and any moment of their draft
`counting`      two lemmas of arithmetic; `numbers` has whole numbers for the rest
`checking`      proving, finding examples, refuting and exporting
=============== ====================================================================
"""

import importlib
import pkgutil
from collections.abc import Iterator
from functools import cache
from itertools import chain
from types import ModuleType

from crew.model.clauses import clauses
from proofs import equivalence, shortcuts, tempting, topics
from proofs.claim import FalseClaim
from proofs.theorem import Theorem


@cache
def theorems() -> tuple[Theorem, ...]:
    """Every theorem: those about the game in the teaching order of their topics, then the rest."""
    game = sorted(_by_file(topics), key=lambda found: list(clauses()).index(found[0].rules[0]))
    return tuple(chain(*game, *_by_file(equivalence), *_by_file(shortcuts)))


def _by_file(folder: ModuleType) -> Iterator[list[Theorem]]:
    for file in pkgutil.iter_modules(folder.__path__, f"{folder.__name__}."):
        defined = vars(importlib.import_module(file.name)).values()
        every = (each for each in defined if isinstance(each, Theorem))
        if own := [each for each in every if each.function.__module__ == file.name]:
            yield own


def false_claims() -> tuple[FalseClaim, ...]:
    """Every claim in `tempting`."""
    return tuple(each for each in vars(tempting).values() if isinstance(each, FalseClaim))
