"""Python values that depend on variables, and how the values of two branches become one.

A value is plain Python, a `Node` for a truth value, or one of the classes here. No plain value
holds a symbolic one, and no value is ever changed.
"""

import inspect
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from functools import cache, cached_property
from typing import Any, Final, NoReturn, TypeAlias, cast

from crew.logic import Model, Term, and_, any_of, exactly, not_, or_
from crew.logic.terms import Node
from crew.model.errors import IllegalMove

Value: TypeAlias = Any
Guarded: TypeAlias = Sequence[tuple[Term, Value]]
"""Values, each with the condition under which it is there."""

SETS: Final = (set, frozenset)
COLLECTIONS: Final = (tuple, list, dict, *SETS)


class Unreadable(Exception):
    """The evaluator does not know what some code means, and will not guess."""


class Symbolic:
    """A value that only a model can settle."""

    def __bool__(self) -> NoReturn:
        raise TypeError("a symbolic value has no truth value of its own")

    def __eq__(self, other: object) -> bool:
        """Code that Python itself runs, such as a table's properties, must not compare one."""
        if isinstance(other, int | str):
            raise TypeError("only the evaluator can compare a symbolic value")
        return self is other

    __hash__ = object.__hash__


@dataclass(eq=False)
class Either(Symbolic):
    """One of several values. Just one guard holds, wherever the value is used."""

    ways: Guarded
    chosen_from: Guarded = ()
    """The same choice before its values were merged."""


@dataclass(eq=False)
class Items(Symbolic):
    """A collection. A set has no member twice. A dict has pairs, of which a key's last counts."""

    kind: type
    items: Guarded
    is_used_up: bool = False

    @cached_property
    def index(self) -> dict[Value, Term] | None:
        """The guard of each member of a set, if all members are plain."""
        if self.kind in SETS and all(is_plain(member) for _, member in self.items):
            return _guards_of(self.items)
        return None


@dataclass(eq=False)
class Fields(Symbolic):
    """A named tuple, a dataclass or an `IllegalMove`."""

    kind: type
    fields: Mapping[str, Value]


@dataclass(eq=False)
class Sum(Symbolic):
    """A number: `base`, and the weight of each term that holds."""

    base: int
    weights: Mapping[Node, int]


@dataclass(eq=False)
class Text(Symbolic):
    """Words that a function will make of some values. They are spelt out only on demand."""

    function: Callable[..., str]
    arguments: Sequence[Value]


@dataclass(eq=False)
class Raised(Symbolic):
    """What an operation gives where it raises."""

    error: Value


class Unread(Symbolic):
    """Anything at all. It can only be passed on, so a proof holds whatever stands in its place."""


NOTHING: Final = Either([])
"""The value on a path that is never taken."""


def _guards_of(items: Iterable[tuple[Term, Hashable]]) -> dict[Hashable, Term]:
    """When each item is there. One may be listed twice, under different guards."""
    guards: dict[Hashable, Term] = {}
    for guard, item in items:
        guards[item] = or_(guards.get(item, False), guard)
    return guards


def is_plain(value: Value) -> bool:
    return not isinstance(value, Symbolic | Node)


def kind_of(value: Value) -> type:
    """The Python type of anything but an `Either`."""
    if isinstance(value, Items | Fields):
        return value.kind
    if isinstance(value, Unread):
        raise Unreadable("it reads a value that this proof leaves out")
    return bool if isinstance(value, Node) else {Sum: int, Text: str}.get(type(value), type(value))


def is_iterator(value: Value) -> bool:
    """Whether it is one in any case. Using one changes it, so no record or collection holds one."""
    if isinstance(value, Either):
        return any(is_iterator(way) for _, way in value.ways)
    return isinstance(value, Items) and value.kind is Iterator


def field_names(kind: type) -> Sequence[str]:
    """What the objects of a class are made of. Nothing, if the evaluator cannot take them apart."""
    if is_dataclass(kind):
        return [field.name for field in fields(kind)]
    return ("rule", "reason") if kind is IllegalMove else getattr(kind, "_fields", ())


@cache
def _is_only_its_fields(kind: Any) -> bool:
    """Whether a class leaves equality, truth, length and the like to its fields."""
    if is_dataclass(kind) and not (
        kind.__eq__ is not object.__eq__
        and all(field.compare and field.default_factory is MISSING for field in fields(kind))
    ):
        return False
    return all(
        name in ("__init__", "__post_init__", "__str__")
        for name, method in inspect.getmembers(kind, inspect.isfunction)
        if name.startswith("__") and method.__code__.co_filename == inspect.getfile(kind)
    )


