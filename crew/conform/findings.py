"""What can be wrong with an engine: a reply that the reference disputes, or no usable reply."""

from dataclasses import dataclass
from typing import Any, Final, Literal, Protocol, TypeAlias, get_args

from crew.conform.blame import Suspects
from crew.conform.situations import Situation
from crew.engine import Replay
from crew.model.record import Record
from crew.render.verdicts import outcome_data

Data: TypeAlias = dict[str, Any]

TroubleKind: TypeAlias = Literal[
    "hang", "crash", "unflushed", "garbled", "wrong-id", "flood", "error", "bad-reply"
]
TROUBLES: Final[tuple[TroubleKind, ...]] = get_args(TroubleKind)

ClaimKind: TypeAlias = Literal["missed-win", "false-win"]
WRONG_CLAIMS: Final[tuple[ClaimKind, ...]] = get_args(ClaimKind)


class Trouble(Exception):
    """The engine gave no usable reply. `record` is the game that it was asked about, if any."""

    def __init__(self, kind: TroubleKind, what: str, stderr: str = "") -> None:
        super().__init__(what)
        self.kind, self.what, self.stderr = kind, what, stderr
        self.record: Record | None = None
        self.reply: Data | None = None

    def finding(self) -> "Finding":
        return Finding(self.kind, None, self.what, self.record, got=self.reply, stderr=self.stderr)


class Engine(Protocol):
    """Something that answers the protocol, or raises `Trouble`."""

    def hello(self) -> Data: ...

    def ask(self, request: Data) -> Data: ...


@dataclass(frozen=True)
class Finding:
    """One thing that went wrong, with the game that shows it."""

    kind: Literal["verdict", "legal", "moves", "view"] | ClaimKind | TroubleKind
    suspects: Suspects | None
    """Trouble and a solver's claims have none."""
    what: str
    record: Record | None
    expected: Data | None = None
    """The reference's answer."""
    got: Data | None = None
    """All that the engine said."""
    op: str = "judge"
    """What it was asked to do."""
    stderr: str = ""
    ruling: str | None = None
    """A reading, as `name=value`, under which the reference gives the engine's answer."""
    culprit: Situation | None = None
    """The suspect that the whole run points to."""
    win: Record | None = None
    """The game that a solver missed."""
    distress: bool = False
    """Whether that solver may send the distress signal."""
    place: str = ""
    """Where the game stands in a log."""

    @property
    def rule(self) -> str | None:
        """The clause at fault."""
        return (self.culprit or self.suspects.likely[0]).clause if self.suspects else None

    @property
    def name(self) -> str:
        """What findings are grouped by, and what a known-failures file calls them."""
        return self.rule or self.kind

    @property
    def mission(self) -> int | None:
        return self.record.start.table.mission.number if self.record else None

    @property
    def size(self) -> tuple[bool, int, int]:
        """Smaller is better evidence: no ruling excuses it, and it has few moves and tasks."""
        moves, tasks = (self.record.moves, self.record.start.tasks) if self.record else ((), ())
        return self.ruling is not None, len(moves), len(tasks)


def answer_of(outcome: Replay) -> Data:
    """The reference's verdict, or its reason to refuse a move."""
    data = outcome_data(outcome)
    keys = ("result", "trick", "rule", "move", "reason")
    return {key: data[key] for key in keys if data[key] is not None}
