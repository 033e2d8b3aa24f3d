"""Terms as clauses of integer literals, by Tseitin's translation.

Gates over the same literals are shared, so a term that is built twice costs clauses once, and
counts over a growing list of terms share one counter.
"""

from collections.abc import Sequence
from itertools import combinations

from crew.logic.limit import heed_limit
from crew.logic.terms import And, Between, Not, Or, Term, Var

TRUE = 1
"""The literal that always holds."""

_PAIRWISE = 14
"""The longest list whose "at most one" is stated pair by pair: a hand of cards."""
_CLAUSES_BETWEEN_CLOCK_CHECKS = 2_000


class Cnf:
    """A growing set of clauses. `variables` gives the literal of each named variable."""

    def __init__(self) -> None:
        self.clauses: list[Sequence[int]] = [[TRUE]]
        self.variables: dict[str, int] = {}
        self.size = TRUE
        self._literals: dict[Term, int] = {True: TRUE, False: -TRUE}
        self._gates: dict[tuple[int, ...], int] = {}
        self._lines: list[str] = []
        self._next_clock_check = 0

    def copy(self) -> "Cnf":
        """The same clauses, to be added to apart: this is how a template is used."""
        twin = Cnf()
        twin.clauses, twin.variables = self.clauses.copy(), self.variables.copy()
        twin.size = self.size
        twin._literals, twin._gates = self._literals.copy(), self._gates.copy()
        twin._lines = self._lines.copy()
        return twin

    def add(self, term: Term) -> None:
        """Require the term."""
        if isinstance(term, And):
            for part in term.terms:
                self.add(part)
        elif isinstance(term, Not) and isinstance(term.term, Or):
            self.clauses += [[-self.literal(part)] for part in term.term.terms]
        elif isinstance(term, Between) and term.most == 1 and len(term.terms) <= _PAIRWISE:
            literals = [self.literal(part) for part in term.terms]
            self.clauses += [[-a, -b] for a, b in combinations(literals, 2)]
            if term.least:
                self.clauses.append(literals)
        elif term is not True:
            self.clauses.append(self._clause(term, []))

    def literal(self, term: Term) -> int:
        """A literal that holds exactly when the term does."""
        literal = self._literals.get(term)
        if literal is None:
            if isinstance(term, Not):
                return -self.literal(term.term)
            literal = self._literals[term] = self._define(term)
        return literal

    def dimacs(self, first: int = 0) -> str:
        """The clauses from the `first` on, in the DIMACS format."""
        lines = self._lines
        lines += [" ".join(map(str, clause)) for clause in self.clauses[len(lines) :]]
        return f"p cnf {self.size} {len(lines) - first}\n" + " 0\n".join([*lines[first:], ""])

    def _clause(self, term: Term, clause: list[int]) -> list[int]:
        """Add to the clause literals of which one holds exactly when the term does."""
        if isinstance(term, Or):
            for part in term.terms:
                self._clause(part, clause)
        elif isinstance(term, Not) and isinstance(term.term, And):
            for part in term.term.terms:
                clause.append(-self.literal(part))
        else:
            clause.append(self.literal(term))
        return clause

    def _define(self, node: Term) -> int:
        if len(self.clauses) > self._next_clock_check:
            heed_limit()
            self._next_clock_check = len(self.clauses) + _CLAUSES_BETWEEN_CLOCK_CHECKS
        if isinstance(node, And):
            return self._all([self.literal(part) for part in node.terms])
        if isinstance(node, Or):
            return -self._all([-self.literal(part) for part in node.terms])
        if isinstance(node, Var):
            if node.name not in self.variables:
                self.size += 1
                self.variables[node.name] = self.size
            return self.variables[node.name]
        if isinstance(node, Between):
            return self._between([self.literal(part) for part in node.terms], node.least, node.most)
        raise TypeError(f"not a term: {node!r}")

    def _all(self, literals: list[int]) -> int:
        key = tuple(literals)
        gate = self._gates.get(key)
        if gate is None:
            self.size += 1
            gate = self._gates[key] = self.size
            self.clauses += [[-gate, literal] for literal in literals]
            self.clauses.append([gate, *[-literal for literal in literals]])
        return gate

    def _both(self, a: int, b: int) -> int:
        if -TRUE in (a, b):
            return -TRUE
        return b if a == TRUE else a if b == TRUE else self._all([a, b])

    def _between(self, literals: list[int], least: int, most: int) -> int:
        """A sequential counter: ``reached[k]`` says that k of the literals so far hold.

        A count that the remaining literals cannot raise to a bound is no longer kept.
        """
        top = most + 1 if most < len(literals) else least
        reached = [TRUE] + [-TRUE] * top
        for seen, literal in enumerate(literals, 1):
            too_low = max((least or top) - (len(literals) - seen) - 1, 0)
            for k in range(min(top, seen), too_low, -1):
                reached[k] = self._raised(reached[k], reached[k - 1], literal)
        return self._both(reached[least], -reached[top] if top > most else TRUE)

    def _raised(self, already: int, one_short: int, literal: int) -> int:
        """A count is reached already, or by this literal. `already` implies `one_short`."""
        if TRUE in (abs(already), abs(one_short), abs(literal)):
            return -self._both(-already, -self._both(one_short, literal))
        key = 0, already, one_short, literal
        gate = self._gates.get(key)
        if gate is None:
            self.size += 1
            gate = self._gates[key] = self.size
            self.clauses += [-already, gate], [-one_short, -literal, gate]
            self.clauses += [-gate, one_short], [-gate, already, literal]
        return gate
