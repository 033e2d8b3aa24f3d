"""Games whose tricks are bound only by the facts that a question assumes.

The constraints define who wins a trick and who leads the next, so a refutation cannot name those
rules. Here both are unknowns, and each rule is a fact about them. That every game has all these
facts is proved in `proofs/shortcuts/totals_facts.py`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import TypeAlias

from crew.constraints import Outcome, Search, SetUp, Trick
from crew.constraints.sets import has_suit, one_card, overlap, some, some_cards, union, within
from crew.constraints.state import BySeat
from crew.constraints.tricks import led_suit
from crew.logic import (
    Term,
    all_of,
    and_,
    any_of,
    at_most,
    exactly,
    iff,
    implies,
    not_,
    or_,
)
from crew.model.cards import COLOURS, ROCKET, ROCKET_4, SUITS
from crew.model.mission import LeftOf
from crew.model.table import Table
from crew.shortcuts.any_deal import follows_a_card
from crew.shortcuts.demands import without_goals
from crew.shortcuts.facts import CardSupply, Cited, Fact, TrickSupply
from crew.shortcuts.seating import seatings

Stated: TypeAlias = Iterator[tuple[Fact, Term]]


class LooseGames(Search):
    """The set-up of `any_deal`, and tricks of unknown cards, winners and leaders."""

    def __init__(self, table: Table) -> None:
        super().__init__(without_goals(table), distress=follows_a_card(table), horizon=0)
        tied = (r.name for r in table.mission.roles if isinstance(r.filled_by, LeftOf))
        self._tied = {name: self.setup.holder(name) for name in tied}
        loose = {name: some("tied", name, size=table.seats) for name in self._tied}
        self.setup = replace(self.setup, roles={**self.setup.roles, **loose})
        self.tricks = [_any_trick(table, number) for number in range(1, table.tricks + 1)]
        self.outcome = Outcome(self.setup, self.tricks)

    def of_the_tricks(self) -> Stated:
        """What holds of each trick, and of them all."""
        yield from of_the_play(self.setup, self.tricks)
        for trick in self.tricks:
            yield from of_one_trick(self.table, trick)

    def of_the_set_up_and_hands(self) -> Stated:
        """The constraints up to the first trick, and what ties the tricks to the hands."""
        yield from ((Cited(clause), holds) for clause, holds in self.constraints)
        for name, seat in self._tied.items():
            yield Cited("role.left-of"), all_of(map(iff, seat, self.setup.holder(name)))
        yield from of_the_hands(self.table, self.states[0].hands, self.tricks)


def _any_trick(table: Table, number: int) -> Trick:
    plays = tuple(some_cards("plays", number, s, among=table.deck) for s in range(table.seats))
    leader, winner = (some(name, number, size=table.seats) for name in ("leads", "wins"))
    best = some_cards("won_with", number, among=table.deck)
    return Trick(leader, plays, union(plays), led_suit(leader, plays), best, winner)


def by_definition(setup: SetUp, tricks: Sequence[Trick]) -> Iterator[Term]:
    """What the words mean: there is one leader, owner and so on, and a trick has a winner."""
    commander, jarvis = setup.commander, setup.jarvis
    yield commander[0] if jarvis is None else not_(commander[jarvis])
    seats = [commander, *setup.roles.values(), *(task.owner for task in setup.tasks)]
    yield from (exactly(seat, 1) for seat in (*seats, *(trick.leader for trick in tricks)))
    yield from (any_of(trick.winner) for trick in tricks)
    yield from (one_card(task.card) for task in setup.tasks)
    yield from (one_card(trick.best) for trick in tricks)


def of_one_trick(table: Table, trick: Trick) -> Stated:
    """What holds of a trick, whenever it is played."""
    cards, best = trick.cards, trick.best
    yield "a card from each", all_of(map(one_card, trick.plays))
    yield "played once", all_of(at_most((p[card] for p in trick.plays), 1) for card in table.deck)
    yield TrickSupply(frozenset(range(1, table.tricks + 1)), True), at_most(trick.winner, 1)
    yield "won with its own card", within(best, cards)
    for wins, play in zip(trick.winner, trick.plays, strict=True):
        yield "winner played it", implies(wins, within(best, play))
    yield "rockets win", implies(has_suit(cards, ROCKET), has_suit(best, ROCKET))
    yield "rocket 4 wins", implies(cards[ROCKET_4], best[ROCKET_4])
    for colour in COLOURS:
        yield "led suit wins", implies(has_suit(best, colour), trick.led.get(colour, False))
    for card in table.deck:
        higher = {c: True for c in table.deck if c.suit == card.suit and c.rank > card.rank}
        yield "highest wins", implies(best[card], not_(overlap(higher, cards)))


def of_the_play(setup: SetUp, tricks: Sequence[Trick]) -> Stated:
    """What holds between the tricks of a deal, whatever the hands."""
    table = setup.table
    yield from ((seating, seating.holds(setup)) for seating in seatings(table))
    yield "commander leads", all_of(map(iff, tricks[0].leader, setup.commander))
    for trick, following in pairwise(tricks):
        yield "winner leads", all_of(map(iff, following.leader, trick.winner))
    for card in table.deck:
        yield "played once", at_most((trick.cards[card] for trick in tricks), 1)
    played = union(trick.cards for trick in tricks)
    but_for_one = at_most(map(not_, played.values()), len(table.deck) % table.seats)
    yield CardSupply(frozenset(table.deck), False), but_for_one
    if table.mission.exchange_after:
        return
    if table.has_jarvis and not table.is_challenge:
        yield "rocket 4 is played", played[ROCKET_4]
    for trick in tricks:
        by_commander = all_of(map(implies, (p[ROCKET_4] for p in trick.plays), setup.commander))
        always_wins = implies(trick.cards[ROCKET_4], trick.best[ROCKET_4])
        yield "commander has rocket 4", and_(by_commander, always_wins)
    for seat in (seat for seat in range(table.seats) if seat != setup.jarvis):
        for suit in SUITS:
            is_void: Term = False
            for trick in tricks:
                follows = has_suit(trick.plays[seat], suit)
                yield "suit is followed", not_(and_(is_void, follows))
                is_void = or_(is_void, and_(trick.led.get(suit, False), not_(follows)))


def of_the_hands(table: Table, hands: BySeat, tricks: Sequence[Trick]) -> Stated:
    """Until an exchange, a seat plays from the hand with which it began the first trick."""
    for trick in tricks[: table.mission.exchange_after]:
        yield Cited("trick.held"), all_of(map(within, trick.plays, hands))


def gathered(stated: Stated) -> dict[Fact, Term]:
    """All that each fact states, as one term."""
    terms = defaultdict[Fact, list[Term]](list)
    for fact, term in stated:
        terms[fact].append(term)
    return {fact: whole for fact in terms if (whole := all_of(terms[fact])) is not True}
