"""The reference: what goals count."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Final, cast

from crew.constraints import Score, SetUp, Trick, tallies, verdict
from crew.constraints.deal import in_deck, tricks_to_come
from crew.constraints.sets import (
    Cards,
    Number,
    common,
    no_more,
    one_card,
    only_if,
    overlap,
    some,
    some_cards,
    union,
    within,
)
from crew.engine import tallies as reference
from crew.files.limits import NUMBER
from crew.logic import Term, Var, all_of, and_, any_of, at_most, if_else, iff, not_
from crew.model.cards import DECK, ROCKETS, SET_WORDS
from crew.model.goals import (
    COMMANDER,
    AddingUpTo,
    AllBut,
    AllCards,
    At,
    CardSet,
    CardsWon,
    Containing,
    Everyone,
    InOrder,
    LedBy,
    LedWith,
    Member,
    NamedCards,
    NotAt,
    OneSeat,
    Owners,
    SeatNumber,
    Seats,
    Tally,
    TaskCards,
    Test,
    Tricks,
    WonBy,
    WonWith,
)
from crew.model.table import Table
from crew.model.tasks import TOKENS
from proofs.counting import as_many, in_steps
from proofs.equivalence.agreement import Agreement
from proofs.equivalence.invariant import any_finished_trick, is_sound
from proofs.equivalence.open_sets import is_smallest, open_sets, the_seats
from proofs.equivalence.positions import (
    ending_with,
    made,
    number_of,
    reference_state,
    roles_of,
    tasks_of,
    the_set,
)
from proofs.evaluator import Evaluator
from proofs.evaluator.operations import contains, members
from proofs.evaluator.values import Fields, Unread, Value, collection, count, total, tuple_of
from proofs.fault import miswritten
from proofs.open_goals import ANY_SEATS, any_cards, setup_with, standing_in
from proofs.scoring import any_tokens, tokens_are_laid
from proofs.tables import CHALLENGE, FIVE, FOUR, JARVIS, MOST_TASKS, THREE
from proofs.theorem import Case, Cases, theorem

_CREWS: Final = CHALLENGE, THREE, FOUR, FIVE, JARVIS
_COUNTED, _FEWEST, _MOST = (NamedCards((name,)) for name in ("counted", "fewest", "most"))
_AS_SUMS: Final = {len: lambda whole: total([there for there, _ in members(whole)])}
"""Sizes are kept as sums, however small they are."""


def _after(table: Table, number: int, last: Value = None, **more: Value) -> Value:
    """The reference's state when the trick with this number has just ended."""
    tricks = ending_with(tuple_of([Unread()] * (number - 1)), Unread() if last is None else last)
    return reference_state(table, tricks=tricks, **more)


def _sets(setup: SetUp, *sets: NamedCards) -> dict[str, Value]:
    return {f"the set '{cards.words[0]}'": the_set(any_cards(cards, setup)) for cards in sets}


@theorem(
    "challenge.deck",
    at=_CREWS,
    faulty={
        "any-token-names-a-task": miswritten(
            reference.cards_in, "token in", "token not in", "A token names the other tasks."
        ),
        "everyone-owns-a-task": miswritten(
            reference.seats_in, "t.owner == seat", "t.owner != seat", "Others are the owners."
        ),
    },
)
def the_reference_names_the_same_cards_and_seats(table: Table) -> Cases:
    """Each set of cards or of seats that a goal can name has the same members and the same size in
    the reference and in the constraints.

    The named cards, the commander, a role's seat and the tasks' cards, owners and tokens are left
    open. There are none to ten tasks with four players, and none or two with the other crews.
    """
    for tasks in range(MOST_TASKS + 1) if table == FOUR else (0, 2):
        setup = setup_with(table, tasks=tasks)
        setup = replace(setup, tasks=any_tokens(setup.tasks)[0])
        position = reference_state(table, tasks_of(setup), roles_of(setup))
        yield _same_members(setup, position)
        yield from _same_sizes(setup, position) if tasks else ()


