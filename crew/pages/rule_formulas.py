"""A rule of the constraints as a formula, printed from its source.

The connectives of `crew.logic` become words, and the comprehensions in them quantifiers. All else
stays the Python that it is, and the key explains its names by their docstrings.
"""

import ast
import inspect
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from functools import cache
from importlib import import_module
from itertools import pairwise
from typing import Any, Final

from crew.pages.notation import Formula, Grip, Written, bulleted, headed, phrased, stacked, summary

_QUANTIFIERS: Final = {"all": "for every", "any": "for some", "none": "for no"}
_LISTS: Final = {"all": "all of:", "any": "one or more of:", "none": "none of:"}
_JOINTS: Final = {"all": "and", "any": "or"}
_COUNTS: Final = {
    "exactly": "is exactly {}",
    "at_least": "is at least {}",
    "at_most": "is at most {}",
    "between": "is between {} and {}",
}


@cache
def rule_formula(*rules: Callable[..., Any]) -> Written:
    """The rules or other functions, and then their helpers that no docstring explains."""
    functions = [(rule.__module__, rule.__qualname__) for rule in rules]
    formulas, key = [], dict[str, str]()
    for module, name in functions:
        known = _definitions(module)
        function, _ = known[name]
        assert isinstance(function, ast.FunctionDef)
        formulas.append(function_formula(function))
        typed = {a.arg: ast.unparse(a.annotation) for a in function.args.args if a.annotation}
        for kind in filter(known.__contains__, typed.values()):
            key[", ".join(arg for arg in typed if typed[arg] == kind)] = known[kind][1]
        for used in filter(known.__contains__, _names(*function.body)):
            helper, meaning = known[used]
            if isinstance(helper, ast.FunctionDef) and meaning:
                key[_signature(helper)] = meaning
            elif isinstance(helper, ast.FunctionDef) and (module, used) not in functions:
                functions.append((module, used))
    text = "\n".join(stacked(formulas).lines())
    key |= {"|…|": "How many of these hold"} if "| is " in text else {}
    return Written(text, {name: summary(doc) for name, doc in key.items() if doc})


@cache
def _definitions(module: str, imported: bool = True) -> dict[str, tuple[ast.stmt, str]]:
    """The functions, methods and types that a module has, each with its docstring."""
    found: dict[str, tuple[ast.stmt, str]] = {}
    body = ast.parse(inspect.getsource(import_module(module))).body
    for statement, following in pairwise([*body, None]):
        match statement, following:
            case ast.ImportFrom(str(source), names), _ if imported and "constraints." in source:
                theirs = _definitions(source, imported=False)
                found |= {each.name: theirs[each.name] for each in names if each.name in theirs}
            case (ast.FunctionDef(name) | ast.ClassDef(name)) as defined, _:
                found[name] = defined, ast.get_docstring(defined) or ""
                methods = (each for each in defined.body if isinstance(each, ast.FunctionDef))
                found |= {f"{name}.{method.name}": (method, "") for method in methods}
            case ast.AnnAssign(ast.Name(name)) as alias, ast.Expr(ast.Constant(str(meaning))):
                found[name] = alias, meaning
    return found


def _names(*nodes: ast.AST) -> list[str]:
    return [each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)]


def _bound(target: ast.expr) -> str:
    return ", ".join(map(ast.unparse, target.elts if isinstance(target, ast.Tuple) else [target]))


def _signature(function: ast.FunctionDef) -> str:
    rest = [f"*{function.args.vararg.arg}"] if function.args.vararg else []
    return f"{function.name}({', '.join([*(each.arg for each in function.args.args), *rest])})"


def function_formula(function: ast.FunctionDef) -> Formula:
    body = function.body[bool(ast.get_docstring(function)) :]
    return headed(f"{_signature(function)} means", _steps(body))


def _steps(body: Sequence[ast.stmt]) -> Formula:
    first, *rest = body
    match first:
        case ast.Return(ast.expr() as value):
            return _formula(value)
        case ast.If(test, [*_, ast.Return()] as then, []) if rest:
            cases = ("if", _formula(test)), ("then", _steps(then)), ("otherwise", _steps(rest))
            return phrased(*cases)
        case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
            step = headed(f"let {_bound(target)} be", _formula(value))
        case ast.FunctionDef():
            step = function_formula(first)
        case _:
            step = Formula(_python(first))
    return stacked([step, _steps(rest)]) if rest else step


class _InWords(ast.NodeTransformer):
    """Puts the logic inside a piece of Python into words, where they fit on a line."""

    def visit(self, node: ast.AST) -> Any:
        if (logic := _logic(node)) and "\n" not in logic.line:
            return ast.Name(logic.operand(Grip.ATOM))
        return self.generic_visit(node)


def _python(node: ast.AST) -> str:
    return ast.unparse(_InWords().visit(deepcopy(node)))


