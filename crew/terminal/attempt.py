"""An attempt shared by people, the computer and chance: who acts next, and what each may do."""

from dataclasses import replace
from random import Random
from typing import Final

from crew import engine
from crew.engine import State
from crew.engine.view import View, chooses, view
from crew.model.cards import ROCKET_4, Seat, in_order
from crew.model.errors import IllegalMove, InputError
from crew.model.moves import (
    Answer,
    Appoint,
    Bid,
    Distress,
    Draw,
    HandOver,
    Move,
    Pass,
    Play,
    Radio,
    Shift,
    Swap,
)
from crew.model.record import Record
from crew.model.wording import listed
from crew.terminal.computer import Computer

_NOT_IN_HAND: Final = ("jarvis.face-up", "trick.held", "distress.pass")
"""For JARVIS, the choice among these would tell whether a card lies face down."""


def is_the_crews(move: Move) -> bool:
    """Whether a move is agreed in the open, so that anybody may type it."""
    if isinstance(move, Appoint | Bid):
        return move.seat is None
    return isinstance(move, Swap | Shift | HandOver | Distress)


class Attempt:
    """A game in progress. `record` always holds whole, legal moves, so it can be saved."""

    def __init__(self, record: Record, computers: frozenset[Seat], seed: int | None) -> None:
        start, seats = record.start, range(record.start.table.seats)
        if strangers := sorted(computers - set(seats)):
            raise InputError(f"--computer {strangers[0]}: the seats are {listed(seats)}.")
        self.record, self.table, self._seed = record, start.table, seed
        self._state: State = engine.replay(record).state
        if start.jarvis is not None and self._state.commander in computers:
            computers |= {start.jarvis}
        self.computers = computers
        self.people = [seat for seat in seats if seat not in {*computers, start.jarvis}]
        self.computer = Computer(alone=not self.people)
        self._silent: set[Seat] = set()

    @property
    def is_open(self) -> bool:
        return self._state.verdict.result == "open"

    @property
    def turn(self) -> Seat | None:
        return engine.turn(self._state)

    def view(self, seat: Seat) -> View:
        return view(self._state, seat)

    def person_for(self, seat: Seat | None) -> Seat | None:
        """Who types for a seat, or for the crew. None is the computer."""
        if seat is None:
            moves = [move for move in engine.legal_moves(self._state) if isinstance(move, Bid)]
            say = (s for s in self.people if not moves or chooses(self._state, s, moves[0]))
            return next(say, None)
        if seat in self.computers:
            return None
        return self._state.commander if seat == self.record.start.jarvis else seat

    def asked(self) -> Seat | None:
        """The next person who has neither answered the question nor declined to."""
        state = self._state
        may = {move.seat for move in engine.legal_moves(state) if isinstance(move, Answer)}
        order = (state.left_of(state.commander, places + 1) for places in state.seats)
        return next((s for s in order if s in may - self._silent and s in self.people), None)

    def decline(self, seat: Seat) -> None:
        """A person says nothing to this question."""
        self._silent.add(seat)

    def options(self) -> set[type[Move]]:
        """The kinds of optional move that people could make now. This is public knowledge."""
        kinds = {type(move) for move in engine.legal_moves(self._state)}
        options = kinds & {Swap, Shift, HandOver, Distress} if self.people else set()
        return options | {Radio} if any(map(self._radio_is_open, self.people)) else options

    def _radio_is_open(self, seat: Seat) -> bool:
        """Only the card is wrong with showing a rocket. Asking so tells nothing about the hand."""
        try:
            engine.apply(self._state, Radio(seat, ROCKET_4, None))
        except IllegalMove as illegal:
            return illegal.rule == "radio.no-rocket"
        return True

    def make(self, move: Move) -> None:
        """Make a move, or raise an `IllegalMove` that tells its maker nothing hidden."""
        state = self._state
        try:
            after = engine.apply(state, move)
        except IllegalMove as illegal:
            if isinstance(move, Play | Pass) and illegal.rule in _NOT_IN_HAND:
                jarvis = state.start.jarvis
                if (
                    jarvis is not None
                    and move.seat == jarvis
                    and move.card not in state.hands[jarvis]
                ):
                    reason = f"{move.card} is not one of JARVIS's face-up cards."
                    raise IllegalMove("jarvis.face-up", reason) from None
            raise
        move = Play(move.card) if isinstance(move, Play) else move
        self.record, self._state = replace(self.record, moves=(*self.record.moves, move)), after
        self.computer.observe(move)
        if not isinstance(move, Answer):
            self._silent.clear()

    def draw_by_chance(self) -> bool:
        """Make the next draw of an exchange, if one is due. Resuming does not change the luck."""
        seat, legal = self.turn, engine.legal_moves(self._state)
        if draws := [move for move in legal if isinstance(move, Draw) and move.seat == seat]:
            dealt = " ".join(card for hand in self.record.start.hands for card in in_order(hand))
            chance = Random(f"{self._seed} {seat} {dealt}")
            self.make(draws[int(chance.random() * len(draws))])
        return bool(draws)

    def let_computer_move(self) -> None:
        self.make(self.computer.choose(self.record, self._state))
