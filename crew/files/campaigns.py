"""Campaign files: missions in order, by number, by library name, by path or written out."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Final, NamedTuple

from crew.files import limits
from crew.files.decoding import Source, source_name
from crew.files.documents import read_document
from crew.files.missions import (
    MissionFile,
    mission_data,
    mission_document,
    mission_file_from,
    mission_from,
    relabelled,
    shipped_as,
    shipped_file,
)
from crew.files.node import Faults, Node, quoted
from crew.files.sharing import with_shared
from crew.files.shipped import (
    is_campaign,
    logbook_number,
    shipped_key,
    shipped_key_from,
)
from crew.model.errors import InputError
from crew.model.mission import Mission

_TEXTS: Final = ("title", "story", "credit")
_KEYS: Final = ("format", *_TEXTS, "every_mission", "missions")
_NESTED: Final = "is a campaign, and a campaign cannot be inside another. List its missions."


class Campaign(NamedTuple):
    """Missions in order. Each is known by its place, from 1, since one may come twice."""

    missions: tuple[Mission, ...]
    title: str = ""
    story: str = ""
    credit: str = ""

    @property
    def name(self) -> str:
        """The title as its author wrote it, or words for none."""
        return self.title or "Untitled campaign"


class CampaignFile(NamedTuple):
    """A campaign, the name or path that it was asked for by, and where each mission came from."""

    campaign: Campaign
    label: str
    files: tuple[MissionFile, ...]


def read_campaign_or_mission(source: Source | int) -> CampaignFile | MissionFile:
    """Whichever a logbook number, a library name or a file is."""
    return campaign_or_mission_from(mission_document(source), source)


def campaign_or_mission_from(document: Node, source: Source | int) -> CampaignFile | MissionFile:
    """The same, for a source whose data has been read."""
    if document.find("attempts"):
        raise document.fault("this is a logbook, and a mission or a campaign is wanted here.")
    if is_campaign(document):
        return campaign_from(document, str(shipped_key(source) or source), Path(str(source)).parent)
    return mission_file_from(document, source)


def rules_from(document: Node, source: Source | int) -> CampaignFile | MissionFile:
    """The same, where a logbook stands for its copy of a campaign."""
    if not document.find("attempts"):
        return campaign_or_mission_from(document, source)
    document.check_format()
    if copy := document.find("campaign"):
        return campaign_from(copy, str(source))
    cause = "this logbook is for the game's own missions, and holds no campaign."
    raise document.fault(f"{cause} Name them by their numbers, from 1 to 50.")


def campaign_from(document: Node, label: str = "", folder: Path | None = None) -> CampaignFile:
    """A campaign from its data, or an error with all its faults and those of its missions.

    Paths start from `folder`. Without one it is a logbook's copy, in which no path is followed.
    """
    document.check_format()
    faults = Faults()
    keys = document.table(_KEYS, faults)
    if "missions" not in keys:
        where = ", above [every_mission]" * ("every_mission" in keys)
        faults.add(document.fault(f"a campaign needs a line such as missions = [1, 2, 3]{where}."))
    title, story, credit = (faults.read(keys.get(key), Node.text, "") for key in _TEXTS)
    shared = keys.get("every_mission")
    if not faults.read(shared, Node.entries, None):
        shared = None
    files, told = [], set[str]()
    for place, item in enumerate(faults.read(keys.get("missions"), _items, list[Node]()), 1):
        name = f"{title or 'Campaign'} {place}" if folder else ""
        try:
            files.append(_entry(item, f"{label}#{place}", name, shared, folder))
        except InputError as error:
            where = f" (mission {place})" * bool(shared)
            new = (fault for fault in error.faults if fault not in told)
            faults.add(InputError(*(f + where * (item.label not in f) for f in new)))
            told.update(error.faults)
    faults.check()
    missions = tuple(file.mission for file in files)
    return CampaignFile(Campaign(missions, title, story.strip(), credit), label, tuple(files))


def campaign_in(read: CampaignFile | MissionFile) -> Campaign:
    """A mission alone is a campaign of one."""
    if isinstance(read, MissionFile):
        return Campaign((read.mission,), read.mission.title)
    return read.campaign


def _items(node: Node) -> list[Node]:
    if isinstance(node.value, Mapping):
        raise node.fault("expected a list. Begin each mission with [[missions]], in two brackets.")
    items = node.items(lambda text: filter(None, map(str.strip, text.split(","))), limits.MISSIONS)
    if not items:
        raise node.fault("a campaign needs at least one mission.")
    return [item.called(f"mission {place}") for place, item in enumerate(items, 1)]


def _entry(
    item: Node, label: str, title: str, shared: Node | None, folder: Path | None
) -> MissionFile:
    """One mission of the list. `title` is for one that is written out and has none."""
    listed_as = None
    if isinstance(item.value, Mapping):
        if is_campaign(item):
            raise item.fault(f"this {_NESTED}")
        document = item.called("")
    else:
        file = _named(item, folder)
        if not shared or not file.document:
            return file
        document, title = item._replace(value=file.document.value, label=""), ""
        listed_as = shipped_as(file.mission)
    if shared:
        document = with_shared(document, shared, listed_as)
    mission = mission_from(document) if folder else relabelled(mission_from(document))
    return MissionFile(replace(mission, title=mission.title or title), label, document)


def _named(item: Node, folder: Path | None) -> MissionFile:
    """As on the command line, a number is the logbook's, and a file comes before the library."""
    wanted = "a logbook number from 1 to 50, a name from the library, "
    if folder and isinstance(item.value, str) and logbook_number(item.value) is None:
        path = folder / item.text().strip().replace("\\", "/")
        if _is_file(path):
            if is_campaign(document := read_document(path)):
                raise item.fault(f"{quoted(item.value)} {_NESTED}")
            return MissionFile(mission_from(document), str(path), document)
        if path.suffix[1:].isalpha():
            cause = f"there is no file {source_name(path)}."
            raise item.fault(f"{cause} A path starts from the campaign's folder.")
    wanted += "a mission file's path, " * bool(folder) + "or a mission as a table"
    return shipped_file(shipped_key_from(item, wanted))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def campaign_data(campaign: Campaign) -> dict[str, Any]:
    """A campaign as data that needs no other file: each mission is named, or written out."""
    texts = {key: text for key in _TEXTS if (text := getattr(campaign, key))}
    return texts | {"missions": [shipped_as(m) or mission_data(m) for m in campaign.missions]}
