"""What is printed: a mission's card, and a campaign's booklet. Neither needs a solver."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from crew.model.goals import CREW
from crew.model.mission import Mission, TaskRules
from crew.model.rulings import Rulings
from crew.model.table import Table
from crew.model.tasks import Token
from crew.model.wording import counted, listed, plain
from crew.render.missions import mission_name, token_sentence, told

_POINTS: Final = (12, 11, 10, 9, 8, 7)
"""The sizes of type that a card is tried in."""
_SHEET: Final = 510, 700
"""The room, in points, that both A4 and Letter have inside their margins."""
_SHORT: Final = 36
"""A card of at most so many lines' height may share a row of the booklet."""


class MissionCard(NamedTuple):
    """A mission in sentences for any crew, each with the tokens that it explains."""

    mission: Mission
    rules: list[tuple[list[Token], str]]
    rulings: Rulings
    place: int | None = None

    @property
    def title(self) -> str:
        return mission_name(self.mission)

    @property
    def points(self) -> int:
        """The largest type that keeps the card to one sheet. Past the least, it runs on."""
        width, height = _SHEET
        fitting = (size for size in _POINTS if self.height(width / size) * size <= height)
        return next(fitting, _POINTS[-1])

    @property
    def is_short(self) -> bool:
        """Whether it suits a postcard, or half the width of a booklet."""
        return self.height(26) <= _SHORT

    def height(self, width: float) -> float:
        """How high the card is at most, where it is so wide. Both are in ems."""
        texts = [*paragraphs(self.mission.story), *(rule for _, rule in self.rules)]
        texts += [self.mission.credit, *self.rulings.departures()]
        height = sum(1.4 * _lines(text, width - 4.5) + 0.45 for text in texts)
        tasks = math.ceil(len(laid_out(self.mission.tasks)) * 3.6 / width)
        return 7 + 2.1 * _lines(self.title, (width - 6) / 2) + height + 2.6 * tasks


def _lines(text: str, width: float) -> int:
    """Japanese is an em a letter, and English in a wide font a little over half."""
    ems = sum(1 if unicodedata.east_asian_width(letter) in "WF" else 0.55 for letter in text)
    return math.ceil(ems / width)


def card_of(mission: Mission, rulings: Rulings, place: int | None = None) -> MissionCard:
    """The goals come first, since they are what the crew looks up during play."""
    table = Table.of(mission, (mission.players or [4])[0], rulings=rulings)
    rules, goals = told(mission, rulings=rulings)
    return MissionCard(mission, with_tokens([*goals, *rules], table), rulings, place)


def with_tokens(sentences: Iterable[str], table: Table) -> list[tuple[list[Token], str]]:
    """Each sentence, after the tokens that it explains."""
    tokens = table.mission.tasks.tokens
    return [([t for t in tokens if token_sentence(t, table) == each], each) for each in sentences]


def paragraphs(story: str) -> list[str]:
    """An empty line starts a paragraph. Other line ends are only how the file was typed."""
    parts = filter(str.strip, re.split(r"\n\s*\n", story))
    return [plain(re.sub(r"[ \t\r\n]+", " ", part).strip(" ")) for part in parts]


def _counts(tasks: TaskRules) -> list[int]:
    return [tasks.count] if isinstance(tasks.count, int) else sorted(set(tasks.count))


def laid_out(tasks: TaskRules) -> list[Token | None]:
    """The fewest tasks that are drawn, as the token that each has."""
    return [*tasks.tokens, *[None] * (_counts(tasks)[0] - len(tasks.tokens))]


def task_count(tasks: TaskRules) -> str:
    """`5 tasks`, `1 or 2 tasks for each player`."""
    *fewer, most = _counts(tasks)
    count = listed([*fewer, counted(most, "task")], "or") if most else "No tasks"
    return count + " for each player" * tasks.per_player


def symbols(mission: Mission) -> list[str]:
    """What is unusual in how a mission is set up and played, in a word or two each."""
    drawn, radio = mission.tasks, mission.radio
    ways = {"decision": "Decision", "distribution": "Distribution", "random": "Dealt tasks"}
    every = {
        ways.get(drawn.assign, ""): drawn.assign in ways,
        "Tokens move": drawn.move_tokens,
        "Dead zone": radio.dead_zone,
        f"Disruption {radio.from_trick}": radio.from_trick > 1,
        "No radio" if radio.silent == CREW else "Silent member": radio.silent,
        "Exchange": mission.exchange_after,
        "Bids": mission.bids or mission.role_bids,
    }
    return [symbol for symbol, applies in every.items() if applies]


def rows_of(cards: Sequence[MissionCard]) -> Iterator[list[MissionCard]]:
    """A booklet's cards in order: two short ones abreast, and any other by itself."""
    row: list[MissionCard] = []
    for card in cards:
        if row and not (len(row) == 1 and row[0].is_short and card.is_short):
            yield row
            row = []
        row.append(card)
    yield row
