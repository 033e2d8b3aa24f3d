"""A game, with the reference's state after each of its moves."""

from dataclasses import dataclass, replace
from random import Random
from typing import Self

from crew import engine, files
from crew.conform.findings import Data
from crew.engine import State
from crew.generate.play import Player
from crew.model.errors import IllegalMove
from crew.model.moves import Move
from crew.model.record import Record


@dataclass(frozen=True)
class Line:
    """Legal moves, which may run past the verdict. `states[n]` is the state after n of them."""

    moves: tuple[Move, ...]
    states: tuple[State, ...]
    refused: Move | None = None
    """An illegal move that follows them, before any verdict."""

    @classmethod
    def of(cls, record: Record) -> Self:
        """A record as far as it is legal."""
        states, refused = [engine.begin(record.start)], None
        for move in record.moves:
            try:
                states.append(engine.play_on(states[-1], move))
            except IllegalMove:
                refused = move if states[-1].verdict.result == "open" else None
                break
        return cls(record.moves[: len(states) - 1], tuple(states), refused)

    @property
    def decided_at(self) -> int | None:
        """The number of moves after which the reference has its verdict."""
        return next((n for n, s in enumerate(self.states) if s.verdict.result != "open"), None)

    def up_to(self, length: int, *more: Move) -> Record:
        return Record(self.states[0].start, (*self.moves[:length], *more))

    def played_out(self, chance: Random) -> Self:
        """A decided game played on to its last trick, where even a late engine has a verdict."""
        state = self.states[-1]
        if state.verdict.result == "open":
            return self
        moves, states = Player(chance).play_out(state)[0], list(self.states)
        for move in moves:
            states.append(engine.play_on(states[-1], move))
        return replace(self, moves=(*self.moves, *moves), states=tuple(states))


def game_data(record: Record) -> Data:
    """A game as an engine gets it: no labels, and always `tasks` and `moves`."""
    data = files.record_data(Record(record.start))
    del data["format"]
    return data | {"tasks": data.get("tasks", []), "moves": list(map(str, record.moves))}
