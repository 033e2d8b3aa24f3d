"""The reference: the cards and seats that goals name."""

from dataclasses import replace

from crew.constraints import SetUp, tallies
from crew.constraints.sets import (
    one_card,
    only_if,
    some,
    some_cards,
    union,
)
from crew.engine import tallies as reference
from crew.logic import (
    and_,
    any_of,
    at_most,
    iff,
)
from crew.model.cards import DECK, EVERY_WORD
from crew.model.goals import (
    COMMANDER,
    AllBut,
    AllCards,
    CardSet,
    Everyone,
    Member,
    NamedCards,
    OneSeat,
    Owners,
    SeatNumber,
    Seats,
    TaskCards,
)
from crew.model.table import Table
from crew.model.tasks import TOKENS
from proofs.equivalence.agreement import Agreement
from proofs.equivalence.invariant import is_sound
from proofs.equivalence.open_sets import CREWS, each_once, the_seats
from proofs.equivalence.positions import (
    reference_state,
    roles_of,
    tasks_of,
    the_set,
)
from proofs.evaluator.operations import members
from proofs.evaluator.values import Fields, Value, collection, total
from proofs.fault import miswritten
from proofs.open_goals import ANY_SEATS, setup_with, standing_in
from proofs.scoring import any_tokens, tokens_are_laid
from proofs.tables import FOUR, MOST_TASKS
from proofs.theorem import Case, Cases, theorem


@theorem(
    "challenge.deck",
    at=CREWS,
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
        sets += [AllCards(), *(NamedCards((word,)) for word in EVERY_WORD)]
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
    yield from both.cases([is_sound(setup)], f"{name}, size", each_once(every, cards), [], True)
