"""Python's operators on symbolic values. One that can fail gives `Raised` where it does."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from functools import wraps
from typing import Any

from crew.logic import (
    Term,
    all_of,
    and_,
    any_of,
    at_least,
    exactly,
    iff,
    implies,
    none_of,
    not_,
    or_,
)
from crew.logic.terms import Node
from proofs.evaluator.values import (
    SETS,
    Either,
    Fields,
    Guarded,
    Items,
    Raised,
    Sum,
    Text,
    Unreadable,
    Value,
    as_count,
    cases_of,
    choose,
    collection,
    combined,
    count,
    fields_of,
    if_then,
    is_plain,
    items_of,
    kind_of,
    tuple_of,
    ways_of,
)


def by_cases(function: Callable[..., Value], *arguments: Value) -> Value:
    """A pure function, run by Python itself on every case of its arguments."""

    def outcome(row: tuple[Value, ...]) -> Value:
        try:
            result = function(*row)
            return Items(Iterator, items_of(result)) if isinstance(result, Iterator) else result
        except (AttributeError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            return Raised(error)

    return choose((guard, outcome(row)) for guard, row in combined(map(cases_of, arguments)))


def way_by_way(function: Callable[..., Value]) -> Callable[..., Value]:
    """Let a function that knows no `Either` take one as its first argument."""

    @wraps(function)
    def lifted(first: Value, *rest: Value, **named: Value) -> Value:
        if not isinstance(first, Either | Node):
            return function(first, *rest, **named)
        return choose((guard, function(way, *rest, **named)) for guard, way in ways_of(first))

    return lifted


def truth(value: Value) -> Term:
    match value:
        case Node():
            return value
        case Either(ways):
            return any_of(and_(guard, truth(way)) for guard, way in ways)
        case Items(kind, items):
            return kind is Iterator or any_of(guard for guard, _ in items)
        case Fields():
            return True
    return any_of(guard for guard, case in cases_of(value) if case)


def equal(a: Value, b: Value) -> Term:
    if a is b or (is_plain(a) and is_plain(b)):
        return a is b or bool(a == b)
    if isinstance(a, Node | bool) and isinstance(b, Node | bool):
        return iff(a, b)
    for mixed, single in (a, b), (b, a):  # A solver is slow to see that a choice is what it chose.
        if isinstance(mixed, Either) and any(each is single for _, each in mixed.chosen_from):
            return any_of(and_(guard, equal(each, single)) for guard, each in mixed.chosen_from)
    if isinstance(a, Either | Node) or isinstance(b, Either | Node):
        return _equal_in_some_way(ways_of(a), ways_of(b))
    one, other = kind_of(a), kind_of(b)
    if issubclass(one, int) and issubclass(other, int):
        difference = _added(a, b, -1) if isinstance(a, Sum) else _added(b, a, -1)
        if isinstance(difference, int):
            return difference == 0
        lowest, terms = as_count(difference)
        return exactly(terms, -lowest)
    if issubclass(one, str) and issubclass(other, str):
        return _equal_in_some_way(cases_of(a), cases_of(b))
    if one in SETS and other in SETS:
        return and_(_within(a, b), _within(b, a))
    if any(issubclass(one, kind) and issubclass(other, kind) for kind in (tuple, list)):
        return _item_by_item(*aligned(members(a), members(b)))
    is_record = isinstance(a, Fields) or isinstance(b, Fields)
    if (one is other and not is_record) or any(
        issubclass(one, kind) and issubclass(other, kind) for kind in (Exception, Mapping, Set)
    ):
        raise Unreadable(f"it compares two of {one.__name__}")
    return one is other and all_of(map(equal, fields_of(a).values(), fields_of(b).values()))


def _equal_in_some_way(ones: Guarded, others: Guarded) -> Term:
    if all(isinstance(way, int | str | None) or _is_frozen(way) for _, way in (*ones, *others)):
        guards = guards_by_value(others)
        return any_of(and_(guard, guards.get(way, False)) for guard, way in ones)
    return any_of(all_of([g, h, equal(a, b)]) for g, a in ones for h, b in others)


def guards_by_value(ways: Guarded) -> dict[Value, Term]:
    """For each of some plain values, when it is that one or an equal one."""
    guards: dict[Value, Term] = {}
    for guard, way in ways:
        guards[way] = or_(guards.get(way, False), guard)
    return guards


def _is_frozen(value: Value) -> bool:
    return is_plain(value) and type(value).__hash__ is not None


def _within(one: Value, other: Value) -> Term:
    return all_of(implies(guard, contains(other, member)) for guard, member in items_of(one))


def aligned(ones: Guarded, others: Guarded) -> tuple[Guarded, Guarded]:
    """Two lists in such a form that items with one index have the same place."""
    if [id(guard) for guard, _ in ones] == [id(guard) for guard, _ in others]:
        return ones, others
    return by_place(ones), by_place(others)


def _item_by_item(ones: Guarded, others: Guarded) -> Term:
    pairs = zip(ones, others, strict=False)
    alike = (and_(equal(g, h), implies(g, equal(a, b))) for (g, a), (h, b) in pairs)
    longer = [*ones[len(others) :], *others[len(ones) :]]
    return all_of([*alike, none_of(guard for guard, _ in longer)])


def is_same(a: Value, b: Value) -> Term:
    """`a is b`, where one of the two is None or a member of an enumeration."""
    if not any(all(_is_singleton(way) for _, way in ways_of(each)) for each in (a, b)):
        raise Unreadable("`is` needs None or a member of an enumeration")
    pairs = combined([ways_of(a), ways_of(b)])
    return any_of(g for g, (x, y) in pairs if kind_of(x) is kind_of(y) and x is y)


def _is_singleton(value: Value) -> bool:
    return value is None or hasattr(type(value), "__members__")


def less(a: Value, b: Value) -> Value:
    """`a < b`, of numbers."""

    def of_ways(x: Value, y: Value) -> Value:
        if not (issubclass(kind_of(x), int) and issubclass(kind_of(y), int)):
            if x is None or y is None:
                return Raised(TypeError("None has no order"))
            raise Unreadable("it orders something other than numbers")
        difference = _added(y, x, -1)
        if isinstance(difference, int):
            return difference > 0
        lowest, terms = as_count(difference)
        return at_least(terms, 1 - lowest)

    return choose((guard, of_ways(*row)) for guard, row in combined([ways_of(a), ways_of(b)]))


def _added(a: Sum | int, b: Sum | int, times: int) -> Sum | int:
    """`a + b * times`."""
    one, other = (each if isinstance(each, Sum) else Sum(each, {}) for each in (a, b))
    weights = dict(one.weights)
    for term, weight in other.weights.items():
        weights[term] = weights.get(term, 0) + times * weight
    base, weights = one.base + times * other.base, {t: w for t, w in weights.items() if w}
    return Sum(base, weights) if weights else base


def binary(operation: Callable[[Any, Any], Any], a: Value, b: Value) -> Value:
    def of_ways(x: Value, y: Value) -> Value:
        kinds = kind_of(x), kind_of(y)
        if is_plain(x) and is_plain(y):
            return by_cases(operation, x, y)
        if all(issubclass(k, int) for k in kinds) and operation in (operator.add, operator.sub):
            return _added(x, y, operation(0, 1))
        if operation is operator.mul and isinstance(x, Sum) and isinstance(y, int):
            return _added(0, x, y)
        if operation is operator.mul and isinstance(x, int) and isinstance(y, Sum):
            return _added(0, y, x)
        if all(kind in SETS for kind in kinds) and operation in _OF_SETS:
            return _OF_SETS[operation](x, y)
        if kinds == (dict, dict) and operation is operator.or_:
            return collection(dict, [*items_of(x), *items_of(y)])
        return by_cases(operation, x, y)

    return choose((guard, of_ways(*row)) for guard, row in combined([ways_of(a), ways_of(b)]))


def set_of(kind: type, items: Guarded) -> Value:
    """The set of some items, which may repeat one another."""
    plain: dict[Value, list[Term]] = {}
    rest: list[tuple[Term, Value]] = []
    for guard, item in items:
        for inner, way in ways_of(item):
            if is_plain(way):
                plain.setdefault(way, []).append(and_(guard, inner))
            else:
                rest.append((and_(guard, inner), way))
    distinct = [(any_of(guards), member) for member, guards in plain.items()]
    for guard, way in rest:
        distinct.append((and_(guard, not_(contains(Items(list, distinct[:]), way))), way))
    return collection(kind, distinct)


def union(one: Value, other: Value) -> Value:
    return set_of(kind_of(one), [*members(one), *members(other)])


def intersection(one: Value, other: Value) -> Value:
    other = set_of(set, members(other))
    return collection(kind_of(one), ((and_(g, contains(other, m)), m) for g, m in members(one)))


def difference(one: Value, other: Value) -> Value:
    kept = ((and_(guard, not_(contains(other, m))), m) for guard, m in members(one))
    return collection(kind_of(one), kept)


_OF_SETS = {operator.or_: union, operator.and_: intersection, operator.sub: difference}


def members(value: Value) -> Guarded:
    """What a loop over a value meets. A set is gone through in one fixed order."""
    match value:
        case Either(ways):
            return [(and_(g, h), item) for g, way in ways for h, item in members(way)]
        case Fields(kind, parts) if issubclass(kind, tuple):
            return [(True, part) for part in parts.values()]
        case Items(kind) if issubclass(kind, dict):
            return [(guard, key) for guard, (key, _) in entries(value)]
        case Items(kind, items) if not value.is_used_up:
            value.is_used_up = kind is Iterator
            return items
    if is_plain(value) and isinstance(value, Iterable) and not isinstance(value, Iterator):
        return [(True, item) for item in value]
    raise Unreadable(f"it goes through {kind_of(value).__name__}, or through an iterator twice")


def _pairs(mapping: Value) -> list[tuple[Term, Value, Value]]:
    return [(g, subscript(pair, 0), subscript(pair, 1)) for g, pair in items_of(mapping)]


def entries(mapping: Value) -> list[tuple[Term, tuple[Value, Value]]]:
    """Each key of a dict once, where it came first, with the value that came last."""
    found, pairs = [], _pairs(mapping)
    for place, (guard, key, _) in enumerate(pairs):
        is_new = none_of(and_(there, equal(key, earlier)) for there, earlier, _ in pairs[:place])
        found.append((and_(guard, is_new), (key, looked_up(mapping, key, pairs[place][2]))))
    return [entry for entry in found if entry[0] is not False]


def looked_up(mapping: Value, key: Value, default: Value) -> Value:
    pairs = reversed(_pairs(mapping))
    return first([(and_(guard, equal(key, each)), value) for guard, each, value in pairs], default)


def first(items: Guarded, default: Value) -> Value:
    """The first item that is there."""
    ways, none_yet = list[tuple[Term, Value]](), all_of([])
    for guard, item in items:
        ways.append((and_(none_yet, guard), item))
        none_yet = and_(none_yet, not_(guard))
    return choose([*ways, (none_yet, default)])


def contains(whole: Value, part: Value) -> Term:
    if isinstance(whole, Either):
        return any_of(and_(guard, contains(way, part)) for guard, way in whole.ways)
    if issubclass(kind_of(whole), str):
        return truth(by_cases(operator.contains, whole, part))
    ways = ways_of(part)
    if isinstance(whole, Items) and whole.index is not None and all(is_plain(w) for _, w in ways):
        return any_of(and_(guard, whole.index.get(way, False)) for guard, way in ways)
    if is_plain(whole) and all(is_plain(way) for _, way in ways):
        return any_of(guard for guard, way in ways if way in whole)
    if issubclass(kind_of(whole), dict):
        return any_of(and_(guard, equal(part, key)) for guard, key, _ in _pairs(whole))
    return any_of(and_(guard, equal(member, part)) for guard, member in members(whole))


def places(items: Guarded, most: int | None = None) -> list[list[Term]]:
    """For each item, and for the end: whether none, one, two... of those before it are there."""
    rows: list[list[Term]] = [[True]]
    for guard, _ in items:
        stays, moves = [*rows[-1], False], [False, *rows[-1]]
        row = [or_(and_(a, not_(guard)), and_(b, guard)) for a, b in zip(stays, moves, strict=True)]
        rows.append(row[:most])
    return rows


def by_place(items: Guarded, most: int | None = None) -> Guarded:
    """The first item that is there, the second, and so on."""
    if all(guard is True for guard, _ in items):
        return items[:most]
    rows = places(items, most)
    found = []
    for place in range(len(items))[:most]:
        pairs = zip(items[place:], rows[place:], strict=False)
        ways = [(and_(guard, row[place]), item) for (guard, item), row in pairs]
        found.append((any_of(guard for guard, _ in ways), choose(ways)))
    return found


def length(value: Value) -> Value:
    if isinstance(value, Either):
        return choose((guard, length(way)) for guard, way in value.ways)
    if is_plain(value) or isinstance(value, Text):
        return by_cases(len, value)
    if kind_of(value) is Iterator:
        return Raised(TypeError("no length"))
    return count(guard for guard, _ in members(value))


@way_by_way
def subscript(whole: Value, key: Value) -> Value:
    kind = kind_of(whole)
    if is_plain(whole) or isinstance(whole, Text):
        return by_cases(operator.getitem, whole, key)
    if kind is Counter:
        return count(and_(guard, equal(each, key)) for guard, each, _ in _pairs(whole))
    if issubclass(kind, dict):
        return looked_up(whole, key, Raised(KeyError("no such key")))
    if not issubclass(kind, tuple | list):
        return Raised(Unreadable(f"it looks for a place in {kind.__name__}"))
    items = members(whole)

    def at(place: Value) -> Value:
        if not isinstance(place, int):
            return Raised(TypeError(f"{place!r} is not a place"))
        found = by_place(items, place + 1) if place >= 0 else by_place(items[::-1], -place)
        there = found[place if place >= 0 else -place - 1 :]
        return first(there, Raised(IndexError(f"nothing is in place {place}")))

    return choose((guard, at(place)) for guard, place in cases_of(key))


@way_by_way
def sliced(whole: Value, start: Value, stop: Value) -> Value:
    """`whole[start:stop]`. A bound that depends on variables must not count from the end."""
    kind = kind_of(whole)
    bounds = [case for each in (start, stop) if each is not None for case in cases_of(each)]
    if is_plain(whole) and is_plain(start) and is_plain(stop):
        return by_cases(operator.getitem, whole, slice(start, stop))
    if kind not in (tuple, list) or not all(isinstance(bound, int) for _, bound in bounds):
        raise Unreadable(f"it slices {kind.__name__}, or with bounds that may not be numbers")
    items, kept = members(whole), []
    for (guard, item), row in zip(items, places(items), strict=False):
        inside = (
            all_of([there, start is None or not_(less(n, start)), stop is None or less(n, stop)])
            for n, there in enumerate(row)
            if there is not False
        )
        kept.append((and_(guard, any_of(inside)), item))
    backwards = any_of(guard for guard, bound in bounds if bound < 0)
    return if_then(backwards, Raised(Unreadable("it slices from the end")), collection(kind, kept))


def unpacked(whole: Value, size: int, star: int | None) -> Value:
    """A tuple of `size` values for the targets of an assignment. The last may have a star."""
    items, fixed = members(whole), size - (star is not None)
    if star not in (None, fixed):
        raise Unreadable("a starred target must be the last")
    found = [*by_place(items, fixed + 1), *[(False, None)] * (fixed + 1)]
    fits = all_of([*(g for g, _ in found[:fixed]), star is not None or not_(found[fixed][0])])
    rest = [] if star is None else [sliced(collection(list, items), fixed, None)]
    values = tuple_of([*(item for _, item in found[:fixed]), *rest])
    return if_then(fits, values, Raised(ValueError(f"there are not {fixed} values")))
