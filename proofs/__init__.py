"""Theorems about the constraints in `crew.constraints`. `docs/proving.md` gives the method.

=============== ====================================================================
`topics/`       the theorems, one file a topic
`tempting`      claims that are false, each with a counterexample
`faults`        the faulty rule sets under which theorems must fail
`theorem`       what a theorem is; `tables` has the tables at which they are proved
`induction`     any moment of any attempt, the moves from it, and invariants
`scoring`       any tricks and setup, for theorems about the verdict
`setting_up`    any start of the set-up; `counting` has two lemmas of arithmetic
`checking`      proving, finding examples, refuting and exporting
=============== ====================================================================
"""

import importlib
import pkgutil
from functools import cache

from crew.model.clauses import clauses
from proofs import tempting, topics
from proofs.claim import FalseClaim
from proofs.theorem import Theorem


@cache
def theorems() -> tuple[Theorem, ...]:
    """Every theorem in `topics`. Topics come in the teaching order of their first clauses."""
    by_topic = []
    for found in pkgutil.iter_modules(topics.__path__, f"{topics.__name__}."):
        defined = vars(importlib.import_module(found.name)).values()
        every = (each for each in defined if isinstance(each, Theorem))
        by_topic.append([each for each in every if each.function.__module__ == found.name])
    by_topic.sort(key=lambda topic: list(clauses()).index(topic[0].rules[0]))
    return tuple(each for topic in by_topic for each in topic)


def false_claims() -> tuple[FalseClaim, ...]:
    """Every claim in `tempting`."""
    return tuple(each for each in vars(tempting).values() if isinstance(each, FalseClaim))
