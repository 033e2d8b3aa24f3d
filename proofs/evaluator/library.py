"""The built-in functions and methods that the evaluator knows. It refuses all others."""

import itertools
import operator
from collections import Counter
from collections.abc import Callable, ItemsView, Iterator, ValuesView
from functools import partial, reduce
from typing import Any, Final, TypeAlias, assert_never, get_args

from crew.logic import Term, all_of, and_, any_of, iff, implies, not_, or_
from crew.model import wording
from proofs.evaluator.operations import (
    aligned,
    binary,
    by_cases,
    contains,
    entries,
    equal,
    first,
    intersection,
    length,
    less,
    looked_up,
    members,
    places,
    set_of,
    subscript,
    truth,
    union,
    unpacked,
    way_by_way,
)
from proofs.evaluator.values import (
    COLLECTIONS,
    NOTHING,
    SETS,
    Items,
    Raised,
    Text,
    Unreadable,
    Value,
    cases_of,
    choose,
    collection,
    count,
    fields_of,
    if_then,
    is_plain,
    items_of,
    kind_of,
    record,
    tuple_of,
    ways_of,
)

Apply: TypeAlias = Callable[[Term, Value, Value], Value]
"""Calls a function on one item, where that item is there."""

_NO_DEFAULT: Final = object()


def text(function: Callable[..., str], *arguments: Value) -> Value:
    ways = [way for argument in arguments for _, way in ways_of(argument)]
    if any(isinstance(way, Items) and way.kind not in COLLECTIONS for way in ways):
        raise Unreadable("it puts an iterator, a range or the like into words")
    return function(*arguments) if all(map(is_plain, arguments)) else Text(function, arguments)


def _ordinal(place: Value) -> Value:
    other = Raised(Unreadable("a place is not a number"))
    return if_then(is_instance(place, int), text(wording.ordinal, place), other)


@way_by_way
def _dict(source: Value) -> Value:
    if issubclass(kind_of(source), dict):
        return collection(dict, items_of(source))
    pairs = [(guard, unpacked(pair, 2, None)) for guard, pair in members(source)]
    if not all(kind_of(pair) is tuple for _, pair in pairs):
        raise Unreadable("a dict is made of something other than pairs")
    return collection(dict, pairs)


def _counter(source: Value) -> Value:
    if is_instance(source, dict) is not False:
        raise Unreadable("it makes a Counter of a dict")
    items = members(source)
    counts = ((g, tuple_of([item, _count(Items(list, items), item)])) for g, item in items)
    return Items(Counter, list(counts))


def _count(whole: Value, part: Value) -> Value:
    return count(and_(guard, equal(item, part)) for guard, item in members(whole))


def _enumerate(source: Value, start: int = 0) -> Value:
    items = members(source)
    numbers = (choose((g, start + n) for n, g in enumerate(row)) for row in places(items))
    pairs = zip(items, numbers, strict=False)
    return Items(Iterator, [(guard, tuple_of([n, item])) for (guard, item), n in pairs])


def _index(whole: Value, part: Value) -> Value:
    found = [
        (and_(guard, equal(subscript(pair, 1), part)), subscript(pair, 0))
        for guard, pair in members(_enumerate(whole))
    ]
    return first(found, Raised(ValueError("it is not in the list")))


def _zip(one: Value, other: Value, *, strict: bool) -> Value:
    lists = aligned(members(one), members(other))
    rows = list(itertools.zip_longest(*lists, fillvalue=(False, NOTHING)))
    pairs = [(g if g is h else and_(g, h), tuple_of([a, b])) for (g, a), (h, b) in rows]
    fits = not strict or all_of(g is h or iff(g, h) for (g, _), (h, _) in rows)
    return if_then(fits, Items(Iterator, pairs), Raised(Unreadable("the lengths differ")))


def _range(*bounds: Value) -> Value:
    if all(map(is_plain, bounds)):
        return by_cases(range, *bounds)
    start, stop = (0, *bounds) if len(bounds) == 1 else bounds
    numbers = range(min(n for _, n in cases_of(start)), max(n for _, n in cases_of(stop)))
    return Items(range, [(and_(not_(less(n, start)), less(n, stop)), n) for n in numbers])


def _arrangements(arrange: Callable[..., Any], source: Value, size: Value) -> Value:
    items = members(source)
    return Items(
        Iterator,
        [
            (all_of([guard, *(g for g, _ in row)]), tuple_of(item for _, item in row))
            for guard, n in cases_of(size)
            for row in arrange(items, n)
        ],
    )


@way_by_way
def _next(source: Value, default: Value = _NO_DEFAULT) -> Value:
    if kind_of(source) is not Iterator:
        return Raised(Unreadable("it is not an iterator that the evaluator has made"))
    return first(members(source), Raised(StopIteration()) if default is _NO_DEFAULT else default)


def _sum(source: Value) -> Value:
    numbers = (if_then(guard, number, 0) for guard, number in members(source))
    return reduce(partial(binary, operator.add), numbers, 0)


def _extreme(
    highest: bool, apply: Apply, *given: Value, key: Value = None, default: Value = _NO_DEFAULT
) -> Value:
    """The first item that no later one beats."""
    best, best_rank, any_yet = NOTHING, NOTHING, any_of([])
    for guard, item in members(given[0] if len(given) == 1 else tuple_of(given)):
        rank = item if key is None else apply(guard, key, item)
        beats = less(best_rank, rank) if highest else less(rank, best_rank)
        takes = and_(guard, any_yet is False or implies(any_yet, truth(beats)))
        best_rank = if_then(takes, rank, best_rank)
        best = best_rank if key is None else if_then(takes, item, best)
        any_yet = or_(any_yet, guard)
    empty = Raised(ValueError("there is nothing to choose from"))
    return if_then(any_yet, best, empty if default is _NO_DEFAULT else default)


