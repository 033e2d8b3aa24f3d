"""Campaign files: missions in order, by number, by library name, by path or written out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple

from crew.files import limits, positions
from crew.files.decoding import Source, source_name
from crew.files.documents import read_document
from crew.files.missions import (
    MissionFile,
    mission_data,
    mission_document,
    mission_from,
    shipped_as,
    shipped_mission,
)
from crew.files.node import Faults, Node, Origin, find_word, quoted, words_in
from crew.files.shipped import (
    is_campaign,
    logbook_number,
    shipped_document,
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
    key = shipped_key(source)
    if is_campaign(document):
        return campaign_from(document, str(key or source), Path(str(source)).parent)
    return _shipped(key) if key else MissionFile(mission_from(document), str(source), document)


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
    if isinstance(item.value, Mapping):
        if is_campaign(item):
            raise item.fault(f"this {_NESTED}")
        document = item.called("")
    else:
        file = _named(item, folder)
        if not shared or not file.document:
            return file
        document, title = item._replace(value=file.document.value, label=""), ""
    if shared:
        origin = _Overlaid(document.origin.name, own=document, shared=shared)
        document = Node(_overlaid(document, shared), origin)
    mission = mission_from(document)
    return MissionFile(replace(mission, title=mission.title or title), label, document)


def _shipped(key: int | str) -> MissionFile:
    return MissionFile(shipped_mission(key), key, shipped_document(key))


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
    return _shipped(shipped_key_from(item, wanted))


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False


def _overlaid(own: Node, shared: Node) -> object:
    """A mission's data, with the keys of `every_mission` that it lacks and both `include`s."""
    if not (isinstance(own.value, Mapping) and isinstance(shared.value, Mapping)):
        return shared.value if own.value is None else own.value
    mine = own.entries()
    data = {key: node.value for key, node in mine.items()}
    for typed, node in shared.entries().items():
        if (key := find_word(typed, mine)) is None:
            data[typed] = node.value
        elif len(node.path) == 2 and find_word(key, ["include"]):
            names = (each.value for both in (mine[key], node) for each in both.items(words_in))
            data[key] = list(names)
        else:
            data[key] = _overlaid(mine[key], node)
    return data


@dataclass(frozen=True)
class _Overlaid(Origin):
    """Where the values of such data stand: with the mission, or else in `every_mission`."""

    own: Node = field(kw_only=True)
    shared: Node = field(kw_only=True)

    def line(self, path: positions.Path) -> int | None:
        node = max(self.own, self.shared, key=partial(_reach, path))
        return node.origin.line((*node.path, *path))


def _reach(path: positions.Path, node: Node) -> int:
    """How many keys of a path some data has."""
    if path and isinstance(node.value, Mapping) and path[0] in node.value:
        return 1 + _reach(path[1:], Node(node.value[path[0]]))
    return 0


def campaign_data(campaign: Campaign) -> dict[str, Any]:
    """A campaign as data that needs no other file: each mission is named, or written out."""
    texts = {key: text for key in _TEXTS if (text := getattr(campaign, key))}
    return texts | {"missions": [shipped_as(m) or mission_data(m) for m in campaign.missions]}
