"""`python -m tests.mutation.comparisons` changes each comparison of the engine in turn.

The theorems that read the function are the only judge. A mutant counts as refuted when the solver
finds a counterexample that can be told in the game's words. Arguments choose functions by name.
"""

import ast
import importlib
import inspect
import pkgutil
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from textwrap import dedent

from crew import engine
from crew.analysis.workers import in_parallel
from proofs import theorems
from proofs.checking import decide, obligations
from proofs.fault import miswritten
from proofs.reading import dotted, stating_a_clause

TARGET = 0.9
_PAIRS = [(ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot)]
_PAIRS += [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE)]
CHANGES = dict(_PAIRS) | {new: old for old, new in _PAIRS}
"""The changes that mutmut makes to a comparison."""


def functions():
    """Every function, method and property of the engine, by its dotted name."""
    found = {}
    for file in pkgutil.iter_modules(engine.__path__, "crew.engine."):
        own = list(vars(importlib.import_module(file.name)).values())
        own += [member for each in own if inspect.isclass(each) for member in vars(each).values()]
        for each in (getattr(each, "fget", each) for each in own):
            if inspect.isfunction(each) and each.__code__.co_filename == inspect.getfile(
                sys.modules[file.name]
            ):
                found[dotted(each)] = each
    return found


def mutants(function):
    """A fault for each comparison in a function."""
    source = inspect.getsource(function)
    tree = ast.parse(dedent(source))
    for node in (node for node in ast.walk(tree) if isinstance(node, ast.Compare)):
        for place, right in enumerate(list(node.ops)):
            before = ast.unparse(node)
            node.ops[place] = CHANGES[type(right)]()
            yield miswritten(
                function, source, ast.unparse(tree), f"{before} -> {ast.unparse(node)}"
            )
            node.ops[place] = right


def _reads(place):
    return {name for _, case in obligations(theorems()[place]) for name in case.reads}


def judged(readers, job):
    """The mutant's change, whether it is refuted, and by which theorem or why not."""
    name, nth = job
    fault = list(mutants(functions()[name]))[nth]
    own = [theorems()[place] for place, reads in readers.items() if name in reads]
    own.sort(key=lambda each: not set(each.rules) & set(fault.states))
    first = [replace(each, tables=each.tables[:1]) for each in own]
    outcome = "SURVIVES" if own else "NOT READ"
    with fault.installed():
        for theorem in *first, *own:
            status = decide(theorem).status
            if status == "refuted":
                return fault.description, True, theorem.name
            outcome = "UNKNOWN" if status == "unknown" else outcome
    return fault.description, False, outcome


def main():
    places = [n for n, each in enumerate(theorems()) if each.part == "equivalence"]
    reads = dict(zip(places, in_parallel(_reads, places), strict=True))
    readers = dict(sorted(reads.items(), key=lambda pair: len(pair[1])))
    jobs = [
        (name, nth)
        for name, function in functions().items()
        if not sys.argv[1:] or any(word in name for word in sys.argv[1:])
        for nth, _ in enumerate(mutants(function))
    ]
    tried, refuted = Counter(), Counter()
    results = in_parallel(partial(judged, readers), jobs)
    for (name, _), (change, is_refuted, outcome) in zip(jobs, results, strict=True):
        print(f"{name}: {change}: {outcome}", flush=True)
        kind = "state a clause" if name in stating_a_clause() else "state none"
        tried[kind] += 1
        refuted[kind] += is_refuted
    for kind, count in tried.items():
        print(f"In functions that {kind}, {refuted[kind]} of {count} mutants are refuted.")
    return refuted["state a clause"] < TARGET * tried["state a clause"]


if __name__ == "__main__":
    sys.exit(main())
