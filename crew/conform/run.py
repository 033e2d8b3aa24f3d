"""A whole run: greet the engine, ask about every planned game, and shrink what went wrong."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from random import Random
from typing import Final, TypeAlias

from crew.conform.blame import IN_A_VIEW
from crew.conform.certainty import Certainty
from crew.conform.claims import Claims
from crew.conform.evidence import Evidence
from crew.conform.examiner import Examiner
from crew.conform.findings import Data, Engine, Finding, Trouble
from crew.conform.greeting import greeting_from
from crew.conform.known import Known
from crew.conform.outcome import Group, Outcome
from crew.conform.patience import Patience
from crew.conform.plain import topic_of
from crew.conform.plan import Filters, Job, Plan, Question, illegal_move
from crew.conform.shrink import shrunk
from crew.engine import History
from crew.model.errors import InputError
from crew.model.record import Record
from crew.model.wording import counted, listed
from crew.render.names import crew_name

GAMES: Final = 600
SECONDS: Final = 22
"""A run that was not told how many games to generate stops generating after this long."""

_GENERATING_SECONDS: Final = 4
"""But however long the vectors took, it generates games for this long, and deals too."""
_PROVING_SECONDS: Final = 20
_SHRINKING_SECONDS: Final = 3
_PROBES: Final = 3
"""How many moments of a game are chosen at random, besides those around its verdict."""
_OFFERS: Final = ("illegal moves",)

Watcher: TypeAlias = Callable[[int, int, int], None]
"""Is told how many jobs are done, how many there are, and how many games have failed."""


@dataclass
class Report(Outcome):
    seed: int
    vectors: int = 0
    games: int = 0
    deals: int = 0
    requests: int = 0
    unasked: int = 0

    def scope(self) -> str:
        counts = {"vector": self.vectors, "generated game": self.games, "deal": self.deals}
        some = [counted(count, noun) for noun, count in counts.items() if count]
        both = [counted(self.vectors, "vector"), counted(self.games, "generated game")]
        return f"{listed(some if self.deals else both)} (seed {self.seed})"

    def figures(self) -> Data:
        keys = "seed", "vectors", "games", "deals", "requests", "unasked"
        return {"engine": self.name} | {key: getattr(self, key) for key in keys}

    def why_untested(self) -> str:
        return f"nothing was tested: {'; '.join(self.skipped[-2:])}."


def conform(
    engine: Engine,
    filters: Filters,
    *,
    seed: int = 0,
    games: int | None = None,
    seconds: float = inf,
    known: Sequence[Known] = (),
    watch: Watcher = lambda *_: None,
) -> Report:
    """Hold an engine to the reference in all that it declares and the filters leave.

    After `seconds`, or Ctrl-C, it asks no more and reports what it has.
    """
    report, began = Report(seed), time.monotonic()
    try:
        greeting = greeting_from(engine.hello())
    except Trouble as trouble:
        report.groups.append(Group(best=[trouble.finding()], count=1))
        report.skipped.append("everything, for want of a greeting")
        return report
    plan, hurried = Plan(greeting, filters), games is None
    report.name, report.skipped = greeting.name, plan.skipped
    report.notes += greeting.misspelt
    wanted = GAMES if games is None else games
    vectors, generated, deals = (
        plan.vectors(),
        plan.generated(wanted, seed),
        plan.deals(wanted, seed),
    )
    jobs = len(vectors) + len(generated) + len(deals)
    examiner = Examiner(engine, plan.features, _PROVING_SECONDS if hurried else inf)
    patience = Patience([crew_name(*crew) for crew in plan.crews])
    run = _Run(
        examiner, patience, report, plan.unsettled, lambda done, failed: watch(done, jobs, failed)
    )

    def deadline() -> float:
        usual = max(began + SECONDS, time.monotonic() + _GENERATING_SECONDS)
        return min(began + seconds, usual if hurried else inf)

    report.vectors = run.ask_all(vectors, "vectors", began + seconds)
    report.games = run.ask_all(generated, "steered games", deadline())
    report.deals = run.ask_all(deals, "pairs of deals", deadline())
    run.conclude(known, filters)
    if report.errors:
        raise InputError(*report.errors)
    last = time.monotonic() + _SHRINKING_SECONDS if hurried else inf
    if not (report.interrupted or patience.spent):
        with suppress(Trouble, KeyboardInterrupt):
            run.shrink(known, min(last, max(began + seconds, time.monotonic() + 1)))
    return report


class _Run:
    def __init__(
        self,
        examiner: Examiner,
        patience: Patience,
        report: Report,
        unsettled: Iterable[str],
        watch: Callable[[int, int], None],
    ) -> None:
        self._examiner, self._patience, self._report = examiner, patience, report
        self._claims = Claims(Certainty(distress=False))
        self._unsettled = dict.fromkeys(unsettled, 0)
        self._watch, self._done = watch, 0
        self._chance = Random(report.seed)
        self._evidence, self._findings = Evidence(), list[Finding]()
        self._offered: dict[str, Counter[str]] = defaultdict(Counter)

    def ask_all(self, jobs: Sequence[Job], nouns: str, deadline: float) -> int:
        """Ask while time and patience last, say how many questions that was, and note the rest."""
        report, questions, done, out_of_time = self._report, 0, 0, False
        with report.until_ctrl_c():
            for job in () if report.interrupted else jobs:
                if self._patience.spent or (out_of_time := time.monotonic() > deadline):
                    break
                asked = list(map(self._ask, job()))
                questions, done = questions + sum(asked), done + all(asked)
                self._done += 1
                self._watch(self._done, len(self._findings))
        if left := len(jobs) - done:
            why = "for lack of time" if out_of_time else "after trouble"
            report.skipped.append(
                f"{left} of {len(jobs)} {nouns}, {'after Ctrl-C' if report.interrupted else why}"
            )
            report.unasked += left
        return questions

    def _ask(self, question: Question) -> bool:
        history, examiner = question.history, self._examiner
        table, topic = history.state.table, topic_of(history.record)
        topics = [topic, crew_name(table.players, table.variant)]
        if not self._patience.bears(topics):
            return False
        self._report.topics.add(topic)
        illegal = (len(history.moves), history.refused) if history.refused else None
        if question.solution:
            self._passes(history, topics, partial(self._solves, question))
        elif not illegal and self._passes(history, topics, partial(self._examine, question)):
            self._evidence.note_passing_game(history)
            if question.seats and "views" in examiner.features:
                self._evidence.note_pass(IN_A_VIEW)
            if not question.brief:
                offered = self._offered[topic]
                illegal = illegal_move(history, examiner.features, offered, self._chance)
        if illegal and self._patience.bears(_OFFERS):
            self._passes(history, _OFFERS, partial(examiner.offer, history, *illegal))
        return not history.refused or self._patience.bears(_OFFERS)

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

    def _solves(self, question: Question) -> Finding | None:
        deal = question.history.record
        return self._claims.check(deal, self._examiner.ask(deal, "solve"), question.solution)

    def _passes(
        self, game: History, topics: Sequence[str], check: Callable[[], Finding | None]
    ) -> bool:
        """Run one check of a game, and record what it finds, or the trouble that it meets."""
        began = time.monotonic()
        try:
            finding = check()
        except Trouble as trouble:
            finding = trouble.finding()
        self._patience.note(topics, finding.kind if finding else None, time.monotonic() - began)
        finding = finding and self._examiner.excused(finding)
        ruling = (finding.ruling or "").partition("=")[0] if finding else ""
        if ruling in self._unsettled:
            self._unsettled[ruling] += 1
        elif finding:
            self._findings.append(finding)
            if finding.suspects and finding.record:
                self._evidence.note_failure(finding.suspects, _leading_to(finding.record, game))
        return not finding

    def conclude(self, known: Sequence[Known], filters: Filters) -> None:
        report, examiner = self._report, self._examiner
        report.requests = examiner.requests
        report.skipped += self._patience.skipped() + self._unchecked()
        if examiner.has_another_order:
            report.notes.append("The engine takes roles and tasks in another order, as it may.")
        report.skipped += [
            f"{counted(count, 'game')} that {ruling} decides, as the greeting does not name it"
            for ruling, count in self._unsettled.items()
            if count
        ]
        report.sort(self._findings, self._evidence, known)
        if not (report.unasked or filters.players or filters.without):
            report.now_passing = report.outdated(
                k for k in known if k.mission or not filters.missions
            )
        report.tested = report.vectors + report.games + report.deals - self._claims.unknown
        report.require_a_test()

    def _unchecked(self) -> list[str]:
        without_legal, unknown = self._examiner.without_legal, self._claims.unknown
        unproved = self._examiner.certainty.unproved + self._claims.certainty.unproved
        positions = counted(without_legal, "position")
        counts = {
            f'the legal cards of {positions}, for want of "legal"': without_legal,
            f"the proof that {unproved} of the early verdicts are certain": unproved,
            f'{counted(unknown, "deal")} answered "unknown"': unknown,
        }
        return [sentence for sentence, count in counts.items() if count]

    def shrink(self, known: Sequence[Known], deadline: float) -> None:
        """Shrink the best evidence of every group, then the next best, while there is time."""
        examiner = Examiner(self._examiner.engine, self._examiner.features, _SHRINKING_SECONDS)

        def again(first: Finding, record: Record) -> Finding | None:
            if time.monotonic() > deadline:
                return None
            history = History.of(record)
            if history.refused:
                found = examiner.offer(history, len(history.moves), history.refused)
            else:
                found = examiner.examine(history, [])
            if not (found and found.suspects and first.culprit in found.suspects.every):
                return None
            found = replace(found, culprit=first.culprit)
            return None if any(k.covers(found) for k in known) else examiner.excused(found)

        jobs = [(rank, g, f) for g in self._report.failures for rank, f in enumerate(g.best)]
        for _, group, finding in sorted(jobs, key=lambda job: job[0]):
            if finding.suspects and finding.op == "judge":
                group.keep(shrunk(finding, partial(again, finding)))


def _leading_to(record: Record, game: History) -> History:
    """The history of a record with this game's start. Only the moves that differ are made."""
    differing = (n for n, move in enumerate(game.moves) if record.moves[n : n + 1] != (move,))
    shared = next(differing, len(game.moves))
    return game.cut(shared).then(*record.moves[shared:])