def fields_of(value: Value) -> Mapping[str, Value]:
    if isinstance(value, Fields):
        return value.fields
    return {name: getattr(value, name) for name in field_names(type(value))}


def record(kind: type, parts: Mapping[str, Value]) -> Value:
    """An object with all of its fields given."""
    if not all(map(is_plain, parts.values())):
        if not _is_only_its_fields(kind) or any(map(is_iterator, parts.values())):
            raise Unreadable(f"this {kind.__name__} is more than the values of its fields")
        return Fields(kind, parts)
    fixed = [field.name for field in fields(kind) if not field.init] if is_dataclass(kind) else []
    return kind(**{name: part for name, part in parts.items() if name not in fixed})


def collection(kind: type, items: Iterable[tuple[Term, Value]]) -> Value:
    """A collection of items that are in the form that `Items` asks for."""
    there = [(guard, item) for guard, item in items if guard is not False]
    if kind in COLLECTIONS and all(guard is True and is_plain(item) for guard, item in there):
        return kind(item for _, item in there)
    if any(is_iterator(item) for _, item in there):
        raise Unreadable("it keeps an iterator in a collection")
    return Items(kind, there)


def tuple_of(items: Iterable[Value]) -> Value:
    return collection(tuple, ((True, item) for item in items))


def items_of(value: Value) -> Guarded:
    """The items of a collection, and the pairs of a dict."""
    if isinstance(value, Items):
        return value.items
    return [(True, item) for item in (value.items() if isinstance(value, dict) else value)]


def ways_of(value: Value) -> Guarded:
    """The cases of a value, none of which is an `Either` or a `Node`."""
    if isinstance(value, Either):
        return [(and_(g, h), v) for g, way in value.ways for h, v in ways_of(way)]
    return [(value, True), (not_(value), False)] if isinstance(value, Node) else [(True, value)]


def choose(ways: Iterable[tuple[Term, Value]]) -> Value:
    """The value whose guard holds. Values of one kind are merged part by part."""
    given = [(guard, value) for guard, value in ways if guard is not False and value is not NOTHING]
    if all(value is given[0][1] for _, value in given):
        return given[0][1] if given else NOTHING
    flat = [
        (and_(guard, inner), way)
        for guard, value in given
        for inner, way in (value.ways if isinstance(value, Either) else [(True, value)])
    ]
    apart = {way.kind for _, way in flat if isinstance(way, Fields)}
    groups: dict[Hashable, list[tuple[Term, Value]]] = {}
    for guard, way in flat:
        kind = Unread if isinstance(way, Unread) else kind_of(way)
        is_merged = kind in (bool, Raised, *COLLECTIONS) or kind in apart
        groups.setdefault(kind if is_merged else _identity(way), []).append((guard, way))
    merged = [(any_of(g for g, _ in group), _merged(key, group)) for key, group in groups.items()]
    return merged[0][1] if len(merged) == 1 else Either(merged, given)


def if_then(condition: Term, then: Value, otherwise: Value) -> Value:
    return choose([(condition, then), (not_(condition), otherwise)])


def _identity(value: Value) -> Hashable:
    """The same for equal plain values of one type, and for a symbolic value and itself."""
    if isinstance(value, Sum):
        return value.base, frozenset(value.weights.items())
    try:
        return cast(Hashable, (type(value), hash(value), value))
    except TypeError:
        return id(value)


def _merged(kind: Any, group: Guarded) -> Value:
    guards, values = zip(*group, strict=True)

    def each(parts: Iterable[Value]) -> Value:
        return choose(zip(guards, parts, strict=True))

    if not isinstance(kind, type) or all(value is values[0] for value in values):
        return values[0]
    if kind is bool:
        return any_of(map(and_, guards, values))
    if kind is Raised:
        return Raised(each(value.error for value in values))
    if kind not in COLLECTIONS:
        parts = list(map(fields_of, values))
        return record(kind, {name: each(own[name] for own in parts) for name in parts[0]})
    lists = list(map(items_of, values))
    if kind in SETS:
        members = {_identity(member): member for items in lists for _, member in items}
        held = [_guards_of((guard, _identity(m)) for guard, m in items) for items in lists]
        return collection(
            kind, ((each(own.get(key, False) for own in held), m) for key, m in members.items())
        )
    longest = max(lists, key=len)
    rows = zip(*(_spread_out(items, longest) for items in lists), strict=True)
    merged = ((each(guard for guard, _ in row), each(item for _, item in row)) for row in rows)
    return collection(kind, merged)


