"""Computer seats at a table. This has the deal, and hands each seat nothing but its own memory."""

from collections.abc import Collection, Iterator
from random import Random

from crew import engine
from crew.engine import History, State, Step
from crew.engine.view import chooses
from crew.model.cards import Seat, in_order
from crew.model.moves import Draw, Move
from crew.players.memory import memory_of
from crew.players.occasions import (
    DISTRESS,
    DUE,
    HAND_OVER,
    OPTIONAL,
    THE_CREWS,
    TOKEN_MOVE,
    Occasion,
    Style,
    occasion_of,
)


class ComputerSeats:
    """Asks some seats for their moves. Each optional move is offered once, until play goes on."""

    def __init__(self, seats: Collection[Seat], style: Style, *, alone: bool = True) -> None:
        """Unless they are `alone`, they leave the crew's optional moves to the people."""
        self._seats, self._style = seats, style
        self._own = [kinds for kinds in OPTIONAL if alone or kinds not in THE_CREWS]
        self._asked: set[tuple[Occasion, Seat]] = set()
        self._legal: tuple[State | None, dict[Occasion, list[Move]]] = None, {}

    def observe(self, move: Move | None) -> None:
        """Take note of anybody's move, or with None that moves were taken back."""
        if move is None or occasion_of(move) == DUE:
            self._asked.clear()

    def waiting(self, state: State) -> tuple[Occasion, Seat] | None:
        """The next seat to ask, and about what."""
        return next((each for each in self._occasions(state) if each not in self._asked), None)

    def ask(self, history: History, occasion: Occasion, seat: Seat) -> Move | None:
        from crew.players.choosing import choose

        self._asked.add((occasion, seat))
        return choose(memory_of(history, seat), occasion, self._style).move

    def _occasions(self, state: State) -> Iterator[tuple[Occasion, Seat]]:
        """An optional move goes round clockwise, and ends at the seat to move. The crew's choices
        fall to the first seat from the commander that has a say."""
        by_occasion, turn = self._moves(state), engine.turn(state)
        for occasion in (each for each in (*self._own, DUE) if each in by_occasion):
            moves = by_occasion[occasion]
            is_ones = occasion in (TOKEN_MOVE, DISTRESS, DUE)
            first = state.commander if is_ones or turn is None else turn + 1
            for seat in (state.left_of(first, places) for places in state.seats):
                if seat in self._seats and any(chooses(state, seat, move) for move in moves):
                    yield occasion, seat
                    if is_ones:
                        break

    def _moves(self, state: State) -> dict[Occasion, list[Move]]:
        if self._legal[0] is not state:
            self._legal = state, {}
            for move in filter(self._style.allows, engine.legal_moves(state)):
                self._legal[1].setdefault(occasion_of(move), []).append(move)
            if state.step is Step.TRICKS:  # A hand-over is weighed once, at its first moment.
                self._legal[1].pop(HAND_OVER, None)
        return self._legal[1]


def chance_draw(state: State, seed: int | None) -> Draw | None:
    """The next draw of an exchange, if one is due. Resuming a game does not change the luck."""
    if state.step is not Step.EXCHANGE or (seat := engine.turn(state)) is None:
        return None
    draws = [m for m in engine.legal_moves(state) if isinstance(m, Draw) and m.seat == seat]
    dealt = " ".join(card for hand in state.start.hands for card in in_order(hand))
    return draws[int(Random(f"{seed} {seat} {dealt}").random() * len(draws))]


def autoplay(history: History, style: Style) -> History:
    """Play on to the verdict with hidden hands. The reference judges every move."""
    crew = ComputerSeats(history.state.seats, style)
    while history.state.verdict.result == "open":
        waiting = crew.waiting(history.state)
        move = crew.ask(history, *waiting) if waiting else chance_draw(history.state, style.seed)
        if move:
            crew.observe(move)
            history = history.after(move)
    return history
