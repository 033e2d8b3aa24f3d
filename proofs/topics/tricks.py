"""Tricks."""

from collections.abc import Mapping
from dataclasses import replace

from crew.constraints import State, Trick, obeyed
from crew.constraints.sets import Cards, has_suit, left_of, overlap, same, selected, some
from crew.constraints.state import Column
from crew.constraints.tricks import leader_plays_first, plays_in_turn, trick_checks, trick_of
from crew.logic import Term, all_of, and_, any_of, exactly, iff, implies, none_of, not_, or_
from crew.model.cards import COLOURS, ROCKET, ROCKET_4, Card, Suit
from crew.model.table import Table
from proofs.counting import TOP, piled_up
from proofs.induction import Moment, any_moment, any_trick
from proofs.scoring import soundness
from proofs.theorem import Case, Cases, theorem
from proofs.topics.cards import cards_are_conserved, there_is_always_one_leader


def any_legal_trick(table: Table) -> tuple[Moment, Trick, list[Term]]:
    """Any trick of any game, the moment before it, and the premises."""
    now, known = any_moment(table, cards_are_conserved, there_is_always_one_leader)
    trick, move = any_trick(now)
    return now, trick, [*known, *move.legal]


def first_card(trick: Trick) -> Cards:
    """The card that is led."""
    return selected(trick.leader, trick.plays)


@theorem("trick.trump", "trick.held", "trick.turn")
def every_trick_has_exactly_one_winner(table: Table) -> Cases:
    """Every trick has exactly one led suit and exactly one winner.

    The search is told this as an implied fact.
    """
    _, trick, legal = any_legal_trick(table)
    yield Case(legal, and_(exactly(trick.winner, 1), exactly(trick.led.values(), 1)))


@theorem("trick.held", "trick.turn")
def a_trick_is_won_with_one_of_its_own_cards(table: Table) -> Cases:
    """A trick holds no card of an earlier trick and no more cards than there are seats, and one
    seat wins it, with one of those cards."""
    now, trick, legal = any_legal_trick(table)
    parts = soundness(table, trick, now.played, table.deck)
    yield from (Case(legal, part, name) for name, part in parts.items() if name != "size")
    size = some("trick_holds_more_than", size=TOP)
    yield Case([*legal, *piled_up(trick.plays, trick.cards, size)], not_(size[table.seats]), "size")


@theorem("trick.trump")
def the_winner_followed_suit_or_trumped(table: Table) -> Cases:
    """The winner of a trick played the suit that was led, or a rocket."""
    _, trick, legal = any_legal_trick(table)
    winning, led = selected(trick.winner, trick.plays), first_card(trick)
    followed = any_of(and_(has_suit(led, suit), has_suit(winning, suit)) for suit in COLOURS)
    yield Case(legal, or_(followed, has_suit(winning, ROCKET)))


@theorem("trick.trump", "trick.highest")
def rocket_4_always_wins(table: Table) -> Cases:
    """Whoever plays rocket 4 wins the trick."""
    _, trick, legal = any_legal_trick(table)
    plays_it = [card[ROCKET_4] for card in trick.plays]
    yield Case([*legal, any_of(plays_it)], same(trick.winner, plays_it))


@theorem("trick.trump", "trick.highest")
def only_a_higher_rocket_beats_a_rocket(table: Table) -> Cases:
    """A trick with a rocket in it goes to whoever played the highest rocket, whatever was led."""
    _, trick, legal = any_legal_trick(table)
    yield Case([*legal, has_suit(trick.cards, ROCKET)], _won_by_highest(trick, ROCKET))


@theorem("trick.highest", "trick.follow")
def without_a_rocket_the_highest_follower_wins(table: Table) -> Cases:
    """A trick without a rocket goes to whoever played the highest card of the leader's colour."""
    _, trick, legal = any_legal_trick(table)
    led = first_card(trick)
    wins = (implies(has_suit(led, suit), _won_by_highest(trick, suit)) for suit in COLOURS)
    yield Case([*legal, not_(has_suit(trick.cards, ROCKET))], all_of(wins))


@theorem("trick.highest", "trick.follow")
def a_colour_1_wins_only_if_everyone_else_is_void(table: Table) -> Cases:
    """A colour 1 wins a trick only if it is led and no other person holds that colour."""
    now, trick, legal = any_legal_trick(table)
    ones = [card for card in table.deck if card.rank == 1 and card.suit != ROCKET]
    people = [seat for seat in range(table.seats) if seat != now.state.jarvis]

    def all_void(suit: Suit) -> Term:
        return all_of(
            or_(trick.leader[s], not_(has_suit(now.state.hands[s], suit))) for s in people
        )

    led = first_card(trick)
    only_if = (implies(trick.best[one], and_(led[one], all_void(one.suit))) for one in ones)
    yield Case([*legal, any_of(trick.best[one] for one in ones)], all_of(only_if))


