"""Runs a few lines of Python through the evaluator, and by CPython under every assignment.

A snippet is an expression or a function's body. Its arguments are those of `ARGUMENTS` that it
names, and it may use anything in `tests.proofs.specimens`.
"""

import ast
import linecache
from collections.abc import ItemsView, Iterator, ValuesView
from dataclasses import fields, is_dataclass
from itertools import count, product
from textwrap import dedent, indent

from crew.logic import Model, Var, and_, not_
from crew.model.cards import Card
from crew.model.errors import IllegalMove
from crew.model.table import Table
from proofs.evaluator import Evaluator
from proofs.evaluator.operations import set_of
from proofs.evaluator.values import (
    Raised,
    Unreadable,
    choose,
    collection,
    if_then,
    record,
    total,
    tuple_of,
    value_in,
)
from tests.proofs import specimens
from tests.proofs.specimens import Box, Colour, Point


def _one_of(*values):
    return lambda p, q: choose(
        zip([and_(g, h) for g in (p, not_(p)) for h in (q, not_(q))], values, strict=True)
    )


def _pairs(p, q, r):
    return [(p, (1, "x")), (True, tuple_of([if_then(q, 1, 2), "y"])), (r, (0, "z"))]


ARGUMENTS = {
    "a": lambda p: p,
    "b": lambda p: p,
    "n": _one_of(0, 1, 2, 3),
    "i": _one_of(-4, -2, -1, 1),
    "k": lambda p, q: total([p, q, q]),
    "o": _one_of(None, 0, 2, 2),
    "word": _one_of("", "one two", "7", "one"),
    "card": _one_of(*map(Card, ["P1", "P9", "B5", "R4"])),
    "colour": lambda p: if_then(p, Colour.RED, Colour.BLUE),
    "xs": lambda p, q, r: collection(list, [(p, 2), (q, 0), (r, if_then(p, 2, 1))]),
    "ts": lambda p, q: collection(tuple, [(p, 1), (True, if_then(q, 0, 2))]),
    "s": lambda p, q: collection(frozenset, [(p, 1), (q, 2)]),
    "u": lambda p, q: set_of(set, [(p, 2), (True, total([q, q]))]),
    "d": lambda p, q, r: collection(dict, _pairs(p, q, r)),
    "point": lambda p, q: record(Point, {"x": if_then(p, 0, 1), "y": if_then(q, 1, 2)}),
    "thing": lambda p, q: _one_of(None, 2, Point(2, 1), record(Box, {"size": q, "label": ""}))(
        p, not_(q)
    ),
}
"""How each symbolic argument is made of variables of its own."""

_NUMBERS = count()


def function_of(snippet):
    """A function whose source `inspect` can find."""
    body = dedent(snippet).strip()
    tree = ast.parse(body)
    if len(tree.body) == 1 and isinstance(tree.body[0], ast.Expr) and "yield" not in body:
        body = f"return {body}"
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    text = f"def snippet({', '.join(sorted(used & ARGUMENTS.keys()))}):\n{indent(body, '    ')}\n"
    name, scope = f"<snippet {next(_NUMBERS)}>", dict(vars(specimens))
    linecache.cache[name] = len(text), None, text.splitlines(keepends=True), name
    exec(compile(text, name, "exec"), scope)
    return scope["snippet"]


def models(names):
    assert len(names) <= 10, "there are too many assignments to try"
    for values in product([False, True], repeat=len(names)):
        yield Model(dict(zip(names, values, strict=True)))


def spelt_out(value):
    """A form in which two values are equal only if their types, and any order, are the same."""
    match value:
        case Raised(IllegalMove() as error):
            return "raises", IllegalMove, error.rule, error.reason
        case Raised(error):
            return "raises", type(error)
        case Iterator() | ItemsView() | ValuesView() | range():
            return spelt_out(list(value))
        case dict():
            return type(value), [spelt_out(pair) for pair in value.items()]
        case list() | tuple():
            return type(value), [spelt_out(item) for item in value]
        case set() | frozenset():
            return type(value), sorted(repr(spelt_out(member)) for member in value)
        case _ if is_dataclass(value) and not isinstance(value, Table):
            return type(value), [spelt_out(getattr(value, each.name)) for each in fields(value)]
    return type(value), value


def by_cpython(function, *arguments):
    """What a call returns, or `Raised`. An iterator is run to its end."""
    try:
        result = function(*arguments)
        return list(result) if isinstance(result, Iterator) else result
    except Exception as error:
        return Raised(error)


def is_refusal(outcome):
    return isinstance(outcome, Raised) and isinstance(outcome.error, Unreadable)


def refusals(snippet):
    """For each assignment, whether the evaluator refuses. Where it does not, it must be right."""
    function, arguments, variables = function_of(snippet), [], []
    for name in function.__code__.co_varnames[: function.__code__.co_argcount]:
        own = [f"{name}{n}" for n in range(ARGUMENTS[name].__code__.co_argcount)]
        arguments.append(ARGUMENTS[name](*map(Var, own)))
        variables += own
    try:
        outcome = Evaluator().call(function, *arguments)
    except Unreadable:
        return [True]
    refused = []
    for model in models(variables):
        found = value_in(model, outcome)
        refused.append(is_refusal(found))
        if not refused[-1]:
            expected = by_cpython(function, *(value_in(model, each) for each in arguments))
            given = [value_in(model, each) for each in arguments]
            assert spelt_out(found) == spelt_out(expected), f"{found} for {expected}, given {given}"
    return refused


def agrees(snippet):
    assert not any(refusals(snippet)), "the evaluator refuses it"


def lines(text):
    """One snippet for each line, or several with commas between them."""
    snippets = []
    for line in dedent(text).strip().splitlines():
        match ast.parse(line).body:
            case [ast.Expr(ast.Tuple(parts))]:
                snippets += map(ast.unparse, parts)
            case _:
                snippets.append(line)
    return snippets


def paragraphs(text):
    """Snippets with an empty line between them, each named by the comment on its first line."""
    found = [each.partition("\n") for each in dedent(text).strip().split("\n\n")]
    named = {title.removeprefix("# "): body for title, _, body in found}
    assert len(named) == len(found), "two snippets have one name"
    return named
