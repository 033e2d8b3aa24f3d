"""Games for engines that know no missions: so many tasks, or tricks alone."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any, Final

from crew import files
from crew.files.games import implied_mission
from crew.model.mission import Mission, TaskRules
from crew.model.record import Record
from crew.model.tasks import Token
from crew.model.wording import counted

TRICKS_ALONE: Final = files.mission_from(
    files.Node(
        {
            "title": "Tricks alone",
            "goals": {"played-out": {"count": "tricks", "at": ["last"], "exactly": 1}},
        }
    )
)
"""A game without tasks would be won by its first trick. This one stays open until its last."""


def plain_missions(counts: Collection[int], tokens: Collection[Token]) -> Iterator[Mission]:
    """Each number of tasks without tokens, and with those that the logbook lays on so many."""
    rules = [files.logbook_mission(number).tasks for number in files.LOGBOOK]
    for count in sorted(counts):
        laid = (
            each.tokens for each in rules if each.count == count or count > len(each.tokens) > 2
        )
        ways = dict.fromkeys(tuple(t for t in way if t in tokens) for way in [(), *laid])
        for way in ways:
            yield Mission(tasks=TaskRules(count=count, tokens=way)) if count else TRICKS_ALONE


def as_plain(record: Record, counts: Collection[int], tokens: Collection[Token]) -> Record:
    """The same deal and moves with no mission but the tasks, or if they are too many, with none."""
    start = record.start
    kept = start.tasks if len(start.tasks) in counts else ()
    tasks = tuple(task if task.token in tokens else task._replace(token=None) for task in kept)
    table = replace(start.table, mission=implied_mission(tasks) if tasks else TRICKS_ALONE)
    return replace(record, start=replace(start, table=table, tasks=tasks, roles=()))


def game_data(record: Record) -> dict[str, Any]:
    """A game as an engine gets it: no labels, and always `tasks` and `moves`."""
    data = files.record_data(Record(record.start))
    del data["format"]
    if record.start.table.mission == TRICKS_ALONE:
        del data["mission"]
    return data | {"tasks": data.get("tasks", []), "moves": list(map(str, record.moves))}


def topic_of(record: Record) -> str:
    """What a report calls the games of this one's mission."""
    mission, tasks = record.start.table.mission, record.start.tasks
    if key := mission.number or mission.name:
        return f"mission {key}"
    if mission in (TRICKS_ALONE, Mission()):
        return "tricks alone"
    return counted(len(tasks), "task") if mission == implied_mission(tasks) else "custom missions"
