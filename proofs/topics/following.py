"""Following suit."""

from crew.constraints import obeyed
from crew.constraints.sets import Cards, has_suit, one_card, same, union, within
from crew.constraints.tricks import card_checks, led_suit
from crew.logic import Term, Var, all_of, and_, any_of, at_most, exactly, iff, implies, not_, or_
from crew.model.cards import ROCKET, SUITS, Card, Suit
from crew.model.table import Table
from proofs.free import free_cards
from proofs.induction import Moment, any_moment, any_trick
from proofs.tables import PEOPLE
from proofs.theorem import Case, Cases, theorem
from proofs.topics.cards import (
    cards_are_conserved,
    hands_shrink_together,
    there_is_always_one_leader,
)
from proofs.topics.jarvis import in_sight, jarvis_keeps_its_cards_in_columns
from proofs.topics.tricks import first_card


@theorem("trick.follow", "jarvis.face-up")
def a_legal_card_always_exists(table: Table) -> Cases:
    """While a trick is to come every seat has a card that it may play, whatever is led."""
    columns = [jarvis_keeps_its_cards_in_columns] * table.has_jarvis
    now, known = any_moment(table, hands_shrink_together, *columns)
    led, one_at_most = _any_lead()
    can_play = (any_of(_playable(now, led, seat).values()) for seat in range(table.seats))
    yield Case([*known, one_at_most, not_(now.tricks[-1])], all_of(can_play))


@theorem("trick.follow", "trick.held", "jarvis.face-up")
def the_legal_cards_are_the_led_suit_or_else_all(table: Table) -> Cases:
    """A seat may play exactly its cards of the led suit or, if it has none, any card in sight:
    nobody has to trump, or to try to win."""
    now, _ = any_moment(table)
    led, one_at_most = _any_lead()

    def as_said(seat: int) -> Term:
        hand = in_sight(now.state, seat)
        can_follow = any_of(and_(led[suit], has_suit(hand, suit)) for suit in SUITS)
        return all_of(
            iff(legal, and_(hand[card], or_(led[card.suit], not_(can_follow))))
            for card, legal in _playable(now, led, seat).items()
        )

    yield Case([one_at_most], all_of(map(as_said, range(table.seats))))


@theorem("trick.follow")
def the_leader_may_lead_any_card(table: Table) -> Cases:
    """The leader may play any card that they have in sight, a rocket too."""
    now, known = any_moment(table, there_is_always_one_leader)
    state, plays = now.state, free_cards(table, "plays")
    led = led_suit(state.leader, plays)
    own = [and_(one_card(card), within(card, in_sight(state, s))) for s, card in enumerate(plays)]
    legal = (obeyed(card_checks(state, led, seat, card)) for seat, card in enumerate(plays))
    given = [*known, *map(implies, state.leader, own)]
    yield Case(given, all_of(map(implies, state.leader, legal)))


@theorem("trick.follow")
def failing_to_follow_proves_a_void(table: Table) -> Cases:
    """A trick tells the crew where the rest of the led suit is: every card of it that has not been
    played is with a seat that followed or led it, or lies face down with JARVIS."""
    now, known = any_moment(table, cards_are_conserved, there_is_always_one_leader)
    trick, move = any_trick(now)
    led, face_down = first_card(trick), union(column.face_down for column in now.state.columns)
    followed = {suit: tuple(has_suit(card, suit) for card in trick.plays) for suit in SUITS}

    def is_placed(card: Card) -> Term:
        holders = [hand[card] for hand in move.after.state.hands]
        places = [move.after.played[card], face_down.get(card, False)]
        return any_of([*places, same(followed[card.suit], holders)])

    placed = (implies(has_suit(led, card.suit), is_placed(card)) for card in table.deck)
    alone = [and_(has_suit(led, suit), exactly(followed[suit], 1)) for suit in ("pink", ROCKET)]
    yield Case([*known, *move.legal], all_of(placed), examples=alone)


@theorem("trick.held", at=PEOPLE)
def a_void_lasts_until_cards_change_hands(table: Table) -> Cases:
    """A player who has no card of a suit cannot play one, and still has none after the trick."""
    now, _ = any_moment(table)
    trick, move = any_trick(now)
    hands = zip(now.state.hands, trick.plays, move.after.state.hands, strict=True)
    lasts = (
        implies(or_(has_suit(card, suit), has_suit(after, suit)), has_suit(before, suit))
        for before, card, after in hands
        for suit in SUITS
    )
    yield Case(move.legal, all_of(lasts), examples=[not_(has_suit(now.state.hands[0], "pink"))])


def _any_lead() -> tuple[dict[Suit, Term], Term]:
    """Any led suit, or none yet."""
    led: dict[Suit, Term] = {suit: Var(f"led({suit})") for suit in SUITS}
    return led, at_most(led.values(), 1)


def _playable(now: Moment, led: dict[Suit, Term], seat: int) -> Cards:
    return {
        card: obeyed(card_checks(now.state, led, seat, {card: True})) for card in now.table.deck
    }