def _sorted(apply: Apply, source: Value, *, key: Value = None) -> Value:
    """Tuples that all begin differently are sorted as they are, and the rest case by case."""
    cases, has_none = members(source), any_of([])
    ranks = [
        subscript(x, 0) for _, x in cases if isinstance(x, Items | tuple) and kind_of(x) is tuple
    ]
    if key is not None or len({rank for rank in ranks if is_plain(rank)}) < len(cases):
        cases = [(and_(g, h), case) for g, item in cases for h, case in cases_of(item)]
        has_none = any_of(guard for guard, case in cases if case is None)
        cases = [(guard, case) for guard, case in cases if case is not None]
        ranks = [case if key is None else apply(guard, key, case) for guard, case in cases]
    if not all(map(is_plain, ranks)):
        raise Unreadable("it sorts by a key that depends on variables")
    order = sorted(range(len(cases)), key=ranks.__getitem__)
    if not all(ranks[m] <= ranks[n] for m, n in itertools.pairwise(order)):
        raise Unreadable("it sorts things of which neither comes first")
    in_order = collection(list, (cases[n] for n in order))
    return if_then(has_none, Raised(Unreadable("it sorts None")), in_order)


def _map(apply: Apply, function: Value, source: Value) -> Value:
    return Items(Iterator, [(g, apply(g, function, item)) for g, item in members(source)])


@way_by_way
def is_instance(value: Value, kind: Any) -> Term:
    return issubclass(kind_of(value), kind)


def _replace(value: Value, **changes: Value) -> Value:
    parts = fields_of(value)
    if not changes.keys() <= parts.keys():
        return Raised(Unreadable("there is no such field"))
    return record(kind_of(value), {**parts, **changes})


FUNCTIONS: Final[dict[Any, Callable[..., Value]]] = {
    all: lambda source: all_of(implies(guard, truth(item)) for guard, item in members(source)),
    any: lambda source: any_of(and_(guard, truth(item)) for guard, item in members(source)),
    assert_never: lambda _: Raised(AssertionError("this was never to be reached")),
    bool: truth,
    Counter: _counter,
    dict: lambda source=(): _dict(source),
    dict.fromkeys: lambda keys, value: _dict(
        Items(list, [(guard, tuple_of([key, value])) for guard, key in members(keys)])
    ),
    enumerate: _enumerate,
    frozenset: lambda source=(): set_of(frozenset, members(source)),
    get_args: partial(by_cases, get_args),
    int: partial(by_cases, int),
    isinstance: is_instance,
    itertools.combinations: partial(_arrangements, itertools.combinations),
    itertools.permutations: partial(_arrangements, itertools.permutations),
    len: length,
    list: lambda source=(): collection(list, members(source)),
    next: _next,
    range: _range,
    set: lambda source=(): set_of(set, members(source)),
    str: partial(text, str),
    sum: _sum,
    tuple: lambda source=(): collection(tuple, members(source)),
    zip: _zip,
    wording.counted: partial(text, wording.counted),
    wording.listed: lambda items, *joint: text(
        wording.listed, collection(list, members(items)), *joint
    ),
    wording.ordinal: _ordinal,
}

WITH_A_FUNCTION: Final[dict[Any, Callable[..., Value]]] = {
    map: _map,
    max: partial(_extreme, True),
    min: partial(_extreme, False),
    sorted: _sorted,
}

_OF_A_SEQUENCE: Final = {"count": _count, "index": _index}
_OF_A_SET: Final = {"union": union, "intersection": intersection}
_OF_A_DICT: Final[dict[str, Callable[..., Value]]] = {
    "__getitem__": subscript,
    "get": lambda mapping, key, default=None: looked_up(mapping, key, default),
    "items": lambda mapping: Items(ItemsView, [(g, tuple_of(e)) for g, e in entries(mapping)]),
    "total": lambda counter: (
        counter.total() if is_plain(counter) else count(guard for guard, _ in counter.items)
    ),
    "values": lambda mapping: Items(ValuesView, [(g, v) for g, (_, v) in entries(mapping)]),
}


def method(kind: type, name: str) -> Callable[..., Value] | None:
    """A method that changes nothing. Those of strings are run case by case."""
    if issubclass(kind, str) and name in ("capitalize", "split", "title"):
        return partial(by_cases, getattr(str, name))
    if name == "_replace" and hasattr(kind, "_fields"):
        return _replace
    known: dict[Any, Any] = {
        (tuple, list): _OF_A_SEQUENCE,
        SETS: _OF_A_SET,
        (dict, Counter): _OF_A_DICT,
    }
    found = (methods.get(name) for kinds, methods in known.items() if kind in kinds)
    return next(found, None) if hasattr(kind, name) else None


def with_item(whole: Value, key: Value, value: Value) -> Value:
    """A dict or a list after `whole[key] = value`."""
    if kind_of(whole) is dict:
        return collection(dict, [*items_of(whole), (True, tuple_of([key, value]))])
    items = members(whole)
    if kind_of(whole) is not list or any(guard is not True for guard, _ in items):
        raise Unreadable("it assigns to a place of something other than a list of known length")
    changed = [(True, if_then(equal(key, n), value, old)) for n, (_, old) in enumerate(items)]
    outside = Raised(Unreadable("it assigns to a place that is not from 0 to the list's end"))
    return if_then(contains(range(len(items)), key), collection(list, changed), outside)
