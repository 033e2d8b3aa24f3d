"""The library's shelves, and what is on them in a line or two each."""

from pathlib import Path
from typing import NamedTuple

from crew.files.campaigns import CampaignFile, read_campaign_or_mission
from crew.files.missions import MissionFile
from crew.files.node import find_word
from crew.files.shipped import library_names
from crew.model.rulings import Rulings
from crew.model.table import Variant
from crew.model.wording import counted
from crew.render.missions import gist


class Entry(NamedTuple):
    """A mission or a campaign, as a list shows it."""

    name: str
    title: str
    asks: str
    file: CampaignFile | MissionFile


def shelves() -> list[str]:
    return list(dict.fromkeys(name.partition("/")[0] for name in library_names()))


def shelf_named(argument: str) -> str | None:
    """The shelf that an argument names. A file that exists keeps its name."""
    shelf = find_word(argument.removesuffix("/"), shelves())
    return None if shelf and Path(argument).is_file() else shelf


def entries(
    shelf: str,
    players: int | None = None,
    variant: Variant | None = None,
    rulings: Rulings = Rulings(),
) -> list[Entry]:
    """What is on a shelf, told for one crew or for any."""

    def entry(name: str) -> Entry:
        if isinstance(file := read_campaign_or_mission(name), MissionFile):
            return Entry(
                name, file.mission.title, gist(file.mission, players, variant, rulings), file
            )
        asks = f"A campaign of {counted(len(file.files), 'mission')}. {file.campaign.story}"
        return Entry(name, file.campaign.title, " ".join(asks.split()), file)

    return [entry(name) for name in library_names() if name.startswith(f"{shelf}/")]
