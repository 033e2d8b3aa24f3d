"""Terms as text: standard SMT-LIB, for any solver."""

from collections import Counter
from collections.abc import Iterable

from crew.logic.terms import And, Between, Node, Not, Or, Term, Var
from proofs.numbers import NotNegative, OnlyIf, Part, Whole


def smtlib(terms: Iterable[Term], sums: bool = False) -> str:
    """An SMT-LIB 2.6 script that asks whether all the terms can hold.

    It is in plain Boolean logic or, with `sums`, has each count as linear arithmetic. Only then
    may the terms compare whole numbers.
    """
    script = _ScriptOfSums() if sums else _Script()
    asserted = [f"(assert {script.name(term)})" for term in terms]
    header = ["(set-info :smt-lib-version 2.6)", f"(set-logic {'QF_LIA' if sums else 'QF_UF'})"]
    return "\n".join([*header, *script.lines, *asserted, "(check-sat)", ""])


class _Script:
    """Declarations for variables, and one definition for each distinct gate."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._names: dict[Node, str] = {}
        self._declared: set[str] = set()
        self._gates: dict[str, str] = {}

    def name(self, term: Term) -> str:
        if isinstance(term, bool):
            return "true" if term else "false"
        if term not in self._names:
            self._names[term] = self._define(term)
        return self._names[term]

    def _define(self, node: Node) -> str:
        match node:
            case Var():
                if node.name not in self._declared:
                    self._declared.add(node.name)
                    self.lines.append(f"(declare-const |{node.name}| Bool)")
                return f"|{node.name}|"
            case Not():
                return f"(not {self.name(node.term)})"
            case And():
                return self._gate(f"(and {' '.join(map(self.name, node.terms))})")
            case Or():
                return self._gate(f"(or {' '.join(map(self.name, node.terms))})")
            case Between():
                return self._count(node)
        raise TypeError(f"not a term: {node!r}")

    def _gate(self, body: str, sort: str = "Bool") -> str:
        if body not in self._gates:
            self._gates[body] = f"${len(self._gates)}"
            self.lines.append(f"(define-fun {self._gates[body]} () {sort} {body})")
        return self._gates[body]

    def _count(self, node: Between) -> str:
        """``reached[k]`` says that k of the terms so far hold."""
        top = node.most + 1 if node.most < len(node.terms) else node.least
        reached = ["true"] + ["false"] * top
        for seen, term in enumerate(map(self.name, node.terms), 1):
            for k in range(min(top, seen), 0, -1):
                reached[k] = self._gate(f"(or {reached[k]} (and {reached[k - 1]} {term}))")
        if top > node.most:
            return self._gate(f"(and {reached[node.least]} (not {reached[top]}))")
        return reached[top]


class _ScriptOfSums(_Script):
    """A term that is counted has a number, 0 or 1, which its opposite shares."""

    def _define(self, node: Node) -> str:
        if isinstance(node, NotNegative):
            return self._gate(f"(<= 0 {self._sum(node.number)})")
        return super()._define(node)

    def _count(self, node: Between) -> str:
        total = self._sum(Whole(0, [(term, 1) for term in node.terms]))
        bounds = [f"(<= {node.least} {total})"] * (node.least > 0)
        bounds += [f"(<= {total} {node.most})"] * (node.most < len(node.terms))
        return self._gate(f"(and true {' '.join(bounds)})")

    def _sum(self, number: Whole) -> str:
        weights, constant = Counter[str](), number.constant
        for part, weight in number.parts:
            if isinstance(part, Not):
                constant, part, weight = constant + weight, part.term, -weight
            weights[self._part(part)] += weight
        parts = (f"(* {_signed(weight)} {n})" for n, weight in sorted(weights.items()) if weight)
        return f"(+ 0 {_signed(constant)} {' '.join(parts)})"

    def _part(self, part: Part) -> str:
        if isinstance(part, OnlyIf):
            return self._gate(f"(ite {self.name(part.holds)} {self._sum(part.number)} 0)", "Int")
        if isinstance(part, Node):
            return self._number(self.name(part))
        if part not in self._declared:
            self._declared.add(part)
            self.lines.append(f"(declare-const |{part}| Int)")
        return f"|{part}|"

    def _number(self, holds: str) -> str:
        number = f"|#{holds.strip('|')}|"
        if number not in self._declared:
            self._declared.add(number)
            self.lines.append(f"(declare-const {number} Int)")
            self.lines.append(f"(assert (and (<= 0 {number} 1) (= {holds} (<= 1 {number}))))")
        return number


def _signed(number: int) -> str:
    return str(number) if number >= 0 else f"(- {-number})"
