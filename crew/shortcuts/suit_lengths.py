"""Counts of suits that every legal line obeys, for the few deals that come down to counting.

A seat cannot shed five green cards in the four tricks that it has to spare, but a solver that knows
only single cards must try every order to see that. These facts rule out no line.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from crew.constraints import State, Trick
from crew.constraints.sets import Number, has_suit, raised
from crew.logic import Term, Var, any_of, at_least, exactly, iff, implies, not_
from crew.model.cards import SUITS, Seat, Suit


class Suits(NamedTuple):
    """One trick with the ranks left out: the led suit, and what each seat holds and plays."""

    led: Mapping[Suit, Term]
    holds: Mapping[tuple[Seat, Suit], Term]
    plays: Mapping[tuple[Seat, Suit], Term]

    @classmethod
    def of(cls, before: State, trick: Trick) -> "Suits":
        pairs = [(seat, suit) for seat in range(len(before.hands)) for suit in SUITS]
        holds = {(seat, suit): has_suit(before.hands[seat], suit) for seat, suit in pairs}
        plays = {(seat, suit): has_suit(trick.plays[seat], suit) for seat, suit in pairs}
        return cls(trick.led, holds, plays)


def suit_counts(first: State, tricks: Sequence[Suits]) -> Iterator[Term]:
    """The facts for successive tricks from a state, after which no card changes hands."""
    leads: dict[Suit, Number] = dict.fromkeys(SUITS, ())
    at_first = {
        (seat, suit): _in_steps([held for card, held in hand.items() if card.suit == suit])
        for seat, hand in enumerate(first.hands)
        for suit in SUITS
    }
    left, most = dict(at_first), {suit: _most_leads(first, suit) for suit in SUITS}
    for number, trick in enumerate(tricks, 1):
        leads = {s: raised(leads[s], trick.led.get(s, False))[: most[s]] for s in SUITS}
        yield exactly((step for steps in leads.values() for step in steps), number)
        for seat in range(len(first.hands)):
            yield exactly((trick.plays[seat, suit] for suit in SUITS), 1)
        for (seat, suit), before in left.items():
            after = [Var(f"left({number}, {seat}, {suit}, {k})") for k in range(len(before))]
            yield iff(trick.holds[seat, suit], before[0] if before else False)
            yield from _one_fewer_if(trick.plays[seat, suit], before, after)
            if seat != first.jarvis:
                yield from _each_lead_takes_one(at_first[seat, suit], leads[suit], after)
            left[seat, suit] = after


def _most_leads(first: State, suit: Suit) -> int:
    """Whoever leads a suit has followed every earlier lead of it, unless they are JARVIS."""
    lengths = [sum(card.suit == suit for card in hand) for hand in first.hands]
    return max(lengths) if first.jarvis is None else sum(lengths)


def _in_steps(terms: Sequence[Term]) -> Number:
    return [at_least(terms, count) for count in range(1, len(terms) + 1)]


def _one_fewer_if(played: Term, before: Number, after: Number) -> Iterator[Term]:
    """Both numbers are in steps: at least 1, at least 2, and so on."""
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
