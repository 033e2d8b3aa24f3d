"""What the evaluator does not know is `Unreadable`."""

import pytest

from proofs.evaluator import Evaluator
from proofs.evaluator.values import Unread, Unreadable, tuple_of
from tests.proofs.snippets import function_of, lines, paragraphs, refusals

EXPRESSIONS = lines("""
    n / 2
    n ** 2
    n ^ 1
    ~n
    +n
    0 < n < 3
    word < "b"
    s <= u
    n is k
    d == {1: "y"}
    xs[::2]
    word[:n]
    {**d}
    f"{n!r}"
    f"{n:3}"
    [(m := x) for x in xs]
    scaled(**{"x": n})
    scaled(*xs)
    abs(n)
    print(n)
    reversed(xs)
    ValueError(word)
    word.upper()
    xs.pop()
    d.keys()
    list(n)
    dict(xs)
    dict([xs])
    max([word, "b"])
    sorted(xs, key=lambda x: x * n)
    max(xs, key=lambda x, y=1: x)
    decorated(n)
    extended(xs)
    str([k, k, k, k, k, k, k, k]) == word
    NAMELESS["same"](n)
    no_such_name
    Colour.GREEN
    scaled()
    sum(xs, 1)
    sorted(xs, reverse=True)
    list(zip(xs, ts))
    list(map(scaled, xs, ts))
    list(enumerate(xs, n))
    range(0, n, 2)
    dict(x=n)
    n in None
""")

STATEMENTS = paragraphs("""
    # while
    while a:
        return 1

    # continue
    for x in xs:
        continue

    # for with else
    for x in xs:
        x
    else:
        return 1

    # assert
    assert a

    # del
    del n

    # with
    with xs:
        return 1

    # import
    import math

    # global
    global OFFSET

    # an inner function
    def inner():
        return n

    # the value of a yield
    x = yield n

    # assigning to an attribute
    point.x = 1

    # a star that is not last
    *rest, x = xs

    # finally
    try:
        return 1
    finally:
        return 2

    # two handlers
    try:
        return xs[0]
    except KeyError:
        return 1
    except IndexError:
        return 2

    # an assignment that a handler could read
    x = 0
    try:
        x = 1
        xs[0]
    except IndexError:
        return x

    # an append that a handler could read
    own = []
    try:
        own.append(1)
        xs[0]
    except IndexError:
        return own

    # a bare raise
    try:
        xs[0]
    except IndexError:
        raise

    # a sequence pattern
    match xs:
        case [x]:
            return x

    # a keyword pattern
    match point:
        case Point(x=0):
            return 1

    # a pattern for a string's own value
    match word:
        case str(x):
            return x

    # changing an argument
    xs += [1]

    # changing a global
    PRICES[0] = n

    # changing a list with two names
    own = []
    other = own
    own.append(n)
    return other

    # changing a list that was made with two names
    own = other = []
    own.append(n)
    return other

    # changing a list that another holds
    own = []
    holder = [own]
    own.append(n)
    return holder

    # changing a list while going through it
    own = [1]
    for x in own:
        if len(own) < 3:
            own.append(x)
    return own

    # assigning to a place of a list whose length varies
    own = list(xs)
    own[0] = 1

    # going through an iterator twice
    each = evens(xs)
    return list(each), list(each)

    # taking two items from an iterator
    each = evens(xs)
    return next(each, None), next(each, None)
""")

ON_SOME_PATHS = lines("""
    xs[i:]
    xs[:i]
    any(6 // x for x in xs)
    next(inverses(xs), None)
    next(map(positive, xs), None)
    max(xs, key=lambda x: 6 // x)
    own = [1, 2]; own[i] = 0; return own
""")


@pytest.mark.parametrize("snippet", EXPRESSIONS)
def test_an_unknown_expression_is_refused(snippet):
    assert all(refusals(snippet))


@pytest.mark.parametrize("name", STATEMENTS)
def test_an_unknown_statement_is_refused(name):
    assert all(refusals(STATEMENTS[name]))


@pytest.mark.parametrize("snippet", ON_SOME_PATHS)
def test_a_refusal_on_some_paths_leaves_the_others_exact(snippet):
    assert set(refusals(snippet)) == {True, False}


def test_code_that_no_path_reaches_is_not_read():
    assert not any(refusals("abs(n) if OFFSET == 0 else n"))


def test_a_refusal_names_the_statement():
    with pytest.raises(Unreadable) as refusal:
        Evaluator().call(function_of("x = 1\nreturn abs(x)"))
    assert refusal.value.__notes__ == ["in snippet: return abs(x)"]


@pytest.mark.parametrize(
    "snippet", ["not n", "n + 1", "n == 1", "n is None", "n.x", "n[0]", "len(n)", "[*n]", "1 in n"]
)
def test_what_a_proof_leaves_out_cannot_be_read(snippet):
    with pytest.raises(Unreadable):
        Evaluator().call(function_of(snippet), Unread())


def test_what_a_proof_leaves_out_can_be_passed_on():
    unread = Unread()
    assert Evaluator().call(function_of("[*ts][1]"), tuple_of([0, unread])) is unread
