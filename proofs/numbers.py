"""Whole numbers, for obligations with `sums`. They add, scale and compare as ints do."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from crew.logic import Term, and_, not_
from crew.logic.terms import Node


class NotNegative(Node):
    """The number is 0 or more."""

    __slots__ = ("number",)

    def __init__(self, number: Whole) -> None:
        self.number = number


class OnlyIf(NamedTuple):
    """The number where the term holds, and 0 where it does not."""

    holds: Node
    number: Whole


Part: TypeAlias = str | Node | OnlyIf
"""An unknown by its name, a term that counts 1 if it holds, or a number under a condition."""


class Whole:
    """A constant, plus so many of each part. A comparison gives a term."""

    def __init__(self, constant: int, parts: Sequence[tuple[Part, int]] = ()) -> None:
        self.constant, self.parts = constant, parts

    def __add__(self, other: Whole | int) -> Whole:
        return total([self, other])

    def __sub__(self, other: Whole | int) -> Whole:
        return self + -1 * other

    def __rmul__(self, factor: int) -> Whole:
        return Whole(factor * self.constant, [(part, factor * n) for part, n in self.parts])

    def __ge__(self, other: Whole | int) -> Term:
        excess = self - other
        return NotNegative(excess) if excess.parts else excess.constant >= 0

    def __le__(self, other: Whole | int) -> Term:
        return total([other]) >= self

    def __gt__(self, other: Whole | int) -> Term:
        return not_(self <= other)

    def __eq__(self, other: Whole | int) -> Term:  # type: ignore[override]
        return and_(self <= other, self >= other)

    def __ne__(self, other: Whole | int) -> Term:  # type: ignore[override]
        return not_(self == other)


def unknown(name: str) -> Whole:
    """Any whole number. Unknowns with the same name are the same."""
    return Whole(0, [(name, 1)])


def total(numbers: Iterable[Whole | int]) -> Whole:
    """The sum of some numbers."""
    wholes = [Whole(each) if isinstance(each, int) else each for each in numbers]
    return Whole(sum(each.constant for each in wholes), [p for each in wholes for p in each.parts])


def count(terms: Iterable[Term]) -> Whole:
    """How many of the terms hold."""
    every = list(terms)
    return Whole(every.count(True), [(term, 1) for term in every if not isinstance(term, bool)])


def provided(holds: Term, number: Whole | int) -> Whole:
    """The number where the term holds, and 0 where it does not."""
    if isinstance(holds, bool):
        return total([number] * holds)
    return Whole(0, [(OnlyIf(holds, total([number])), 1)])
