"""Each expression and statement that the evaluator knows gives what CPython gives."""

import pytest

from tests.proofs.snippets import agrees, lines, paragraphs

OPERATORS = """
    n + k, n - k, k - k, k + k, -n, -k, -a, a + b, k + a
    n * i, k * 3, k * -2, k * 0, 2 * k, k * n
    i // n
    i % k
    a | b, a & b, n | k, n & 2
    o + 1
    word + "!", word * n
    word + n
    xs + [n], ts + (k,), (0,) * n
    xs + ts
    s | u, u | s, s & u, u & s, s - u, u - s, s | {n}, s - {n}
    s + u
    d | {n: "w"}, {n: "w"} | d
    n == k, n != k, k == 2, k == -1, k + 1 == k, a == b, a == n, a == k, o == n, colour == n
    n < k, n <= k, n > k, n >= k, k < k, k < k + 1, a < b, colour < n, -k < i
    o < n
    n >= o
    word == "one", f"{n}" == word, f"{n}" == f"{k}", card == "P1", word == n
    xs == list(ts), xs == ts, xs != [2, 0], xs == xs[:2], [x + 0 for x in xs] == xs
    s == u, s == {1}, u != {0, 2}, s == [1]
    point == (0, 1), point == Point(n, 1), point == ts, point == Box(0)
    Box(n) == Box(k), Box(n) == Box(1), Box(n) == thing, Box(n) == Play(n)
    o is None, o is not None, None is thing, colour is Colour.RED, n is Colour.RED, xs is None
    n in xs, k in ts, o not in xs, n in (1, 2), k in (1, 2), n in range(k), n in point
    n in s, k in s, n in u, k not in u, o in s
    n in d, k in d, n in PRICES, k in PRICES, "x" in d
    "one" in word, word in "one", n in (xs if a else s)
    not a, not n, not k, not o, not word, not xs, not s, not d, not point, not thing, not f"{word}"
    a and n, a or n, n and o and word, o or n or word
    xs or ts, xs and s
    n and 6 // n, not n or 6 // n
    1 if o is not None and o > 1 else 2
    1 if o is None or o > 1 or 6 // o else 2
    6 // n if a else xs[0]
    (m := n + 1) * m
    [(a and (m := n)), m]
    xs[n]
    xs[i]
    xs[k]
    ts[a], ts[-1], point[a], point[-2]
    ts[o]
    (4, 5, 6)[i]
    word[n]
    f"{n}{word}"[1]
    d[n]
    d[k]
    PRICES[k]
    (point if a else o)[0]
    xs[n:], xs[:n], xs[1:], xs[:], xs[k:n]
    (4, 5, 6)[:n], (4, 5, 6)[-2:], word[1:-1], (xs if a else ts)[1:]
"""

DISPLAYS_AND_CALLS = """
    (n, *xs, 1), [*ts, *xs], [], ()
    {n, k, 1}, {*xs, *s}, {(n, 1), (k, 1), (0, 1)}, {Box(n), Box(k)}
    {n: 1, k: 2, 0: 3}, list({n: 1, k: 2, 0: 3}.items()), len({n: 1, k: 2}), {}
    [x + n for x in xs if x != n]
    [(x, y) for x in xs if x for y in ts if y if x // y]
    [y for x in xs for y in range(x)]
    [6 // x for x in xs]
    [6 // x for x in xs if x]
    [[x + y for y in ts] for x in xs]
    [[n for n in range(n)], n]
    {x % 2 for x in xs}, {x % 2: x for x in xs}, tuple(x for x in xs if x > n)
    [x + y for x, y in [point, (n, 1)]], [*Colour], [letter for letter in word]
    f"{n} of {word}: {a}", f"{xs}, {point}", f"{Play(card, o)}", f"{1}"
    card.suit, card.rank, point.x, Box(n).size, Colour.RED, wording.counted(n, "trick")
    thing.x
    point.z
    point.ratio
    Point(0, 1).ratio
    point.moved(), point.moved(by=n), Point(1).moved(n), Box(k).double, Box(2).double
    Point(n), Point(y=n, x=k), Box(n, label=word), Distress(word), Distress(word).seat
    Swap(card, second=BLUE_5), Swap(BLUE_5, card).first
    scaled(n), scaled(n, k), scaled(n, 1, k, 4), scaled(by=n, x=k, plus=1), scaled(*point)
    [scaled(n, plus=1), scaled(n, by=1), scaled(n, plus=k), scaled(n, plus=1)]
    (scaled if a else positive)(n)
    [positive(n), positive(i)]
    [6 // n, xs[0], d[0]]
    [list(evens(xs)), list(evens(xs))], depth(((),) if a else ())
    Point(n) if a else Box(k) if b else None
    (1 if a else True), (0 if a else b), (k if a else n), (card if a else "P1")
    (xs if a else [0, 2, n, 2]), (ts if a else ()), (point if a else (0, 1))
    (s if a else frozenset([n])), (u if a else {2}), len(u if a else {2})
    (d if a else {2: "w", 1: "x"}), len(d if a else {2: "w", 1: "x"})
"""

