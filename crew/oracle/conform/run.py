"""A whole run: greet the engine, ask about every planned game, and shrink what went wrong."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Final

from crew.model.moves import Move
from crew.model.record import Record
from crew.model.wording import counted
from crew.oracle.conform import blame
from crew.oracle.conform.examiner import Examiner
from crew.oracle.conform.findings import Engine, Finding, Trouble
from crew.oracle.conform.greeting import greeting_from
from crew.oracle.conform.known import Known
from crew.oracle.conform.line import Line
from crew.oracle.conform.offers import offer
from crew.oracle.conform.plan import Filters, Plan, Question
from crew.oracle.conform.shrink import shrunk
from crew.text.missions import crew_name

GAMES: Final = 900
SECONDS: Final = 22
"""A run that was not told how many games to generate stops generating after this long."""

_SHRINKING_SECONDS: Final = 4
_TROUBLE_SECONDS: Final = 12
"""The run ends once it has lost this long to hangs and restarts."""
_TROUBLES_BORNE: Final = 3
_SHRUNK_A_GROUP: Final = 3
_PROBES: Final = 2
"""How many moments of a game are chosen at random, besides those around its verdict."""
_OFFERS: Final = "illegal moves"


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
    deadline = time.monotonic() + SECONDS if games is None else None
    try:
        greeting = greeting_from(engine.hello())
    except Trouble as trouble:
        report.groups.append(Group([_as_finding(trouble)], count=1))
        report.skipped.append("everything, for want of a greeting")
        return report
    plan = Plan(greeting, filters)
    report.name, report.skipped = greeting.name, plan.skipped
    run = _Run(Examiner(engine, plan.features), report, known)
    report.vectors = run.ask_all(plan.vectors(run.chance), None)
    report.games = run.ask_all(plan.generated(GAMES if games is None else games, seed), deadline)
    run.shrink(hurry=games is None)
    run.conclude(filters)
    return report


def _as_finding(trouble: Trouble) -> Finding:
    return Finding(trouble.kind, None, trouble.what, trouble.record, stderr=trouble.stderr)


class _Run:
    def __init__(self, examiner: Examiner, report: Report, known: Sequence[Known]) -> None:
        self.examiner, self.report, self.known = examiner, report, known
        self.chance = Random(report.seed)
        self._groups: dict[tuple[str, bool], Group] = {}
        self._matched: set[Known] = set()
        self._offered: dict[int | None, Counter[str]] = defaultdict(Counter)
        self._troubled, self._answered = Counter[str](), Counter[str]()
        self._given_up: set[str] = set()
        self._seconds_lost = 0.0
        self._cut_short = False

    def ask_all(self, questions: Iterable[Question], deadline: float | None) -> int:
        """Go through the questions while there is time, and say how many were asked."""
        asked = 0
        if self._seconds_lost > _TROUBLE_SECONDS:
            return asked
        for question in questions:
            asked += self._ask(question)
            if self._seconds_lost > _TROUBLE_SECONDS or self._nothing_left():
                self._seconds_lost = float("inf")
                self._cut("the rest of the run, after too much trouble")
                break
            if deadline and time.monotonic() > deadline:
                self._cut(f"further games, after {SECONDS} s (--games sets a number instead)")
                break
        return asked

    def _nothing_left(self) -> bool:
        return not self._answered and self._troubled.total() > 4 * _TROUBLES_BORNE

    def _cut(self, skipped: str) -> None:
        self.report.skipped.append(skipped)
        self._cut_short = True

    def _ask(self, question: Question) -> bool:
        line, table = question.line, question.line.states[0].table
        number = table.mission.number
        topics = [f"mission {number}" if number else "custom missions"]
        topics.append(crew_name(table.players, table.variant))
        if self._given_up.intersection(topics):
            return False
        self.report.missions.update(filter(None, [number]))
        if self._passes(topics, lambda: self._examine(question)) and not question.brief:
            for length, move in self._offers(line):
                if _OFFERS not in self._given_up:
                    self._passes([_OFFERS], partial(self.examiner.offer, line, length, move))
        return True

    def _examine(self, question: Question) -> Finding | None:
        line, chance = question.line, self.chance
        decided = line.decided_at
        last_open = len(line.moves) if decided is None else decided - 1
        lengths = [] if decided is None else [decided]
        if not question.brief:
            lengths += [last_open, *(chance.randint(0, last_open) for _ in range(_PROBES))]
        finding = self.examiner.examine(line, lengths)
        if finding or question.brief or "views" not in self.examiner.features:
            return finding
        length = chance.choice([last_open, chance.randint(0, last_open)])
        return self.examiner.view(line, length, chance.choice(line.states[0].seats))

    def _offers(self, line: Line) -> Iterable[tuple[int, Move]]:
        if line.refused:
            return [(len(line.moves), line.refused)]
        features = self.examiner.features
        offered = self._offered[line.states[0].table.mission.number]
        return filter(None, [offer(line, features, offered, self.chance)] if line.moves else [])

    def _passes(self, topics: list[str], check: Callable[[], Finding | None]) -> bool:
        """Run one check, and record what it finds, or the trouble that it meets."""
        began = time.monotonic()
        try:
            finding = check()
        except Trouble as trouble:
            finding = _as_finding(trouble)
            if trouble.kind not in ("error", "bad-reply"):
                self._seconds_lost += time.monotonic() - began
                self._note_trouble(topics, slow=trouble.kind in ("hang", "unflushed"))
        else:
            self._answered.update(topics)
        if finding:
            self._add(finding)
        return not finding

    def _note_trouble(self, topics: list[str], slow: bool) -> None:
        """Give up a mission, a crew or illegal moves that mostly cost a restart, or one wait."""
        self._troubled.update(topics)
        for topic in topics:
            often = self._troubled[topic] >= max(_TROUBLES_BORNE, self._answered[topic])
            if often or (slow and topic == topics[0]):
                self._given_up.add(topic)
                self._cut(f"the rest of {topic}, after trouble")

    def _add(self, finding: Finding) -> None:
        finding = replace(finding, ruling=blame.excusing_ruling(finding))
        covering = [entry for entry in self.known if entry.covers(finding)]
        self._matched.update(covering)
        group = self._groups.setdefault((finding.name, bool(covering)), Group(known=bool(covering)))
        group.add(finding)

    def shrink(self, hurry: bool) -> None:
        """Shrink the best evidence of every group, then the next best, while there is time."""
        deadline = time.monotonic() + _SHRINKING_SECONDS
        groups = [
            group for group in self._groups.values() if group.finding.rule and not group.known
        ]
        jobs = [(rank, g, finding) for g in groups for rank, finding in enumerate(g.best)]

        def again(record: Record) -> Finding | None:
            if hurry and time.monotonic() > deadline:
                return None
            line = Line.of(record)
            if line.refused:
                found = self.examiner.offer(line, len(line.moves), line.refused)
            else:
                found = self.examiner.examine(line, [])
            if not found or any(entry.covers(found) for entry in self.known):
                return None
            return replace(found, ruling=blame.excusing_ruling(found))

        with suppress(Trouble):
            for _, group, finding in sorted(jobs, key=lambda job: job[0]):
                if finding.kind != "view":
                    group.keep(shrunk(finding, again))

    def conclude(self, filters: Filters) -> None:
        report, examiner = self.report, self.examiner
        report.requests = examiner.requests
        report.groups = sorted(self._groups.values(), key=lambda g: (g.known, -g.count))
        if examiner.without_legal:
            report.skipped.append(
                f'legal cards, where "legal" was left out ({examiner.without_legal} times)'
            )
        if examiner.unproved:
            early = counted(examiner.unproved, "early verdict")
            report.skipped.append(f"the proof of {early}, which playing on did not contradict")
        if not (self._cut_short or filters.players or filters.without):
            report.now_passing = [
                entry
                for entry in self.known
                if entry not in self._matched
                and (entry.mission in report.missions if entry.mission else not filters.missions)
            ]
