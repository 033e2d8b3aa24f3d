"""The statements and expressions that the evaluator knows. It refuses all others."""

from __future__ import annotations

import ast
import builtins
import inspect
import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Final, Protocol

from crew.logic import Term, all_of, and_, any_of, not_
from proofs.evaluator import operations as do
from proofs.evaluator.library import WITH_A_FUNCTION, is_instance, text, with_item
from proofs.evaluator.paths import End, Paths
from proofs.evaluator.source import source_of
from proofs.evaluator.values import (
    NOTHING,
    Guarded,
    Items,
    Raised,
    Symbolic,
    Text,
    Unreadable,
    Value,
    cases_of,
    choose,
    collection,
    count,
    if_then,
    kind_of,
    ways_of,
)

_BINARY: Final = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitOr: operator.or_,
    ast.BitAnd: operator.and_,
}
_COMPARISONS: Final[dict[type, Callable[[Value, Value], Value]]] = {
    ast.Eq: do.equal,
    ast.Is: do.is_same,
    ast.In: lambda a, b: do.contains(b, a),
    ast.Lt: do.less,
    ast.Gt: lambda a, b: do.less(b, a),
}
_OPPOSITES: Final = {
    ast.NotEq: ast.Eq,
    ast.IsNot: ast.Is,
    ast.NotIn: ast.In,
    ast.GtE: ast.Lt,
    ast.LtE: ast.Gt,
}
_MADE: Final[dict[type, type]] = {
    **dict.fromkeys([ast.List, ast.ListComp], list),
    **dict.fromkeys([ast.Set, ast.SetComp], set),
    **dict.fromkeys([ast.Dict, ast.DictComp], dict),
    ast.Tuple: tuple,
    ast.GeneratorExp: Iterator,
}


class Caller(Protocol):
    """What a body asks of the evaluator."""

    def call(self, function: Value, /, *arguments: Value, **named: Value) -> Value: ...

    def attribute(self, value: Value, name: str) -> Value: ...


@dataclass(eq=False)
class Closure(Symbolic):
    """A lambda, or a method with its object."""

    run: Callable[..., Value]


