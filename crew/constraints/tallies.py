"""What goals count: the tests of one trick, and the tallies that are folded over the tricks."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, permutations, product
from typing import assert_never

from crew.constraints.deal import in_deck, tricks_to_come
from crew.constraints.rules import definition
from crew.constraints.score import Counted, Score
from crew.constraints.sets import (
    Cards,
    Choice,
    Number,
    common,
    left_of,
    only_if,
    overlap,
    same,
    selected,
    the,
    these,
    without,
)
from crew.constraints.state import SetUp, Trick
from crew.constraints.tasks import carrying
from crew.logic import (
    Term,
    all_of,
    and_,
    any_of,
    at_least,
    at_most,
    heed_limit,
    implies,
    none_of,
    not_,
    or_,
)
from crew.model.cards import Card, in_order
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
from crew.model.table import Table


def cards_in(cards: CardSet, setup: SetUp) -> Cards:
    """The cards that a goal's set names."""
    match cards:
        case NamedCards():
            return these(in_deck(setup.table, in_order(cards.cards)))
        case TaskCards():
            return selected(size_of(cards, setup), (task.card for task in setup.tasks))
        case AllCards():
            return these(setup.table.deck)
        case _:
            assert_never(cards)


def size_of(cards: CardSet, setup: SetUp) -> Choice:
    """A term for each card of a set, or for each task whose card may be in it."""
    if not isinstance(cards, TaskCards):
        return tuple(cards_in(cards, setup).values())
    return carrying(setup.tasks, cards.token) if cards.token else (True,) * len(setup.tasks)


def seats_in(seats: Seats, setup: SetUp) -> Choice:
    """For each seat, whether it is among those that a goal names."""
    size = setup.table.seats
    match seats:
        case SeatNumber(seat):
            return the(seat, size)
        case Member(role):
            return setup.holder(role)
        case AllBut(one):
            return tuple(map(not_, seats_in(one, setup)))
        case Owners():
            return tuple(any_of(task.owner[seat] for task in setup.tasks) for seat in range(size))
        case Everyone():
            return (True,) * size
        case _:
            assert_never(seats)