def _same_members(setup: SetUp, position: Value) -> Case:
    both = Agreement()
    both.show(position=position)
    ones: list[OneSeat] = [
        Member(COMMANDER),
        ANY_SEATS,
        Member("nobody"),
        *map(SeatNumber, range(setup.table.seats)),
    ]
    seats: list[Seats] = [*ones, *map(AllBut, ones), Owners(), Everyone()]
    for each in seats:
        listed = collection(list, members(both.result(reference.seats_in, position, each)))
        both.same(f"The seats of {each}", listed, the_seats(tallies.seats_in(each, setup)))

    sets: list[CardSet] = [*map(TaskCards, [None, *TOKENS])]
    if not setup.tasks:
        sets += [AllCards(), *(NamedCards((word,)) for word in SET_WORDS)]
        named = some_cards("named", among=DECK)
        both.show(named_cards=the_set(named))
        found = both.result(
            reference.cards_in, position, Fields(NamedCards, {"cards": the_set(named)})
        )
        singly = (only_if(named[c], tallies.cards_in(NamedCards((c,)), setup)) for c in DECK)
        both.same("The named cards in the game", found, the_set(union(singly)))
    for cards in sets:
        found = both.result(reference.cards_in, position, cards)
        both.same(f"The cards of {cards}", found, the_set(tallies.cards_in(cards, setup)))
        if not setup.tasks:
            both.same(f"The size of {cards}", len(found), total(tallies.size_of(cards, setup)))
    return both.case([is_sound(setup)], f"{len(setup.tasks)} tasks")


def _same_sizes(setup: SetUp, position: Value) -> Cases:
    """The reference counts the cards of a set, and the constraints the tasks."""
    both, name = Agreement(), f"{len(setup.tasks)} tasks"
    both.show(position=position)
    cards = [task.card for task in setup.tasks]
    for token in TOKENS:
        size = tallies.size_of(TaskCards(token), setup)
        both.holds(f"token {token} is on one task at most", at_most(size, 1))
    size = some("has_the_token", size=len(cards))
    with standing_in(tallies, size_of=lambda *_: size):
        held = tallies.cards_in(TaskCards(TOKENS[0]), setup).values()
    alike = and_(at_most(held, 1), iff(any_of(held), any_of(size)))
    both.holds("a token names one card if it is laid, and else none", alike, at_most(size, 1))
    yield both.case([*map(one_card, cards), tokens_are_laid(setup.tasks)], f"{name}, tokens")

    both, every = Agreement(), tallies.cards_in(TaskCards(), setup)
    both.show(position=position)
    size = tallies.size_of(TaskCards(), setup)
    both.same("The number of the tasks' cards", total(list(every.values())), total(size))
    yield from both.cases([is_sound(setup)], f"{name}, size", _each_once(every, cards), [], True)


def _each_once(cards: Cards, parts: Sequence[Cards]) -> list[Term]:
    """A set is made of single cards that differ, in a form that a solver can add up."""
    shared_out = (as_many([cards[card]], [part[card] for part in parts]) for card in cards)
    return [*map(one_card, parts), *shared_out]


@theorem(
    at=_CREWS,
    faulty={
        "the-leader-is-the-winner": miswritten(
            reference.passes, "trick.leader in", "trick.winner in", "The winner is taken to lead."
        ),
        "the-last-trick-is-any-other": miswritten(
            reference._numbers, "==", "!=", "Each number stands for the last trick."
        ),
        "a-test-wants-one-more": miswritten(
            reference._is_within, "least) <= number", "least) < number", "A lower bound is strict."
        ),
    },
)
def the_reference_tests_a_trick_in_the_same_way(table: Table) -> Cases:
    """Any trick passes each test in the reference just if it does in the constraints, and both
    allow the same number of tricks still to come.

    The trick and the sets of cards, of seats and of trick numbers are left open. A number of cards
    is each from 0 to two more than a trick holds, the largest that a file may have, or the count of
    an open set. Bounds on a sum are left open up to one more than a trick can reach, and each card
    is worth its number.
    """
    setup, (trick, last, _, finished) = setup_with(table), any_finished_trick(table)
    position, named = _after(table, 1, last), the_seats(setup.holder(ANY_SEATS.role))

    def compared(tests: Sequence[Test], **shown: Value) -> Agreement:
        both = Agreement(open_sets(setup))
        both.show(position=position, **shown)
        for test in tests:
            with standing_in(tallies, cards_in=any_cards):
                passes = tallies.passes(test, setup, 1, trick)
            found = both.result(reference.passes, position, test)
            both.same(f"Whether it passes {test}", found, passes)
        both.possible(passes, not_(passes))
        return both

    tests: list[Test] = [WonBy(ANY_SEATS), LedBy(ANY_SEATS), WonWith(_COUNTED), LedWith(_COUNTED)]
    yield compared(tests, seats=named, **_sets(setup, _COUNTED)).case([finished], "who and what")
    yield _trick_numbers(table)
    numbers, facts = [*range(table.seats + 3), NUMBER], _each_once(trick.cards, trick.plays)
    bounds: Any = product([*numbers, _FEWEST], [None, *numbers, _MOST])
    tests = [Containing(_COUNTED, *each) for each in bounds]
    both = compared(tests, **_sets(setup, _COUNTED, _FEWEST, _MOST))
    held = [common(any_cards(cards, setup), trick.cards) for cards in (_COUNTED, _FEWEST, _MOST)]
    in_it = [no_more([cards[card]], [trick.cards[card]]) for cards in held for card in cards]
    few = [at_most(cards.values(), table.seats) for cards in held]
    yield Case([finished], all_of([*facts, *in_it]), "each card once")
    yield Case([*facts, *in_it], all_of(few), "a card for each seat", sums=True)
    yield both.case([*few, finished], "how many", sums=True)
    yield from _adding_up(setup, trick, position, [*facts, finished])


