"""`Mission`: what the crew must do, and where it was read from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from html import escape
from os import PathLike
from typing import Any, TypeAlias

from crew import files
from crew.api.arguments import RulingsLike, as_rulings, one_crew
from crew.files import Node
from crew.files.decoding import Source
from crew.files.missions import MissionFile, read_mission_file
from crew.generate.dealing import check_fit
from crew.model.errors import InputError
from crew.model.table import Table
from crew.model.wording import plain
from crew.render.missions import describe, mission_name

MissionLike: TypeAlias = "Mission | int | Source | Mapping[str, Any]"
"""A `Mission`, a logbook number, a library name, or a mission file's path or data."""


class Mission:
    """A mission of the logbook, or your own. Immutable and hashable.

    >>> Mission.load(16).sentences(4)
    ['There are 10 tricks.', 'No trick may be won with a 9.']
    """

    __slots__ = ("_file",)
    _file: MissionFile

    def __init__(self, mission: MissionLike) -> None:
        self._file = file_of(mission)

    @classmethod
    def load(cls, mission: MissionLike) -> Mission:
        """The mission of a number, a library name, or a file's path or data, or `InputError`."""
        return cls(mission)

    @property
    def title(self) -> str:
        """The mission's name, or ``""`` if it has none."""
        return self._file.mission.title

    def sentences(
        self, players: int | None = None, *, variant: str | None = None, rulings: RulingsLike = None
    ) -> list[str]:
        """The rules as `crew show` tells them, for one crew or for any."""
        if players is None and variant is None:
            return describe(self._file.mission, rulings=as_rulings(rulings))
        check_fit(table := table_of(self, players, variant, rulings))
        return describe(table.mission, table.players, table.variant, table.rulings)

    def to_dict(self) -> dict[str, Any]:
        """The data of this mission's file."""
        return files.mission_data(self._file.mission)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Mission):
            return NotImplemented
        return self._file.mission == other._file.mission

    def __hash__(self) -> int:
        return hash(self._file.mission)

    def __repr__(self) -> str:
        return f"<Mission {self.title!r}>"

    def __str__(self) -> str:
        rules = (f"  - {sentence}" for sentence in self.sentences())
        return "\n".join(map(plain, [mission_name(self._file.mission), *rules]))

    def _repr_html_(self) -> str:
        rules = "".join(f"<li>{escape(sentence)}</li>" for sentence in self.sentences())
        return f"<b>{escape(plain(mission_name(self._file.mission)))}</b><ul>{rules}</ul>"


def file_of(mission: MissionLike) -> MissionFile:
    """Whatever a public function accepts as a mission, read."""
    if isinstance(mission, Mission):
        return mission._file
    if isinstance(mission, str | PathLike) or type(mission) is int:
        return read_mission_file(mission)
    if not isinstance(mission, Mapping):
        raise Node(mission).unwanted("a logbook number, a mission file's path, or its data")
    read = files.mission_from(Node(mission))
    return MissionFile(read, read.title)


def mission_in(file: MissionFile) -> Mission:
    """The public mission of one that has been read."""
    mission = Mission.__new__(Mission)
    mission._file = file
    return mission


def load_all(arguments: Iterable[str]) -> list[Mission]:
    """Missions by number or path, or the faults of all of them at once."""
    missions, faults = [], list[str]()
    for argument in arguments:
        try:
            missions.append(Mission(argument))
        except InputError as error:
            faults += error.faults
    if faults:
        raise InputError(*faults)
    return missions


def table_of(
    mission: MissionLike, players: int | None, variant: str | None, rulings: RulingsLike
) -> Table:
    """A mission at the table of the `one_crew` that is asked for."""
    read = file_of(mission).mission
    return Table.of(read, *one_crew(players, variant, read.players), as_rulings(rulings))
