"""A hand or a whole game as one SVG picture that needs nothing else."""

import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from typing import Final

from crew import engine
from crew.engine import State
from crew.model.cards import Card, Seat, in_order
from crew.model.record import Record
from crew.model.tasks import Task
from crew.model.wording import counted, listed, plain, with_names
from crew.render import shapes, svg
from crew.render.missions import mission_name
from crew.render.names import card_name, crew_name
from crew.render.story import Scene, Story, standing, story_of, titles

_PITCH: Final = shapes.WIDTH + 3
_MARGIN: Final = 16
_HANDS_X: Final = 110
_WIDTH: Final = _HANDS_X + 14 * _PITCH + _MARGIN
_LINE_LENGTH: Final = 84
_FAINT: Final = "#5d6580"
_RESULT_INK: Final = {"won": "#17713e", "lost": "#c22a2a", "open": svg.INK}


def hand_svg(cards: Iterable[Card]) -> str:
    """Cards side by side, in the order given. A set is shown in deck order."""
    row = in_order(cards) if isinstance(cards, set | frozenset) else tuple(cards)
    body = "".join(_card(card, place * _PITCH, 0) for place, card in enumerate(row))
    label = listed(map(card_name, row)) or "no cards"
    return svg.picture(body, max(1, len(row) * _PITCH), shapes.HEIGHT, label)


def game_svg(record: Record) -> str:
    """Where a record leads: each seat's cards and tasks now, the tricks so far, and the verdict."""
    story, sheet = story_of(record), _Sheet()
    state, table = story.state, record.start.table
    name = mission_name(table.mission) if table.mission.title else "A game"
    heading = f"{name}, {crew_name(table.players, table.variant)}"
    sheet.lines(heading, size=16, bold=True)
    for seat in state.seats:
        sheet.seat(state, seat)
    if free := [task for task in state.tasks if task.owner is None]:
        sheet.tasks(state, "Free tasks", free)
    sheet.tricks([scene for scene in story.scenes if scene.plays])
    sheet.lines(
        _ending(story),
        ink=_RESULT_INK["lost" if story.illegal else story.verdict.result],
        bold=True,
    )
    height = sheet.y + _MARGIN
    paper = (
        f'<rect x=".5" y=".5" width="{_WIDTH - 1}" height="{height - 1}" rx="10" '
        'fill="#f6f7fb" stroke="#d5d9e6"/>'
    )
    body = with_names("".join(sheet.parts), [escape(name[:12]) for name in record.start.names])
    return svg.picture(paper + body, _WIDTH, height, heading)


def _ending(story: Story) -> str:
    verdict, seat = story.verdict, engine.turn(story.state)
    if story.illegal:
        return f"Illegal: {story.illegal}"
    if verdict.result == "open":
        return f"Open: {'the crew' if seat is None else f'seat {seat}'} is to move."
    return f"{verdict.result.title()} in trick {verdict.trick}. {verdict.reason} [{verdict.rule}]"


class _Sheet:
    """A picture that grows downwards."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.y = _MARGIN - 6

    def lines(self, text: str, *, size: int = 13, ink: str = svg.INK, bold: bool = False) -> None:
        for line in textwrap.wrap(plain(text), _LINE_LENGTH * 12 // size):
            self.y += size + 6
            self.parts.append(svg.text(line, _MARGIN, self.y, size, ink, bold))

    def seat(self, state: State, seat: Seat) -> None:
        self.y += 10
        self.parts.append(svg.text(f"Seat {seat}", _MARGIN, self.y + 16, 13, svg.INK, True))
        for line, title in enumerate(titles(state, seat)[:3]):
            self.parts.append(svg.text(title[:14], _MARGIN, self.y + 29 + 11 * line, 11, _FAINT))
        hand = in_order(state.hands[seat])
        self.parts += (_card(card, _HANDS_X + n * _PITCH, self.y) for n, card in enumerate(hand))
        if seat == state.start.jarvis and state.columns:
            note = f"and {counted(len(state.columns), 'card')} face down"
            self.parts.append(
                svg.text(note, _HANDS_X + len(hand) * _PITCH + 8, self.y + 29, 12, _FAINT)
            )
        self.y += shapes.HEIGHT
        self.tasks(state, "", [task for task in state.tasks if task.owner == seat])

    def tasks(self, state: State, label: str, tasks: Sequence[Task]) -> None:
        x = _WIDTH
        for task in tasks:
            if x > _WIDTH - 100:
                x, self.y = _HANDS_X, self.y + shapes.TASK_HEIGHT + (12 if label else 4)
                self.parts.append(svg.text(label, _MARGIN, self.y - 8, 13, svg.INK, True))
            top, how = self.y - shapes.TASK_HEIGHT, standing(state, task)
            name = f"task {card_name(task.card)}"
            self.parts.append(svg.placed(shapes.task_shape(task.card), x, top, name))
            x += _PITCH
            if task.token:
                self.parts.append(svg.placed(shapes.token_shape(task.token), x, top, task.token))
                x += shapes.TOKEN_SIZE + 3
            if how != "open":
                ink = _RESULT_INK["won" if how == "done" else "lost"]
                self.parts.append(svg.text(how, x, self.y - 9, 11, ink, True))
                x += 30
            x += 8

    def tricks(self, scenes: Sequence[Scene]) -> None:
        """Each trick's cards in the order played, above their seats. The winner's is ringed."""
        x = _WIDTH
        for scene in scenes:
            width = len(scene.state.seats) * _PITCH
            if x + width > _WIDTH - _MARGIN:
                x, self.y = _MARGIN, self.y + shapes.HEIGHT + 48
            top = self.y - shapes.HEIGHT - 14
            ink = _RESULT_INK[scene.state.verdict.result] if scene.decides else _FAINT
            name = f"Trick {scene.number}" + f": {scene.state.verdict.result}" * scene.decides
            self.parts.append(svg.text(name, x, top - 8, 12, ink, scene.decides))
            for place, (seat, card) in enumerate(scene.plays):
                left, wins = x + place * _PITCH, seat == scene.winner
                self.parts.append(_card(card, left, top))
                self.parts.append(svg.text(f"seat {seat}", left + 3, self.y, 10, _FAINT, wins))
                if wins:
                    self.parts.append(
                        f'<rect x="{left - 1}" y="{top - 1}" width="{shapes.WIDTH + 2}" rx="6" '
                        f'height="{shapes.HEIGHT + 2}" fill="none" stroke="{svg.INK}" '
                        'stroke-width="2.5"/>'
                    )
            x += width + 20
        self.y += 8


def _card(card: Card, x: int, y: int) -> str:
    return svg.placed(shapes.card_shape(card), x, y, card_name(card))
