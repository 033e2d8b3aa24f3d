"""The deal and the cards."""

from crew.constraints.deal import tricks_to_come
from crew.constraints.sets import Choice, raised, same
from crew.logic import Term, all_of, and_, any_of, exactly, iff, not_, or_
from crew.model.cards import ROCKET_4
from crew.model.table import Table
from proofs.counting import TOP, sizes_follow
from proofs.induction import Moment, SizeInvariant, any_deal, any_moment, any_trick, invariant
from proofs.tables import CHALLENGE, FIVE, FOUR
from proofs.theorem import Case, Cases, theorem


def _holders_of_rocket_4(now: Moment) -> Choice:
    """Who holds rocket 4 now."""
    return tuple(hand.get(ROCKET_4, False) for hand in now.state.hands)


@invariant("deal.hands", "trick.held", "distress.pass", "exchange.draw", "radio.held")
def cards_are_conserved(now: Moment) -> Term:
    """At every moment each card is in exactly one place: in one hand, or among the played cards."""
    places = [*now.state.hands, now.played]
    return all_of(exactly((p.get(card, False) for p in places), 1) for card in now.table.deck)


@invariant("deal.hands", "trick.trump", assuming=[cards_are_conserved])
def there_is_always_one_leader(now: Moment) -> Term:
    """Before every trick exactly one seat has the lead."""
    return exactly(now.state.leader, 1)


@theorem("deal.commander", "trick.lead")
def rocket_4_makes_the_commander_who_leads(table: Table) -> Cases:
    """Every deal has exactly one commander, who holds rocket 4 and leads the first trick."""
    start, legal = any_deal(table)
    holds_and_leads = map(and_, _holders_of_rocket_4(start), start.state.leader)
    yield Case(legal, and_(exactly(start.commander, 1), same(start.commander, [*holds_and_leads])))


@invariant("deal.hands", "trick.held", assuming=[cards_are_conserved], kind=SizeInvariant)
def hands_shrink_together(now: Moment) -> Term:
    """Every hand has one card for each trick to come; with 40 cards and three seats, one hand
    has one more."""
    table = now.table
    to_come = [any_of(now.tricks[: max(table.tricks - step, 0)]) for step in range(TOP)]
    sizes = (
        all_of(map(iff, size, raised(to_come, dealt_more)))
        for size, dealt_more in zip(now.sizes, now.dealt_more, strict=True)
    )
    spare = len(table.deck) % table.seats
    return all_of([exactly(now.tricks, 1), exactly(now.dealt_more, spare), *sizes])


@theorem("deal.leftover")
def play_ends_when_a_hand_is_empty(table: Table) -> Cases:
    """There is a trick to come exactly as long as everybody has a card."""
    now, known = any_moment(table, hands_shrink_together)
    goes_on = [bool(tricks_to_come(table, played)) for played in range(table.tricks + 1)]
    all_have_cards = all_of(any_of(hand.values()) for hand in now.state.hands)
    yield Case(known, iff(same(now.tricks, goes_on), all_have_cards))


@theorem("trick.held")
def only_the_odd_card_is_left_over(table: Table) -> Cases:
    """After the last trick one card is left if three seats share 40, with whoever was dealt 14.
    Otherwise none is.

    The search is told this as an implied fact.
    """
    now, known = any_moment(table, cards_are_conserved, hands_shrink_together)
    _, move = any_trick(now)
    hands, sizes = move.after.state.hands, move.after.sizes
    lemmas = map(
        sizes_follow,
        zip(now.state.hands, hands, strict=True),
        zip(now.sizes, sizes, strict=True),
        move.gives,
        move.gets,
    )
    left = exactly(
        (held for hand in hands for held in hand.values()), len(table.deck) % table.seats
    )
    with_whom = map(iff, (any_of(hand.values()) for hand in hands), now.dealt_more)
    yield Case([*known, *lemmas, *move.legal, move.after.tricks[-1]], all_of([left, *with_whom]))


@invariant("deal.commander", "distress.no-rocket", "trick.trump", assuming=[cards_are_conserved])
def the_commander_keeps_rocket_4_until_it_wins(now: Moment) -> Term:
    """Unless there has been an exchange, the commander holds rocket 4 or has won a trick."""
    holds_or_won = map(or_, _holders_of_rocket_4(now), now.has_won)
    return and_(exactly(now.commander, 1), or_(now.exchanged, same(now.commander, [*holds_or_won])))


@theorem("trick.trump", "trick.held", at=[FOUR, FIVE, CHALLENGE])
def the_commander_wins_a_trick(table: Table) -> Cases:
    """With four or five players or in the challenge, and no exchange, the commander wins a trick
    in every game that is played to its end."""
    now, known = any_moment(
        table,
        cards_are_conserved,
        hands_shrink_together,
        the_commander_keeps_rocket_4_until_it_wins,
    )
    _, last = any_trick(now)
    given = [*known, not_(now.exchanged), *last.legal, last.after.tricks[-1]]
    yield Case(given, same(now.commander, last.after.has_won))