def _adding_up(setup: SetUp, trick: Trick, position: Value, known: Sequence[Term]) -> Cases:
    """The reference adds up value by value, and the constraints seat by seat."""
    worth = [tallies.cards_in(cards, setup) for cards in AddingUpTo().worth]
    least, most = (some(name, size=len(worth) * setup.table.seats + 1) for name in ("from", "to"))

    def between(terms: Iterator[Term], least: Number, most: Number | None) -> Term:
        added = list(terms)
        return and_(no_more(least, added), most is None or no_more(added, most))

    both = Agreement(_AS_SUMS)
    for upper in None, most:
        with standing_in(tallies, between=between):
            passes = tallies.passes(AddingUpTo(*cast(Any, (least, upper))), setup, 1, trick)
        test = made(AddingUpTo, total(least), upper and total(upper), AddingUpTo().worth)
        both.show(position=position, at_least=total(least), at_most=upper and total(upper))
        both.same("Whether it adds up", both.result(reference.passes, position, test), passes)
    so_high = [union(worth[below:]) for below in range(len(worth))]
    facts = [
        as_many([overlap(cards, play)], [play[card] for card in cards])
        for play, cards in product(trick.plays, so_high)
    ]
    yield Case([*map(one_card, trick.plays)], all_of(facts), "adding up first")
    yield both.case([*known, *facts], "adding up", sums=True)


def _trick_numbers(table: Table) -> Case:
    """The constraints work these out in plain Python, so their source is read too."""
    numbers = [*range(1, table.tricks + 2), "last"]
    named = [
        collection(tuple, zip(some("names", place, size=len(numbers)), numbers, strict=True))
        for place in range(3)
    ]
    tests = list(map(made, [At, NotAt, At], named))
    both, read = Agreement(), Evaluator()
    each = [read.call(tallies.allowed_tricks, tuple_of([test]), table) for test in tests[:2]]
    allowed = read.call(tallies.allowed_tricks, tuple_of(tests), table)
    for number in range(1, table.tricks + 1):
        position = _after(table, number)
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


_ORDERS: Final = DECK[:1], ROCKETS[::-1], DECK[4::7], DECK
"""Lists of cards. The challenge removes some from all but the first."""


