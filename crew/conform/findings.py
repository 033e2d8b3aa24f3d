"""What can be wrong with an engine: a reply that the reference disputes, or no usable reply."""

from dataclasses import dataclass
from typing import Any, Final, Literal, Protocol, TypeAlias, get_args

from crew import files
from crew.model.record import Record

Data: TypeAlias = dict[str, Any]

TroubleKind: TypeAlias = Literal[
    "hang", "crash", "unflushed", "garbled", "wrong-id", "flood", "error", "bad-reply"
]
TROUBLES: Final[tuple[TroubleKind, ...]] = get_args(TroubleKind)


class Trouble(Exception):
    """The engine gave no usable reply. `record` is the game that it was asked about, if any."""

    def __init__(self, kind: TroubleKind, what: str, stderr: str = "") -> None:
        super().__init__(what)
        self.kind, self.what, self.stderr = kind, what, stderr
        self.record: Record | None = None


class Engine(Protocol):
    """Something that answers the protocol, or raises `Trouble`."""

    def hello(self) -> Data: ...

    def ask(self, request: Data) -> Data: ...


def game_data(record: Record) -> Data:
    """A game as an engine gets it: no labels, and always `tasks` and `moves`."""
    data = files.record_data(Record(record.start))
    del data["format"]
    return data | {"tasks": data.get("tasks", []), "moves": list(map(str, record.moves))}


@dataclass(frozen=True)
class Finding:
    """One thing that went wrong, with the game that shows it."""

    kind: Literal["verdict", "legal", "moves", "view"] | TroubleKind
    rule: str | None
    """The clause at fault. Trouble has none."""
    what: str
    record: Record | None
    expected: Data | None = None
    got: Data | None = None
    stderr: str = ""
    ruling: str | None = None
    """A reading, as `name=value`, under which the reference gives the engine's reply."""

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
