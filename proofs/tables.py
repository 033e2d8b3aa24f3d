"""The tables at which theorems are proved. All have the real deck of their variant."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Final

from crew.files import LOGBOOK, logbook_mission
from crew.model.mission import Mission, TaskRules
from crew.model.rulings import READINGS
from crew.model.table import Table

THREE, FOUR, FIVE = (Table.of(Mission(), players) for players in (3, 4, 5))
CHALLENGE: Final = Table.of(Mission(), 3, "challenge")
JARVIS: Final = Table.of(Mission(), 2)
JARVIS_CHALLENGE: Final = Table.of(Mission(), 2, "jarvis-challenge")

PEOPLE: Final = (THREE, FOUR, FIVE, CHALLENGE)
WITH_JARVIS: Final = (JARVIS, JARVIS_CHALLENGE)
CREWS: Final = (*PEOPLE, *WITH_JARVIS)

MOST_TASKS: Final = max(logbook_mission(number).tasks.drawn_for(4) for number in LOGBOOK)


def playing(*missions: Mission | int, crews: Iterable[Table] = CREWS) -> tuple[Table, ...]:
    """Each of the crews with each of the missions, which may be given by their numbers."""
    found = [logbook_mission(each) if isinstance(each, int) else each for each in missions]
    return tuple(replace(crew, mission=mission) for crew in crews for mission in found)


def under_each(ruling: str, tables: Iterable[Table]) -> tuple[Table, ...]:
    """The tables under each value of a ruling."""
    return tuple(
        replace(table, rulings=table.rulings.updated({ruling: value}))
        for table in tables
        for value in READINGS[ruling]
    )


def with_tasks(most: int = MOST_TASKS, least: int = 1, **rules: Any) -> list[Mission]:
    """A mission for each number of tasks, the largest first."""
    return [
        Mission(
            title=f"{count} tasks by {rules.get('assign', 'draft')}",
            tasks=TaskRules(count=count, **rules),
        )
        for count in range(most, least - 1, -1)
    ]


def label(table: Table) -> str:
    """A table in a few words, such as ``mission 17, 3 players, mission-17-end nines-played``."""
    crew = f"{table.players} players" if table.variant == "standard" else table.variant
    rulings = (f"{ruling} {value}" for ruling, value in table.rulings.departures().items())
    return ", ".join(filter(None, [table.mission.title.lower(), crew, *rulings]))
