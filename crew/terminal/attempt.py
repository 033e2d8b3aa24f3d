"""An attempt shared by people, the computer and chance: who acts next, and what each may do."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final, NamedTuple

from crew import engine
from crew.analysis.autoplay import ComputerSeats, chance_draw
from crew.engine import History, State
from crew.engine.view import View, chooses, view
from crew.model.cards import ROCKET_4, Seat
from crew.model.errors import IllegalMove, InputError
from crew.model.moves import (
    Answer,
    Appoint,
    Bid,
    HandOver,
    Move,
    Pass,
    Play,
    Radio,
)
from crew.model.record import Record
from crew.model.wording import listed
from crew.players.memory import memory_of
from crew.players.occasions import DUE, EFFORT, THE_CREWS, Style, occasion_of
from crew.terminal.all_seeing import AllSeeing

_NOT_IN_HAND: Final = ("jarvis.face-up", "trick.held", "distress.pass")
"""For JARVIS, the choice among these would tell whether a card lies face down."""


def is_the_crews(move: Move) -> bool:
    """Whether a move is agreed in the open, so that anybody may type it."""
    if isinstance(move, Appoint | Bid):
        return move.seat is None
    return occasion_of(move) in THE_CREWS


class Computer(NamedTuple):
    """Which seats the computer plays, and how. A seed also fixes the luck of an exchange."""

    seats: frozenset[Seat] = frozenset()
    seed: int | None = None
    effort: int = EFFORT
    open_hands: bool = False

    @property
    def style(self) -> Style:
        return Style(effort=self.effort) if self.seed is None else Style(self.seed, self.effort)


class Attempt:
    """A game in progress. `record` always holds whole, legal moves, so it can be saved."""

    def __init__(self, record: Record, computer: Computer, *, may_undo: bool = True) -> None:
        start, seats = record.start, range(record.start.table.seats)
        if strangers := sorted(computer.seats - set(seats)):
            raise InputError(f"--computer {strangers[0]}: the seats are {listed(seats)}.")
        self.history, self.table, self._labels = History.of(record), start.table, record.labels
        if start.jarvis is not None and self._state.commander in computer.seats:
            computer = computer._replace(seats=computer.seats | {start.jarvis})
        self.computer, self._may_undo = computer, may_undo
        self.names = start.names
        self.people = [seat for seat in seats if seat not in {*computer.seats, start.jarvis}]
        self._mind = (
            AllSeeing(computer.seats, alone=not self.people)
            if computer.open_hands
            else ComputerSeats(computer.seats, computer.style, alone=not self.people)
        )
        self._silent: set[Seat] = set()
        self._typed: list[int] = []
        """How many moves had been made before each that a person typed."""

    @property
    def record(self) -> Record:
        return replace(self.history.record, labels=self._labels)

    @property
    def _state(self) -> State:
        return self.history.state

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
        if seat in self.computer.seats:
            return None
        return self._state.commander if seat == self._state.start.jarvis else seat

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
        legal = engine.legal_moves(self._state) if self.people else ()
        options = {type(move) for move in legal if occasion_of(move) in THE_CREWS}
        return options | {Radio} if any(map(self._radio_is_open, self.people)) else options

    def _radio_is_open(self, seat: Seat) -> bool:
        """Only the card is wrong with showing a rocket. Asking so tells nothing about the hand."""
        try:
            engine.apply(self._state, Radio(seat, ROCKET_4, None))
        except IllegalMove as illegal:
            return illegal.rule == "radio.no-rocket"
        return True

    def make(self, move: Move) -> None:
        """Make a person's move, or raise an `IllegalMove` that tells them nothing hidden."""
        state = self._state
        try:
            self._make(move)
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
        self._typed.append(len(self.history.moves) - 1)

    def _make(self, move: Move) -> None:
        if isinstance(move, Play) and move.seat == self.turn:
            move = Play(move.card)
        self.history = self.history.after(move)
        self._mind.observe(move)
        if not isinstance(move, Answer):
            self._silent.clear()

    def undo(self) -> None:
        """Take back the last move that a person typed, and all that the computer did after it."""
        if not self._may_undo:
            raise InputError("this attempt goes in a logbook, so no move is taken back.")
        if not self._typed:
            raise InputError("nobody has made a move in this sitting, so there is none to undo.")
        self.history = self.history.cut(self._typed.pop())
        self._mind.observe(None)
        self._silent.clear()

    def hint(self, seat: Seat) -> Iterator[str]:
        """What the fair computer would do with this seat's memory."""
        from crew.players.advice import advice_lines
        from crew.players.choosing import advise

        memory = memory_of(self.history, seat)
        return advice_lines(memory, advise(memory, self.computer.style))

    def draw_by_chance(self) -> bool:
        """Make the next draw of an exchange, if one is due."""
        if draw := chance_draw(self._state, self.computer.seed):
            self._make(draw)
        return bool(draw)

    @property
    def computer_may_speak(self) -> bool:
        """Whether a seat of the computer's has yet to be offered an optional move."""
        waiting = self._mind.waiting(self._state)
        return waiting is not None and waiting[0] != DUE

    def closing(self) -> set[type[Move]]:
        """The people's `options` that the computer's next move could take away.

        A signal ends the time for a hand-over only together with that for the distress signal.
        """
        return self.options() - ({Radio, HandOver} if self.computer_may_speak else set())

    def let_computer_move(self, *, agreed: bool) -> None:
        """Make its next move, if it wants one. Unless the people have `agreed`, it stops short of
        a move that they may want to come before."""
        while self.computer_may_speak or (
            self.person_for(self.turn) is None and (agreed or not self.closing())
        ):
            waiting = self._mind.waiting(self._state)
            assert waiting
            if move := self._mind.ask(self.history, *waiting):
                self._make(move)
                return
