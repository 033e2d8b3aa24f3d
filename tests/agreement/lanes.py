"""The value of a formula under very many assignments at once.

A value is a large integer with one byte, 0 or 1, for each assignment: its lane.
"""

from functools import reduce
from itertools import compress
from operator import and_, or_

from crew.logic import terms


class Lanes:
    """`lanes[term]` is a term's value in every lane. Variables that are not set are false."""

    def __init__(self, size):
        self.size, self.everywhere = size, int.from_bytes(b"\1" * size)
        self._variables, self._memo = {}, {}

    def where(self, column, byte):
        """The lanes in which a column, of one byte a lane, holds this byte."""
        return int.from_bytes(column.translate(bytes(each == byte for each in range(256))))

    def set(self, variable, value):
        self._variables[variable.name] = value

    def among(self, items, value):
        """Of one item a lane, those in which a value holds."""
        return compress(items, value.to_bytes(self.size))

    def __getitem__(self, term):
        if isinstance(term, bool):
            return self.everywhere * term
        if term not in self._memo:
            self._memo[term] = self._evaluate(term)
        return self._memo[term]

    def _evaluate(self, term):
        match term:
            case terms.Var():
                return self._variables.get(term.name, 0)
            case terms.Not():
                return self.everywhere ^ self[term.term]
            case terms.And():
                return reduce(and_, map(self.__getitem__, term.terms))
            case terms.Or():
                return reduce(or_, map(self.__getitem__, term.terms))
            case terms.Between():
                counts = sum(map(self.__getitem__, term.terms)).to_bytes(self.size)
                within = bytes(term.least <= count <= term.most for count in range(256))
                return int.from_bytes(counts.translate(within))
        raise TypeError(term)