STATEMENTS = paragraphs("""
    # assignments
    x = y = n + 1
    z: int = x * y
    x, y = z, x
    return x, y, z

    # unpacking
    x, y = xs
    return y, x

    # unpacking with a star
    x, *rest = xs
    return x, rest

    # nested unpacking
    (x, y), z = ts, n
    return x, y, z

    # augmented numbers
    x = n
    x += k
    x -= a
    x *= 2
    x //= n
    return x

    # augmented collections
    own, more = {0, 1, 2}, [1]
    own &= u
    own -= s
    own |= {n}
    more += [n]
    return set(own), list(more)

    # append
    own = []
    for x in xs:
        if x != n:
            own.append(x)
    own.append(len(own))
    return own

    # a copy is changed, and the original is not
    own = list(xs)
    own.append(1)
    return list(own), xs

    # assigning to a place
    own = [5, 6, 7, 8]
    own[n] = own[k] + 1
    return own

    # assigning to a key
    own = dict(d)
    own[n] = "w"
    return own

    # branches
    if n == 0:
        x = "none"
    elif a:
        x = xs
    elif n > 2:
        return None
    else:
        x = k
    return x

    # a name that only some paths give a value
    if a:
        x = 1
    return x

    # a local name hides a global one before it has a value
    if a:
        return OFFSET
    OFFSET = 2
    return OFFSET

    # falling off the end
    'A docstring.'
    if a:
        return
    positive(n)

    # a loop's variable outlives it
    for x in xs:
        y = x
    return x, y

    # return from a loop
    for place, x in enumerate(xs):
        if x == n:
            return place
    return -1

    # break
    seen = 0
    for x in xs:
        if x == n:
            break
        seen += 1 + x
    return seen

    # break from an inner loop, and from the outer one before it
    seen = []
    for x in xs:
        if x == n:
            break
        for y in ts:
            if y == x:
                break
            seen.append((x, y))
        seen.append(x)
    return seen

    # break from a try and from a match
    for x in xs:
        try:
            positive(x)
        except IllegalMove:
            break
        match x:
            case 1:
                break
    return x

    # loops over each kind of thing
    seen = []
    for x in (d if a else point if b else "ab"):
        seen.append(x)
    return seen

    # raise
    if n > 1:
        raise IllegalMove("high" if a else "wide", f"{n} is too much.") from None
    return n

    # try
    try:
        return positive(n) // k
    except IllegalMove as error:
        return error.rule, error.reason

    # try, going on afterwards
    x = 0
    try:
        if a:
            return xs[n]
        d[n]
    except (KeyError, ZeroDivisionError):
        x = 1
    return x

    # a handler that raises
    try:
        try:
            6 // positive(n) // k
        except ValueError as error:
            raise IllegalMove("again", error.reason) from None
    except ZeroDivisionError:
        return "zero"

    # an earlier error is not caught
    6 // n
    try:
        6 // k
    except:
        return "caught"

    # match on values
    match n:
        case 0 | 3:
            return "edge"
        case Colour.RED if a:
            return "red"
        case other if other > k:
            return other
    return "none"

    # match on classes
    match thing:
        case int(x) if 6 // (x - n):
            return x
        case Point(2, x) | Box(x):
            return "record", x
        case int():
            return "number"
        case _:
            return "other"

    # nested patterns
    match Box(point if a else n):
        case Box(Point(0, y)):
            return y
        case Box(Point()):
            return "point"
        case Box(1 | 2):
            return "small"

    # a name stays bound when its guard fails
    x = 9
    match point:
        case Point(x, _) if a:
            return None
    return x

    # generators
    if a:
        return
    yield n
    for x in xs:
        if x == n:
            return
        yield from range(x)
    yield from evens(xs)
""")


@pytest.mark.parametrize("snippet", lines(OPERATORS))
def test_an_operator(snippet):
    agrees(snippet)


@pytest.mark.parametrize("snippet", lines(DISPLAYS_AND_CALLS))
def test_a_display_or_a_call(snippet):
    agrees(snippet)


@pytest.mark.parametrize("name", STATEMENTS)
def test_a_statement(name):
    agrees(STATEMENTS[name])