def _formula(node: ast.expr) -> Formula:
    if isinstance(node, ast.List) and not any(isinstance(e, ast.Starred) for e in node.elts):
        listing = bulleted("the list of:", map(_formula, node.elts))
        return listing._replace(line=_python(node), grip=Grip.RELATION)
    is_atom = isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.Call | ast.Constant)
    grip = Grip.ATOM if is_atom else Grip.RELATION
    return _logic(node) or Formula(_python(node), grip)


def _logic(node: ast.AST) -> Formula | None:
    match node:
        case ast.BoolOp(joint, values):
            return _joined("all" if isinstance(joint, ast.And) else "any", values)
        case ast.IfExp(test, then, otherwise):
            cases = {"if": test, "then": then, "otherwise": otherwise}
            return phrased(*((words, _formula(part)) for words, part in cases.items()))
        case ast.UnaryOp(ast.Not(), term) | ast.Call(ast.Name("not_"), [term], []):
            return Formula(f"not {_formula(term).operand(Grip.ATOM)}", Grip.RELATION)
        case ast.Call(ast.Attribute(members, "get"), [member, ast.Constant(False)], []):
            sides = (_formula(side).operand(Grip.ATOM) for side in (member, members))
            return Formula(" in ".join(sides), Grip.RELATION)
        case ast.Call(ast.Name("tuple"), [ast.GeneratorExp() as members], []):
            return _logic(members)
        case ast.GeneratorExp(term, loops) | ast.ListComp(term, loops):
            return headed(f"for each {_ranges(loops)}:", _formula(term))
        case ast.DictComp(key, value, loops):
            entry = phrased((f"{_formula(key).operand()} ↦", _formula(value)))
            return headed(f"for each {_ranges(loops)}:", entry)
        case ast.Call(ast.Name(name), arguments, []):
            return _connective(name, arguments)
    return None


def _connective(name: str, arguments: Sequence[ast.expr]) -> Formula | None:
    match name, arguments:
        case "and_" | "or_", [_, _]:
            return _joined("all" if name == "and_" else "any", arguments)
        case "implies", [premise, conclusion]:
            return phrased(("if", _formula(premise)), ("then", _formula(conclusion)))
        case "iff", [one, other]:
            both = phrased(("", _formula(one)), ("exactly when", _formula(other)))
            return both._replace(block=[("it holds that", _formula(one)), both.block[1]])
        case "all" | "any" | "all_of" | "any_of" | "none_of", [terms]:
            return _quantified(name.removesuffix("_of"), terms)
        case _, [terms, *bounds] if name in _COUNTS:
            words = _COUNTS[name].format(*(_formula(bound).operand() for bound in bounds))
            ranging = _ranging(terms)
            counted = f"{ranging[0]}: {_formula(ranging[1]).line}" if ranging else _members(terms)
            return Formula(f"|{counted}| {words}", Grip.RELATION)
        case _, [only]:
            return Formula(f"{name}({_formula(only).line})")
    return None


def _quantified(name: str, terms: ast.expr) -> Formula:
    if isinstance(terms, ast.List):
        return _joined(name, terms.elts)
    if ranging := _ranging(terms):
        return headed(f"{_QUANTIFIERS[name]} {ranging[0]}:", _formula(ranging[1]))
    return Formula(f"{name}({_members(terms)})")


def _joined(name: str, terms: Sequence[ast.expr]) -> Formula:
    parts = list(_operands(name, terms))
    listing = bulleted(_LISTS[name], parts)
    if name not in _JOINTS or not parts:
        return listing
    return listing._replace(line=f" {_JOINTS[name]} ".join(part.operand() for part in parts))


def _operands(name: str, terms: Sequence[ast.expr]) -> Iterator[Formula]:
    for term in terms:
        match term:
            case ast.Starred(several):
                yield _quantified("all" if name == "all" else "any", several)
            case ast.Call(ast.Name("and_"), both, []) if name == "all":
                yield from _operands(name, both)
            case _:
                yield _formula(term)


def _members(terms: ast.expr) -> str:
    match terms:
        case ast.Call(ast.Attribute(mapping, "values"), [], []):
            terms = mapping
    return _formula(terms).line


def _ranging(terms: ast.expr) -> tuple[str, ast.expr] | None:
    """What a comprehension or a `map` ranges over, and its term."""
    new = ast.Name(next(letter for letter in "ijklmn" if letter not in _names(terms)))
    match terms:
        case ast.GeneratorExp(term, loops) | ast.ListComp(term, loops):
            return _ranges(loops), term
        case ast.Call(ast.Name("map"), [function, row], []):
            return f"{new.id} in {_formula(row).operand()}", ast.Call(function, [new], [])
        case ast.Call(ast.Name("map"), [function, *rows], []):
            return new.id, ast.Call(function, [ast.Subscript(row, new) for row in rows], [])
    return None


def _ranges(loops: Sequence[ast.comprehension]) -> str:
    return "; ".join(
        f"{_bound(loop.target)} in {_formula(loop.iter).operand()}"
        + "".join(f" with {_formula(test).operand()}" for test in loop.ifs)
        for loop in loops
    )
