"""`Campaign`: missions in order, and how the tools take one apart."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from crew.api.arguments import one_crew
from crew.api.mission import Mission, MissionLike, file_of, mission_in
from crew.files import Node
from crew.files.campaigns import CampaignFile, campaign_from, read_campaign_or_mission
from crew.files.decoding import Source, source_name
from crew.files.missions import MissionFile
from crew.files.node import every
from crew.files.shipped import is_campaign
from crew.model.errors import InputError
from crew.model.table import Variant
from crew.model.wording import counted, listed
from crew.render.missions import mission_name

CampaignLike: TypeAlias = "Campaign | Source | Mapping[str, Any]"
"""A `Campaign`, a name from the library, the path of a campaign file, or its data."""


class Campaign:
    """Missions in order: the logbook's, the library's and your own. Immutable and hashable.

    >>> [mission.title for mission in Campaign.load({"missions": [9, 16]}).missions]
    ['Mission 9', 'Mission 16']
    """

    __slots__ = ("_file",)
    _file: CampaignFile

    def __init__(self, campaign: CampaignLike) -> None:
        if isinstance(read := campaign_or_mission(campaign), MissionFile):
            cause = "this is one mission, and a campaign is wanted here."
            raise (read.document or Node(None)).fault(f'{cause} A campaign lists its "missions".')
        self._file = read

    @classmethod
    def load(cls, campaign: CampaignLike) -> Campaign:
        """The campaign of a library name, a file's path or its data, or else `InputError`."""
        return cls(campaign)

    @property
    def title(self) -> str:
        """The campaign's name, or ``""`` if it has none."""
        return self._file.campaign.title

    @property
    def missions(self) -> tuple[Mission, ...]:
        """The missions in order. A logbook numbers them from 1."""
        return tuple(map(mission_in, self._file.files))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Campaign):
            return NotImplemented
        return self._file.campaign == other._file.campaign

    def __hash__(self) -> int:
        return hash(self._file.campaign)

    def __repr__(self) -> str:
        return f"<Campaign {self.title!r}: {counted(len(self._file.files), 'mission')}>"


def campaign_or_mission(given: CampaignLike | MissionLike) -> CampaignFile | MissionFile:
    """Whatever a public function accepts as either, read. Paths in data start from here."""
    if isinstance(given, Campaign):
        return given._file
    if isinstance(given, str | PathLike):
        return read_campaign_or_mission(given)
    if is_campaign(document := Node(given)):
        title = document.find("title")
        return campaign_from(document, title.text() if title else "", Path())
    return file_of(given)


def read_all(arguments: Iterable[str]) -> list[CampaignFile | MissionFile]:
    """Campaigns and missions by number, name or path, or the faults of all of them at once."""
    return every(map(Node, arguments), lambda node: campaign_or_mission(str(node.value)))


class Part(NamedTuple):
    """A mission that a tool is given: alone, or at its place in a campaign."""

    file: MissionFile
    campaign: str = ""
    place: int | None = None

    @property
    def mission(self) -> Mission:
        return mission_in(self.file)

    @property
    def name(self) -> str:
        """`3. Slow start`, as its author wrote it."""
        return f"{self.place}. " * bool(self.place) + mission_name(self.file.mission)

    @property
    def keys(self) -> dict[str, Any]:
        """What a campaign adds to the mission's lines of JSON."""
        return {"campaign": self.campaign, "place": self.place} if self.place else {}


def parts_of(read: CampaignFile | MissionFile, sizes: Collection[int] = ()) -> list[Part]:
    """A mission alone, or those of a campaign that are meant for any of these crew sizes."""
    if isinstance(read, MissionFile):
        return [Part(read)]
    parts = [
        Part(file, read.label, place)
        for place, file in enumerate(read.files, 1)
        if not sizes or set(sizes) & set(file.mission.players or sizes)
    ]
    if not parts:
        name = source_name(read.label) if read.label else "the campaign"
        raise InputError(f"{name} has no mission for {listed(sizes, 'or')} players.")
    return parts


def crew_for(
    read: CampaignFile | MissionFile, players: int | None, variant: str | None
) -> tuple[int, Variant]:
    """The one crew that is asked for: by default that of a campaign's first mission."""
    first = read if isinstance(read, MissionFile) else read.files[0]
    return one_crew(players, variant, first.mission.players)
