"""What a run or an audit has found: its failures in groups, one for each clause at fault."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Final

from crew.conform.evidence import Evidence
from crew.conform.findings import TROUBLES, WRONG_CLAIMS, Data, Finding
from crew.conform.known import Known
from crew.conform.plain import topic_of
from crew.model.clauses import clauses

_KEPT_A_GROUP: Final = 3


@dataclass
class Group:
    """The findings of one clause, or one kind of trouble. The first is the best evidence."""

    known: bool = False
    best: list[Finding] = field(default_factory=list)
    count: int = 0
    missions: set[int] = field(default_factory=set)
    topics: set[str] = field(default_factory=set)
    patterns: Counter[str] = field(default_factory=Counter)
    rulings: Counter[str] = field(default_factory=Counter)
    """How many of the findings each other reading would excuse."""

    @property
    def finding(self) -> Finding:
        return self.best[0]

    def add(self, finding: Finding, pattern: str = "") -> None:
        self.count += 1
        self.missions.update(filter(None, [finding.mission]))
        self.topics.update([topic_of(finding.record)] if finding.record else ())
        self.patterns[pattern] += 1
        self.rulings.update(filter(None, [finding.ruling]))
        self.keep(finding)

    def keep(self, finding: Finding) -> None:
        self.best = sorted([*self.best, finding], key=lambda each: each.size)[:_KEPT_A_GROUP]


@dataclass(kw_only=True)
class Outcome:
    """What was found, and what was left out."""

    name: str = "The engine"
    topics: set[str] = field(default_factory=set)
    """The missions that were tested, by name."""
    tested: int = 0
    """How many games had an answer that could be checked."""
    groups: list[Group] = field(default_factory=list)
    matched: set[Known] = field(default_factory=set)
    now_passing: list[Known] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """Why some of the input could not be used."""
    interrupted: bool = False

    @property
    def failures(self) -> list[Group]:
        return [group for group in self.groups if not group.known]

    @property
    def passed(self) -> bool:
        return not (self.failures or self.now_passing or self.errors or self.interrupted)

    @contextmanager
    def until_ctrl_c(self) -> Iterator[None]:
        """Ctrl-C ends the work, and leaves what was found to be reported."""
        try:
            yield
        except KeyboardInterrupt:
            self.interrupted = True

    def scope(self) -> str:
        """What was tested, as it follows "no failures in"."""
        raise NotImplementedError

    def figures(self) -> Data:
        """The same for programs."""
        raise NotImplementedError

    def why_untested(self) -> str:
        """The error of an outcome in which no answer could be checked."""
        raise NotImplementedError

    def require_a_test(self) -> None:
        """To find no failure is no pass, unless something was tested."""
        if self.passed and not self.tested:
            self.errors.append(self.why_untested())

    def sort(
        self,
        findings: Iterable[Finding],
        evidence: Evidence,
        known: Sequence[Known],
        tell: Callable[[Finding], object] = lambda _: None,
    ) -> None:
        """Put each finding in its group, and `tell` the new ones, with their clauses."""
        culprits, groups = evidence.culprits(), dict[tuple[str, bool], Group]()
        for finding in findings:
            culprit = finding.suspects and culprits[finding.suspects]
            finding = replace(finding, culprit=culprit)
            covering = [entry for entry in known if entry.covers(finding)]
            self.matched.update(covering)
            group = groups.setdefault((finding.name, bool(covering)), Group(bool(covering)))
            group.add(finding, evidence.pattern(culprit) if culprit else "")
            if not covering:
                tell(finding)
        self.groups = sorted(groups.values(), key=_what_explains_most)

    def outdated(self, known: Iterable[Known]) -> list[Known]:
        """Those of the entries that no longer fail, although their missions were played."""
        tested = (k for k in known if not k.mission or f"mission {k.mission}" in self.topics)
        return [entry for entry in tested if entry not in self.matched]


def _what_explains_most(group: Group) -> tuple[bool, bool, int, int]:
    order = [*TROUBLES, *clauses(), *WRONG_CLAIMS].index(group.finding.name)
    return group.known, group.finding.kind not in TROUBLES, -group.count, order
