"""Terms as text: standard SMT-LIB, for any solver."""

from collections.abc import Iterable

from crew.logic.terms import And, Between, Node, Not, Or, Term, Var


def smtlib(terms: Iterable[Term]) -> str:
    """An SMT-LIB 2.6 script, in plain Boolean logic, that asks whether all the terms can hold."""
    script = _Script()
    asserted = [f"(assert {script.name(term)})" for term in terms]
    header = ["(set-info :smt-lib-version 2.6)", "(set-logic QF_UF)"]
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

    def _gate(self, body: str) -> str:
        if body not in self._gates:
            self._gates[body] = f"${len(self._gates)}"
            self.lines.append(f"(define-fun {self._gates[body]} () Bool {body})")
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
