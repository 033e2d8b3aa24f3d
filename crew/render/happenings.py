"""What happened in the last trick, told as far as some tests care."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from crew.engine import State
from crew.engine.tallies import cards_in, seats_in
from crew.model.cards import ROCKET, Card, in_order
from crew.model.goals import (
    AddingUpTo,
    AllCards,
    At,
    CardSet,
    Containing,
    EndedWith,
    LedBy,
    LedWith,
    NotAt,
    PlayedBy,
    Test,
    WonBy,
    WonWith,
)
from crew.model.phrases import found_in
from crew.model.wording import listed
from crew.render.scores import so_many

_IN_ORDER_OF_PLAY = LedBy | LedWith, PlayedBy, EndedWith, WonBy | WonWith, Containing, AddingUpTo


def played(state: State, cards: CardSet) -> tuple[Card, ...]:
    """The cards of a set that are in the last trick."""
    return in_order(cards_in(state, cards).intersection(state.tricks[-1].cards))


def happened(state: State, tests: Sequence[Test], name: str = "") -> str:
    """`seat 1 led trick 3 with P4, and seat 2 won it with P9`. The trick may have another name."""
    ordered = [test for kind in _IN_ORDER_OF_PLAY for test in tests if isinstance(test, kind)]
    facts = dict.fromkeys(fact for test in ordered for fact in _facts(state, test))
    first, *rest = facts or [_won(state)]
    told = [first.format(name or f"trick {len(state.tricks)}"), *(f.format("it") for f in rest)]
    return f"{', '.join(told[:-1])}, and {told[-1]}" if rest else told[0]


def took(state: State, cards: Sequence[Card], tests: Sequence[Test] = ()) -> str:
    """`seat 1 won P4 in trick 3`, and whatever else some tests ask of that trick."""
    trick = state.tricks[-1]
    told = f"seat {trick.winner} won {listed(cards)} in trick {len(state.tricks)}"
    told += f", with {trick.won_with}" * any(isinstance(test, WonWith) for test in tests)
    others = [test for test in tests if not isinstance(test, WonBy | WonWith | At | NotAt)]
    return f"{told}, and {happened(state, others, 'that trick')}" if others else told


def _won(state: State) -> str:
    return f"seat {state.tricks[-1].winner} won {{}} with {state.tricks[-1].won_with}"


def _facts(state: State, test: Test) -> Iterator[str]:
    """What shows whether the trick passes a test, with a gap for the trick's name."""
    trick = state.tricks[-1]
    plays = [(state.left_of(trick.leader, n), card) for n, card in enumerate(trick.cards)]
    match test:
        case WonBy() | WonWith():
            yield _won(state)
        case LedBy() | LedWith():
            yield f"seat {trick.leader} led {{}} with {trick.cards[0]}"
        case EndedWith():
            yield f"seat {plays[-1][0]} ended {{}} with {trick.cards[-1]}"
        case PlayedBy(seats, cards):
            theirs = [(seat, card) for seat, card in plays if seat in seats_in(state, seats)]
            meant = [(seat, card) for seat, card in theirs if card in cards_in(state, cards)]
            yield from (f"seat {seat} played {card} to {{}}" for seat, card in meant[:1] or theirs)
        case Containing():
            yield f"{{}} held {_held(state, test)}"
        case AddingUpTo():
            total = sum(card.rank for card in trick.cards if card.suit != ROCKET)
            yield f"{{}} added up to {total}"
        case At() | NotAt():
            pass
        case _:
            assert_never(test)


def _held(state: State, test: Containing) -> str:
    """The cards that a test looks for, or how many they are if they are too few or compared."""
    sets, found = dict.fromkeys(found_in(test, CardSet)), played(state, test.cards)
    if AllCards() in sets:
        return listed(state.tricks[-1].cards)
    if len(sets) > 1 or not found:
        return listed(so_many(state, cards, len(played(state, cards))) for cards in sets)
    if isinstance(test.at_least, int) and len(found) < test.at_least:
        return f"only {so_many(state, test.cards, len(found))}"
    return listed(found)
