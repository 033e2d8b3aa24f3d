"""One trick: who may play what, who wins it, and what is left afterwards."""

from collections.abc import Mapping
from dataclasses import replace

from crew.constraints.jarvis import (
    column_after_trick,
    column_left_covered,
    counts_for_following,
    lies_face_up,
)
from crew.constraints.radio import radio_after_losing
from crew.constraints.rules import Check, condition, definition
from crew.constraints.sets import (
    Cards,
    Choice,
    has_suit,
    one_card,
    same,
    sparse,
    union,
    within,
    without,
)
from crew.constraints.state import BySeat, State, Trick
from crew.logic import Term, all_of, and_, any_of, implies, none_of, not_, or_
from crew.model.cards import ROCKET, SUITS, Card, Seat, Suit


@condition("trick.lead")
def leader_plays_first(leader: Choice, have_played: Choice, seat: Seat) -> Term:
    """The first card of a trick is the leader's."""
    return implies(none_of(have_played), leader[seat])


@condition("trick.turn")
def plays_in_turn(have_played: Choice, seat: Seat) -> Term:
    """Every later card comes from the next seat clockwise."""
    return implies(any_of(have_played), and_(have_played[seat - 1], not_(have_played[seat])))


@condition("trick.turn")
def plays_one_card(card: Cards) -> Term:
    """Each seat adds one card to the trick."""
    return one_card(card)


@condition("trick.held")
def plays_own_card(hand: Cards, card: Cards) -> Term:
    """A player plays a card from their own hand."""
    return within(card, hand)


@condition("trick.follow")
def follows_suit(hand: Cards, led: Mapping[Suit, Term], card: Cards) -> Term:
    """A player who holds the led suit must play it."""
    return all_of(
        implies(and_(is_led, has_suit(hand, suit)), has_suit(card, suit))
        for suit, is_led in led.items()
    )


@definition("trick.follow")
def led_suit(leader: Choice, plays: BySeat) -> Mapping[Suit, Term]:
    """The led suit is that of the leader's card."""
    return sparse((suit, same(leader, [has_suit(card, suit) for card in plays])) for suit in SUITS)


@definition("trick.highest")
def highest_of_suit(cards: Cards, suit: Suit) -> Cards:
    """The card of this suit that no other card of the trick outranks."""
    highest: dict[Card, Term] = {}
    outranked: Term = False
    for card in sorted((c for c in cards if c.suit == suit), key=lambda c: -c.rank):
        highest[card] = and_(cards[card], not_(outranked))
        outranked = or_(outranked, cards[card])
    return highest


@definition("trick.trump")
def winning_suit(cards: Cards, led: Mapping[Suit, Term]) -> Mapping[Suit, Term]:
    """Rockets win a trick that holds one; the led suit wins any other."""
    trumped = has_suit(cards, ROCKET)
    colours = {suit: and_(is_led, not_(trumped)) for suit, is_led in led.items() if suit != ROCKET}
    return {**colours, ROCKET: trumped}


@definition("trick.held")
def hand_after_playing(hand: Cards, card: Cards) -> Cards:
    """A played card leaves the hand for good."""
    return without(hand, card)


@definition("trick.lead")
def next_leader(trick: Trick) -> Choice:
    """A trick's winner leads the next."""
    return trick.winner


def trick_of(leader: Choice, plays: BySeat) -> Trick:
    """The trick in which each seat plays its card of `plays`."""
    cards, led = union(plays), led_suit(leader, plays)
    best = sparse(
        (card, and_(suit_wins, highest))
        for suit, suit_wins in winning_suit(cards, led).items()
        for card, highest in highest_of_suit(cards, suit).items()
    )

    def wins_with(card: Card, played: Term) -> Term:
        nobody_else_can_play_it = played is cards[card]
        return best[card] if nobody_else_can_play_it else and_(played, best[card])

    winner = tuple(
        any_of([wins_with(card, played) for card, played in own.items() if card in best])
        for own in plays
    )
    return Trick(leader, plays, cards, led, best, winner)


def card_checks(state: State, led: Mapping[Suit, Term], seat: Seat, card: Cards) -> list[Check]:
    """What one seat's card must obey, given the state before the trick."""
    return [
        plays_one_card.check(card),
        plays_own_card.check(state.hands[seat], card),
        lies_face_up.check(state, seat, card),
        follows_suit.check(counts_for_following(state, seat), led, card),
    ]


def trick_checks(state: State, trick: Trick) -> list[Check]:
    """What a whole trick must obey."""
    plays = enumerate(trick.plays)
    return [check for seat, card in plays for check in card_checks(state, trick.led, seat, card)]


def after_trick(state: State, trick: Trick, draws_first: bool = False) -> State:
    """The state before the next trick, or before draws that come ahead of JARVIS's uncovering."""
    column_after = column_left_covered if draws_first else column_after_trick
    by_jarvis = {} if state.jarvis is None else trick.plays[state.jarvis]
    return replace(
        state,
        hands=tuple(map(hand_after_playing, state.hands, trick.plays)),
        leader=next_leader(trick),
        radios=tuple(map(radio_after_losing, state.radios, trick.plays)),
        tricks_played=state.tricks_played + 1,
        columns=tuple(column_after(column, by_jarvis) for column in state.columns),
    )
