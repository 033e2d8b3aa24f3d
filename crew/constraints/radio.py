"""The radio: who may show which card when, and what becomes of the token."""

from collections.abc import Mapping
from dataclasses import replace

from crew.constraints.jarvis import has_a_voice
from crew.constraints.rules import Check, condition, definition
from crew.constraints.sets import Cards, has_suit, one_card, overlap, the, within
from crew.constraints.state import Radio, SetUp, Signal, State
from crew.logic import Term, all_of, and_, any_of, exactly, implies, none_of, not_, or_
from crew.model.cards import ROCKET, Card, Seat
from crew.model.goals import CREW
from crew.model.moves import Mark
from crew.model.table import Table


@condition("radio.once")
def not_used_yet(radio: Radio) -> Term:
    """Each player may use the radio once."""
    return not_(radio.used)


@condition("radio.timing")
def before_a_trick(table: Table, tricks_played: int, trick_begun: Term) -> Term:
    """The radio is used before a trick; under one ruling, only before the first."""
    in_time = table.rulings.radio_timing == "any-trick" or tricks_played == 0
    return and_(in_time, not_(trick_begun))


@condition("radio.disruption")
def disruption_is_over(table: Table, tricks_played: int) -> Term:
    """Under disruption N the radio opens just before trick N."""
    return tricks_played + 1 >= table.mission.radio.from_trick


@condition("radio.silent")
def not_the_silent_member(setup: SetUp, seat: Seat) -> Term:
    """The mission's silent member may not use the radio, nor anyone if the crew is silent."""
    silent = setup.table.mission.radio.silent
    return silent is None or (silent != CREW and not_(setup.holder(silent)[seat]))


@condition("radio.held")
def shows_own_card(hand: Cards, card: Cards) -> Term:
    """The player shows one card of their own hand."""
    return and_(within(card, hand), one_card(card))


@condition("radio.no-rocket")
def shows_no_rocket(card: Cards) -> Term:
    """A rocket is never shown."""
    return not_(has_suit(card, ROCKET))


@definition("radio.mark")
def deserved_marks(table: Table, hand: Cards, card: Card) -> Mapping[Mark, Term]:
    """Which marks are true of a card. A lone card is only `only`, unless the ruling allows any."""
    suit = [(other.rank, held) for other, held in hand.items() if other.suit == card.suit]
    top = none_of([held for rank, held in suit if rank > card.rank])
    bottom = none_of([held for rank, held in suit if rank < card.rank])
    lone = and_(top, bottom)
    may_rank = table.rulings.singleton_mark == "any" or not_(lone)
    return {"highest": and_(top, may_rank), "only": lone, "lowest": and_(bottom, may_rank)}


@condition("radio.mark")
def mark_is_true(table: Table, hand: Cards, signal: Signal) -> Term:
    """The card deserves a mark, and outside a dead zone it gets one that it deserves."""

    def truthful(card: Card) -> Term:
        deserved = deserved_marks(table, hand, card)
        given = (implies(is_given, deserved[mark]) for mark, is_given in signal.mark.items())
        return all_of([any_of(deserved.values()), *given])

    marked = table.mission.radio.dead_zone or exactly(signal.mark.values(), 1)
    return all_of([marked, *(implies(shown, truthful(c)) for c, shown in signal.card.items())])


@condition("radio.dead-zone")
def unmarked_in_dead_zone(table: Table, signal: Signal) -> Term:
    """In a dead zone the card gets no mark."""
    return implies(table.mission.radio.dead_zone, none_of(signal.mark.values()))


@definition("radio.reminder")
def keeps_reminder(radio: Radio, lost: Cards) -> Term:
    """The reminder card goes back for good when the shown card leaves the hand."""
    return and_(radio.reminder, not_(overlap(radio.signal.card, lost)))


@definition("radio.stale")
def keeps_signal(radio: Radio, lost: Cards) -> Signal:
    """The mark stays as it was given, whichever cards leave the hand."""
    return radio.signal


@definition("radio.dead-zone")
def red_at_once(table: Table) -> Term:
    """In a dead zone the token turns red as soon as the card is shown."""
    return table.mission.radio.dead_zone


@definition("radio.reminder")
def token_is_green(table: Table, radio: Radio) -> Term:
    """The token is green until the shown card goes."""
    return or_(not_(radio.used), and_(radio.reminder, not_(red_at_once(table))))


def sender_checks(state: State, setup: SetUp, seat: Seat, trick_begun: Term) -> list[Check]:
    """What a seat must obey to use the radio now."""
    table = setup.table
    return [
        not_used_yet.check(state.radios[seat]),
        before_a_trick.check(table, state.tricks_played, trick_begun),
        disruption_is_over.check(table, state.tricks_played),
        not_the_silent_member.check(setup, seat),
        has_a_voice.check(state.jarvis, the(seat, table.seats)),
    ]


def signal_checks(table: Table, hand: Cards, signal: Signal) -> list[Check]:
    """What the card and its mark must obey."""
    return [
        shows_own_card.check(hand, signal.card),
        shows_no_rocket.check(signal.card),
        mark_is_true.check(table, hand, signal),
        unmarked_in_dead_zone.check(table, signal),
    ]


@definition("radio.held")
def after_signal(state: State, seat: Seat, signal: Signal) -> State:
    """The shown card stays in the hand, and the player takes the reminder card."""
    radio = Radio(used=True, signal=signal, reminder=True)
    return replace(state, radios=(*state.radios[:seat], radio, *state.radios[seat + 1 :]))


def radio_after_losing(radio: Radio, lost: Cards) -> Radio:
    """A seat's radio once some cards have been played or drawn from its hand."""
    return Radio(radio.used, keeps_signal(radio, lost), keeps_reminder(radio, lost))
