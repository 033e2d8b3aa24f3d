"""Playing cards: whose turn it is, which cards may be played, and who wins the trick."""

from collections.abc import Sequence

from crew.engine import jarvis
from crew.engine.state import State, Step, Trick
from crew.model.cards import ROCKET, Card, Hand, Seat, in_order
from crew.model.clauses import states
from crew.model.errors import IllegalMove
from crew.model.moves import Play
from crew.model.wording import listed


@states("trick.turn")
def next_player(state: State) -> Seat:
    """Play goes clockwise from the leader."""
    return state.left_of(state.leader, len(state.trick))


@states("trick.follow")
def playable(hand: Hand, trick: Sequence[Card]) -> Hand:
    """A player who holds the led suit must play it."""
    if not trick:
        return hand
    led = trick[0].suit
    following = frozenset([card for card in hand if card.suit == led])
    return following or hand


@states("trick.highest", "trick.trump")
def winning_card(trick: Sequence[Card]) -> Card:
    """The highest rocket wins; without one, the highest card of the led suit."""
    rockets = [card for card in trick if card.suit == ROCKET]
    contenders = rockets or [card for card in trick if card.suit == trick[0].suit]
    return max(contenders, key=lambda card: card.rank)


@states("trick.held")
def play(state: State, move: Play) -> State:
    """The player whose turn it is moves one playable card from their hand to the trick."""
    seat, card = next_player(state), move.card
    hand = state.hands[seat]
    if move.seat not in (None, seat):
        if state.trick:
            raise IllegalMove("trick.turn", f"it is seat {seat}'s turn.")
        raise IllegalMove("trick.lead", f"seat {seat} leads this trick.")
    if card not in hand:
        jarvis.refuse_face_down(state, seat, card)
        raise IllegalMove("trick.held", "it is not in their hand.")
    if card not in (allowed := playable(hand, state.trick)):
        led = "a rocket" if state.trick[0].suit == ROCKET else state.trick[0].suit
        reason = f"{led} was led and they hold {listed(in_order(allowed))}."
        raise IllegalMove("trick.follow", reason)
    hands = (*state.hands[:seat], hand - {card}, *state.hands[seat + 1 :])
    return state._replace(step=Step.TRICKS, hands=hands, trick=(*state.trick, card))


@states("trick.lead")
def collect(state: State) -> State:
    """The winner takes the full trick, and leads the next."""
    best = winning_card(state.trick)
    winner = state.left_of(state.leader, state.trick.index(best))
    return state._replace(
        tricks=(*state.tricks, Trick(state.leader, state.trick, winner, best)),
        gone=state.gone.union(state.trick),
        trick=(),
        leader=winner,
    )


@states("deal.leftover")
def played_out(state: State) -> bool:
    """Play ends when a hand is empty, even if another seat has a card left over."""
    return state.tricks_to_come == 0
