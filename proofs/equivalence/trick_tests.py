"""The reference: the tests of one trick."""

from collections.abc import Iterator, Sequence
from itertools import chain, product, starmap
from typing import Any, Final, cast, get_args

from crew.constraints import SetUp, Trick, tallies
from crew.constraints.deal import tricks_to_come
from crew.constraints.sets import (
    Cards,
    Number,
    common,
    no_more,
    one_card,
    some,
    union,
    without,
)
from crew.engine import tallies as reference
from crew.files.limits import NUMBER
from crew.logic import (
    Term,
    all_of,
    and_,
    at_most,
    iff,
    implies,
    none_of,
    not_,
)
from crew.model.goals import (
    AddingUpTo,
    At,
    Containing,
    EndedWith,
    LedBy,
    LedWith,
    NamedCards,
    NotAt,
    PlayedBy,
    Test,
    TrickWord,
    WonBy,
    WonWith,
)
from crew.model.phrases import found_in
from crew.model.table import Table
from proofs import numbers as wholes
from proofs.counting import as_many, in_steps
from proofs.equivalence.agreement import Agreement
from proofs.equivalence.invariant import any_finished_trick
from proofs.equivalence.open_sets import (
    COUNTED,
    CREWS,
    FEWEST,
    MOST,
    after_trick,
    each_once,
    open_sets,
    shown,
    the_seats,
)
from proofs.equivalence.positions import (
    made,
)
from proofs.evaluator import Evaluator
from proofs.evaluator.operations import contains, members
from proofs.evaluator.values import Value, collection, count, total, tuple_of
from proofs.fault import miswritten
from proofs.numbers import Whole, unknown
from proofs.open_goals import ANY_SEATS, any_cards, setup_with, standing_in
from proofs.theorem import Case, Cases, theorem

_AS_SUMS: Final = {len: lambda whole: total([there for there, _ in members(whole)])}
"""Sizes are kept as sums, however small they are."""


_LATE: Final = "range(last - last // 2 + 1, last + 1)", "range(last // 2 + 1, last + 1)"


@theorem(
    at=CREWS,
    faulty={
        "the-leader-is-the-winner": miswritten(
            reference.passes, "trick.leader in", "trick.winner in", "The winner is taken to lead."
        ),
        "the-second-card-ends-a-trick": miswritten(
            reference.passes, "cards[-1]", "cards[1]", "The second card is taken for the last."
        ),
        "seat-0-always-plays-first": miswritten(
            reference.passes,
            "left_of(trick.leader,",
            "left_of(0,",
            "A trick's cards are taken to be in the order of the seats.",
        ),
        "the-middle-trick-is-late": miswritten(
            reference.trick_numbers, *_LATE, "The middle trick is in the second half."
        ),
        "even-tricks-are-odd": miswritten(
            tallies.tricks_named, "range(2,", "range(1,", "Tricks are numbered from 0."
        ),
    },
)
def the_reference_tests_a_trick_in_the_same_way(table: Table) -> Cases:
    """Any trick passes each test of who played what, and when, in the reference just if it does in
    the constraints, and both allow the same number of tricks still to come.

    The trick and the sets of cards, of seats and of trick numbers are left open. Tricks are named
    by any numbers and any of the words for them.
    """
    setup, (trick, last, _, finished) = setup_with(table), any_finished_trick(table)
    tests: list[Test] = [WonBy(ANY_SEATS), LedBy(ANY_SEATS), PlayedBy(ANY_SEATS, COUNTED)]
    tests += [WonWith(COUNTED), LedWith(COUNTED), EndedWith(COUNTED)]
    both = _compared(setup, trick, last, tests)
    yield both.case([finished], "who and what")
    yield _trick_numbers(table)


def _compared(setup: SetUp, trick: Trick, last: Value, tests: Sequence[Test]) -> Agreement:
    both, position = Agreement(open_sets(setup)), after_trick(setup.table, 1, last)
    both.show(position=position, seats=the_seats(setup.holder(ANY_SEATS.role)))
    both.show(**shown(setup, *found_in(tuple(tests), NamedCards)))
    for test in tests:
        with standing_in(tallies, cards_in=any_cards):
            passes = tallies.passes(test, setup, 1, trick)
        found = both.result(reference.passes, position, test)
        both.same(f"Whether it passes {test}", found, passes)
    both.possible(passes, not_(passes))
    return both