def tricks_named(trick: TrickNumber, last: int) -> range:
    """The numbers that a number or a word stands for, in a deal of so many tricks."""
    match trick:
        case int():
            return range(trick, trick + 1)
        case "last" | "last-two" | "last-three" | "last-four" | "last-five":
            many = {"last": 1, "last-two": 2, "last-three": 3, "last-four": 4, "last-five": 5}[
                trick
            ]
            return range(last + 1 - many, last + 1)
        case "odd":
            return range(1, last + 1, 2)
        case "even":
            return range(2, last + 1, 2)
        case "first-half":
            return range(1, last // 2 + 1)
        case "second-half":
            return range(last - last // 2 + 1, last + 1)
        case _:
            assert_never(trick)


def allowed_tricks(tests: Iterable[Test], table: Table) -> set[int]:
    """The numbers of the tricks that these tests let through."""
    allowed = set(range(1, table.tricks + 1))
    for test in tests:
        if isinstance(test, At | NotAt):
            named = {n for trick in test.tricks for n in tricks_named(trick, table.tricks)}
            allowed = allowed & named if isinstance(test, At) else allowed - named
    return allowed


def passes(test: Test, setup: SetUp, number: int, trick: Trick) -> Term:
    """The trick with this number passes a test."""

    def plays(seats: Choice, cards: CardSet) -> Term:
        named = cards_in(cards, setup)
        return same(seats, [overlap(named, play) for play in trick.plays])

    match test:
        case WonBy(seats):
            return same(seats_in(seats, setup), trick.winner)
        case LedBy(seats):
            return same(seats_in(seats, setup), trick.leader)
        case WonWith(cards):
            return overlap(cards_in(cards, setup), trick.best)
        case LedWith(cards):
            return plays(trick.leader, cards)
        case EndedWith(cards):
            return plays(left_of(trick.leader, -1), cards)
        case PlayedBy(seats, cards):
            return plays(seats_in(seats, setup), cards)
        case Containing(cards, least, most):
            few_enough = most is None or _no_more_of(cards, most, setup, trick)
            return and_(_no_more_of(least, cards, setup, trick), few_enough)
        case AddingUpTo(least, most, worth):
            sets = [cards_in(cards, setup) for cards in worth]
            return _is_between(
                _sum_of([_worth_of(card, sets) for card in trick.plays]), least, most
            )
        case At() | NotAt():
            return number in allowed_tricks([test], setup.table)
        case _:
            assert_never(test)


def _no_more_of(one: int | CardSet, other: int | CardSet, setup: SetUp, trick: Trick) -> Term:
    """The trick has no more of one set than of the other. A card of both tips neither side."""
    sets = [{} if isinstance(each, int) else cards_in(each, setup) for each in (one, other)]
    ours, theirs = (
        list(common(without(*pair), trick.cards).values()) for pair in permutations(sets)
    )
    if isinstance(one, int):
        return at_least(theirs, one)
    if isinstance(other, int):
        return at_most(ours, other)
    counts = range(1, min(len(theirs) + 1, setup.table.seats) + 1)
    return all_of(implies(at_least(ours, count), at_least(theirs, count)) for count in counts)


def _worth_of(card: Cards, sets: Sequence[Cards]) -> Number:
    """What a card is worth, in steps: at least 1, at least 2, and so on."""
    return [*accumulate((overlap(cards, card) for cards in reversed(sets)), or_)][::-1]


def _sum_of(numbers: Sequence[Number]) -> Number:
    """The sum of some numbers in steps, in steps too. Adding up by halves takes few terms."""
    if not (half := len(numbers) // 2):
        return numbers[0]
    one, other = ([True, *_sum_of(part)] for part in (numbers[:half], numbers[half:]))
    ways: list[list[Term]] = [[] for _ in range(len(one) + len(other) - 1)]
    for (m, ours), (n, theirs) in product(enumerate(one), enumerate(other)):
        ways[m + n].append(and_(ours, theirs))
    return list(map(any_of, ways[1:]))


def _is_between(steps: Number, least: int, most: int | None) -> Term:
    """A number in steps is within these bounds."""
    reached = least <= 0 or any_of(steps[least - 1 : least])
    return and_(reached, most is None or (most >= 0 and none_of(steps[most : most + 1])))


@definition("goal.order")
def wins_in_turn(cards: Sequence[Card], before: Counted, trick: Trick) -> Counted:
    """A listed card counts when it wins a trick, if the one before it has counted already."""
    due = [True, *(before.get(card, False) for card in cards)]
    return {
        c: and_(trick.best.get(c, False), is_due) for c, is_due in zip(cards, due, strict=False)
    }


def added(tally: Tally, setup: SetUp, before: Counted, number: int, trick: Trick) -> Counted:
    """What the trick with this number adds to a tally."""
    heed_limit()
    passing = all_of(passes(test, setup, number, trick) for test in tally.tests)
    match tally:
        case Tricks():
            return only_if(passing, {number: True})
        case CardsWon(cards):
            return dict(only_if(passing, common(cards_in(cards, setup), trick.cards)).items())
        case InOrder(cards):
            return only_if(passing, wins_in_turn(in_deck(setup.table, cards), before, trick))
        case _:
            assert_never(tally)


def rooms(tally: Tally, setup: SetUp, score: Score) -> list[Number]:
    """Numbers that a tally cannot grow by more than: first the tricks' room, then the cards'."""

    def unplayed(cards: CardSet) -> Number:
        return list(without(cards_in(cards, setup), score.played).values())

    table = setup.table
    to_come = allowed_tricks(tally.tests, table) & {*tricks_to_come(table, score.tricks_played)}
    tricks = [[True] * len(to_come), *map(unplayed, _needed_by(tally.tests))]
    match tally:
        case Tricks():
            return tricks
        case CardsWon(cards):
            return [*([*room] * table.seats for room in tricks), unplayed(cards)]
        case InOrder(cards):
            return [*tricks, unplayed(NamedCards(cards))]
        case _:
            assert_never(tally)


def _needed_by(tests: Iterable[Test]) -> Iterable[CardSet]:
    """The sets of which a trick must have a card to pass."""
    for test in tests:
        match test:
            case WonWith(cards) | LedWith(cards) | EndedWith(cards) | PlayedBy(_, cards):
                yield cards
            case Containing(cards, int(least)) if least > 0:
                yield cards