@theorem(
    "goal.order",
    at=_CREWS,
    faulty={
        "one-test-is-enough": miswritten(
            reference.counted, "all(", "any(", "A trick counts if it passes any one test."
        ),
        "a-card-may-be-skipped": miswritten(
            reference.counted, "[:1]", "[:2]", "The card after the next one counts too."
        ),
    },
)
def the_reference_counts_the_same_tallies(table: Table) -> Cases:
    """If a tally is the same in the reference and in the constraints before a trick, it is the same
    after it.

    The trick, the tally so far and the set that is counted are left open, and so is whether the
    trick passes each of none, one or three tests. Cards must win in one of four orders, which list
    from one card to all. The constraints have counted only earlier tricks, played cards or the
    start of an order, and that is proved to stay so.
    """
    setup, (trick, last, played, finished) = setup_with(table), any_finished_trick(table)
    passing: dict[Test, Term] = {At((n,)): Var(f"passes({n})") for n in range(3)}
    proved = {**open_sets(setup), reference.passes: lambda _, test: passing[test]}
    gone = union([played, trick.cards])

    def steps(
        both: Agreement, kind: Tally, before: Any, size: Any, number: int = 1
    ) -> Iterator[Any]:
        """With each list of tests: whether the trick passes, and what the constraints count."""
        position, so_far = _after(table, number, last, gone=the_set(gone)), size([*before.values()])
        for tally in (replace(kind, tests=tuple(passing)[:tests]) for tests in (3, 1, 0)):
            passed = [passing[test] for test in tally.tests]
            with standing_in(tallies, cards_in=any_cards, passes=lambda test, *_: passing[test]):
                score = Score(number - 1, played, (), False, {tally: before}, {})
                after = verdict.judge(setup, score, trick).score.tallies[tally]
            both.show(position=position, tally_so_far=so_far, tests_passed=tuple_of(passed))
            found = both.result(reference.counted, position, tally, so_far)
            both.same("The tally afterwards", found, size([*after.values()]))
            yield all_of(passed), after

    both = Agreement(proved)
    for number in range(1, table.tricks + 1):
        earlier = dict(enumerate(some("counted", size=number - 1), 1))
        for _, after in steps(both, Tricks(), earlier, count, number):
            both.holds("no later trick is counted", max(after) <= number)
    yield both.case([finished], "tricks")

    both, before, facts = Agreement(proved), some_cards("counted", among=table.deck), list[Term]()
    both.show(**_sets(setup, _COUNTED))
    won = common(any_cards(_COUNTED, setup), trick.cards)
    for passed, after in steps(both, CardsWon(_COUNTED), before, total):
        grows = all_of(as_many([after[card]], [before[card], won[card]]) for card in won)
        stays = all_of(as_many([after[card]], [before[card]]) for card in won)
        facts += [if_else(passed, grows, stays), within(after, gone)]
    yield from both.cases([finished, within(before, played)], "cards", facts, [], sums=True)

    for order in _ORDERS:
        both, before = Agreement(proved), some_cards("counted", among=in_deck(table, order))
        both.show(order=order)
        for _, after in steps(both, InOrder(order), before, number_of):
            starts = and_([*after] == [*before], in_steps([*after.values()]))
            both.holds("the cards that are counted start the order", starts)
        yield both.case([finished, in_steps([*before.values()])], f"{len(order)} in order")


@theorem(
    "deal.leftover",
    at=_CREWS,
    faulty={
        "any-bound-needs-a-card": miswritten(
            reference._could_pass, "> 0", ">= 0", "A trick with none of a set needs one."
        ),
        "a-trick-brings-one-card": miswritten(
            reference.room, " * state.table.seats", "", "A trick has room for one card."
        ),
    },
)
def the_reference_leaves_the_same_room(table: Table) -> Cases:
    """After any trick, the room of a tally in the reference is the smallest of its rooms in the
    constraints.

    The sets and the cards that have gone are left open. A tally has no test, any one, or one of
    each kind. The trick numbers in these are fixed: for any others, the number of tricks to come is
    in `the_reference_tests_a_trick_in_the_same_way`.
    """
    setup, gone = setup_with(table), some_cards("gone", among=table.deck)
    sets = _FEWEST, _MOST, NamedCards(("first",)), NamedCards(("winning",))
    every: tuple[Test, ...] = WonBy(ANY_SEATS), LedBy(ANY_SEATS), AddingUpTo(1), NotAt(("last",))
    every += (
        Containing(_FEWEST, 1, _MOST),
        LedWith(sets[2]),
        WonWith(sets[3]),
        At((*range(3, table.tricks), "last")),
    )
    others = [Containing(_FEWEST, least) for least in (0, 2, NUMBER, _MOST)]
    kinds: list[Tally] = [Tricks(), CardsWon(_COUNTED), InOrder(ROCKETS)]
    tried: list[tuple[int, tuple[Test, ...]]] = [(1, (test,)) for test in (*others, *every)]
    tried += product(range(1, table.tricks + 1), [(), every])
    for kind in kinds:
        both = Agreement(open_sets(setup))
        for number, tests in tried:
            tally, position = replace(kind, tests=tests), _after(table, number, gone=the_set(gone))
            with standing_in(tallies, cards_in=any_cards):
                rooms = tallies.rooms(tally, setup, Score(number, gone, (), False, {}, {}))
            room = both.result(reference.room, position, tally)
            both.show(position=position, tally=tally, **_sets(setup, _COUNTED, *sets), room=room)
            both.show(rooms_in_the_constraints=tuple_of(map(total, rooms)))
            both.holds("the room is the smallest of these", is_smallest(room, rooms))
        yield both.case([], type(kind).__name__, sums=True)
