"""Boolean terms with constant folding.

A term is ``True``, ``False`` or a `Node`. The constructors fold constants, so a rule applied to
known cards returns a plain ``bool``, and the same rule applied to variables returns a formula.
"""

from collections.abc import Iterable, Mapping
from typing import NoReturn, TypeAlias


class Node:
    """A term whose value depends on variables."""

    __slots__ = ()

    def __bool__(self) -> NoReturn:
        raise TypeError("a formula has no truth value of its own: ask a solver")


class Var(Node):
    """A variable. Variables with the same name are the same variable."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name


class Not(Node):
    """The opposite of a term."""

    __slots__ = ("term",)

    def __init__(self, term: Node) -> None:
        self.term = term


class And(Node):
    """All of two or more terms."""

    __slots__ = ("terms",)

    def __init__(self, terms: list[Node]) -> None:
        self.terms = terms


class Or(Node):
    """Any of two or more terms."""

    __slots__ = ("terms",)

    def __init__(self, terms: list[Node]) -> None:
        self.terms = terms


class Between(Node):
    """At least `least` and at most `most` of the terms hold."""

    __slots__ = ("least", "most", "terms")

    def __init__(self, terms: list[Node], least: int, most: int) -> None:
        self.terms, self.least, self.most = terms, least, most


Term: TypeAlias = bool | Node


def not_(term: Term) -> Term:
    """The term does not hold."""
    if isinstance(term, bool):
        return not term
    return term.term if type(term) is Not else Not(term)


def and_(a: Term, b: Term) -> Term:
    """Both terms hold."""
    if isinstance(a, bool):
        return b if a else False
    if isinstance(b, bool):
        return a if b else False
    return And([a, b])


def or_(a: Term, b: Term) -> Term:
    """One term holds, or both do."""
    if isinstance(a, bool):
        return True if a else b
    if isinstance(b, bool):
        return True if b else a
    return Or([a, b])


def all_of(terms: Iterable[Term]) -> Term:
    """Every term holds."""
    undecided: list[Node] = []
    for term in terms:
        if term is False:
            return False
        if term is not True:
            undecided.append(term)
    if len(undecided) > 1:
        return And(undecided)
    return undecided[0] if undecided else True


def any_of(terms: Iterable[Term]) -> Term:
    """Some term holds."""
    undecided: list[Node] = []
    for term in terms:
        if term is True:
            return True
        if term is not False:
            undecided.append(term)
    if len(undecided) > 1:
        return Or(undecided)
    return undecided[0] if undecided else False


def none_of(terms: Iterable[Term]) -> Term:
    """No term holds."""
    return not_(any_of(terms))


def implies(premise: Term, conclusion: Term) -> Term:
    """The conclusion holds if the premise does."""
    return or_(not_(premise), conclusion)


def iff(a: Term, b: Term) -> Term:
    """Both terms hold, or neither does."""
    return and_(implies(a, b), implies(b, a))


def if_else(condition: Term, then: Term, otherwise: Term) -> Term:
    """`then` where the condition holds, and `otherwise` where it does not."""
    return or_(and_(condition, then), and_(not_(condition), otherwise))


def between(terms: Iterable[Term], least: int, most: int | None) -> Term:
    """The number of terms that hold is within the bounds. ``None`` is no upper bound."""
    undecided: list[Node] = []
    certain = 0
    for term in terms:
        if term is True:
            certain += 1
        elif term is not False:
            undecided.append(term)
    size = len(undecided)
    least = max(least - certain, 0)
    most = size if most is None else min(most - certain, size)
    if least > most:
        return False
    if least == size:
        return all_of(undecided)
    if most == 0:
        return none_of(undecided)
    if most == size and least <= 1:
        return any_of(undecided) if least else True
    return Between(undecided, least, most)


def at_least(terms: Iterable[Term], count: int) -> Term:
    """`count` of the terms hold, or more."""
    return between(terms, count, None)


def at_most(terms: Iterable[Term], count: int) -> Term:
    """`count` of the terms hold, or fewer."""
    return between(terms, 0, count)


def exactly(terms: Iterable[Term], count: int) -> Term:
    """Just `count` of the terms hold."""
    return between(terms, count, count)


def known(term: Term) -> bool:
    """The value of a term that has no variables left."""
    if not isinstance(term, bool):
        raise TypeError("the term still depends on variables")
    return term


class Model:
    """Values for variables, by name, and through them for any term. Others count as false.

    `solver` names the solver that found them, as its makers spell it.
    """

    def __init__(self, values: Mapping[str, bool], solver: str = "") -> None:
        self._values, self.solver = values, solver
        self._memo: dict[Term, bool] = {True: True, False: False}

    def __getitem__(self, term: Term) -> bool:
        value = self._memo.get(term)
        if value is None:
            value = self._memo[term] = self._evaluate(term)
        return value

    def count(self, terms: Iterable[Term]) -> int:
        """How many of the terms hold."""
        return sum(map(self.__getitem__, terms))

    def _evaluate(self, node: Term) -> bool:
        match node:
            case Var():
                return self._values.get(node.name, False)
            case Not():
                return not self[node.term]
            case And():
                return all(map(self.__getitem__, node.terms))
            case Or():
                return any(map(self.__getitem__, node.terms))
            case Between():
                return node.least <= self.count(node.terms) <= node.most
        raise TypeError(f"not a term: {node!r}")