def _spread_out(items: Guarded, longest: Guarded) -> Guarded:
    """The same list with gaps, as long as the longest, and with shared items in their places."""
    spread, gaps = list[tuple[Term, Value]](), len(longest) - len(items)
    for guard, item in items:
        ahead = [_identity(other) for _, other in longest[len(spread) : len(spread) + gaps + 1]]
        skipped = ahead.index(_identity(item)) if _identity(item) in ahead else 0
        spread += [*[(False, NOTHING)] * skipped, (guard, item)]
        gaps -= skipped
    return [*spread, *[(False, NOTHING)] * gaps]


def count(terms: Iterable[Term]) -> Value:
    """How many hold: a case for each number if the terms are few, and else a `Sum`."""
    terms = list(terms)
    unsure = [term for term in terms if isinstance(term, Node)]
    if len(unsure) <= _FEW:
        certain = terms.count(True)
        return choose((exactly(unsure, n), certain + n) for n in range(len(unsure) + 1))
    return total(terms)


_FEW: Final = 14


def total(terms: Sequence[Term]) -> Value:
    """How many hold, as a `Sum`."""
    weights: dict[Node, int] = {}
    for term in terms:
        if isinstance(term, Node):
            weights[term] = weights.get(term, 0) + 1
    certain = sum(term is True for term in terms)
    return Sum(certain, weights) if weights else certain


def as_count(number: Sum) -> tuple[int, list[Term]]:
    """The lowest that a sum can be, and terms that each add one to that."""
    lowest = number.base + sum(min(weight, 0) for weight in number.weights.values())
    return lowest, [
        t if w > 0 else not_(t) for t, w in number.weights.items() for _ in range(abs(w))
    ]


_MOST_CASES: Final = 20_000


def cases_of(value: Value) -> Guarded:
    """Every plain value that a value can be."""
    match value:
        case Either() | Node():
            return [(and_(g, h), v) for g, way in ways_of(value) for h, v in cases_of(way)]
        case Sum():
            lowest, terms = as_count(value)
            return [(exactly(terms, n), lowest + n) for n in range(len(terms) + 1)]
        case Fields(kind, parts):
            rows = combined(map(cases_of, parts.values()))
            return [(g, record(kind, dict(zip(parts, row, strict=True)))) for g, row in rows]
        case Text(function, arguments):
            return [(g, function(*row)) for g, row in combined(map(cases_of, arguments))]
        case Items(kind, items) if kind in COLLECTIONS:
            rows = combined(cases_of(if_then(guard, item, _ABSENT)) for guard, item in items)
            return [(g, _plain(kind, (x for x in row if x is not _ABSENT))) for g, row in rows]
        case Symbolic():
            raise Unreadable(f"it needs the cases of {type(value).__name__}")
    return [(True, value)]


_ABSENT: Final = object()


def combined(choices: Iterable[Guarded]) -> Guarded:
    """Every way to take one value of each."""
    rows: Guarded = [(True, ())]
    for ways in choices:
        rows = [(and_(g, h), (*row, way)) for g, row in rows for h, way in ways]
        if len(rows) > _MOST_CASES:
            raise Unreadable("it has too many cases to try one by one")
    return rows


def _plain(kind: type, items: Iterator[Value]) -> Value:
    if kind is Counter:
        return Counter(dict(items))
    return kind(items) if kind in COLLECTIONS else list(items)


def value_in(model: Model, value: Value) -> Value:
    """The plain value, once the variables have theirs. What is `Unread` stays so."""
    match value:
        case Node():
            return model[value]
        case Either(ways):
            return next((value_in(model, way) for guard, way in ways if model[guard]), None)
        case Items(kind, items):
            return _plain(kind, (value_in(model, item) for guard, item in items if model[guard]))
        case Fields(kind, parts):
            settled = {name: value_in(model, part) for name, part in parts.items()}
            return kind(**settled) if issubclass(kind, tuple) else record(kind, settled)
        case Sum(base, weights):
            return base + sum(weight for term, weight in weights.items() if model[term])
        case Text(function, arguments):
            return function(*(value_in(model, argument) for argument in arguments))
        case Raised(error):
            return Raised(value_in(model, error))
    return value
