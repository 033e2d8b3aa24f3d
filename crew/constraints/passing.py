"""Cards that change hands: the distress signal and the exchange."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from crew.constraints.jarvis import (
    column_after_exchange,
    column_after_pass,
    column_turned_up,
    lies_face_up,
    loses_face_down,
)
from crew.constraints.radio import radio_after_losing
from crew.constraints.rules import Check, condition, definition
from crew.constraints.sets import (
    Cards,
    has_suit,
    one_card,
    only_if,
    overlap,
    union,
    within,
    without,
)
from crew.constraints.state import BySeat, Column, Radio, State
from crew.logic import Term, and_, not_
from crew.model.cards import ROCKET, Seat
from crew.model.moves import Direction
from crew.model.rulings import Rulings


@condition("distress.pass")
def passes_own_card(hand: Cards, card: Cards, has_passed: Term) -> Term:
    """Each seat passes one card of the hand that it had before any was passed."""
    return and_(not_(has_passed), and_(one_card(card), within(card, hand)))


@condition("distress.no-rocket")
def passes_no_rocket(card: Cards) -> Term:
    """A rocket is never passed."""
    return not_(has_suit(card, ROCKET))


@definition("distress.pass")
def passed_to(seat: Seat, direction: Mapping[Direction, Term], passes: BySeat) -> Cards:
    """Cards passed to the left arrive from the right neighbour, and the other way round."""
    from_right = only_if(direction.get("left", False), passes[seat - 1])
    from_left = only_if(direction.get("right", False), passes[(seat + 1) % len(passes)])
    return union([from_right, from_left])


@definition("exchange.draw")
def drawn_from(seat: Seat, seats: int) -> Seat:
    """A seat draws from its right neighbour."""
    return (seat - 1) % seats


@condition("exchange.draw")
def draws_held_card(hand: Cards, card: Cards, has_drawn: Term) -> Term:
    """Each seat draws one card of the hand that its neighbour had before any was drawn."""
    return and_(not_(has_drawn), and_(one_card(card), within(card, hand)))


@condition("exchange.shown")
def spares_shown_card(rulings: Rulings, radio: Radio, card: Cards) -> Term:
    """A shown card is not drawn, unless the ruling allows it."""
    shown = and_(radio.reminder, overlap(radio.signal.card, card))
    return rulings.exchange_radio_card == "drawable" or not_(shown)


def pass_checks(state: State, seat: Seat, card: Cards, has_passed: Term = False) -> list[Check]:
    """What the card that a seat passes must obey."""
    return [
        passes_own_card.check(state.hands[seat], card, has_passed),
        passes_no_rocket.check(card),
        lies_face_up.check(state, seat, card),
    ]


def draw_checks(
    rulings: Rulings, state: State, seat: Seat, card: Cards, has_drawn: Term = False
) -> list[Check]:
    """What the card that a seat draws must obey."""
    neighbour = drawn_from(seat, len(state.hands))
    return [
        draws_held_card.check(state.hands[neighbour], card, has_drawn),
        spares_shown_card.check(rulings, state.radios[neighbour], card),
        loses_face_down.check(state, neighbour, card),
    ]


def after_passes(state: State, direction: Mapping[Direction, Term], passes: BySeat) -> State:
    """The state once every seat has passed its card."""
    received = tuple(passed_to(seat, direction, passes) for seat in range(len(passes)))
    return _after_trading(state, passes, received, column_after_pass)


def after_draws(state: State, draws: BySeat, draws_first: bool = False) -> State:
    """The state once every seat has drawn its card. `draws_first` is as it was for the trick."""
    lost = {drawn_from(seat, len(draws)): card for seat, card in enumerate(draws)}
    by_seat = tuple(lost.get(seat, {}) for seat in range(len(draws)))
    state = _after_trading(state, by_seat, draws, column_after_exchange)
    return after_turning_up(state) if draws_first else state


def after_turning_up(state: State) -> State:
    """The state once JARVIS has done the uncovering that waited for the draws."""
    return replace(state, columns=tuple(map(column_turned_up, state.columns)))


def _after_trading(
    state: State, lost: BySeat, gained: BySeat, refill: Callable[[Column, Cards, Cards], Column]
) -> State:
    trades = zip(state.hands, lost, gained, strict=True)
    jarvis, columns = state.jarvis, state.columns
    if jarvis is not None:
        columns = tuple(refill(column, lost[jarvis], gained[jarvis]) for column in columns)
    return replace(
        state,
        hands=tuple(union([without(hand, old), new]) for hand, old, new in trades),
        radios=tuple(map(radio_after_losing, state.radios, lost)),
        columns=columns,
    )
