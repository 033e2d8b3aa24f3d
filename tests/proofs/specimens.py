"""The classes and functions that the evaluator's snippets may use."""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, wraps
from itertools import combinations, permutations
from types import FunctionType
from typing import Literal, NamedTuple, assert_never, get_args

from crew.model import wording
from crew.model.cards import Card, in_order
from crew.model.errors import IllegalMove
from crew.model.moves import Distress, Play, Swap
from crew.model.wording import counted, listed, ordinal

__all__ = [
    "Counter",
    "Distress",
    "Literal",
    "Play",
    "Swap",
    "assert_never",
    "combinations",
    "counted",
    "get_args",
    "in_order",
    "listed",
    "ordinal",
    "permutations",
    "wording",
]

PRICES = {0: 5, 1: 7, 2: 5}
STOCK = Counter("aab")
OFFSET = 1
BLUE_5 = Card("B5")


class Colour(IntEnum):
    RED = 1
    BLUE = 2


class Point(NamedTuple):
    x: int
    y: int = 0

    @property
    def ratio(self):
        return self.y // self.x

    def moved(self, by=1):
        return Point(self.x + by, self.y)

    @staticmethod
    def first_of(one=None, other=None):
        return one

    def verse(self):
        return """one
        two"""


@dataclass(frozen=True)
class Box:
    size: int
    label: str = ""

    @cached_property
    def double(self):
        return self.size * 2


class Heap(NamedTuple):
    """Its names hide the methods of a tuple."""

    count: int

    def index(self, _):
        return "its own"


@dataclass(frozen=True)
class Noted:
    size: int
    note: int = field(compare=False)


@dataclass(frozen=True)
class Stocked:
    size: int
    parts: tuple = field(default_factory=tuple)


@dataclass(frozen=True, eq=False)
class Unique:
    size: int


@dataclass(frozen=True)
class Sized:
    size: int

    def __len__(self):
        return self.size


@dataclass(frozen=True, kw_only=True)
class Checked:
    size: int = 0

    def __post_init__(self):
        pass


def scaled(x, by=2, *more, plus=0):
    return x * by + sum(more) + plus


def positive(x):
    if x <= 0:
        raise IllegalMove("positive", f"{x} is too low.")
    return x


def evens(items):
    for item in items:
        if item % 2 == 0:
            yield item


def inverses(items):
    for item in items:
        yield 6 // item


def drained(items):
    return list(items)


def drained_first(holder):
    return list(holder[0])


def applied(function):
    return function(0)


def depth(nested):
    return 1 + depth(nested[0]) if nested else 0


def shifted(x):
    return x + OFFSET


shifted_further = FunctionType(shifted.__code__, {"OFFSET": 10, "__name__": __name__})


def has_only_one(**named):
    return named == {"x": 1}


def extended(items):
    items.append(1)
    return items


def _doubling(function):
    @wraps(function)
    def wrapper(x):
        return 2 * function(x)

    return wrapper


@_doubling
def decorated(x):
    return x


NAMELESS = {
    "same": lambda x: x,
}
