"""A game cut into scenes as the reference plays it: the set-up, each trick and what is between."""

from collections.abc import Collection
from itertools import zip_longest
from typing import Literal, NamedTuple, TypeAlias

from crew.engine import History, State, Verdict
from crew.model.cards import Card, Seat
from crew.model.errors import IllegalMove
from crew.model.moves import Distress, Draw, Move, Pass, Play, Radio
from crew.model.record import Record
from crew.model.tasks import Task
from crew.render.names import role_name
from crew.render.task_faults import is_at_fault
from crew.render.verdicts import explained

SceneKind: TypeAlias = Literal["set-up", "distress", "radio", "trick", "exchange"]


class Scene(NamedTuple):
    """Some moves of one kind, or one trick, and the state in which they leave the attempt."""

    kind: SceneKind
    number: int
    """That of the trick, or of the next one."""
    events: tuple[Move, ...]
    """Its moves, unless it is a trick."""
    plays: tuple[tuple[Seat, Card], ...]
    """The leader's first."""
    winner: Seat | None
    """None until the trick is full."""
    state: State

    @property
    def decides(self) -> bool:
        return self.winner is not None and self.number == self.state.verdict.trick

    @property
    def tasks_done(self) -> list[Card]:
        return tasks_done(self.state, [card for _, card in self.plays])


class Story(NamedTuple):
    """A record's legal moves as scenes, and the illegal one that ends it, if any."""

    record: Record
    scenes: tuple[Scene, ...]
    made: int
    illegal: IllegalMove | None

    @property
    def state(self) -> State:
        return self.scenes[-1].state

    @property
    def verdict(self) -> Verdict:
        return explained(self.state)


def story_of(record: Record) -> Story:
    """Play a record, up to its first illegal move, which may open a scene of its own."""
    history = History.of(record)
    scenes = [Scene("set-up", 1, (), (), None, history.states[0])]
    for move, after in zip_longest([*history.moves, history.refused], history.states[1:]):
        last = scenes[-1]
        if move and not last.state.trick and (last.plays or _kind_of(move) != last.kind):
            number = len(last.state.tricks) + 1
            scenes.append(last := Scene(_kind_of(move), number, (), (), None, last.state))
        if move and after:
            scenes[-1] = _after(last, move, after)
    return Story(record, tuple(scenes), len(history.moves), history.illegal)


def _kind_of(move: Move) -> SceneKind:
    match move:
        case Play():
            return "trick"
        case Radio():
            return "radio"
        case Distress() | Pass():
            return "distress"
        case Draw():
            return "exchange"
    return "set-up"


def _after(scene: Scene, move: Move, state: State) -> Scene:
    if not isinstance(move, Play):
        return scene._replace(events=(*scene.events, move), state=state)
    seat = scene.state.left_of(scene.state.leader, len(scene.plays))
    winner = None if state.trick else state.tricks[-1].winner
    return scene._replace(plays=(*scene.plays, (seat, move.card)), winner=winner, state=state)


def titles(state: State, seat: Seat) -> list[str]:
    """What a seat is, beyond its number: `commander`, `JARVIS`, `collector`."""
    roles = [role_name(role).removeprefix("the ") for role, holder in state.roles if holder == seat]
    return [
        *["commander"] * (seat == state.commander and state.start.leader is None),
        *["JARVIS"] * (seat == state.start.jarvis),
        *roles,
    ]


def standing(state: State, task: Task) -> Literal["open", "done", "lost"]:
    """Whether a task is still to do, is done, or lost the attempt. A verdict fixes it."""
    counted = state.tricks[: state.verdict.trick]
    if is_at_fault(state, task):
        return "lost"
    return "done" if any(task.card in trick.cards for trick in counted) else "open"


def tasks_done(state: State, trick: Collection[Card]) -> list[Card]:
    """The cards of a trick whose tasks stand as done."""
    return [t.card for t in state.tasks if t.card in trick and standing(state, t) == "done"]
