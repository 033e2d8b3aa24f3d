"""What goals count: the tests of one trick, and the tallies that are folded over the tricks."""

from collections.abc import Collection, Sequence
from typing import assert_never

from crew.engine.state import State
from crew.model.cards import Card, Seat
from crew.model.goals import (
    AddingUpTo,
    AllBut,
    AllCards,
    At,
    CardSet,
    CardsWon,
    Containing,
    EndedWith,
    Everyone,
    InOrder,
    LedBy,
    LedWith,
    Member,
    NamedCards,
    NotAt,
    Owners,
    PlayedBy,
    SeatNumber,
    Seats,
    Tally,
    TaskCards,
    Test,
    TrickNumber,
    Tricks,
    WonBy,
    WonWith,
)


def cards_in(state: State, cards: CardSet) -> frozenset[Card]:
    """The cards of a set that are in this game."""
    match cards:
        case NamedCards():
            return cards.cards.intersection(state.table.deck)
        case TaskCards(token):
            return frozenset(task.card for task in state.tasks if token in (None, task.token))
        case AllCards():
            return frozenset(state.table.deck)
        case _:
            assert_never(cards)


def seats_in(state: State, seats: Seats) -> Sequence[Seat]:
    """The seats that are meant, once the set-up is over."""
    match seats:
        case SeatNumber(seat):
            return [seat]
        case Member(role):
            holder = state.seat_of(role)
            return [] if holder is None else [holder]
        case AllBut(one):
            left_out = seats_in(state, one)
            return [seat for seat in state.seats if seat not in left_out]
        case Owners():
            return [seat for seat in state.seats if any(t.owner == seat for t in state.tasks)]
        case Everyone():
            return state.seats
        case _:
            assert_never(seats)


def trick_numbers(state: State, tricks: Collection[TrickNumber]) -> set[int]:
    """The numbers of the tricks that are named, by number or by word."""
    last = state.table.tricks
    by_word = {
        "last": range(last, last + 1),
        "last-two": range(last - 1, last + 1),
        "last-three": range(last - 2, last + 1),
        "last-four": range(last - 3, last + 1),
        "last-five": range(last - 4, last + 1),
        "odd": range(1, last + 1, 2),
        "even": range(2, last + 1, 2),
        "first-half": range(1, last // 2 + 1),
        "second-half": range(last - last // 2 + 1, last + 1),
    }
    return {n for trick in tricks for n in (by_word[trick] if isinstance(trick, str) else [trick])}


def passes(state: State, test: Test) -> bool:
    """Whether the trick that has just ended passes a test."""
    trick = state.tricks[-1]
    match test:
        case WonBy(seats):
            return trick.winner in seats_in(state, seats)
        case LedBy(seats):
            return trick.leader in seats_in(state, seats)
        case WonWith(cards):
            return trick.won_with in cards_in(state, cards)
        case LedWith(cards):
            return trick.cards[0] in cards_in(state, cards)
        case EndedWith(cards):
            return trick.cards[-1] in cards_in(state, cards)
        case PlayedBy(seats, cards):
            return any(
                state.left_of(trick.leader, place) in seats_in(state, seats)
                and card in cards_in(state, cards)
                for place, card in enumerate(trick.cards)
            )
        case Containing(cards, at_least, at_most):
            return _is_within(state, _in_trick(state, cards), at_least, at_most)
        case AddingUpTo(at_least, at_most, worth):
            total = sum(value * _in_trick(state, cards) for value, cards in enumerate(worth, 1))
            return _is_within(state, total, at_least, at_most)
        case At(tricks):
            return len(state.tricks) in trick_numbers(state, tricks)
        case NotAt(tricks):
            return len(state.tricks) not in trick_numbers(state, tricks)
        case _:
            assert_never(test)


def _in_trick(state: State, cards: int | CardSet) -> int:
    """How many cards of a set are in the trick that has just ended. A number is itself."""
    if isinstance(cards, int):
        return cards
    return len(cards_in(state, cards).intersection(state.tricks[-1].cards))


def _is_within(state: State, number: int, least: int | CardSet, most: int | CardSet | None) -> bool:
    return _in_trick(state, least) <= number and (most is None or number <= _in_trick(state, most))


def still_to_win(state: State, tally: InOrder, so_far: int) -> list[Card]:
    """The listed cards that are in this game and have not yet won in their turn."""
    return [card for card in tally.cards if card in state.table.deck][so_far:]


def counted(state: State, tally: Tally, so_far: int) -> int:
    """A tally after the trick that has just ended, given what it was before."""
    if not all(passes(state, test) for test in tally.tests):
        return so_far
    match tally:
        case Tricks():
            return so_far + 1
        case CardsWon(cards):
            return so_far + _in_trick(state, cards)
        case InOrder():
            return so_far + (state.tricks[-1].won_with in still_to_win(state, tally, so_far)[:1])
        case _:
            assert_never(tally)


def room(state: State, tally: Tally) -> int:
    """The most that a tally could still grow by, for all that public facts can tell."""
    tricks = _could_pass(state, tally.tests)
    match tally:
        case Tricks():
            return tricks
        case CardsWon(cards):
            return min(_unplayed(state, cards), tricks * state.table.seats)
        case InOrder(cards):
            return min(_unplayed(state, NamedCards(cards)), tricks)
        case _:
            assert_never(tally)


def _unplayed(state: State, cards: CardSet) -> int:
    return len(cards_in(state, cards) - state.gone)


def _could_pass(state: State, tests: Sequence[Test]) -> int:
    """A trick that passes needs a number that is allowed, and a card of each set that it names."""
    to_come = set(range(len(state.tricks) + 1, state.table.tricks + 1))
    cards_left = []
    for test in tests:
        match test:
            case At(tricks):
                to_come &= trick_numbers(state, tricks)
            case NotAt(tricks):
                to_come -= trick_numbers(state, tricks)
            case WonWith(cards) | LedWith(cards) | EndedWith(cards) | PlayedBy(_, cards):
                cards_left.append(_unplayed(state, cards))
            case Containing(cards, int(at_least)) if at_least > 0:
                cards_left.append(_unplayed(state, cards))
    return min([len(to_come), *cards_left])
