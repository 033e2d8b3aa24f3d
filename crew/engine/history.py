"""The one walk over a record: its legal moves, and every state on the way."""

from __future__ import annotations

from typing import NamedTuple

from crew.engine.attempt import apply, begin, play_on
from crew.engine.state import State
from crew.model.errors import IllegalMove
from crew.model.moves import Move
from crew.model.record import Record


class History(NamedTuple):
    """Legal moves, which may run past the verdict. `states[n]` is the state after n of them."""

    states: tuple[State, ...]
    moves: tuple[Move, ...] = ()
    illegal: IllegalMove | None = None
    """Why the next move was not made."""
    refused: Move | None = None
    """That move, if it came before any verdict."""

    @staticmethod
    def of(record: Record) -> History:
        """A record as far as it is legal."""
        return History((begin(record.start),)).then(*record.moves)

    def then(self, *moves: Move) -> History:
        """The same with more moves, up to the first illegal one."""
        states = list(self.states)
        for made, move in enumerate(moves):
            try:
                states.append(play_on(states[-1], move))
            except IllegalMove as illegal:
                refused = move if states[-1].verdict.result == "open" else None
                return History(tuple(states), self.moves + moves[:made], illegal, refused)
        return History(tuple(states), self.moves + moves)

    def after(self, move: Move) -> History:
        """The same with one more move, which raises `IllegalMove` as in `apply`."""
        return History((*self.states, apply(self.state, move)), (*self.moves, move))

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def record(self) -> Record:
        return self.up_to(len(self.moves))

    def up_to(self, length: int, *more: Move) -> Record:
        """The record of the first so many moves, and then of any others, legal or not."""
        return Record(self.state.start, self.moves[:length] + more)

    @property
    def decided_at(self) -> int | None:
        """The number of moves after which there is a verdict."""
        return next((n for n, s in enumerate(self.states) if s.verdict.result != "open"), None)

    def cut(self, length: int) -> History:
        """The first so many moves."""
        return History(self.states[: length + 1], self.moves[:length])

    def to_verdict(self) -> History:
        """The same without whatever follows the verdict."""
        length = self.decided_at
        return self if length is None else self.cut(length)


class Replay(NamedTuple):
    """Where a record leads: the state after its legal moves, and why the next was not legal."""

    state: State
    made: int
    illegal: IllegalMove | None = None


def replay(record: Record) -> Replay:
    """Make a record's moves, past the verdict if it runs on, up to the first illegal one."""
    history = History.of(record)
    return Replay(history.state, len(history.moves), history.illegal)
