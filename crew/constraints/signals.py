"""The radio signals before one trick, unrolled with a variable for each card and each mark."""

from dataclasses import replace

from crew.constraints.radio import after_signal, sender_checks, signal_checks
from crew.constraints.rules import Check, provided
from crew.constraints.sets import members_in, only_if, some_cards, union
from crew.constraints.state import Radio, SetUp, Signal, State
from crew.logic import Model, Term, Var, any_of, if_else, not_
from crew.model import moves


class SignalRound:
    """Every seat may signal. No seat's signal bears on another's, so they need no order."""

    def __init__(self, state: State, setup: SetUp, trick_begun: bool) -> None:
        table, trick = setup.table, state.tricks_played + 1
        self.signals: list[Signal] = []
        """Each seat's. Where a seat shows no card, it gives none."""
        self.checks: list[Check] = []
        radios = []
        for seat, hand in enumerate(state.hands):
            card = some_cards("shows", trick, seat, among=table.deck)
            given = any_of(card.values())
            marks = {mark: Var(f"marks({trick}, {seat}, {mark})") for mark in moves.MARKS}
            signal = Signal(card, only_if(given, marks))
            self.checks += provided(given, sender_checks(state, setup, seat, trick_begun))
            self.checks += provided(given, signal_checks(table, hand, signal))
            self.signals.append(signal)
            used = after_signal(state, seat, signal).radios[seat]
            radios.append(_radio_if(given, used, state.radios[seat]))
        self.after = replace(state, radios=tuple(radios))

    @property
    def any_given(self) -> Term:
        """Some seat signals."""
        return any_of(shown for signal in self.signals for shown in signal.card.values())

    def moves(self, model: Model) -> list[moves.Move]:
        """The signals that a model gives, seat by seat."""
        return [
            moves.Radio(seat, card, min(members_in(model, signal.mark), default=None))
            for seat, signal in enumerate(self.signals)
            for card in members_in(model, signal.card)
        ]


def _radio_if(condition: Term, then: Radio, otherwise: Radio) -> Radio:
    ways = [(condition, then.signal), (not_(condition), otherwise.signal)]
    return Radio(
        if_else(condition, then.used, otherwise.used),
        Signal(
            union(only_if(way, signal.card) for way, signal in ways),
            union(only_if(way, signal.mark) for way, signal in ways),
        ),
        if_else(condition, then.reminder, otherwise.reminder),
    )
