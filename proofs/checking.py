"""Checking a theorem: it holds, its premises can be met, and it fails when a rule is wrong."""

import re
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import Any, Final, Literal, TypeAlias

from crew.constraints import rules_of
from crew.logic import Impossible, Model, Solver, Term, Unknown, not_
from crew.logic.integers import check_script
from crew.model.table import Table
from proofs.evaluator.values import Unreadable
from proofs.fault import StaleFault
from proofs.faults import FAULTY_RULES
from proofs.smtlib import smtlib
from proofs.tables import label
from proofs.theorem import Case, Theorem

Status: TypeAlias = Literal["proved", "refuted", "unknown"]

CONFLICTS: Final = 500_000
"""The solver's budget for one question. It is not a time, so a busy machine changes no answer."""

_PROVED: Final[set[bytes]] = set()
"""Digests of the formulas already proved. A fault leaves most obligations as they are."""


@dataclass
class Report:
    """What was found. A theorem stands only if there are no `complaints`."""

    status: Status = "proved"
    cases: int = 0
    satisfiable: bool = True
    refuted_by: tuple[str, ...] = ()
    reads: set[str] = field(default_factory=set)
    complaints: list[str] = field(default_factory=list)
    scripts: dict[str, str] = field(default_factory=dict)
    """The obligations in SMT-LIB by file name, if they were asked for."""


def check(theorem: Theorem, export: bool = False) -> Report:
    """Decide every case at every table, and then try the faulty versions."""
    report = decide(theorem, export)
    if report.status == "proved":
        try:
            found = report.refuted_by = refutations(theorem)
        except StaleFault as error:
            report.complaints.append(
                f"a fault must be respelt in {theorem.function.__module__}: {error}"
            )
            return report
        report.complaints += [f"no fault of {r} refutes it" for r in _untested(theorem, found)]
        report.complaints += [f"{n} does not refute it" for n in theorem.faulty if n not in found]
    return report


def decide(theorem: Theorem, export: bool = False) -> Report:
    """The report, but for the faulty versions."""
    report = Report()
    try:
        for where, case in obligations(theorem):
            if export:
                report.scripts |= _script(theorem, where, case)
            if _add(report, where, case):
                break
    except Unreadable as error:
        report.status = "unknown"
        report.complaints.append(f"the source cannot be read: {error}")
        report.complaints += getattr(error, "__notes__", ())
    except (LookupError, AttributeError, TypeError, ValueError) as error:
        report.status, (*_, last) = "unknown", traceback.extract_tb(error.__traceback__)
        where = f"{Path(last.filename).name}, line {last.lineno}"
        report.complaints.append(f"the theorem does not fit the code: {error!r} in {where}")
    if not (report.cases and (theorem.rules or theorem.faulty)) and not report.complaints:
        report.status = report.status if report.cases else "unknown"
        report.complaints.append("it needs a case and a clause")
    return report


def _add(report: Report, where: str, case: Case) -> bool:
    """Add one case to the report. True if it has told a counterexample, of which one is enough."""
    questions = _Questions(case)
    report.cases += 1
    report.reads |= case.reads
    if not all(map(questions.is_possible, case.examples)):
        report.satisfiable = False
        report.complaints.append(f"{where}: no example meets the premises")
    if isinstance(case.then, bool):
        report.complaints.append(f"{where}: the conclusion is a constant")
    answer = questions.counterexample()
    if isinstance(answer, Impossible):
        return False
    status: Status = "refuted" if isinstance(answer, Model) else "unknown"
    report.complaints.append(f"{where}: {status}")
    if case.position and questions.model and status != report.status:
        lifelike = _Questions(case._replace(given=[*case.given, *case.lifelike]))
        is_found = bool(case.lifelike) and isinstance(
            lifelike.counterexample(CONFLICTS // 20), Model
        )
        report.complaints += case.position((is_found and lifelike.model) or questions.model)
    report.status = "refuted" if report.status == "refuted" else status
    return status == "refuted" and case.position is not None


def obligations(theorem: Theorem) -> Iterator[tuple[str, Case]]:
    """Every case at every table, with a few words that tell it from the others."""
    yield from ((case.name, case) for case in theorem.lemmas())
    for table in theorem.tables:
        for case in theorem.cases(table):
            yield ", ".join(filter(None, [label(table), case.name])), case


def refutations(theorem: Theorem) -> tuple[str, ...]:
    """Those of its own faulty versions, and of the faults of its clauses, under which it fails.

    A clause's faults are tried table by table until one refutes it, at a table of the clause's own
    variant first. Reading the reference takes long, so a theorem about it stops at the first fault.
    """
    found = [n for n in theorem.faulty if any(fails_under(n, theorem, t) for t in theorem.tables)]
    for clause in _untested(theorem, tuple(found)):
        faults = [name for name, fault in FAULTY_RULES.items() if fault.clause == clause]
        for table in sorted(theorem.tables, key=lambda each: each.variant not in clause):
            refuting = (name for name in faults if fails_under(name, theorem, table))
            if own := list(islice(refuting, 1 if theorem.part == "equivalence" else None)):
                found += own
                break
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
        self.model: Model | None = None
        """What breaks the conclusion, even if only in a part that is in doubt."""

    def is_possible(self, example: Term) -> bool:
        if self._solver:
            return isinstance(self._solver.check({0: example}, conflicts=CONFLICTS), Model)
        text = smtlib([*self._case.given, example], sums=True)
        return isinstance(check_script(text, CONFLICTS), Model)

    def counterexample(self, conflicts: int | None = None) -> _Answer:
        solver, denial, conflicts = self._solver, not_(self._case.then), conflicts or CONFLICTS
        if solver:
            solver.add(denial)
        text = solver.cnf.dimacs() if solver else smtlib([*self._case.given, denial], sums=True)
        if (digest := sha256(text.encode()).digest()) in _PROVED:
            return Impossible(frozenset())
        answer: _Answer = (
            solver.check(conflicts=conflicts) if solver else check_script(text, conflicts)
        )
        if isinstance(answer, Impossible):
            _PROVED.add(digest)
        if isinstance(answer, Model):
            self.model, sure = answer, self._case.beyond_doubt
            if sure is not None and answer[sure]:
                answer = _Questions(self._case._replace(then=sure)).counterexample()
                self.model = answer if isinstance(answer, Model) else self.model
                return answer if isinstance(answer, Model) else Unknown()
        return answer


def _script(theorem: Theorem, where: str, case: Case) -> dict[str, str]:
    """One obligation in SMT-LIB, under its file name."""
    name = re.sub(r"\W+", "-", where).strip("-")
    heading = f"; {theorem.name}: {where}\n; {theorem.sentence}\n"
    explanation = "; The last assertion denies the conclusion, so the answer must be unsat.\n"
    premises = (term for term in case.given if term is not True)
    text = heading + explanation + smtlib([*premises, not_(case.then)], case.sums)
    return {f"{theorem.name}.{name}.smt2": text}
