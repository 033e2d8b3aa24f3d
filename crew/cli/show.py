"""`crew show`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import click

from crew import files
from crew.api.arguments import one_crew
from crew.api.library import Entry, entries, shelf_named, shelves
from crew.cli._options import (
    SOURCE,
    json_option,
    players_option,
    ruling_option,
    variant_option,
)
from crew.files.campaigns import CampaignFile, campaign_data, read_campaign_or_mission
from crew.files.decoding import source_name
from crew.files.missions import MissionFile
from crew.files.node import Node, every
from crew.files.rulings import described_rulings
from crew.generate.dealing import check_fit
from crew.model.errors import InputError
from crew.model.mission import Mission
from crew.model.rulings import Rulings
from crew.model.table import Table, Variant
from crew.model.wording import counted, plain
from crew.render.missions import describe, mission_name, rulings_of
from crew.render.names import crew_name
from crew.render.paragraphs import wrapped
from crew.terminal.output import emit


@click.command("show", epilog="Example: crew show 22 deep-sea/no-pink --players 5")
@click.argument("sources", metavar="[MISSION]...", type=SOURCE, nargs=-1)
@click.option("--library", is_flag=True, help="List the library, with what each mission asks.")
@players_option
@variant_option
@ruling_option
@json_option
def command(
    sources: tuple[str, ...],
    library: bool,
    players: int | None,
    variant: Variant | None,
    readings: dict[str, str],
    as_json: bool,
) -> None:
    """Tell missions' rules in plain sentences.

    MISSION is a logbook number from 1 to 50, a name from the library, or a mission file. A
    campaign's missions are told in order. A shelf of the library, such as deep-sea, is listed.
    """
    if not (sources or library):
        raise click.UsageError(
            "say what to show: a logbook number from 1 to 50, a mission or campaign file, or a "
            "name from the library. crew show --library lists those."
        )
    telling = _Telling(players, variant, Rulings().updated(readings))
    crew = telling.crew(Mission())

    def listed(shelf: str) -> list[Any]:
        found = entries(shelf, crew[0], crew[1], telling.rulings)
        return [*map(telling.entry_data, found)] if as_json else ["\n".join(_listing(found))]

    def read(node: Node) -> list[Any]:
        if shelf := shelf_named(str(node.value)):
            return listed(shelf)
        file = read_campaign_or_mission(str(node.value))
        missions = telling.missions(file, is_alone=len(sources) == 1)
        return [*map(telling.data, missions.values())] if as_json else telling.texts(file, missions)

    told = [each for some in every(map(Node, sources), read) for each in some]
    told += (each for shelf in shelves() if library for each in listed(shelf))
    if as_json:
        for data in told:
            emit(data)
    else:
        click.echo("\n\n".join(told))


def _listing(listed: list[Entry]) -> Iterator[str]:
    for entry in listed:
        yield f"{click.style(entry.name, bold=True)}  {entry.title}"
        yield wrapped(entry.asks, "    ")


def _story(text: str) -> Iterator[str]:
    """Line by line, behind a bar, so that no story can pass for a rule."""
    return (wrapped(plain(line.expandtabs(4)), "  | ", "  | ") for line in text.splitlines())


def _credit(text: str) -> list[str]:
    return [wrapped(plain(" ".join(text.split())), "  Credit: ")] if text.strip() else []


@dataclass(frozen=True)
class _Telling:
    """For one crew, or for any if neither its players nor its variant are given."""

    players: int | None
    variant: Variant | None
    rulings: Rulings

    def crew(self, mission: Mission) -> tuple[int, Variant] | tuple[None, None]:
        if self.players or self.variant:
            return one_crew(self.players, self.variant, mission.players)
        return None, None

    def missions(self, file: CampaignFile | MissionFile, is_alone: bool) -> dict[int, MissionFile]:
        """Those of a campaign that are meant for this crew, by place. All must suit the crew."""
        given = dict(enumerate(file.files if isinstance(file, CampaignFile) else [file], 1))
        meant = {place: each for place, each in given.items() if self._is_meant(each.mission)}
        for each in (meant or given).values():
            players, variant = self.crew(each.mission)
            try:
                if players:
                    check_fit(Table.of(each.mission, players, variant, self.rulings))
            except InputError as error:
                name = "" if is_alone and each is file else f"{source_name(str(each.label))}: "
                raise InputError(*(name + fault for fault in error.faults)) from None
        return meant

    def _is_meant(self, mission: Mission) -> bool:
        players, _ = self.crew(mission)
        return not (players and mission.players) or players in mission.players

    def sentences(self, mission: Mission) -> list[str]:
        players, variant = self.crew(mission)
        return describe(mission, players, variant, self.rulings)

    def data(self, file: MissionFile) -> dict[str, Any]:
        return {
            "mission": file.label,
            "title": file.mission.title,
            "sentences": self.sentences(file.mission),
            "rulings": {name: self.rulings[name] for name in rulings_of(file.mission)},
            "data": files.mission_data(file.mission),
        }

    def entry_data(self, entry: Entry) -> dict[str, Any]:
        """In a list a campaign takes one line, as a mission does."""
        if isinstance(entry.file, MissionFile):
            return self.data(entry.file)
        told = {"mission": entry.name, "title": entry.title, "sentences": [entry.asks]}
        return told | {"rulings": {}, "data": campaign_data(entry.file.campaign)}

    def texts(
        self, file: CampaignFile | MissionFile, missions: dict[int, MissionFile]
    ) -> list[str]:
        if isinstance(file, MissionFile):
            return ["\n".join(self._lines(file.mission))]
        _, title, story, credit = file.campaign
        some = f"{len(missions)} of " * (len(missions) < len(file.files))
        title = (
            f"{plain(title) or 'Untitled campaign'}, {some}{counted(len(file.files), 'mission')}"
        )
        head = [click.style(title, bold=True), *_story(story), *_credit(credit)]
        told = (self._lines(each.mission, f"{place}. ") for place, each in missions.items())
        return ["\n".join(lines) for lines in (head, *told)]

    def _lines(self, mission: Mission, place: str = "") -> Iterator[str]:
        players, variant = self.crew(mission)
        crew = f", {crew_name(players, variant)}" if players and variant else ""
        yield click.style(place + plain(mission_name(mission)) + crew, bold=True)
        yield from _story(mission.story)
        yield from (wrapped(sentence, "  - ") for sentence in self.sentences(mission))
        yield from _credit(mission.credit)
        for name in rulings_of(mission):
            ruling, reading = described_rulings()[name], self.rulings[name]
            yield f"\nRuling {name}={reading}"
            yield wrapped(f"{ruling.question} {ruling.readings[reading]}", "  ")
