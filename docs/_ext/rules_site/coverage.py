"""What stands behind each clause: its code, its formula, its theorems and vectors."""

import inspect
import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from crew.conform import vectors
from crew.constraints import Rule, rules_of
from crew.model.clauses import STATED_BY, Clause, clauses
from proofs.reading import dotted, stating_a_clause


class Code(NamedTuple):
    """A function's source, and the file that holds it."""

    file: str
    text: str


class Coverage(NamedTuple):
    """One clause with its evidence. `vectors` are counted by "obeyed" and "broken"."""

    clause: Clause
    reference: list[Code]
    rules: list[Rule[..., Any]]
    theorems: list[dict[str, Any]]
    vectors: Counter[str]


def code_of(function: Callable[..., Any]) -> Code:
    file = f"{function.__module__.replace('.', '/')}.py"
    return Code(file, textwrap.dedent(inspect.getsource(function)))


def coverage(theorems: Sequence[dict[str, Any]]) -> list[Coverage]:
    """Every clause in teaching order, given the lines of the theorems that were proved."""
    stating = stating_a_clause()
    found = []
    stored = [vector for kind in vectors.KINDS for vector in vectors.stored(kind)]
    ways: tuple[Literal["obeyed", "broken"], ...] = ("obeyed", "broken")
    for name, clause in clauses().items():
        found.append(
            Coverage(
                clause,
                [code_of(function) for function in STATED_BY[name] if dotted(function) in stating],
                rules_of(name),
                [theorem for theorem in theorems if name in theorem["rules"]],
                Counter(way for vector in stored for way in ways if name in vector[way]),
            )
        )
    return found
