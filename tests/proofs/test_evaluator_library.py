"""Each built-in function and method that the evaluator knows gives what CPython gives."""

import ast

import pytest

from proofs.evaluator import library
from tests.proofs.snippets import agrees, lines

FUNCTIONS = lines("""
    all(xs), any(xs), all(x > n for x in xs), any(x > n for x in xs), all([]), any([])
    assert_never(n) if a else n
    bool(n), bool(xs), bool(thing), bool(range(n)), bool(Counter(xs))
    Counter(xs)[n], len(Counter(xs)), list(Counter([n, *xs]).items()), n in Counter(xs)
    dict(), dict(d), dict([(n, 1), (k, 2)]), dict(enumerate(xs)), dict([point])
    dict.fromkeys(xs, n)
    get_args(Literal[1, 2]), n in get_args(Literal[1, 2])
    list(enumerate(xs)), list(enumerate(ts, 1)), list(enumerate(d))
    frozenset(), frozenset(xs), set(), set(xs), len(set(xs)), len({n, k, 2}), set(d)
    int(a), int(k), int(colour)
    int(word)
    int(o)
    isinstance(thing, int), isinstance(thing, Point | Box), isinstance(thing, (tuple, str))
    isinstance(a, int), isinstance(n, bool), isinstance(k, int), isinstance(f"{n}", str)
    list(combinations(xs, 2)), list(combinations(xs, n))
    list(permutations(xs, 2)), list(permutations(ts, n))
    len(xs), len(u), len(d), len(point), len(word), len(range(n))
    len([x for x in range(20) if x % 4 < n]), len([x for x in range(20) if x < k]) > n
    len(o)
    len(x for x in xs)
    list(), tuple(), list(ts), tuple(xs), list(d), tuple(point), list(word)
    next(x for x in xs if x > n)
    next(evens(xs), None)
    range(n), range(i, n), range(k, 2), range(0, 6, 2), list(range(a))
    str(n), str(k), str(a), str(card), str(xs), str(Play(card, o)), str(1)
    sum(xs), sum(x > n for x in xs), sum([k, k, a]), sum([]), sum(s)
    list(zip(xs, ts, strict=False)), list(zip(xs, [x + 1 for x in xs], strict=True))
    list(zip(ts, "ab", strict=False)), list(zip(point, (n, k), strict=True))
    counted(n, "trick"), ordinal(k), listed(xs), listed(map(ordinal, range(n)), "or")
    listed(x for x in xs) == "2 and 0", listed(xs if a else ts)
    list(map(scaled, xs)), tuple(map(xs.count, range(3))), list(map(Point, xs))
    list(map(positive, [x for x in xs if x]))
    max(xs)
    min(xs)
    max(xs, default=None), min(xs, default=n), max(n, k), min(n, k, 2), max(a, n), min(n, a)
    max(xs, key=lambda x: x % 2, default=9), min(xs, key=lambda x: x % 2 * n, default=9)
    max([card, BLUE_5], key=lambda each: each.rank)
    sorted(xs), sorted(s), sorted([n, k]), sorted(d), sorted([word, "b"])
    sorted(xs, key=lambda x: x % 2), sorted(ts, key=PRICES.__getitem__), in_order({card, BLUE_5})
    sorted([("b", n), ("a", k)]), sorted([("a", n), ("a", k)]), sorted(d.items())
""")

METHODS = lines("""
    xs.count(n), ts.count(k), (1, 1, 2).count(n)
    xs.index(n)
    ts.index(k)
    s.union(xs), u.union(s), s.intersection(xs), u.intersection(x for x in xs)
    d.get(n), d.get(k, 9), PRICES.get(n), Counter(xs).get(n)
    d.__getitem__(n)
    list(d.items()), list(d.values()), list(PRICES.items()), sum(Counter(xs).values())
    Counter(xs).total()
    word.capitalize(), word.title(), word.split(), f"{n} a b".split(" ", 1), f"a{n}".title()
    point._replace(x=n), Point(1, 2)._replace(y=k), point._replace(x=1, y=2)
    xs.get(0)
    s.count(0)
    thing._replace(x=0)
""")


@pytest.mark.parametrize("snippet", FUNCTIONS)
def test_a_function(snippet):
    agrees(snippet)


@pytest.mark.parametrize("snippet", METHODS)
def test_a_method(snippet):
    agrees(snippet)


def test_everything_in_the_library_has_a_snippet():
    nodes = [node for snippet in FUNCTIONS + METHODS for node in ast.walk(ast.parse(snippet))]
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in nodes}
    functions = [each.__name__ for each in (*library.FUNCTIONS, *library.WITH_A_FUNCTION)]
    assert {*functions, *library._OF_A_SEQUENCE, *library._OF_A_SET, *library._OF_A_DICT} <= used
