"""A game made ready for the stepper, which draws each card once and restyles it scene by scene.

Whatever changes has `steps`: a few words for each scene, which the script copies to `data-now`.
"""

from typing import NamedTuple

import click

from crew import engine
from crew.engine import State
from crew.engine.view import SeenSeat, view
from crew.model.cards import Card, Seat, in_order
from crew.model.moves import Draw, Play, Radio, Take
from crew.model.record import Record
from crew.model.tasks import Task
from crew.model.wording import counted
from crew.render.account import move_sentence
from crew.render.story import Scene, Story, standing, story_of, titles


class SeatRow(NamedTuple):
    """A seat, and every card and task that it has at any time, each with its steps."""

    seat: Seat
    titles: list[str]
    cards: dict[Card, list[str]]
    tasks: dict[Task, list[str]]
    tricks_won: list[str]
    radio: list[str]
    hidden: bool


class Staged(NamedTuple):
    """A card in the middle of the table, with a word above it and the class that styles it."""

    seat: Seat | None
    card: Card
    flag: str
    look: str = ""


class Stepper(NamedTuple):
    """A story, with what its template needs."""

    story: Story
    seats: list[SeatRow]

    def staged(self, scene: Scene) -> list[Staged]:
        """A trick's cards, or until it has any those shown or drawn, and then an illegal one."""
        tasks, story = [task.card for task in scene.state.tasks], self.story
        cards = [
            Staged(seat, card, "task" * (card in tasks), "wins" * (seat == scene.winner))
            for seat, card in scene.plays
        ] or [
            Staged(
                move.seat, move.card, "drawn" if isinstance(move, Draw) else move.mark or "shown"
            )
            for move in scene.events
            if isinstance(move, Radio | Draw)
        ]
        if story.illegal and scene is story.scenes[-1] and scene.winner is None:
            move = story.record.moves[story.made]
            if isinstance(move, Play | Radio | Draw):
                seat = engine.turn(story.state) if move.seat is None else move.seat
                cards.append(Staged(seat, move.card, "illegal", "refused"))
        return cards

    def events(self, scene: Scene) -> list[str]:
        """A scene's other moves. Once play has begun, the owners alone tell the draft."""
        playing = len(self.story.scenes) > 1
        moves = (move for move in scene.events if not (playing and isinstance(move, Take)))
        return [click.unstyle(move_sentence(move)) for move in moves]


def stepper_of(record: Record, seen_by: Seat | None = None) -> Stepper:
    """A record with open hands, or with only those cards face up that one seat can see."""
    story = story_of(record)
    seats = [_row(story, seat, seen_by) for seat in story.state.seats]
    return Stepper(story, seats)


def _row(story: Story, seat: Seat, seen_by: Seat | None) -> SeatRow:
    scenes, start = story.scenes, story.record.start
    ever = {card for scene in scenes for card in _held(scene.state, seat)}
    ever |= {card for scene in scenes for player, card in scene.plays if player == seat}
    laid_out = [card for column in start.columns for card in column if seat == start.jarvis]
    order = dict.fromkeys([*(card for card in laid_out if card in ever), *in_order(ever)])
    seen = [view(scene.state, 0).seats[seat] for scene in scenes]
    return SeatRow(
        seat,
        titles(story.state, seat),
        {card: [_place(card, seat, scene) for scene in scenes] for card in order},
        {
            task: [standing(scene.state, task) for scene in scenes]
            for task in story.state.tasks
            if task.owner == seat
        },
        [counted(each.tricks, "trick") if each.tricks else "" for each in seen],
        list(map(_radio, seen)),
        hidden=seen_by is not None and seat not in (seen_by, start.jarvis),
    )


def _radio(seat: SeenSeat) -> str:
    if seat.reminder:
        return f"shows {seat.shown}" + (f" as {seat.mark}" if seat.mark else "")
    return "radio used" if seat.token == "red" else ""


def _held(state: State, seat: Seat) -> set[Card]:
    covered = (column.face_down for column in state.columns if seat == state.start.jarvis)
    return {*state.hands[seat], *covered}


def _place(card: Card, seat: Seat, scene: Scene) -> str:
    state = scene.state
    if (seat, card) in scene.plays:
        return "played"
    if card in state.hands[seat]:
        shown = any((signal.seat, signal.card) == (seat, card) for signal in state.signals)
        return "shown" if shown else "held"
    if card in _held(state, seat):
        return "covered"
    return "gone" if card in state.gone else "away"
