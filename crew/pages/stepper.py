"""A game made ready for the stepper, which draws each card once and restyles it scene by scene.

Whatever changes has `steps`: a few words for each scene, which the script copies to `data-now`.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import click

from crew.engine import State, tricks
from crew.engine.jarvis import cards_of
from crew.engine.view import SeenSeat, View, view
from crew.model.cards import Card, Seat, in_order
from crew.model.mission import LeftOf
from crew.model.moves import Bid, Draw, Mark, Move, Pass, Play, Radio, Take
from crew.model.record import Record
from crew.model.tasks import Task
from crew.model.wording import counted
from crew.render.account import move_sentence
from crew.render.names import role_name
from crew.render.story import Scene, SceneKind, Story, standing, story_of, titles


class SeatRow(NamedTuple):
    """A seat, and every card and task that it has at any time, each with its steps."""

    seat: Seat
    titles: list[str]
    cards: dict[Card, list[str]]
    tasks: dict[Task, list[str]]
    tricks_won: list[str]
    signal: Radio | None
    radio: list[str]
    """Where its token is: `green` or `red` beside the hand, or `laid` on the shown card."""
    hidden: bool


class Staged(NamedTuple):
    """A card in the middle of the table, with a word above it and the class that styles it."""

    seat: Seat | None
    card: Card
    flag: str
    look: str = ""
    mark: Mark | None = None


class Stepper(NamedTuple):
    """A story, with what its template needs. With `seen_by` it hides what that seat cannot know."""

    story: Story
    seats: list[SeatRow]
    views: list[View]
    seen_by: Seat | None
    shows_tasks: bool

    def name(self, scene: Scene) -> str:
        return {
            "set-up": "The set-up",
            "distress": "The distress signal",
            "radio": f"Before trick {scene.number}",
            "trick": f"Trick {scene.number}",
            "exchange": "The exchange",
        }[scene.kind]

    def last(self, kind: SceneKind) -> int:
        """The place of the last scene of a kind."""
        return max(n for n, scene in enumerate(self.story.scenes) if scene.kind == kind)

    def staged(self, scene: Scene) -> list[Staged]:
        """The cards that are played, shown, passed or drawn, and then an illegal one."""
        tasks, story = [task.card for task in scene.state.tasks], self.story
        cards = [
            Staged(seat, card, "task" * (card in tasks), "wins" * (seat == scene.winner))
            for seat, card in scene.plays
        ] or [each for move in scene.events for each in _staged(move, scene.state)]
        if story.illegal and scene is story.scenes[-1] and scene.winner is None:
            refused = _staged(story.record.moves[story.made], story.state)
            cards += (each._replace(flag="illegal", look="refused") for each in refused)
        return cards

    def events(self, scene: Scene) -> Iterator[str]:
        """A scene's other moves. Once play has begun, the owners alone tell the draft."""
        if scene is self.story.scenes[0]:
            yield from _tied_roles(scene.state)
        playing = any(each.plays for each in self.story.scenes)
        bids = iter(self.views[-1].bids)
        for move in scene.events:
            is_unseen = isinstance(move, Bid) and next(bids, ("", 0))[1] is None
            if is_unseen and self.seen_by is not None:
                yield f"Seat {move.seat} makes a secret bid."
            elif not (playing and isinstance(move, Take)):
                yield click.unstyle(move_sentence(move))

    def said(self, place: int) -> dict[Seat, list[str]]:
        """For a set-up without tasks: what each seat is, has answered and has bid by then."""
        state, seen = self.story.scenes[place].state, self.views[place]
        return {
            seat: [
                *titles(state, seat),
                *(f"“{said.word}”" for said in seen.answers if said.seat == seat),
                *([] if own.bid is None else [f"bid {own.bid}"]),
            ]
            for seat, own in enumerate(seen.seats)
        }

    def left_over(self, scene: Scene) -> list[Card]:
        """The card that is never played, once the last trick is over."""
        state = scene.state
        held = (card for seat in state.seats for card in cards_of(state, seat))
        return list(held) if tricks.played_out(state) else []


