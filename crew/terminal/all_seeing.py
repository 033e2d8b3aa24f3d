"""The computer of `--open-hands`. It sees every hand, and follows a winning line while one holds.

It gives no answers and no signals, and never says whether a win is left: any of those would
tell people something about cards that they cannot see.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Final

from crew import engine
from crew.engine import History, State
from crew.model.cards import Seat
from crew.model.moves import Answer, HandOver, Move, Play, Radio, Shift, Swap
from crew.model.record import Record
from crew.players.occasions import DUE, THE_CREWS, Occasion, occasion_of

_SECONDS_A_MOVE: Final = 5


class AllSeeing:
    """One mind for all its seats. Only when it is `alone` does it make the crew's choices."""

    def __init__(self, seats: Collection[Seat], *, alone: bool) -> None:
        self._seats, self._alone = seats, alone
        self._line: tuple[Move, ...] = ()
        self._no_win = False

    def waiting(self, state: State) -> tuple[Occasion, Seat] | None:
        """It is asked only for the moves that must be made."""
        return (DUE, min(self._seats)) if self._seats else None

    def observe(self, move: Move | None) -> None:
        """Take note of a move, or of an undo. One that is not on the line, and matters, ends it."""
        if self._line[:1] == (move,):
            self._line = self._line[1:]
        elif not isinstance(move, Radio | Answer):
            self._line = ()
        if move is None or occasion_of(move) in THE_CREWS:
            self._no_win = False

    def ask(self, history: History, occasion: Occasion, seat: Seat) -> Move:
        """A legal move for whoever must act now."""
        if not self._line and not self._no_win:
            self._think(history.record)
        state = history.state
        turn, legal = engine.turn(state), engine.legal_moves(state)
        due = [
            move
            for move in legal
            if isinstance(move, Play)
            or (move.seat == turn and not isinstance(move, Radio | Answer | HandOver))
        ]
        for move in self._line:
            if move in (legal if self._alone else due):
                return move
        return next((move for move in due if _can_survive(state, move)), due[0])

    def _think(self, record: Record) -> None:
        from crew.analysis.solve import solve

        solution = solve(_without_options(record), seconds=_SECONDS_A_MOVE)
        if self._alone and solution.verdict == "unwinnable":
            solution = solve(record, distress=True, seconds=_SECONDS_A_MOVE)
        self._line = solution.game.moves[len(record.moves) :] if solution.game else ()
        self._no_win = solution.verdict == "unwinnable"


def _without_options(record: Record) -> Record:
    """The same game if no token is moved and no task handed over from now on."""
    table, made = record.start.table, {type(move) for move in record.moves}
    rules = replace(
        table.mission.tasks,
        move_tokens=table.mission.tasks.move_tokens if made & {Swap, Shift} else None,
        hand_over=HandOver in made,
    )
    table = replace(table, mission=replace(table.mission, tasks=rules))
    return replace(record, start=replace(record.start, table=table))


def _can_survive(state: State, move: Move) -> bool:
    """Whether the trick can still end without a loss after this move."""
    state = engine.apply(state, move)
    if not state.trick:
        return state.verdict.result != "lost"
    return any(_can_survive(state, Play(card)) for card in engine.legal_cards(state))