def _trick_numbers(table: Table) -> Case:
    """The constraints work these out in plain Python, so their source is read too."""
    numbers = [*range(1, table.tricks + 2), *get_args(TrickWord)]
    named = [
        collection(tuple, zip(some("names", place, size=len(numbers)), numbers, strict=True))
        for place in range(3)
    ]
    tests = list(map(made, [At, NotAt, At], named))
    both, read = Agreement(), Evaluator()
    each = [read.call(tallies.allowed_tricks, tuple_of([test]), table) for test in tests[:2]]
    allowed = read.call(tallies.allowed_tricks, tuple_of(tests), table)
    for number in range(1, table.tricks + 1):
        position = after_trick(table, number)
        both.show(position=position, at=named[0], not_at=named[1], and_at=named[2])
        for test, own in zip(tests, each, strict=False):
            passes = both.result(reference.passes, position, test)
            both.same(f"Whether it passes {test.kind.__name__}", passes, contains(own, number))
        to_come = count(contains(allowed, later) for later in tricks_to_come(table, number))
        found = both.result(reference._could_pass, position, tuple_of(tests))
        both.same("The tricks to come that are allowed", found, to_come)
    for kind, name, number in product((At, NotAt), numbers, range(1, table.tricks + 1)):
        test = kind((cast(Any, name),))
        passes = tallies.passes(test, setup_with(table), number, cast(Trick, None))
        both.holds(
            "a trick passes if allowed", passes == (number in tallies.allowed_tricks([test], table))
        )
    return both.case([], "trick numbers")


@theorem(
    at=CREWS,
    faulty={
        "a-test-wants-one-more": miswritten(
            reference._is_within, "least) <= number", "least) < number", "A lower bound is strict."
        ),
        "a-whole-set-is-enough": miswritten(
            tallies._no_more_of,
            "len(theirs) + 1",
            "len(theirs)",
            "A trick with every card of a small set has no more of any other.",
        ),
    },
)
def the_reference_counts_the_same_cards_in_a_trick(table: Table) -> Cases:
    """Any trick holds so many cards of a set in the reference just if it does in the constraints.

    The trick and the sets are left open. A bound is each number from 0 to two more than a trick
    holds, the largest that a file may have, or the count of an open set, which may overlap the one
    that is counted. That every card is in a set is such a bound.
    """
    setup, (trick, last, _, finished) = setup_with(table), any_finished_trick(table)
    sets = own, fewest, most = [any_cards(cards, setup) for cards in (COUNTED, FEWEST, MOST)]
    held = [common(cards, trick.cards) for cards in sets]
    in_it = [no_more([cards[card]], [trick.cards[card]]) for cards in held for card in cards]
    facts = [*each_once(trick.cards, trick.plays), *in_it]
    few = [at_most(cards.values(), table.seats) for cards in held]

    def balance(one: Cards, other: Cards) -> Iterator[Term]:
        """The cards that are in both sets count alike on either side."""
        sets = one, without(other, one), other, without(one, other)
        for card in table.deck:
            counts = [common(cards, {card: trick.cards[card]})[card] for cards in sets]
            yield and_(as_many(counts[:2], counts[2:]), no_more(counts[3:], counts[:1]))
            yield no_more(counts[1:2], counts[2:3])

    apart = [*balance(own, fewest), *balance(own, most)]
    numbers = [*range(table.seats + 3), NUMBER]
    bounds: Any = product([*numbers, FEWEST], [None, *numbers, MOST])
    both = _compared(setup, trick, last, [Containing(COUNTED, *each) for each in bounds])
    yield _small_sets(setup, trick)
    yield both.case([*few, *apart, finished], "how many", sums=True)
    yield Case([finished], all_of([*facts, *apart]), "each card once")
    yield Case(facts, all_of(few), "a card for each seat", sums=True)


