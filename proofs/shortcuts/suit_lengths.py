"""Solving a deal: counting the suits."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from typing import TypeAlias, cast

from crew.constraints import State, obeyed
from crew.constraints.sets import Number, no_more, raised, some, the
from crew.constraints.tricks import after_trick, card_checks, trick_checks, trick_of
from crew.logic import Term, Var, all_of, and_, any_of, at_least, exactly, iff, implies
from crew.model.cards import SUITS, Seat, Suit
from crew.model.table import Table
from crew.shortcuts import suit_lengths
from crew.shortcuts.suit_lengths import (
    Counts,
    Suits,
    left_over,
    lengths_follow,
    one_lead_a_trick,
    suit_counts,
)
from proofs.counting import in_steps
from proofs.fault import miswritten
from proofs.free import free_cards
from proofs.induction import Moment, any_moment, any_trick
from proofs.shortcuts.known_deal import known_deal
from proofs.tables import CHALLENGE, FIVE, FOUR, JARVIS, JARVIS_CHALLENGE, THREE
from proofs.theorem import Case, Cases, theorem
from proofs.topics.cards import hands_shrink_together, there_is_always_one_leader

_Lengths: TypeAlias = Mapping[tuple[Seat, Suit], Number]
"""How many cards of each suit each seat holds, in steps."""


def _lengths(state: State) -> _Lengths:
    lengths: dict[tuple[Seat, Suit], Number] = {}
    for seat, hand in enumerate(state.hands):
        for suit in SUITS:
            held = [term for card, term in hand.items() if card.suit == suit]
            lengths[seat, suit] = [at_least(held, step + 1) for step in range(len(held))]
    return lengths


def _meanings(moments: Iterable[tuple[Counts, _Lengths]]) -> list[Term]:
    """Each variable for what is left is just that. It gets one meaning, so no line is excluded."""
    meant: dict[str, Term] = {}
    for counts, lengths in moments:
        for key, variables in counts.left.items():
            for variable, step in zip(variables, lengths[key], strict=True):
                meant.setdefault(cast(Var, variable).name, step)
    return [iff(Var(name), step) for name, step in meant.items()]


def _invariant(counts: Counts) -> Iterator[Term]:
    """A person who has k cards of a suit that was led n times had k + n of it, or more. Without
    JARVIS, somebody had n of it."""
    yield from map(in_steps, chain(counts.at_first.values(), counts.leads.values()))
    for suit, leads in counts.leads.items() if counts.jarvis is None else ():
        lengths = [length for (_, each), length in counts.at_first.items() if each == suit]
        for n, led in enumerate(leads):
            yield implies(led, any_of(length[n] for length in lengths if n < len(length)))
    for (seat, suit), left in counts.left.items():
        had = dict(enumerate(counts.at_first[seat, suit], 1))
        for n, led in enumerate([True, *counts.leads[suit]] if seat != counts.jarvis else ()):
            for k, has in enumerate(left, 1):
                yield implies(and_(has, led), had.get(k + n, False))


def _equal(one: Number, other: Number) -> Term:
    return and_(no_more(one, other), no_more(other, one))


def _of_the_lead(trick: Suits, seats: range) -> Iterator[Term]:
    """What the counts need to know of a legal trick's led suit."""
    yield exactly(trick.led.values(), 1)
    for suit, led in trick.led.items():
        yield implies(led, any_of(trick.plays[seat, suit] for seat in seats))


def _of_the_hands(
    had: _Lengths, trick: Suits, has: _Lengths, jarvis: Seat | None
) -> Iterator[Term]:
    """What they need to know of its cards, for the seats and suits of `had`."""
    for seat in dict.fromkeys(seat for seat, _ in had):
        yield exactly((trick.plays[seat, suit] for suit in SUITS), 1)
    for (seat, suit), length in had.items():
        holds, plays = trick.holds[seat, suit], trick.plays[seat, suit]
        yield from (in_steps(length), in_steps(has[seat, suit]), iff(holds, any_of(length)))
        yield from map(iff, [*length, False], raised(has[seat, suit], plays))
        yield seat == jarvis or implies(and_(trick.led.get(suit, False), holds), plays)


def _legal_tricks(now: Moment, one_leader: list[Term]) -> Cases:
    """Every legal trick is as `_of_the_lead` and `_of_the_hands` say."""
    state, seats, (trick, move) = now.state, range(now.table.seats), any_trick(now)
    suits, had, has = Suits.of(state, trick), _lengths(state), _lengths(move.after.state)
    yield Case([*one_leader, *move.legal], all_of(_of_the_lead(suits, seats)), "the led suit")
    for seat in seats:
        legal = obeyed(card_checks(state, trick.led, seat, trick.plays[seat]))
        own = {key: length for key, length in had.items() if key[0] == seat}
        yield Case([legal], all_of(_of_the_hands(own, suits, has, state.jarvis)), f"seat {seat}")