@theorem("trick.lead")
def the_winning_card_takes_the_lead(table: Table) -> Cases:
    """The next trick is led by whoever played the card that won this one, and by nobody else."""
    now, known = any_moment(table, cards_are_conserved, there_is_always_one_leader)
    trick, move = any_trick(now)
    played_it = (overlap(card, trick.best) for card in trick.plays)
    leader = move.after.state.leader
    yield Case([*known, *move.legal], all_of([exactly(leader, 1), *map(iff, leader, played_it)]))


@theorem("trick.lead", "trick.turn")
def cards_are_played_clockwise_from_the_leader(table: Table) -> Cases:
    """At each point of a trick just one seat may play: the leader, then each to the left."""
    now, known = any_moment(table, there_is_always_one_leader)
    leader, seats = now.state.leader, range(table.seats)

    def only_the_next_may_play(cards: int) -> Term:
        done = tuple(any_of(left_of(leader, turn)[seat] for turn in range(cards)) for seat in seats)
        may = (and_(leader_plays_first(leader, done, s), plays_in_turn(done, s)) for s in seats)
        return all_of(map(iff, may, left_of(leader, cards)))

    yield Case(known, all_of(map(only_the_next_may_play, seats)))


@theorem("trick.follow")
def the_order_of_the_followers_is_irrelevant(table: Table) -> Cases:
    """The same card wins in whatever order the cards after the first are played.

    Swapping two neighbours' cards changes nothing, and such swaps give every order.
    """
    _, trick, legal = any_legal_trick(table)
    pair = some("swaps_with_right_neighbour", size=table.seats)

    def same_card_wins(seat: int) -> Term:
        plays = list(trick.plays)
        plays[seat - 1], plays[seat] = plays[seat], plays[seat - 1]
        best = trick_of(trick.leader, tuple(plays)).best
        return all_of(iff(best[card], wins) for card, wins in trick.best.items())

    both_follow = none_of([same(pair, trick.leader), same(pair, left_of(trick.leader))])
    then = all_of(implies(pair[seat], same_card_wins(seat)) for seat in range(table.seats))
    yield Case([*legal, exactly(pair, 1), both_follow], then)


@theorem("trick.trump")
def the_colours_are_interchangeable(table: Table) -> Cases:
    """Repaint the colours in any way: a legal trick stays legal, and the same seat wins it.

    A swap of two colours and a rotation of all of them give every repainting.
    """
    now, trick, legal = any_legal_trick(table)
    colours = [colour for colour in COLOURS if any(card.suit == colour for card in table.deck)]
    swapped, rotated = [colours[1], colours[0], *colours[2:]], [*colours[1:], colours[0]]

    def nothing_changes(paint: Mapping[Suit, Suit]) -> Term:
        other = trick_of(trick.leader, tuple(_repainted(card, paint) for card in trick.plays))
        still_legal = obeyed(trick_checks(_repainted_state(now.state, paint), other))
        return all_of([still_legal, *map(iff, trick.winner, other.winner)])

    paints = (dict(zip(colours, new, strict=True)) for new in (swapped, rotated))
    yield Case(legal, all_of(map(nothing_changes, paints)))


def _won_by_highest(trick: Trick, suit: Suit) -> Term:
    winning = selected(trick.winner, trick.plays)
    suited = [card for card in trick.cards if card.suit == suit]
    return any_of(
        and_(winning[card], none_of(trick.cards[c] for c in suited if c.rank > card.rank))
        for card in suited
    )


def _repainted(cards: Cards, paint: Mapping[Suit, Suit]) -> Cards:
    by_face: dict[tuple[Suit, int], Card] = {(card.suit, card.rank): card for card in cards}
    return {by_face[paint.get(card.suit, ROCKET), card.rank]: term for card, term in cards.items()}


def _repainted_state(state: State, paint: Mapping[Suit, Suit]) -> State:
    columns = (Column(*(_repainted(place, paint) for place in each)) for each in state.columns)
    hands = (_repainted(hand, paint) for hand in state.hands)
    return replace(state, hands=tuple(hands), columns=tuple(columns))
