"""What a check finds out."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from crew.files.node import quoted
from crew.model.goals import Goal
from crew.model.record import Record
from crew.model.table import Table
from crew.model.wording import listed
from crew.shortcuts.grounds import Grounds, joined

Kind: TypeAlias = Literal[
    "misfit",
    "conflict",
    "cycle",
    "nearest-bound",
    "unlosable",
    "redundant",
    "idle-filter",
    "idle-role",
    "idle-radio",
    "idle-setup",
    "ruling",
    "unsettled",
]
Verdict: TypeAlias = Literal["consistent", "impossible", "unknown"]


@dataclass(frozen=True)
class Finding:
    """Something that a designer should know. `details` are further keys of its JSON."""

    kind: Kind
    sentence: str
    goals: tuple[str, ...] = ()
    section: str | None = None
    """The part of the file that it is about besides its goals, such as `[tasks]`."""
    game: Record | None = None
    details: Mapping[str, Any] = field(default_factory=dict)
    grounds: Grounds = frozenset()
    """What it rests on, if it says that no game does something."""


@dataclass(frozen=True)
class Report:
    """The verdict on a mission for one crew. It covers some deal, played with open hands."""

    table: Table
    verdict: Verdict
    win: Record | None = None
    loss: Record | None = None
    findings: tuple[Finding, ...] = ()

    @property
    def grounds(self) -> Grounds:
        """What its findings rest on. A conflict that is found shows the verdict `impossible`."""
        return joined(finding.grounds for finding in self.findings)

    @property
    def conflict(self) -> tuple[str, ...]:
        """The goals that make the mission impossible."""
        return next((each.goals for each in self.findings if each.kind == "conflict"), ())


def label(goal: Goal) -> str:
    """What the mission's file calls a goal: its own name, or that of what the file includes."""
    key = goal.included.key if goal.included else goal.id
    return f"mission {key}" if isinstance(key, int) else key


def named(*goals: Goal) -> str:
    """`the goal "a"`, `the goals "a" and "b"`, `a goal of "deep-sea/no-pink"`."""
    own = [quoted(goal.id) for goal in goals if not goal.included]
    included = Counter(quoted(label(goal)) for goal in goals if goal.included)
    names = [f"the goal{'s' * (len(own) > 1)} {listed(own)}"] if own else []
    names += [f"{'goals' if n > 1 else 'a goal'} of {name}" for name, n in included.items()]
    return listed(names)