def _kept(table: Table, like: _Lengths, jarvis: Seat | None) -> Cases:
    """The step of the induction, suit by suit, from any counts before any trick."""
    holds, plays = ({key: Var(f"{name}{key}") for key in like} for name in ("holds", "plays"))
    trick = Suits({suit: Var(f"led({suit})") for suit in SUITS}, holds, plays)
    leads = {suit: some("leads", suit, size=table.tricks - 1) for suit in SUITS}
    at_first, had, has = (
        {key: some(name, *key, size=len(length)) for key, length in like.items()}
        for name in ("at_first", "had", "has")
    )
    before = Counts(at_first, had, leads, some("tricks", size=table.tricks - 1), jarvis)
    after, lead = before.after(trick), [*_of_the_lead(trick, range(table.seats))]
    one_more = {suit: _equal(after.leads[suit], [*leads[suit], trick.led[suit]]) for suit in SUITS}
    for suit in SUITS:
        old, new = _of_one_suit(before, suit), _of_one_suit(after, suit)
        legal = [*lead, *_of_the_hands(old.left, trick, has, jarvis)]
        yield Case(
            [*_invariant(old), *legal, *_meanings([(new, has)])],
            all_of([*lengths_follow(old, trick, new), *_invariant(new), one_more[suit]]),
            f"kept for {suit}",
        )
    given = [one_lead_a_trick(before), *one_more.values(), *lead]
    yield Case(given, one_lead_a_trick(after), "the leads add up", sums=True)


def _of_one_suit(counts: Counts, suit: Suit) -> Counts:
    at_first, left = (
        {key: length for key, length in lengths.items() if key[1] == suit}
        for lengths in (counts.at_first, counts.left)
    )
    return counts._replace(at_first=at_first, left=left, leads={suit: counts.leads[suit]})


def _two_tricks(table: Table, first: State) -> Case:
    counts, state, legal, tricks, moments = Counts.of(first), first, [], [], []
    for number in 1, 2:
        trick = trick_of(state.leader, free_cards(table, "plays", number))
        legal.append(obeyed(trick_checks(state, trick)))
        tricks.append(Suits.of(state, trick))
        counts, state = counts.after(tricks[-1]), after_trick(state, trick)
        moments.append((counts, _lengths(state)))
    return Case([*legal, *_meanings(moments)], all_of(suit_counts(first, tricks)), "a known deal")


@theorem(
    at=[CHALLENGE, JARVIS, THREE, FOUR, FIVE, JARVIS_CHALLENGE],
    faulty={
        "counts-share-their-variables": miswritten(
            Counts.after,
            'some("left", len(tricks), *k',
            'some("left", *k',
            "The same variables stand for what is left after every trick.",
        ),
        "counts-stay-at-the-start": miswritten(
            suit_counts, "before = after", "pass", "Every trick is counted as the first."
        ),
        "a-lead-takes-two": miswritten(
            suit_lengths._each_lead_takes_one,
            "at_first[count:]",
            "at_first[count + 1 :]",
            "Following a suit takes one card too many.",
        ),
        "the-shortest-suit-bounds-its-leads": miswritten(
            Counts._most_leads,
            "zip_longest(*lengths, fillvalue=False)",
            "zip(*lengths)",
            "A suit is led no more often than the shortest holding of it allows.",
        ),
        "jarvis-always-follows": miswritten(
            lengths_follow,
            "if seat != before.jarvis:",
            "if True:",
            "JARVIS follows suit with its face-down cards too.",
        ),
        "jarvis-leads-like-a-person": miswritten(
            Counts._most_leads,
            "longest if self.jarvis is None else repeat(True)",
            "longest",
            "With JARVIS too, the longest holding of a suit bounds its leads.",
        ),
    },
)
def the_counts_of_suits_rule_out_no_line(table: Table) -> Cases:
    """Every line obeys the counts: a trick takes one card of one suit from each hand and is one
    lead of one suit, and a person who still has a suit has followed every lead of it.

    It is proved by induction over the tricks, from any state after which no card changes hands,
    with each helper variable standing for the number of cards that a seat has left of a suit. A
    known deal leaves out the cards that a seat cannot hold and the steps that a number cannot
    reach, which are false here. The loop over the tricks, and that leaving out, are proved for the
    first two tricks of one known deal of each crew.
    """
    yield _two_tricks(table, known_deal(table))

    now, known = any_moment(table, there_is_always_one_leader)
    start = Counts.of(now.state)
    lengths = _lengths(now.state)
    is_so = (iff(*pair) for k in lengths for pair in zip(start.left[k], lengths[k], strict=True))
    yield Case([], all_of([*is_so, *_invariant(start), one_lead_a_trick(start)]), "start")
    yield from _legal_tricks(now, known)
    yield from _kept(table, lengths, now.state.jarvis)


@theorem(
    faulty={
        "nothing-is-left-over": miswritten(
            left_over, "size - end.tricks_played", "0", "Every hand is empty at the end."
        )
    }
)
def each_hand_ends_with_what_it_was_dealt_less_the_tricks(table: Table) -> Cases:
    """After the last trick each hand holds as many cards as it was dealt, less one for each trick.

    It takes the sizes of the hands from `hands_shrink_together`, whoever was dealt the odd card.
    """
    now, known = any_moment(table, hands_shrink_together)
    end = replace(now.state, tricks_played=table.tricks)
    larger = range(table.seats) if len(table.deck) % table.seats else [None]
    dealt = [the(seat, table.seats) for seat in larger]
    each = (
        implies(
            all_of(map(iff, now.dealt_more, more)),
            all_of(left_over([table.tricks + (one is True) for one in more], end)),
        )
        for more in dealt
    )
    yield Case([*known, now.tricks[-1]], all_of(each))
