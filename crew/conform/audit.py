"""An audit: every game of some logs, held to its own `expect`.

A failure's clause depends on all the others, so failures wait in a temporary file, not in memory.
"""

import pickle
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Final, Self

from crew import files
from crew.conform import situations
from crew.conform.answers import expectation
from crew.conform.auditor import Logged, audited
from crew.conform.claims import Claims
from crew.conform.evidence import Evidence
from crew.conform.findings import WRONG_CLAIMS, Data, Finding
from crew.conform.known import Known
from crew.conform.outcome import Outcome
from crew.conform.plain import topic_of
from crew.files import Node
from crew.model.clauses import clauses
from crew.model.errors import InputError
from crew.model.record import Record
from crew.model.wording import counted, listed
from crew.render.paragraphs import wrapped

_IN_NO_LOG: Final = ("view.", "logbook.", "radio.stale", "radio.reminder")
"""The clauses about what lies on the table, or about a campaign."""


@dataclass
class Audit(Outcome):
    """Use it in a `with`: `read` the logs, and then `conclude`."""

    claims: Claims
    games: int = 0
    disagreed: int = 0
    without_expect: int = 0
    unreadable: int = 0
    unreached: list[str] = field(default_factory=list)

    def __enter__(self) -> Self:
        self._reached = set[str]()
        self._evidence, self._spool = Evidence(), tempfile.TemporaryFile()
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.close()

    def read(self, game: tuple[Node, Record] | InputError) -> InputError | None:
        """Check one game of a log, or say why it cannot be used."""
        try:
            if isinstance(game, InputError):
                raise game
            self._check(*game)
        except InputError as error:
            self.unreadable += 1
            self.errors = self.errors or [str(error)]
            return error
        return None

    def _check(self, document: Node, record: Record) -> None:
        expect = document.find("expect")
        said = expectation(expect, record.start.table.seats) if expect else {}
        record, history, _ = game = Logged.of(record, said)
        shown = situations.of_game(history, past_the_verdict=True) if record.moves else []
        unsure = self._unsure
        finding = audited(game, self.claims.certainty)
        if "verdict" in said and not (finding or history.illegal):
            finding = self.claims.check(record, said)
        if finding:
            self._spool.write(pickle.dumps(replace(finding, place=document.place)))
            self.disagreed += 1
            if finding.suspects:
                self._evidence.note_failure(finding.suspects, history)
        else:
            self._evidence.note_pass(shown)
        self._reached.update(each.clause for each in shown if situations.puts_to_the_test(each))
        if history.illegal and said.get("result") == "illegal":
            self._reached.add(history.illegal.rule)
        self.games += 1
        self.tested += bool(said) and self._unsure == unsure
        self.without_expect += not said
        self.topics.add(topic_of(record))

    @property
    def undecided(self) -> int:
        return self.claims.certainty.unproved + self.claims.undecided

    @property
    def _unsure(self) -> int:
        return self.undecided + self.claims.unknown

    def conclude(self, known: Sequence[Known], tell: Callable[[Finding], object]) -> None:
        """Weigh the failures, `tell` each that is not known, and note what was left out."""
        self._spool.seek(0)
        spooled = (pickle.load(self._spool) for _ in range(self.disagreed))
        self.sort(spooled, self._evidence, known, tell)
        self._reached.update(filter(None, (group.finding.rule for group in self.groups)))
        shown = (clause for clause in clauses() if not clause.startswith(_IN_NO_LOG))
        self.unreached = [clause for clause in shown if clause not in self._reached]
        checked = self._reached.union(WRONG_CLAIMS if self.claims.checked else ())
        if not (self.interrupted or self.unreadable):
            self.now_passing = self.outdated(entry for entry in known if entry.name in checked)
        unchecked = {
            'for want of an "expect"': self.without_expect,
            'which the solver calls "unknown"': self.claims.unknown,
            "which we could not decide in time (raise --time-limit)": self.undecided,
        }
        self.skipped += [
            f"the verdict on {counted(count, 'game')}, {why}"
            for why, count in unchecked.items()
            if count
        ]
        if self.unreadable:
            self.skipped.append(f"{counted(self.unreadable, 'game')} that could not be read")
        if "tricks alone" in self.topics:
            self.notes.append("Some games have no mission and no task, so only their tricks count.")
        if self._reached and self.unreached:
            self.notes += self._unreached()
        self.require_a_test()

    def why_untested(self) -> str:
        return f"nothing was tested but the moves: skipped {self.skipped[-1]}."

    def _unreached(self) -> Iterator[str]:
        """First the gaps in what the logs are about, then what they are not about."""
        touched = {clause.partition(".")[0] for clause in self._reached}
        gaps = [clause for clause in self.unreached if clause.partition(".")[0] in touched]
        rest = [clause for clause in self.unreached if clause not in gaps]
        for start, some in ("No game reached", gaps), ("The logs have nothing on", rest):
            if some:
                yield wrapped(f"{start} {listed(some, 'or')}.", "", "  ")

    def scope(self) -> str:
        counts = {"in dispute": self.disagreed, "undecided": self.undecided}
        parts = listed(f"{count} {what}" for what, count in counts.items() if count)
        return counted(self.games, "game") + (f", with {parts}" if parts else "")

    def figures(self) -> Data:
        groups = [
            {
                "rule": group.finding.rule,
                "kind": group.finding.kind,
                "count": group.count,
                "shortest": group.finding.place,
                "rulings": dict(group.rulings),
            }
            for group in self.failures
        ]
        keys = "games", "disagreed", "without_expect", "unreadable", "unreached"
        figures = {key: getattr(self, key) for key in keys}
        return figures | {"undecided": self.undecided, "groups": groups}


def disagreement_data(finding: Finding) -> Data:
    """A line of `crew audit --json`. What is `expected` is the log's, and `got` the reference's."""
    labels = finding.record.labels if finding.record else {}
    return {
        "id": labels.get("id"),
        "rule": finding.rule,
        "expected": labels.get("expect"),
        "got": finding.expected,
        "kind": finding.kind,
        "message": finding.what,
        "place": finding.place,
        "ruling": finding.ruling,
        "win": finding.win and files.record_data(replace(finding.win, labels={})),
    }