def _small_sets(setup: SetUp, trick: Trick) -> Case:
    """The constraints count less far where a set is known to have few cards of its own."""
    own, deck = any_cards(COUNTED, setup), setup.table.deck

    def passes(counted: Cards) -> Term:
        with standing_in(
            tallies, cards_in=lambda c, _: counted if c is COUNTED else any_cards(c, _)
        ):
            return tallies.passes(Containing(COUNTED, FEWEST), setup, 1, trick)

    alike = (
        implies(
            none_of(own[card] for card in deck[size:]),
            iff(passes({card: own[card] for card in deck[:size]}), passes(own)),
        )
        for size in range(setup.table.seats)
    )
    return Case([], all_of(alike), "small sets")


@theorem(
    at=CREWS,
    faulty={
        "cards-are-worth-one-less": miswritten(
            reference.passes, "(worth, 1)", "(worth, 0)", "A card adds one less than its number."
        ),
        "a-sum-needs-both-halves": miswritten(
            tallies._sum_of, "[True, *", "[False, *", "A half that adds nothing spoils a sum."
        ),
        "a-sum-may-be-one-higher": miswritten(
            tallies._is_between,
            "most : most + 1",
            "most + 1 : most + 2",
            "A sum may pass its bound.",
        ),
    },
)
def the_reference_adds_up_a_trick_in_the_same_way(table: Table) -> Cases:
    """The numbers of any trick add up to so much in the reference just if they do in the
    constraints.

    The trick is left open, and so are the bounds, up to one more than a trick can reach. Each card
    is worth its number. The reference adds up value by value, and the constraints seat by seat, in
    steps: it is proved apart that steps add and compare as numbers do.
    """
    setup, (trick, last, _, finished) = setup_with(table), any_finished_trick(table)
    worth = [tallies.cards_in(cards, setup) for cards in AddingUpTo().worth]
    least, most = (some(name, size=len(worth) * table.seats + 1) for name in ("from", "to"))
    yield _steps_add_up(table.seats, len(worth))

    def is_between(added: Number, least: Number, most: Number | None) -> Term:
        return and_(no_more(least, added), most is None or no_more(added, most))

    both, position = Agreement(_AS_SUMS), after_trick(table, 1, last)
    for upper in None, most:
        with standing_in(tallies, _sum_of=lambda each: [*chain(*each)], _is_between=is_between):
            passes = tallies.passes(AddingUpTo(*cast(Any, (least, upper))), setup, 1, trick)
        test = made(AddingUpTo, total(least), upper and total(upper), AddingUpTo().worth)
        both.show(position=position, at_least=total(least), at_most=upper and total(upper))
        both.same("Whether it adds up", both.result(reference.passes, position, test), passes)
    cards = [(play, tallies._worth_of(play, worth)) for play in trick.plays]
    facts = [
        as_many([step], [play[card] for card in union(worth[below:])])
        for play, steps in cards
        for below, step in enumerate(steps)
    ]
    known = [*each_once(trick.cards, trick.plays), finished]
    yield both.case([*known, *facts], "adding up", sums=True)
    facts += (in_steps(steps) for _, steps in cards)
    yield Case([*map(one_card, trick.plays)], all_of(facts), "each card's worth")


def _steps_add_up(seats: int, highest: int) -> Case:
    """On numbers in steps, `_sum_of` and `_is_between` are what stands in for them.

    A sum of some seats' numbers is right if the sums of fewer are.
    """
    numbers = [unknown(f"worth({seat})") for seat in range(seats)]

    def steps_of(some: Sequence[Whole]) -> Number:
        return [wholes.total(some) >= step for step in range(1, len(some) * highest + 1)]

    own, sum_of, alike = [steps_of([number]) for number in numbers], tallies._sum_of, list[Term]()
    for size in range(1, seats + 1):
        with standing_in(
            tallies, _sum_of=lambda part: steps_of([numbers[own.index(n)] for n in part])
        ):
            pairs = zip(sum_of(own[:size]), steps_of(numbers[:size]), strict=True)
        alike += starmap(iff, pairs)
    whole, steps = wholes.total(numbers), steps_of(numbers)
    bounds = [*range(-1, len(steps) + 2), NUMBER]
    reached = {bound: whole >= bound for bound in bounds}
    kept = {None: True} | {bound: whole <= bound for bound in bounds}
    alike += (
        iff(tallies._is_between(steps, least, most), and_(reached[least], kept[most]))
        for least, most in product(reached, kept)
    )
    given = [and_(number >= 0, number <= highest) for number in numbers]
    return Case(given, all_of(alike), "steps", sums=True)
