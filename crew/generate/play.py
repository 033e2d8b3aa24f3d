"""Playing a deal to its last trick, steered by the reference's verdict after each one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from typing import Final

from crew import engine
from crew.engine import State, passing, radio, tricks
from crew.engine.state import OPEN, Step
from crew.model.cards import Card, Seat, in_order
from crew.model.errors import IllegalMove
from crew.model.moves import Move, Play

_TRIES_A_TRICK: Final = 12
_SIGNAL_RATE: Final = 0.3


def made(state: State, move: Move) -> State | None:
    """The state after a move, even past the verdict, or None if the move is illegal."""
    try:
        return engine.play_on(state, move)
    except IllegalMove:
        return None


def any_of(state: State, moves: Sequence[Move], chance: Random) -> tuple[Move, State] | None:
    """A legal one of these moves, and where it leads."""
    for move in chance.sample(moves, len(moves)):
        if after := made(state, move):
            return move, after
    return None


@dataclass
class Player:
    """Plays all the hands at random, and takes back tricks that lose while its patience lasts."""

    chance: Random
    patience: int = 0
    signals: bool = False
    held_back: Card | None = None
    """Played only when nothing else can be, so that it may be left over."""
    owed: Collection[Seat] = ()
    """The seats that should each win some trick."""

    def play_out(self, state: State) -> tuple[list[Move], State]:
        """The moves from here to the end of the deal, and the last state."""
        line: list[tuple[list[Move], State]] = [([], state)]
        reach = 2
        while not tricks.played_out(state := line[-1][1]):
            moves, after = self._best_trick(state)
            if self._loses(state, after) and self.patience > 0 and len(line) > 1:
                del line[-min(self.chance.randint(1, reach), len(line) - 1) :]
                reach += 1
            else:
                line.append((moves, after))
        return [move for moves, _ in line for move in moves], state

    def _loses(self, before: State, after: State) -> bool:
        return before.verdict is OPEN and after.verdict.result == "lost"

    def _best_trick(self, state: State) -> tuple[list[Move], State]:
        opening, state = self._before_trick(state)
        waiting = set(self.owed).difference(trick.winner for trick in state.tricks)
        for attempt in range(_TRIES_A_TRICK):
            moves, after = self._trick(state)
            if self._loses(state, after) and self.patience > 0:
                self.patience -= 1
            elif not waiting or after.leader in waiting or attempt >= 2:
                break
        return [*opening, *moves], after

    def _before_trick(self, state: State) -> tuple[list[Move], State]:
        moves = []
        while state.step is Step.EXCHANGE and (
            step := any_of(state, list(passing.draws(state)), self.chance)
        ):
            moves.append(step[0])
            state = step[1]
        rate = _SIGNAL_RATE * (1 if state.tricks else 2)
        while self.signals and self.chance.random() < rate:
            if not (step := any_of(state, list(radio.signals(state)), self.chance)):
                break
            moves.append(step[0])
            state = step[1]
        return moves, state

    def _trick(self, state: State) -> tuple[list[Move], State]:
        moves: list[Move] = []
        for _ in range(state.table.seats - len(state.trick)):
            cards = tricks.playable(state.hands[tricks.next_player(state)], state.trick)
            moves.append(Play(self.chance.choice(in_order(cards - {self.held_back} or cards))))
            state = engine.play_on(state, moves[-1])
        return moves, state
