"""Runs the project's own Python on symbolic values, from its source, along every path at once.

============= ===================================================================
`values`      values that depend on variables, and merging them
`operations`  operators
`library`     built-in functions and methods
`body`        statements and expressions; `paths` keeps track of the branches
`source`      finding a function's text
============= ===================================================================

Whatever it does not know is `Unreadable`. It knows no rule of the game.
"""

import inspect
from collections.abc import Callable, Hashable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache, cached_property, partial
from types import FunctionType, ModuleType
from typing import Any

from crew.logic import Term, and_
from proofs.evaluator import library
from proofs.evaluator.body import Body, Closure
from proofs.evaluator.operations import by_cases, first
from proofs.evaluator.values import (
    Either,
    Fields,
    Raised,
    Unreadable,
    Value,
    choose,
    field_names,
    is_iterator,
    is_plain,
    kind_of,
    record,
    tuple_of,
    ways_of,
)

_signature = cache(inspect.signature)
_defined = cache(inspect.getattr_static)


class Evaluator:
    """Calls functions. `read` has the dotted name of each whose source it has followed.

    A function in `assuming` is not read: its stand-in says what another theorem proves of it.
    """

    def __init__(self, assuming: Mapping[Any, Callable[..., Value]] | None = None) -> None:
        self.read: set[str] = set()
        self._assuming = assuming or {}
        self._outcomes: dict[Hashable, tuple[object, Value]] = {}

    def call(self, function: Value, /, *arguments: Value, **named: Value) -> Value:
        """What a call returns, or `Raised` where it raises."""
        match function:
            case Either(ways):
                return choose((g, self.call(way, *arguments, **named)) for g, way in ways)
            case Closure(run):
                return run(*arguments, **named)
            case _ if function in self._assuming:
                return self._assuming[function](*arguments, **named)
            case _ if function in library.FUNCTIONS:
                return library.FUNCTIONS[function](*arguments, **named)
            case _ if function in library.WITH_A_FUNCTION:
                return self._with_a_function(library.WITH_A_FUNCTION[function], arguments, named)
            case FunctionType():
                return self._follow(function, arguments, named)
            case type() if field_names(function):
                return _constructed(function, arguments, named)
            case object(in_force=FunctionType() as rule):
                return self._follow(rule, arguments, named)
        raise Unreadable(f"the evaluator does not know {function!r}")

    def attribute(self, value: Value, name: str) -> Value:
        if isinstance(value, Either):
            return choose((guard, self.attribute(way, name)) for guard, way in ways_of(value))
        if isinstance(value, Fields) and name in value.fields:
            return value.fields[name]
        if isinstance(value, ModuleType | type):
            return getattr(value, name)
        kind = kind_of(value)
        if known := library.method(kind, name):
            return Closure(partial(known, value))
        match _defined(kind, name, None):
            case FunctionType() as method:
                return Closure(partial(self.call, method, value))
            case property(fget=getter) | cached_property(func=getter) if not is_plain(value):
                return self.call(getter, value)
        if is_plain(value) or not hasattr(kind, name):
            return by_cases(getattr, value if is_plain(value) else None, name)
        raise Unreadable(f"the evaluator does not know {kind.__name__}.{name}")

    def _follow(self, function: Any, arguments: tuple[Value, ...], named: Any) -> Value:
        """Functions are pure, so a second call with the very same arguments is not run again."""
        given = *map(id, arguments), *((n, id(v)) for n, v in named.items())
        key = function, function.__code__, given
        if key in self._outcomes:
            return self._outcomes[key][1]
        self.read.add(f"{function.__module__}.{function.__qualname__}")
        bound = _signature(function).bind(*arguments, **named)
        bound.apply_defaults()
        names = dict(bound.arguments)
        for name, parameter in bound.signature.parameters.items():
            if parameter.kind is parameter.VAR_POSITIONAL:
                names[name] = tuple_of(names[name])
            elif parameter.kind is parameter.VAR_KEYWORD:
                raise Unreadable(f"{function.__qualname__} takes any keywords")
        outcome = Body(self, function, names).outcome()
        if not any(map(is_iterator, [outcome, *arguments, *named.values()])):
            self._outcomes[key] = (arguments, named), outcome
        return outcome

    def _with_a_function(self, model: Callable[..., Value], arguments: Any, named: Any) -> Value:
        failures: list[tuple[Term, Value]] = []

        def apply(there: Term, function: Value, item: Value) -> Value:
            ways = ways_of(self.call(function, item))
            inexact = Raised(Unreadable("a function that is applied to each item raises an error"))
            failures.extend((and_(there, g), inexact) for g, w in ways if isinstance(w, Raised))
            return choose((guard, way) for guard, way in ways if not isinstance(way, Raised))

        result = model(apply, *arguments, **named)
        return first(failures, result)


def _constructed(kind: type, arguments: tuple[Value, ...], named: Mapping[str, Value]) -> Value:
    bound = _signature(kind).bind(*arguments, **named)
    bound.apply_defaults()
    if hasattr(kind, "__post_init__"):
        return by_cases(
            lambda *row: kind(**dict(zip(bound.arguments, row, strict=True))),
            *bound.arguments.values(),
        )
    fixed = {f.name: f.default for f in fields(kind) if not f.init} if is_dataclass(kind) else {}
    return record(kind, {**bound.arguments, **fixed})
