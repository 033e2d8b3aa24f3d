"""The radio: once an attempt, a player shows one card and says one true thing about it."""

from collections.abc import Iterator
from typing import Literal

from crew.engine import jarvis
from crew.engine.state import State, Step
from crew.model.cards import ROCKET, Card, Hand, Seat, in_order
from crew.model.clauses import states
from crew.model.errors import IllegalMove
from crew.model.goals import CREW
from crew.model.moves import Mark, Radio
from crew.model.rulings import Rulings
from crew.model.wording import listed


@states("radio.mark")
def true_marks(hand: Hand, card: Card, rulings: Rulings) -> tuple[Mark, ...]:
    """A card may be marked as the highest, the only or the lowest of its colour in the hand."""
    ranks = [held.rank for held in hand if held.suit == card.suit]
    if len(ranks) == 1:
        return ("only",) if rulings.singleton_mark == "only" else ("highest", "only", "lowest")
    if card.rank == max(ranks):
        return ("highest",)
    if card.rank == min(ranks):
        return ("lowest",)
    return ()


@states("radio.timing", "radio.disruption")
def _check_moment(state: State) -> None:
    """The radio is used before a trick, and not before the one at which a disruption ends."""
    coming, opens = len(state.tricks) + 1, state.table.mission.radio.from_trick
    if state.trick:
        raise IllegalMove("radio.timing", "a trick is under way.")
    if coming > 1 and state.table.rulings.radio_timing == "first-trick":
        raise IllegalMove("radio.timing", "by the ruling in force it closed with the first card.")
    if coming < opens:
        raise IllegalMove("radio.disruption", f"the radio opens just before trick {opens}.")


@states("radio.once", "radio.silent")
def _check_sender(state: State, seat: Seat) -> None:
    """Everyone but JARVIS and those who are silent may use the radio, once."""
    jarvis.refuse_voice(state, seat)
    silent = state.table.mission.radio.silent
    if silent == CREW:
        raise IllegalMove("radio.silent", "this mission has no radio.")
    if silent and seat == state.seat_of(silent):
        raise IllegalMove("radio.silent", "they are the silent member.")
    if signal_of(state, seat):
        raise IllegalMove("radio.once", "they have already used the radio.")


@states("radio.held", "radio.no-rocket", "radio.mark", "radio.dead-zone")
def _check_signal(state: State, move: Radio) -> None:
    """The card is a colour card of their own that deserves a mark. A dead zone hides which."""
    hand, card = state.hands[move.seat], move.card
    if card.suit == ROCKET:
        raise IllegalMove("radio.no-rocket", "a rocket is never shown.")
    if card not in hand:
        raise IllegalMove("radio.held", "it is not in their hand.")
    marks = true_marks(hand, card, state.table.rulings)
    if not marks:
        held = listed(in_order(other for other in hand if other.suit == card.suit))
        raise IllegalMove("radio.mark", f"it is neither the highest nor the lowest of {held}.")
    if state.table.mission.radio.dead_zone:
        if move.mark:
            raise IllegalMove("radio.dead-zone", "in a dead zone a card is shown without a mark.")
    elif move.mark not in marks:
        raise IllegalMove("radio.mark", f"its true mark is {listed(marks, 'or')}.")


@states("radio.stale")
def send(state: State, move: Radio) -> State:
    """The signal is recorded as it was given, and nothing ever changes it."""
    _check_moment(state)
    _check_sender(state, move.seat)
    _check_signal(state, move)
    return state._replace(step=Step.TRICKS, signals=state.signals | {move})


def signals(state: State) -> Iterator[Radio]:
    """The signals worth trying now: each card in a hand, with each of its true marks."""
    if state.trick:
        return
    for seat, hand in enumerate(state.hands):
        for card in in_order(hand):
            marks = true_marks(hand, card, state.table.rulings)
            if marks and state.table.mission.radio.dead_zone:
                yield Radio(seat, card, None)
            else:
                yield from (Radio(seat, card, mark) for mark in marks)


def signal_of(state: State, seat: Seat) -> Radio | None:
    """The signal that a seat has given in this attempt."""
    return next((signal for signal in state.signals if signal.seat == seat), None)


@states("radio.reminder")
def holds_reminder(state: State, seat: Seat) -> bool:
    """A player holds the reminder card for as long as they hold the card that they showed."""
    signal = signal_of(state, seat)
    return signal is not None and signal.card in state.hands[seat]


@states("radio.reminder", "radio.dead-zone")
def token_colour(state: State, seat: Seat) -> Literal["green", "red"] | None:
    """The token turns red when the shown card goes, or at once in a dead zone. JARVIS has none."""
    if seat == state.start.jarvis:
        return None
    if not signal_of(state, seat):
        return "green"
    in_use = holds_reminder(state, seat) and not state.table.mission.radio.dead_zone
    return "green" if in_use else "red"
