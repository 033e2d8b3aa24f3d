"""What `crew show` prints of missions, campaigns and the library's shelves."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

import click

from crew.api.arguments import one_crew
from crew.api.campaign import Part, parts_of
from crew.api.library import Entry, entries
from crew.files.campaigns import CampaignFile, campaign_data
from crew.files.decoding import source_name
from crew.files.missions import MissionFile
from crew.files.rulings import described_rulings
from crew.model.errors import InputError
from crew.model.mission import Mission
from crew.model.rulings import Rulings
from crew.model.table import Variant
from crew.model.wording import counted, plain
from crew.render.missions import rulings_of
from crew.render.names import crew_name
from crew.render.paragraphs import story_lines, wrapped

Shown: TypeAlias = tuple[str, list[dict[str, Any]]]
"""The same for people, and as lines of JSON."""


@dataclass(frozen=True)
class Showing:
    """For one crew, or for any if neither its players nor its variant are given."""

    players: int | None
    variant: Variant | None
    readings: dict[str, str]

    def shelf(self, shelf: str) -> Shown:
        """Each name with its title, and under it what it asks."""
        players, variant = self._crew(Mission())
        found = entries(shelf, players, variant, self._rulings)
        texts = (f"{_bold(e.name)}  {e.title}\n{wrapped(e.asks, '    ')}" for e in found)
        return "\n".join(texts), list(map(self._entry_data, found))

    def file(self, read: CampaignFile | MissionFile, is_alone: bool) -> Shown:
        """A mission, or those of a campaign that are meant for the crew."""
        players, _ = self._crew(Mission())
        parts = parts_of(read, [players] if players else [])
        data = [self._data(part, self._sentences(part, is_alone)) for part in parts]
        blocks = [
            self._rules(part, each["sentences"]) for part, each in zip(parts, data, strict=True)
        ]
        if isinstance(read, CampaignFile):
            blocks.insert(0, _cover(read, len(parts)))
        return "\n\n".join(map("\n".join, blocks)), data

    @property
    def _rulings(self) -> Rulings:
        return Rulings().updated(self.readings)

    def _crew(self, mission: Mission) -> tuple[int, Variant] | tuple[None, None]:
        if self.players or self.variant:
            return one_crew(self.players, self.variant, mission.players)
        return None, None

    def _sentences(self, part: Part, is_alone: bool = False) -> list[str]:
        """Among several, a mission that the crew cannot set up is named."""
        try:
            return part.mission.sentences(self.players, variant=self.variant, rulings=self.readings)
        except InputError as error:
            name = "" if is_alone and not part.place else f"{source_name(str(part.file.label))}: "
            raise InputError(*(name + fault for fault in error.faults)) from None

    def _data(self, part: Part, sentences: list[str]) -> dict[str, Any]:
        return {
            "mission": part.file.label,
            "title": part.mission.title,
            "sentences": sentences,
            "rulings": {name: self._rulings[name] for name in rulings_of(part.file.mission)},
            "data": part.mission.to_dict(),
        } | part.keys

    def _entry_data(self, entry: Entry) -> dict[str, Any]:
        """In a list a campaign takes one line, as a mission does."""
        if isinstance(entry.file, MissionFile):
            return self._data(part := Part(entry.file), self._sentences(part))
        told = {"mission": entry.name, "title": entry.title, "sentences": [entry.asks]}
        return told | {"rulings": {}, "data": campaign_data(entry.file.campaign)}

    def _rules(self, part: Part, sentences: list[str]) -> Iterator[str]:
        mission = part.file.mission
        players, variant = self._crew(mission)
        crew = f", {crew_name(players, variant)}" if players and variant else ""
        yield _bold(part.name + crew)
        yield from story_lines(mission.story)
        yield from (wrapped(sentence, "  - ") for sentence in sentences)
        yield from _credit(mission.credit)
        for name in rulings_of(mission):
            ruling, reading = described_rulings()[name], self._rulings[name]
            yield f"\nRuling {name}={reading}"
            yield wrapped(f"{ruling.question} {ruling.readings[reading]}", "  ")


def _cover(read: CampaignFile, shown: int) -> Iterator[str]:
    missions, _, story, credit = read.campaign
    some = f"{shown} of " * (shown < len(missions))
    yield _bold(f"{read.campaign.name}, {some}{counted(len(missions), 'mission')}")
    yield from story_lines(story)
    yield from _credit(credit)


def _bold(text: str) -> str:
    return click.style(plain(text), bold=True)


def _credit(text: str) -> list[str]:
    return [wrapped(plain(" ".join(text.split())), "  Credit: ")] if text.strip() else []