class Body(Paths):
    """One call of a function."""

    def __init__(self, caller: Caller, function: Any, names: dict[str, Value]) -> None:
        super().__init__(names)
        self._caller, self._function, self._code = caller, function, function.__code__
        self._source = source_of(self._code)
        self._yielded: list[tuple[Term, Value]] = []
        self._breaks: list[End] = []

    def outcome(self) -> Value:
        """What the call returns, or `Raised`."""
        if inspect.isgeneratorfunction(self._function):
            self._eagerly(partial(self._block, self._source.tree.body))
            result, self.exits = self.exits, []
            raised = [(guard, way) for guard, way in result if isinstance(way, Raised)]
            fine = not_(any_of(guard for guard, _ in raised))
            return choose([*raised, (fine, Items(Iterator, self._yielded))])
        self._block(self._source.tree.body)
        return choose([*self.exits, (self.reached, None)])

    def _eagerly(self, run: Callable[[], Value]) -> Value:
        """A generator is run to its end at once. That is exact only where it raises nothing."""
        before, value = len(self.exits), run()
        inexact = Raised(Unreadable("a generator raises an error, if it is run to its end"))
        self.exits[before:] = [
            (guard, inexact if isinstance(way, Raised) else way)
            for guard, way in self.exits[before:]
        ]
        return value

    def _block(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            if self.reached is False:
                return
            try:
                self._statement(statement)
            except Unreadable as error:
                words = ast.unparse(statement).partition("\n")[0]
                error.add_note(f"in {self._code.co_qualname}: {words}")
                raise
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                raise Unreadable(f"in {self._code.co_qualname}: {error}") from error

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(ast.Yield(ast.expr() as value)):
                item = self._value(value)
                self._yielded.append((self.reached, item))
            case ast.Expr(ast.YieldFrom(value)):
                items = do.members(self._value(value))
                self._yielded += [(and_(self.reached, guard), item) for guard, item in items]
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [value], [])):
                whole = self._own(name)
                if is_instance(whole, list) is not True and self.reached is not False:
                    raise Unreadable("it appends to something other than a list")
                longer = [*do.members(whole), (True, self._value(value))]
                self.names[name] = collection(kind_of(whole), longer)
            case ast.Expr(value):
                self._value(value)
            case ast.Assign(targets, value):
                assigned = self._value(value)
                for target in targets:
                    self._assign(target, assigned)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign(target, self._value(value))
            case ast.AugAssign(ast.Name(name), op, value) if type(op) in _BINARY:
                is_number = is_instance(self.local(name), int) is True
                old = self.local(name) if is_number else self._own(name)
                new = do.binary(_BINARY[type(op)], old, self._value(value))
                if not is_number and is_instance(new, Raised) is not False:
                    raise Unreadable(f"it changes {name} by something of another kind")
                self.names[name] = self.survived(new)
            case ast.Return(value):
                self.leave(value and self._value(value))
            case ast.Raise(ast.expr() as raised, None | ast.Constant(None)):
                error, other = self._value(raised), Unreadable("it raises what is not an error")
                self.leave(Raised(if_then(is_instance(error, Exception), error, other)))
            case ast.If(test, then, otherwise):
                self._either(self._test(test), self._block, then, otherwise)
            case ast.For(target, source, body, []):
                outer, self._breaks = self._breaks, []
                self._each(target, self._value(source), partial(self._block, body))
                if self._breaks:
                    self.join([End(self.reached, self.reached, self.names), *self._breaks])
                self._breaks = outer
            case ast.Break():
                self._breaks.append(End(self.reached, self.reached, dict(self.names)))
                self.reached = False
            case ast.Match(subject, cases):
                self._match(self._value(subject), cases)
            case ast.Try(body, [handler], [], []) if not _assigns(body):
                self._try(body, handler)
            case _:
                raise Unreadable(f"the evaluator does not know this {type(node).__name__}")

    def _own(self, name: str) -> Value:
        if name not in self._source.own:
            raise Unreadable(f"it changes {name}, which something else may hold")
        return self.local(name)

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.names[name] = value
            case ast.Tuple(parts):
                star = next((n for n, p in enumerate(parts) if isinstance(p, ast.Starred)), None)
                values = self.survived(do.unpacked(value, len(parts), star))
                for part, (_, each) in zip(parts, do.members(values), strict=False):
                    self._assign(part.value if isinstance(part, ast.Starred) else part, each)
            case ast.Subscript(ast.Name(name), key):
                changed = with_item(self._own(name), self._value(key), value)
                self.names[name] = self.survived(changed)
            case _:
                raise Unreadable(f"the evaluator cannot assign to {type(target).__name__}")

    def _either(self, test: Term, run: Callable[[Any], Value], then: Any, otherwise: Any) -> Value:
        return self.branch([(test, partial(run, then)), (not_(test), partial(run, otherwise))])

    def _each(self, target: ast.expr, source: Value, run: Callable[[], Value]) -> None:
        def once(item: Value) -> None:
            self._assign(target, item)
            run()

        for guard, item in do.members(source):
            self.only_if(guard, partial(once, item))

    def _match(self, subject: Value, cases: Sequence[ast.match_case]) -> None:
        if cases:
            case, before = cases[0], dict(self.names)
            fits = self._fits(subject, case.pattern)
            bound, self.names = self.names, before
            self.only_if(fits, lambda: self.names.update(bound))
            if guard := case.guard:
                fits = and_(fits, do.truth(self.only_if(fits, partial(self._test, guard))))
            others = partial(self._match, subject, cases[1:])
            self.branch([(fits, partial(self._block, case.body)), (not_(fits), others)])

    def _fits(self, subject: Value, pattern: ast.pattern) -> Term:
        """Whether a value fits a pattern, whose names are then bound."""
        match pattern:
            case ast.MatchValue(value):
                return do.equal(subject, self._value(value))
            case ast.MatchAs(None, name):
                self.names |= {name: subject} if name else {}
                return True
            case ast.MatchOr([one, *others]):
                fits, rest = self._fits(subject, one), ast.MatchOr(others)
                later = self.only_if(not_(fits), partial(self._fits, subject, rest))
                return any_of([fits, do.truth(later)])
            case ast.MatchOr([]):
                return False
            case ast.MatchClass(cls, parts, []):
                kind = self._value(cls)

                def parts_fit() -> Term:
                    names = [None] if kind is int else getattr(kind, "__match_args__", ())
                    own = (
                        self._attribute(subject, n) if n else subject for n in names[: len(parts)]
                    )
                    return all_of([self._fits(*pair) for pair in zip(own, parts, strict=True)])

                is_one: Term = is_instance(subject, kind)
                return and_(is_one, do.truth(self.only_if(is_one, parts_fit)))
        raise Unreadable(f"the evaluator does not know this {type(pattern).__name__}")

    def _try(self, body: Sequence[ast.stmt], handler: ast.ExceptHandler) -> None:
        before, names = len(self.exits), dict(self.names)
        self._block(body)
        raised = [(guard, way) for guard, way in self.exits[before:] if isinstance(way, Raised)]
        self.exits[before:] = [
            each for each in self.exits[before:] if not isinstance(each[1], Raised)
        ]
        went_on = End(self.reached, self.reached, self.names)
        self.reached, self.names = any_of(guard for guard, _ in raised), names
        kind = self._value(handler.type) if handler.type else BaseException
        errors = ways_of(choose((guard, way.error) for guard, way in raised))

        def handle(error: Value) -> None:
            self.names[handler.name or ""] = error
            self._block(handler.body)
            self.names.pop(handler.name or "", None)

        def catches(error: Value) -> bool:
            return is_instance(error, kind) and not isinstance(error, Unreadable)

        arms = []
        for is_caught, run in (True, handle), (False, lambda error: self.leave(Raised(error))):
            own = [(g, error) for g, error in errors if catches(error) is is_caught]
            arms.append((any_of(g for g, _ in own), partial(run, choose(own))))
        self.branch(arms)
        self.join([went_on, End(self.reached, self.reached, self.names)])

    def _test(self, node: ast.expr) -> Term:
        """The truth of an expression, which is often simpler than its value."""
        match node:
            case ast.BoolOp(op, [one, *others]) if others:
                is_and, left = isinstance(op, ast.And), self._test(one)
                rest = partial(self._test, ast.BoolOp(op, others))
                right = do.truth(self.only_if(left if is_and else not_(left), rest))
                return and_(left, right) if is_and else any_of([left, right])
            case ast.BoolOp(_, [one]):
                return self._test(one)
        return do.truth(self._value(node))

    def _value(self, node: ast.expr) -> Value:
        return NOTHING if self.reached is False else self.survived(self._outcome(node))

    def _outcome(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(int() | str() | None as value):
                return value
            case ast.Name(name):
                if name in self.names or name in (*self._code.co_varnames, *self._code.co_cellvars):
                    return self.local(name)
                scope = self._function.__globals__
                return scope[name] if name in scope else getattr(builtins, name)
            case ast.Attribute(whole, name):
                return self._attribute(self._value(whole), name)
            case ast.Call(callee, given, keywords) if all(each.arg for each in keywords):
                return self._call(self._value(callee), self._items(given), keywords)
            case ast.NamedExpr(target, value):
                self._assign(target, assigned := self._value(value))
                return assigned
            case ast.IfExp(test, then, otherwise):
                return self._either(self._test(test), self._value, then, otherwise)
            case ast.BoolOp(op, [one, *others]):
                left = self._value(one)
                match left, op, others:
                    case Text(), ast.Or(), [ast.Constant(str(instead))]:
                        return text(lambda words: words or instead, left)
                goes_on = do.truth(left) if isinstance(op, ast.And) else not_(do.truth(left))
                rest = partial(self._value, ast.BoolOp(op, others) if others[1:] else others[0])
                return self.branch([(goes_on, rest), (not_(goes_on), lambda: left)])
            case ast.UnaryOp(ast.Not(), operand):
                return not_(self._test(operand))
            case ast.UnaryOp(ast.USub(), operand):
                return do.binary(operator.sub, 0, self._value(operand))
            case ast.BinOp(left, op, right) if type(op) in _BINARY:
                return do.binary(_BINARY[type(op)], self._value(left), self._value(right))
            case ast.Compare(left, [op], [right]):
                compare = _COMPARISONS[_OPPOSITES.get(type(op), type(op))]
                holds = do.truth(self.survived(compare(self._value(left), self._value(right))))
                return not_(holds) if type(op) in _OPPOSITES else holds
            case ast.Subscript(whole, ast.Slice(start, stop, None)):
                parts = [each and self._value(each) for each in (whole, start, stop)]
                return do.sliced(*parts)
            case ast.Subscript(whole, key):
                return do.subscript(self._value(whole), self._value(key))
            case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
                return _made(node, self._items(parts))
            case ast.Dict(keys, values) if all(keys):
                pairs = zip(filter(None, keys), values, strict=True)
                return _made(node, self._items([ast.Tuple(list(pair)) for pair in pairs]))
            case ast.ListComp(item, loops) | ast.SetComp(item, loops):
                return _made(node, self._comprehension(item, loops))
            case ast.GeneratorExp(item, loops):
                return _made(node, self._eagerly(partial(self._comprehension, item, loops)))
            case ast.DictComp(key, item, loops):
                return _made(node, self._comprehension(ast.Tuple([key, item]), loops))
            case ast.JoinedStr(parts):
                return text(_joined, *map(self._value, parts))
            case ast.FormattedValue(value, -1, None):
                return self._value(value)
        raise Unreadable(f"the evaluator does not know this {type(node).__name__}")

    def _attribute(self, value: Value, name: str) -> Value:
        return self.survived(self._caller.attribute(value, name))

    def _call(self, callee: Value, given: Guarded, keywords: Sequence[ast.keyword]) -> Value:
        named = {str(each.arg): self._keyword(callee, each.value) for each in keywords}
        if self.reached is False:
            return NOTHING
        arguments, numbers = [each for _, each in do.by_place(given)], count(g for g, _ in given)
        call = partial(self._caller.call, callee, **named)
        return choose((guard, call(*arguments[:n])) for guard, n in cases_of(numbers))

    def _keyword(self, callee: Value, node: ast.expr) -> Value:
        """A lambda is known only as a built-in function's key, which does not outlive the call."""
        match node:
            case ast.Lambda(ast.arguments([], [ast.arg(name)], None, [], [], None, []), result) if (
                callee in WITH_A_FUNCTION
            ):
                return Closure(partial(self._lambda, name, result))
        return self._value(node)

    def _lambda(self, name: str, result: ast.expr, argument: Value) -> Value:
        inner = Body(self._caller, self._function, {**self.names, name: argument})
        inner.leave(inner._value(result))
        return choose(inner.exits)

    def _items(self, parts: Sequence[ast.expr]) -> Guarded:
        items: list[tuple[Term, Value]] = []
        for part in parts:
            is_starred = isinstance(part, ast.Starred)
            value = self._value(part.value if isinstance(part, ast.Starred) else part)
            items += do.members(value) if is_starred else [(True, value)]
        return items

    def _comprehension(self, item: ast.expr, loops: Sequence[ast.comprehension]) -> Guarded:
        if any(isinstance(n, ast.NamedExpr) for part in (item, *loops) for n in ast.walk(part)):
            raise Unreadable("a comprehension assigns to a name outside it")
        items: list[tuple[Term, Value]] = []

        def once(there: Term, loops: Sequence[ast.comprehension], member: Value) -> None:
            self._assign(loops[0].target, member)
            tests = loops[0].ifs
            kept = self._test(ast.BoolOp(ast.And(), tests)) if tests else True
            self.only_if(kept, partial(loop, and_(there, kept), loops[1:]))

        def loop(there: Term, loops: Sequence[ast.comprehension]) -> None:
            if not loops:
                return items.append((there, self._value(item)))
            for guard, member in do.members(self._value(loops[0].iter)):
                self.only_if(guard, partial(once, and_(there, guard), loops, member))
            return None

        names, self.names = self.names, dict(self.names)
        loop(True, loops)
        self.names = names
        return items


def _made(node: ast.expr, items: Guarded) -> Value:
    kind = _MADE[type(node)]
    return do.set_of(set, items) if kind is set else collection(kind, items)


def _joined(*parts: object) -> str:
    return "".join(map(format, parts))


def _assigns(statements: Sequence[ast.stmt]) -> bool:
    """Whether they keep a value in a name, which a handler could then read."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    return any(
        isinstance(getattr(node, "ctx", None), ast.Store)
        or getattr(node, "attr", "") == "append"
        or (isinstance(node, ast.MatchAs) and node.name)
        for node in nodes
    )
