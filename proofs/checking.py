"""Checking a theorem: it holds, its premises can be met, and it fails when a rule is wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, Final, Literal, TypeAlias

from crew.constraints import rules_of
from crew.logic import Impossible, Model, Solver, Term, Unknown, not_
from crew.logic.integers import check_script
from crew.model.table import Table
from proofs.faults import FAULTY_RULES
from proofs.smtlib import smtlib
from proofs.tables import label
from proofs.theorem import Case, Theorem

Status: TypeAlias = Literal["proved", "refuted", "unknown"]

CONFLICTS: Final = 500_000
"""The solver's budget for one question. It is not a time, so a busy machine changes no answer."""

_PROVED: Final[set[bytes]] = set()
"""Digests of the formulas already proved. A fault leaves most obligations as they are."""


@dataclass(frozen=True)
class Report:
    """What was found. A theorem stands only if there are no `complaints`."""

    status: Status
    cases: int
    satisfiable: bool
    refuted_by: tuple[str, ...]
    complaints: tuple[str, ...]
    scripts: dict[str, str]
    """The obligations in SMT-LIB by file name, if they were asked for."""


def check(theorem: Theorem, export: bool = False) -> Report:
    """Decide every case at every table, and then try the faulty versions."""
    statuses: list[Status] = []
    complaints: list[str] = []
    scripts, satisfiable = {}, True
    for where, case in obligations(theorem):
        questions = _Questions(case)
        if not all(map(questions.is_possible, case.examples)):
            satisfiable = False
            complaints.append(f"{where}: no example meets the premises")
        if isinstance(case.then, bool):
            complaints.append(f"{where}: the conclusion is a constant")
        answer = questions.counterexample()
        statuses.append(_status(answer))
        if statuses[-1] != "proved":
            complaints.append(f"{where}: {statuses[-1]}")
        if export:
            name = re.sub(r"\W+", "-", where).strip("-")
            scripts[f"{theorem.name}.{name}.smt2"] = _script(theorem, where, case)
        if isinstance(answer, Model) and case.position:
            complaints += case.position(answer)
            break
    status: Status = "proved" if set(statuses) == {"proved"} else "unknown"
    status = "refuted" if "refuted" in statuses else status
    refuted_by = refutations(theorem) if status == "proved" else ()
    if status == "proved":
        complaints += [f"no fault of {rule} refutes it" for rule in _untested(theorem, refuted_by)]
        complaints += [f"{n} does not refute it" for n in theorem.faulty if n not in refuted_by]
    if not (statuses and (theorem.rules or theorem.faulty)):
        complaints.append("it needs a case and a clause")
    return Report(status, len(statuses), satisfiable, refuted_by, tuple(complaints), scripts)


def obligations(theorem: Theorem) -> Iterator[tuple[str, Case]]:
    """Every case at every table, with a few words that tell it from the others."""
    yield from ((case.name, case) for case in theorem.lemmas())
    for table in theorem.tables:
        for case in theorem.cases(table):
            yield ", ".join(filter(None, [label(table), case.name])), case


def refutations(theorem: Theorem) -> tuple[str, ...]:
    """Those of its own faulty versions, and of the faults of its clauses, under which it fails.

    All are tried at its first table. Further tables are tried only for clauses that still lack one.
    """
    found = [n for n in theorem.faulty if any(fails_under(n, theorem, t) for t in theorem.tables)]
    for table in theorem.tables:
        wanted = _untested(theorem, tuple(found))
        faults = (name for name, fault in FAULTY_RULES.items() if fault.clause in wanted)
        found += [name for name in faults if fails_under(name, theorem, table)]
    return tuple(found)


def fails_under(fault: str, theorem: Theorem, table: Table) -> bool:
    """Whether the solver finds a counterexample to some case, with this fault in the code."""
    with (theorem.faulty.get(fault) or FAULTY_RULES[fault]).installed():
        return any(isinstance(_Questions(c).counterexample(), Model) for c in theorem.cases(table))


def _untested(theorem: Theorem, refuted_by: tuple[str, ...]) -> list[str]:
    """A clause without constraints has no faulty rule set, so the theorem's own faults count."""
    tested = {FAULTY_RULES[name].clause for name in refuted_by if name in FAULTY_RULES}
    own = (fault for name, fault in theorem.faulty.items() if name in refuted_by)
    tested |= {clause for fault in own for clause in fault.states if not rules_of(clause)}
    return [rule for rule in theorem.rules if rule not in tested]


_Answer: TypeAlias = Model | Impossible[Any] | Unknown


class _Questions:
    """What is asked about one case: first its examples, and last its conclusion."""

    def __init__(self, case: Case) -> None:
        self._case, self._solver = case, None if case.sums else Solver(case.given)

    def is_possible(self, example: Term) -> bool:
        if self._solver:
            return isinstance(self._solver.check({0: example}, conflicts=CONFLICTS), Model)
        script = smtlib([*self._case.given, example], sums=True)
        return isinstance(check_script(script, CONFLICTS), Model)

    def counterexample(self) -> _Answer:
        solver, denial = self._solver, not_(self._case.then)
        if solver:
            solver.add(denial)
        text = solver.cnf.dimacs() if solver else smtlib([*self._case.given, denial], sums=True)
        if (digest := sha256(text.encode()).digest()) in _PROVED:
            return Impossible(frozenset())
        answer: _Answer = (
            solver.check(conflicts=CONFLICTS) if solver else check_script(text, CONFLICTS)
        )
        if isinstance(answer, Impossible):
            _PROVED.add(digest)
        return answer


def _status(answer: _Answer) -> Status:
    if isinstance(answer, Unknown):
        return "unknown"
    return "refuted" if isinstance(answer, Model) else "proved"


def _script(theorem: Theorem, where: str, case: Case) -> str:
    heading = f"; {theorem.name}: {where}\n; {theorem.sentence}\n"
    explanation = "; The last assertion denies the conclusion, so the answer must be unsat.\n"
    premises = (term for term in case.given if term is not True)
    return heading + explanation + smtlib([*premises, not_(case.then)], case.sums)
