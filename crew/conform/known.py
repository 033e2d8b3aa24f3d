"""Known failures: one a line, as a clause or a kind of trouble, and then any mission numbers."""

from collections.abc import Iterable
from dataclasses import dataclass

from crew.conform.findings import TROUBLES, WRONG_CLAIMS, Finding
from crew.files.node import Faults, Node, Origin, every, words_in
from crew.model.clauses import clauses


@dataclass(frozen=True)
class Known:
    """A failure that is expected in one mission, or with `mission` None in any."""

    name: str
    mission: int | None
    place: str

    def covers(self, finding: Finding) -> bool:
        return self.name == finding.name and self.mission in (None, finding.mission)

    def __str__(self) -> str:
        return self.name + (f" in mission {self.mission}" if self.mission else "")


def _entries(node: Node) -> list[Known]:
    name, *numbers = node.items(words_in)
    word = name.word([*clauses(), *TROUBLES, *WRONG_CLAIMS], "clause")
    missions = every(numbers, lambda number: number.number(1, 50))
    entries = [Known(word, mission, node.place) for mission in missions]
    return entries or [Known(word, None, node.place)]


def known_from(lines: Iterable[str], source: str) -> tuple[Known, ...]:
    """Every entry, or an error with all the faults. A `#` starts a comment."""
    faults = Faults()
    nodes = (
        Node(text, Origin(source, batch_line=number))
        for number, line in enumerate(lines, 1)
        if words_in(text := line.partition("#")[0])
    )
    entries = faults.each(nodes, _entries)
    faults.check()
    return tuple(known for line in entries for known in line)
