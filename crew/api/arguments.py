"""Missions and rulings as the public functions accept them."""

from collections.abc import Mapping
from os import PathLike
from typing import Any, TypeAlias

from crew import files
from crew.files import Node
from crew.files.decoding import Source
from crew.model.mission import Mission
from crew.model.rulings import Rulings

MissionLike: TypeAlias = int | Source | Mapping[str, Any]
"""A logbook number, the path of a mission file, or a mission file's data."""
RulingsLike: TypeAlias = str | Mapping[str, str] | None
"""A preset's name, or readings by ruling."""


def as_mission(mission: MissionLike) -> Mission:
    if isinstance(mission, str | PathLike) or type(mission) is int:
        return files.read_mission(mission)
    if not isinstance(mission, Mapping):
        raise Node(mission).unwanted("a logbook number, a mission file's path, or its data")
    return files.mission_from(Node(mission))


def as_rulings(rulings: RulingsLike) -> Rulings:
    return Rulings() if rulings is None else files.rulings_from(Node(rulings, label="rulings"))
