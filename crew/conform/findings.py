"""What can be wrong with an engine: a reply that the reference disputes, or no usable reply."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Final, Literal, Protocol, TypeAlias, get_args

from crew.conform.blame import Suspects
from crew.conform.situations import Situation
from crew.engine import Replay, State, legal_cards
from crew.engine.state import OPEN
from crew.engine.tricks import next_player
from crew.model.cards import Seat
from crew.model.record import Record
from crew.model.wording import listed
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
        return Finding(self.kind, None, self.what, self.record, sent=self.reply, stderr=self.stderr)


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
    """The engine's answer, or for a view the part that is wrong."""
    sent: Data | None = None
    """The whole reply, where `got` is not."""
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


def differing(right: Collection[object], given: Collection[object]) -> str:
    """A sentence on a wrong list of cards or moves."""
    extra = [item for item in given if item not in right][:10]
    missing = [item for item in right if item not in given][:10]
    parts = [f"wrongly allows {listed(extra)}"] * bool(extra)
    parts += [f"does not allow {listed(missing)}"] * bool(missing)
    return f"The engine {', and '.join(parts)}."


def out_of_turn(state: State, seat: Seat | None) -> str:
    """A sentence on an engine that has this seat to play, if that is the wrong one."""
    right = next_player(state)
    if seat in (None, right) or not legal_cards(state._replace(verdict=OPEN)):
        return ""
    why = "is next" if state.trick else "won the trick" if state.tricks else "is the commander"
    return f"The engine has seat {seat} play, although seat {right} {why}."
