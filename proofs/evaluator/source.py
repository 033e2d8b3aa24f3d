"""The syntax tree of a function as it is imported, and which of its lists it may change."""

import ast
import inspect
from functools import cache
from types import CodeType
from typing import Final, NamedTuple

from proofs.evaluator.values import Unreadable

_COPYING: Final = ("dict", "frozenset", "len", "list", "max", "min", "set", "sorted", "tuple")
_FRESH: Final = (ast.List, ast.ListComp, ast.Dict, ast.DictComp, ast.Set, ast.SetComp)


class Source(NamedTuple):
    tree: ast.FunctionDef
    own: frozenset[str]
    """Names of collections that the function makes and never shares. To change one of these is
    the same as to give the name a changed copy, which is what the evaluator does."""


@cache
def source_of(code: CodeType) -> Source:
    """The text that `inspect` finds for a function, without regard to its decorators."""
    text = "pass" if code.co_name == "<lambda>" else inspect.getsource(code)
    (tree,) = ast.parse(f"if True:\n{text}" if text[0].isspace() else text).body
    tree = tree.body[0] if isinstance(tree, ast.If) else tree
    if not isinstance(tree, ast.FunctionDef) or code.co_freevars:
        raise Unreadable(f"{code.co_qualname} is not a plain function")
    return Source(tree, _own_collections(tree))


def _own_collections(tree: ast.FunctionDef) -> frozenset[str]:
    fresh, harmless = set[ast.AST](), set[ast.AST]()
    for node in ast.walk(tree):
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if not any(
                isinstance(value, ast.Starred) for value in values
            ):
                fresh |= {t for t, v in zip(targets, values, strict=False) if _is_fresh(v)}
            case ast.Assign([target], value) | ast.AnnAssign(target, _, value) if _is_fresh(value):
                fresh.add(target)
            case ast.Call(ast.Name(name), arguments) if name in _COPYING:
                harmless.update(arguments[:1] if len(arguments) == 1 else [])
            case ast.Compare(_, _, compared):
                harmless.update(compared)
            case ast.Call(ast.Attribute(used, "append")) | ast.AugAssign(used):
                harmless.add(used)
            case ast.Subscript(used) | ast.Starred(used) | ast.Return(ast.Name() as used):
                harmless.add(used)
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    shared = {name.id for name in names if name not in fresh | harmless}
    given = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    given |= {node.name for node in ast.walk(tree) if isinstance(node, ast.MatchAs) and node.name}
    return frozenset({name.id for name in names if name in fresh} - shared - given)


def _is_fresh(node: ast.AST | None) -> bool:
    match node:
        case ast.Call(ast.Name("dict" | "list" | "set")):
            return True
    return isinstance(node, _FRESH)
