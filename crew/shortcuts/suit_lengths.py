"""Counts of cards that every legal line obeys, for the few deals that come down to counting.

A seat cannot shed five green cards in the four tricks that it has to spare, but a solver that knows
only single cards must try every order to see that. These facts rule out no line.

Every number here is in steps: at least 1, at least 2, and so on. A step that is left out is false.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat, zip_longest
from typing import NamedTuple

from crew.constraints import State, Trick
from crew.constraints.sets import Number, has_suit, no_more, raised, some
from crew.logic import Term, and_, any_of, at_least, exactly, iff, implies, not_
from crew.model.cards import SUITS, Seat, Suit


class Suits(NamedTuple):
    """One trick with the ranks left out: the led suit, and what each seat holds and plays."""

    led: Mapping[Suit, Term]
    holds: Mapping[tuple[Seat, Suit], Term]
    plays: Mapping[tuple[Seat, Suit], Term]

    @classmethod
    def of(cls, before: State, trick: Trick) -> Suits:
        pairs = [(seat, suit) for seat in range(len(before.hands)) for suit in SUITS]
        holds = {(seat, suit): has_suit(before.hands[seat], suit) for seat, suit in pairs}
        plays = {(seat, suit): has_suit(trick.plays[seat], suit) for seat, suit in pairs}
        return cls(trick.led, holds, plays)


class Counts(NamedTuple):
    """Each seat's cards of each suit, at first and now, and the leads and tricks in between."""

    at_first: Mapping[tuple[Seat, Suit], Number]
    left: Mapping[tuple[Seat, Suit], Number]
    leads: Mapping[Suit, Number]
    tricks: Number
    jarvis: Seat | None

    @classmethod
    def of(cls, first: State) -> Counts:
        lengths = {
            (seat, suit): _in_steps([held for card, held in hand.items() if card.suit == suit])
            for seat, hand in enumerate(first.hands)
            for suit in SUITS
        }
        return cls(lengths, lengths, dict.fromkeys(SUITS, ()), (), first.jarvis)

    def after(self, trick: Suits) -> Counts:
        """One trick later. New variables stand for what is left."""
        tricks = (True, *self.tricks)
        left = {k: some("left", len(tricks), *k, size=len(was)) for k, was in self.left.items()}
        leads = {
            suit: tuple(map(and_, raised(was, trick.led.get(suit, False)), self._most_leads(suit)))
            for suit, was in self.leads.items()
        }
        return self._replace(left=left, leads=leads, tricks=tricks)

    def _most_leads(self, suit: Suit) -> Iterable[Term]:
        """Whoever leads a suit has followed every earlier lead of it, unless they are JARVIS."""
        lengths = (length for (_, each), length in self.at_first.items() if each == suit)
        longest = map(any_of, zip_longest(*lengths, fillvalue=False))
        return longest if self.jarvis is None else repeat(True)


def suit_counts(first: State, tricks: Sequence[Suits]) -> Iterator[Term]:
    """The facts for successive tricks from a state, after which no card changes hands."""
    before = Counts.of(first)
    for trick in tricks:
        after = before.after(trick)
        yield one_lead_a_trick(after)
        yield from lengths_follow(before, trick, after)
        before = after


def one_lead_a_trick(counts: Counts) -> Term:
    """The leads of all suits are as many as the tricks."""
    leads = [*chain(*counts.leads.values())]
    return and_(no_more(leads, counts.tricks), no_more(counts.tricks, leads))


def lengths_follow(before: Counts, trick: Suits, after: Counts) -> Iterator[Term]:
    """What one trick does to the number of cards that each seat has of each suit."""
    for seat in dict.fromkeys(seat for seat, _ in before.left):
        yield exactly((trick.plays[seat, suit] for suit in SUITS), 1)
    for (seat, suit), had in before.left.items():
        left = after.left[seat, suit]
        yield iff(trick.holds[seat, suit], had[0] if had else False)
        yield from _one_fewer_if(trick.plays[seat, suit], had, left)
        if seat != before.jarvis:
            yield from _each_lead_takes_one(after.at_first[seat, suit], after.leads[suit], left)


def left_over(dealt: Iterable[int], end: State) -> Iterator[Term]:
    """Each trick has taken one card from a hand that was dealt so many."""
    for size, hand in zip(dealt, end.hands, strict=True):
        yield exactly(hand.values(), size - end.tricks_played)


def _in_steps(terms: Sequence[Term]) -> Number:
    return [at_least(terms, count) for count in range(1, len(terms) + 1)]


def _one_fewer_if(played: Term, before: Number, after: Number) -> Iterator[Term]:
    for step, was, was_more in zip(after, before, [*before[1:], False], strict=False):
        yield implies(step, was)
        yield implies(was_more, step)
        yield any_of([played, not_(was), step])
        yield any_of([not_(played), was_more, not_(step)])
    yield from map(implies, after[1:], after)


def _each_lead_takes_one(at_first: Number, leads: Number, left: Number) -> Iterator[Term]:
    """Whoever still has cards of a suit has followed every lead of it."""
    for count, led_so_often in enumerate(leads, 1):
        for step, had in zip(left, [*at_first[count:], False], strict=False):
            yield any_of([not_(led_so_often), not_(step), had])