def _tied_roles(state: State) -> Iterator[str]:
    start = state.start
    for role in start.table.mission.roles:
        if isinstance(tied := role.filled_by, LeftOf) and role.name not in dict(start.roles):
            holder = next(seat for seat in state.seats if tied.card in start.hands[seat])
            who = f"so seat {state.seat_of(role.name)}, on their left," if tied.places else "and"
            yield f"Seat {holder} has {tied.card}, {who} is {role_name(role.name)}."


def _staged(move: Move, state: State) -> Iterator[Staged]:
    match move:
        case Play(card):
            seat = tricks.next_player(state) if move.seat is None else move.seat
            yield Staged(seat, card, "")
        case Radio(seat, card, mark):
            yield Staged(seat, card, mark or "no mark", mark=mark)
        case Pass(seat, card):
            yield Staged(seat, card, "passes")
        case Draw(seat, card):
            yield Staged(seat, card, "draws")


def stepper_of(record: Record, seen_by: Seat | None = None, brief: bool = False) -> Stepper:
    """A record with open hands, or with only those cards face up that one seat can see.

    If `brief`, it leaves out tasks that were given from the start and play no part.
    """
    story, given = story_of(record), record.start.tasks
    views = [view(scene.state, seen_by or 0) for scene in story.scenes]
    seats = [_row(story, views, seat, seen_by) for seat in story.state.seats]
    played = {*story.state.gone, *story.state.trick}
    are_idle = all(task.owner is not None and task.card not in played for task in given)
    return Stepper(
        story, seats, views, seen_by, not (brief and are_idle and not story.verdict.trick)
    )


def _row(story: Story, views: list[View], seat: Seat, seen_by: Seat | None) -> SeatRow:
    scenes, start = story.scenes, story.record.start
    seen = [each.seats[seat] for each in views]
    signals = [move for scene in scenes for move in scene.events if isinstance(move, Radio)]
    signal = next((signal for signal in signals if signal.seat == seat), None)
    hidden = seen_by is not None and seat not in (seen_by, start.jarvis)
    order = _columns(story) if seat == start.jarvis else in_order(_ever_held(story, seat))
    if hidden and signal:
        order = sorted(order, key=lambda card: card == signal.card)
    return SeatRow(
        seat,
        titles(story.state, seat),
        {
            card: [_place(card, seat, *each) for each in zip(scenes, seen, strict=True)]
            for card in order
        },
        {
            task: [standing(scene.state, task) for scene in scenes]
            for task in story.state.tasks
            if task.owner == seat
        },
        [counted(each.tricks, "trick") if each.tricks else "" for each in seen],
        signal,
        ["laid" if each.mark else each.token for each in seen if each.token and signals],
        hidden,
    )


def _ever_held(story: Story, seat: Seat) -> set[Card]:
    played = (card for scene in story.scenes for player, card in scene.plays if player == seat)
    return {*played, *(card for scene in story.scenes for card in cards_of(scene.state, seat))}


def _columns(story: Story) -> Sequence[Card]:
    """JARVIS's cards as they lie. One that it receives comes beside the one that it lost."""
    start = story.record.start
    assert start.jarvis is not None
    order = [card for column in start.columns for card in column]
    hands = [
        start.hands[start.jarvis],
        *(cards_of(each.state, start.jarvis) for each in story.scenes),
    ]
    for before, after in pairwise(hands):
        for lost, received in zip(before - after, after - before, strict=False):
            order.insert(order.index(lost) + 1, received)
    return list(dict.fromkeys(order))


def _place(card: Card, seat: Seat, scene: Scene, seen: SeenSeat) -> str:
    state = scene.state
    if (seat, card) in scene.plays:
        return "played"
    if card in state.hands[seat]:
        return "shown" if card == seen.shown else "held"
    if card in cards_of(state, seat):
        return "covered"
    return "gone" if card in state.gone else "away"
