"""One trick in few clauses, for a solver that will meet it many times over.

The rules work the led suit and the winner out, card by card. Here they are variables, and the
clauses only forbid the wrong values.
"""

from collections.abc import Iterable, Iterator

from crew.constraints import State, Trick
from crew.constraints.sets import some, some_cards, union
from crew.constraints.tricks import trick_checks
from crew.logic import Term, Var, all_of, any_of, at_most, exactly, not_
from crew.model.cards import ROCKET, SUITS, Card, Seat, Suit
from crew.shortcuts.suit_lengths import Suits


def any_trick(before: State) -> Trick:
    """A trick of variables. Its `best` is left out: that is the winner's card."""
    plays = tuple(some_cards("plays", s, among=hand) for s, hand in enumerate(before.hands))
    led = {suit: Var(f"led({suit})") for suit in SUITS}
    return Trick(before.leader, plays, union(plays), led, {}, some("wins", size=len(plays)))


def is_legal(before: State, trick: Trick, suits: Suits) -> Iterator[Term]:
    """The cards may be played, and the trick has the led suit and the winner that they give."""
    yield from (
        check.holds for check in trick_checks(before, trick) if check.clause != "trick.turn"
    )
    yield from (any_of(trick.leader), exactly(trick.winner, 1), exactly(trick.led.values(), 1))
    for seat, (leads, plays) in enumerate(zip(trick.leader, trick.plays, strict=True)):
        yield exactly((suits.plays[seat, suit] for suit in SUITS), 1)
        for suit, own in _by_suit(plays).items():
            yield at_most(map(plays.__getitem__, own), 1)
            yield _not_all(leads, suits.plays[seat, suit], not_(trick.led[suit]))
            yield _not_all(leads, not_(suits.plays[seat, suit]), trick.led[suit])
        yield from _wins_only_unbeaten(trick, suits, seat)


def _wins_only_unbeaten(trick: Trick, suits: Suits, seat: Seat) -> Iterator[Term]:
    wins, others = trick.winner[seat], [s for s in range(len(trick.plays)) if s != seat]
    for other in others:
        yield _not_all(wins, not_(suits.plays[seat, ROCKET]), suits.plays[other, ROCKET])
    theirs = union(trick.plays[other] for other in others)
    rivals = _by_suit(theirs)
    for suit, own in _by_suit(trick.plays[seat]).items():
        if suit != ROCKET:
            yield _not_all(wins, suits.plays[seat, suit], not_(trick.led[suit]))
        for card in own:
            as_high = (theirs[rival] for rival in rivals[suit] if rival.rank >= card.rank)
            yield from (_not_all(wins, trick.plays[seat][card], played) for played in as_high)


def _by_suit(cards: Iterable[Card]) -> dict[Suit, list[Card]]:
    by_suit: dict[Suit, list[Card]] = {suit: [] for suit in SUITS}
    for card in cards:
        by_suit[card.suit].append(card)
    return by_suit


def _not_all(*terms: Term) -> Term:
    return not_(all_of(terms))
