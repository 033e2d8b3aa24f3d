"""A whole run: greet the engine, ask about every planned game, and shrink what went wrong."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from math import inf
from random import Random
from typing import Final

from crew.conform import blame
from crew.conform.examiner import Examiner
from crew.conform.findings import TROUBLES, Engine, Finding, Trouble
from crew.conform.greeting import greeting_from
from crew.conform.known import Known
from crew.conform.patience import Patience
from crew.conform.plan import Filters, Plan, Question, illegal_move
from crew.conform.shrink import shrunk
from crew.engine import History
from crew.model.clauses import clauses
from crew.model.record import Record
from crew.render.names import crew_name

GAMES: Final = 600
SECONDS: Final = 22
"""A run that was not told how many games to generate stops after this long."""

_GENERATING_SECONDS: Final = 4
"""But before it passes an engine, it asks every vector and generates for this long."""
_SHRINKING_SECONDS: Final = 3
_SHRINKING_PROOFS: Final = 30
_SHRUNK_A_GROUP: Final = 3
_PROBES: Final = 3
"""How many moments of a game are chosen at random, besides those around its verdict."""
_OFFERS: Final = ("illegal moves",)


@dataclass
class Group:
    """The findings of one clause, or one kind of trouble. The first is the best evidence."""

    best: list[Finding] = field(default_factory=list)
    count: int = 0
    missions: set[int] = field(default_factory=set)
    known: bool = False

    @property
    def finding(self) -> Finding:
        return self.best[0]

    def add(self, finding: Finding) -> None:
        self.count += 1
        self.missions.update(filter(None, [finding.mission]))
        self.keep(finding)

    def keep(self, finding: Finding) -> None:
        if len(self.best) < _SHRUNK_A_GROUP or finding.size < self.best[-1].size:
            finding = replace(finding, ruling=blame.excusing_ruling(finding))
            self.best = sorted([*self.best, finding], key=lambda f: f.size)[:_SHRUNK_A_GROUP]


@dataclass
class Report:
    """What a run found, and what it left out."""

    seed: int
    name: str = "The engine"
    vectors: int = 0
    games: int = 0
    requests: int = 0
    missions: set[int] = field(default_factory=set)
    groups: list[Group] = field(default_factory=list)
    now_passing: list[Known] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def failures(self) -> list[Group]:
        return [group for group in self.groups if not group.known]

    @property
    def passed(self) -> bool:
        return not (self.failures or self.now_passing)


def conform(
    engine: Engine,
    filters: Filters,
    *,
    seed: int = 0,
    games: int | None = None,
    known: Sequence[Known] = (),
) -> Report:
    """Hold an engine to the reference in all that it declares and the filters leave."""
    report = Report(seed)
    began = time.monotonic()
    try:
        greeting = greeting_from(engine.hello())
    except Trouble as trouble:
        report.groups.append(Group([_as_finding(trouble)], count=1))
        report.skipped.append("everything, for want of a greeting")
        return report
    plan = Plan(greeting, filters)
    report.name, report.skipped = greeting.name, plan.skipped
    patience = Patience([crew_name(*crew) for crew in plan.crews])
    run = _Run(Examiner(engine, plan.features), patience, report, known)
    deadline = began + SECONDS if games is None else inf
    report.vectors = run.ask_all(
        plan.vectors(), until=lambda: time.monotonic() > deadline and run.failing
    )
    last = deadline if run.failing else max(deadline, time.monotonic() + _GENERATING_SECONDS)
    generated = plan.generated(GAMES if games is None else games, seed)
    report.games = run.ask_all(generated, until=lambda: time.monotonic() > last)
    run.shrink(time.monotonic() + _SHRINKING_SECONDS if games is None else inf)
    run.conclude(filters)
    return report


def _as_finding(trouble: Trouble) -> Finding:
    return Finding(trouble.kind, None, trouble.what, trouble.record, stderr=trouble.stderr)


def _basics_first(group: Group) -> tuple[bool, int]:
    """A fault in an early clause, such as who wins a trick, often causes those in later ones."""
    return group.known, [*TROUBLES, *clauses()].index(group.finding.name)


class _Run:
    def __init__(
        self, examiner: Examiner, patience: Patience, report: Report, known: Sequence[Known]
    ) -> None:
        self._examiner, self._patience = examiner, patience
        self._report, self._known = report, known
        self._chance = Random(report.seed)
        self._groups: dict[tuple[str, bool], Group] = {}
        self._offered: dict[int | None, Counter[str]] = defaultdict(Counter)
        self._matched: set[Known] = set()
        self._out_of_time = False

    @property
    def failing(self) -> bool:
        return any(not group.known for group in self._groups.values())

    def ask_all(self, questions: Iterable[Question], until: Callable[[], bool]) -> int:
        """Go through the questions while time and patience last, and say how many were asked."""
        asked = 0
        for question in () if self._patience.spent or self._out_of_time else questions:
            asked += self._ask(question)
            self._out_of_time = until()
            if self._patience.spent or self._out_of_time:
                break
        return asked

    def _ask(self, question: Question) -> bool:
        (history, brief, _), examiner = question, self._examiner
        table = history.state.table
        number = table.mission.number
        mission = f"mission {number}" if number else "custom missions"
        topics = [mission, crew_name(table.players, table.variant)]
        if not self._patience.bears(topics):
            return False
        self._report.missions.update(filter(None, [number]))
        illegal = (len(history.moves), history.refused) if history.refused else None
        if not illegal and self._passes(topics, partial(self._examine, question)) and not brief:
            illegal = illegal_move(history, examiner.features, self._offered[number], self._chance)
        if illegal and self._patience.bears(_OFFERS):
            self._passes(_OFFERS, partial(examiner.offer, history, *illegal))
        return True

    def _examine(self, question: Question) -> Finding | None:
        history, examiner, chance = question.history, self._examiner, self._chance
        decided = history.decided_at
        last_open = len(history.moves) if decided is None else decided - 1
        if question.brief:
            finding, viewed = examiner.examine_end(history, chance), last_open
        else:
            moments = [chance.randint(0, last_open) for _ in range(_PROBES)]
            finding = examiner.examine(history, [*moments, last_open, decided or 0])
            viewed = moments[0]
        seats = question.seats if "views" in examiner.features else ()
        views = (examiner.view(history, viewed, seat) for seat in seats)
        return finding or next(filter(None, views), None)

    def _passes(self, topics: Sequence[str], check: Callable[[], Finding | None]) -> bool:
        """Run one check, and record what it finds, or the trouble that it meets."""
        began = time.monotonic()
        try:
            finding = check()
        except Trouble as trouble:
            finding = _as_finding(trouble)
        self._patience.note(topics, finding.kind if finding else None, time.monotonic() - began)
        if finding:
            covering = [entry for entry in self._known if entry.covers(finding)]
            self._matched.update(covering)
            known = bool(covering)
            self._groups.setdefault((finding.name, known), Group(known=known)).add(finding)
        return not finding

    def shrink(self, deadline: float) -> None:
        """Shrink the best evidence of every group, then the next best, while there is time."""
        groups = [g for g in self._groups.values() if g.finding.rule and not g.known]
        jobs = [(rank, g, finding) for g in groups for rank, finding in enumerate(g.best)]
        examiner = Examiner(self._examiner.engine, self._examiner.features, _SHRINKING_PROOFS)

        def again(record: Record) -> Finding | None:
            if time.monotonic() > deadline:
                return None
            history = History.of(record)
            if history.refused:
                found = examiner.offer(history, len(history.moves), history.refused)
            else:
                found = examiner.examine(history, [])
            if not found or any(entry.covers(found) for entry in self._known):
                return None
            return replace(found, ruling=blame.excusing_ruling(found))

        with suppress(Trouble):
            for _, group, finding in sorted(jobs, key=lambda job: job[0]):
                if finding.kind != "view" and not self._patience.spent:
                    group.keep(shrunk(finding, again))

    def conclude(self, filters: Filters) -> None:
        report, examiner = self._report, self._examiner
        report.requests = examiner.requests
        report.groups = sorted(self._groups.values(), key=_basics_first)
        cuts = self._patience.skipped()
        if self._out_of_time:
            cuts.append("further games, for lack of time (--games asks for a number instead)")
        report.skipped += cuts + examiner.skipped()
        if not (cuts or filters.players or filters.without):
            report.now_passing = [
                entry
                for entry in self._known
                if entry not in self._matched
                and (entry.mission in report.missions if entry.mission else not filters.missions)
            ]
