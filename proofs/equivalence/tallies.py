"""The reference: what goals count."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, Final

from crew.constraints import Score, tallies, verdict
from crew.constraints.deal import in_deck
from crew.constraints.sets import (
    common,
    some,
    some_cards,
    union,
    within,
)
from crew.engine import tallies as reference
from crew.files.limits import NUMBER
from crew.logic import Term, Var, all_of, and_, if_else
from crew.model.cards import DECK, ROCKETS
from crew.model.goals import (
    AddingUpTo,
    At,
    CardsWon,
    Containing,
    EndedWith,
    InOrder,
    LedBy,
    LedWith,
    NamedCards,
    NotAt,
    PlayedBy,
    Tally,
    Test,
    Tricks,
    WonBy,
    WonWith,
)
from crew.model.table import Table
from proofs.counting import as_many, in_steps
from proofs.equivalence.agreement import Agreement
from proofs.equivalence.invariant import any_finished_trick
from proofs.equivalence.open_sets import (
    COUNTED,
    CREWS,
    FEWEST,
    MOST,
    after_trick,
    is_smallest,
    open_sets,
    shown,
)
from proofs.equivalence.positions import (
    number_of,
    the_set,
)
from proofs.evaluator.values import count, total, tuple_of
from proofs.fault import miswritten
from proofs.open_goals import ANY_SEATS, any_cards, setup_with, standing_in
from proofs.theorem import Cases, theorem

_ORDERS: Final = DECK[:1], ROCKETS[::-1], DECK[4::7], DECK
"""Lists of cards. The challenge removes some from all but the first."""


@theorem(
    "goal.order",
    at=CREWS,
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
        position, so_far = (
            after_trick(table, number, last, gone=the_set(gone)),
            size([*before.values()]),
        )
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
    both.show(**shown(setup, COUNTED))
    won = common(any_cards(COUNTED, setup), trick.cards)
    for passed, after in steps(both, CardsWon(COUNTED), before, total):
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
    at=CREWS,
    faulty={
        "any-bound-needs-a-card": miswritten(
            reference._could_pass, "> 0", ">= 0", "A trick with none of a set needs one."
        ),
        "the-last-card-needs-no-room": miswritten(
            reference._could_pass,
            " | EndedWith(cards)",
            "",
            "A trick can end with a card that is gone.",
        ),
        "a-played-card-needs-no-room": miswritten(
            reference._could_pass,
            " | PlayedBy(_, cards)",
            "",
            "A seat can play a card that is gone.",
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
    sets = FEWEST, MOST, *(NamedCards((name,)) for name in ("first", "winning", "last", "own"))
    every: tuple[Test, ...] = WonBy(ANY_SEATS), LedBy(ANY_SEATS), AddingUpTo(1), NotAt(("last",))
    every += (
        Containing(FEWEST, 1, MOST),
        LedWith(sets[2]),
        WonWith(sets[3]),
        EndedWith(sets[4]),
        PlayedBy(ANY_SEATS, sets[5]),
        At((*range(3, table.tricks), "last")),
    )
    others = [Containing(FEWEST, least) for least in (0, 2, NUMBER, MOST)]
    kinds: list[Tally] = [Tricks(), CardsWon(COUNTED), InOrder(ROCKETS)]
    tried: list[tuple[int, tuple[Test, ...]]] = [(1, (test,)) for test in (*others, *every)]
    tried += product(range(1, table.tricks + 1), [(), every])
    for kind in kinds:
        both = Agreement(open_sets(setup))
        for number, tests in tried:
            tally, position = (
                replace(kind, tests=tests),
                after_trick(table, number, gone=the_set(gone)),
            )
            with standing_in(tallies, cards_in=any_cards):
                rooms = tallies.rooms(tally, setup, Score(number, gone, (), False, {}, {}))
            room = both.result(reference.room, position, tally)
            both.show(position=position, tally=tally, **shown(setup, COUNTED, *sets), room=room)
            both.show(rooms_in_the_constraints=tuple_of(map(total, rooms)))
            both.holds("the room is the smallest of these", is_smallest(room, rooms))
        yield both.case([], type(kind).__name__, sums=True)
