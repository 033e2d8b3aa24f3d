"""Python that invites a wrong answer. The evaluator may refuse it, but must not be wrong."""

import pytest

from tests.proofs.snippets import agrees, lines, paragraphs, refusals

EXACT = lines("""
    bool(x for x in xs), 1 if evens(xs) else 2
    len(d.values()), len(d.items()), bool(Counter(xs).values())
    each = d.values(); return list(each), list(each)
    next(evens(xs) if a else evens(ts), None)
    len(f"{n}{word}")
    1 in ({1} if a else {True}), "B5" in ({BLUE_5} if a else {"B5"})
    (u | u) if a else set(), ({point} | {point}) if a else set()
    Heap(1).count, Heap(n).count, Heap(n).index(0), Heap(1).index(0)
    Point(1).first_of(n)
    point.verse()
    STOCK.total()
    Checked(size=n)
    Counter(xs)
    [shifted(n), shifted_further(n)]
    dict(Counter([point, (0, 1)]))
    dict({(1, 2): n} if a else [(3, 4)])
""")

EXPRESSIONS = lines("""
    next(d.values())
    d.items() == {(1, "y")}
    Counter(xs) == {2: 2}
    {"a": n, "b": 1} == STOCK
    Counter({1: n})[1]
    Counter(xs) + Counter(ts) == Counter(xs)
    range(n)[0]
    range(n) + [1]
    f"{range(n)}"
    str(Counter(xs))
    (x for x in xs) + [1]
    ordinal(o)
    listed(o)
    xs[o:]
    k == 1.0
    sorted([{3}, *[{1}] * a, {2}, {1, 3}, set()])
    sorted(x for x, kept in [(frozenset([1, 2]), 1), (frozenset([3]), a), (s - s | {1}, 1)] if kept)
    any(x for x, _ in zip(xs, ts, strict=True))
    point._replace(z=1)
    Noted(1, n) == Noted(1, 0)
    Unique(n) == Unique(n)
    IllegalMove(word, "") == IllegalMove(word, "")
    Stocked(n).parts
    bool(Sized(n))
    has_only_one(x=n)
    each = evens(xs); return drained(each), drained(each)
    holder = (evens(xs),); return drained_first(holder), drained_first(holder)
    holder = Point(evens(xs)); return drained_first(holder), drained_first(holder)
    each = evens(xs); listed(each); return list(each)
    each = evens(xs); list(each); return listed(each)
    x = 1; f = lambda _: x; one = applied(f); x = 2; return one, applied(f)
    x = 9; return [f(0) for f in [lambda _: x for x in (1, 2)]]
    own = [1]; own += ts; return own
    own = {1: 2}; own |= [point]; return own
    own = {1}; own.append(n); return own
    x, own, y = *(), [], *[xs, 1]; own.append(1); return xs
    raise n
    raise IllegalMove("", "") from xs[0]
""")

STATEMENTS = paragraphs("""
    # a handler does not catch a refusal
    try:
        return xs[i:]
    except Exception:
        return "caught"

    # raising a class
    try:
        raise KeyError
    except KeyError:
        return "caught"

    # a handler's name is gone after it
    error = None
    try:
        positive(n)
    except IllegalMove as error:
        n
    return error is None

    # a pattern binds a name that a handler reads
    x = 9
    try:
        match n:
            case x:
                6 // x
    except ZeroDivisionError:
        return x

    # a pattern that fails binds nothing
    x = 9
    match point:
        case Point(x, 1):
            return None
    return x

    # a pattern gives a list a second name
    own = []
    match xs:
        case own:
            own.append(1)
    return xs

    # appending to a list or a set
    if a:
        own = [1]
    else:
        own = {1}
    own.append(2)
    return own
""")

KNOWN_DIFFERENCES = paragraphs("""
    # a set has one fixed order
    list({3, n})

    # a generator reads its names at once
    x = 1
    each = (x for _ in ts)
    x = 2
    return list(each)

    # a list can be a member or a key
    len({xs}), len({xs: 1}), xs in s, d.get(xs)

    # equal members of a set are one
    [x for x in {1 if a else True}]

    # equal plain records are one
    Point(1) if a else Point(True)
""")


@pytest.mark.parametrize("snippet", EXACT)
def test_it_is_exact(snippet):
    agrees(snippet)


@pytest.mark.parametrize("snippet", EXPRESSIONS)
def test_an_expression_is_exact_or_refused(snippet):
    refusals(snippet)


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_statement_is_exact_or_refused(name):
    refusals(STATEMENTS[name])


@pytest.mark.parametrize("name", KNOWN_DIFFERENCES)
def test_a_known_difference_is_still_there(name):
    with pytest.raises(AssertionError, match="given"):
        refusals(KNOWN_DIFFERENCES[name])
