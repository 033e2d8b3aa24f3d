"""The reference: the start of an attempt."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import product
from types import SimpleNamespace
from typing import Any, get_args

from crew import engine
from crew.constraints import Check, deal, obeyed
from crew.constraints.deal import OPEN_DEAL
from crew.constraints.free import free_setup
from crew.constraints.jarvis import columns_are_dealt
from crew.constraints.sets import one_card, some_cards, the, union, within
from crew.constraints.state import Task
from crew.constraints.tasks import carrying
from crew.constraints.verdict import first_score
from crew.engine import deal as reference
from crew.engine.state import OPEN, Step
from crew.files import logbook_mission
from crew.logic import all_of, and_, any_of, at_most, exactly, none_of, not_
from crew.model.cards import DECK
from crew.model.goals import NamedCards
from crew.model.mission import Assignment, Mission, TaskRules
from crew.model.record import Column, Start
from crew.model.table import Table
from crew.model.tasks import TOKENS
from proofs.counting import in_steps, size_of
from proofs.equivalence.agreement import Agreement
from proofs.equivalence.bids import same_bids
from proofs.equivalence.invariant import each_card_is_in_one_hand, is_sound
from proofs.equivalence.positions import (
    cards_of,
    made,
    reading_only,
    roles_of,
    signals_of,
    tasks_of,
    the_one,
    the_set,
)
from proofs.equivalence.roles import every_kind_of_role
from proofs.evaluator.operations import truth
from proofs.evaluator.values import Value, tuple_of
from proofs.faults import FAULTY_RULES
from proofs.open_goals import standing_in
from proofs.scoring import any_tokens
from proofs.tables import CHALLENGE, CREWS, FIVE, FOUR, THREE, playing, with_tasks
from proofs.theorem import Case, Cases, theorem


def _is_faultless(both: Agreement, start: Value, checks: list[Check]) -> None:
    """The reference finds no misdeal just if the checks hold."""
    both.show(start=start)
    faultless = not_(truth(both.result(reference.misdeals, start)))
    both.same("Whether this is a game", faultless, obeyed(checks))
    both.possible(faultless, not_(faultless))


@theorem(
    "deal.hands",
    "jarvis.deal",
    at=CREWS[::-1],
    faulty={"five-pairs-are-not-checked": FAULTY_RULES["five-pairs-are-not-checked"]},
)
def the_reference_accepts_the_same_deals(table: Table) -> Cases:
    """Of all ways to put any of the 40 cards into hands, and to lay JARVIS's hand out in its
    pairs, the reference and the constraints accept the same ones as deals."""
    state = deal.dealt(table, OPEN_DEAL)
    hands = [some_cards("dealt", seat, among=DECK) for seat in range(table.seats)]
    strays = (held for hand in hands for card, held in hand.items() if card not in table.deck)
    checks = [*deal.deal_checks(table, state), Check("challenge.deck", none_of(strays))]
    places, given = [place for column in state.columns for place in column], []
    if state.jarvis is not None:  # A file gives JARVIS's hand as its pairs.
        laid, hand = union(places), state.hands[state.jarvis]
        once = (at_most((place[card] for place in places), 1) for card in table.deck)
        given = [*map(one_card, places), *once, within(laid, hand), within(hand, laid)]
    both = Agreement()
    start = made(Start, table, tuple_of(map(the_set, hands)), (), (), state.jarvis, _columns(state))
    _is_faultless(both, start, checks)
    yield from both.cases([], "", [in_steps(size_of(hand)) for hand in hands], given)


@theorem("deal.redeal", at=[THREE, FOUR, FIVE, CHALLENGE])
def the_reference_calls_for_the_same_redeals(table: Table) -> Cases:
    """Whatever the hands, the reference and the constraints deal again in the same cases.

    It is proved for two sets of any of the 40 cards. JARVIS's hand is a hand like the others.
    """
    state, sets = deal.dealt(table, OPEN_DEAL), [some_cards("named", n, among=DECK) for n in (0, 1)]

    def naming(each: Iterable[Value]) -> Table:
        return reading_only(table, redeal=tuple(SimpleNamespace(cards=cards) for cards in each))

    with standing_in(deal, these=dict, layout_checks=lambda *_: []):
        checks = deal.deal_checks(naming(sets), state)
    others = reference.misfits, reference._hands, reference._jarvis, reference._tasks
    both, named = Agreement(dict.fromkeys(others, lambda _: ())), list(map(the_set, sets))
    both.show(first_set=named[0], second_set=named[1])
    _is_faultless(both, made(Start, naming(named), tuple_of(map(the_set, state.hands))), checks)
    yield both.case([])


def _columns(state: Any) -> Value:
    return tuple_of(made(Column, *map(the_one, column)) for column in state.columns)


_DRAWS = [
    *with_tasks(3, 0),
    Mission(title="one colour", tasks=TaskRules(count=3, one_colour=True, tokens=("1", "omega"))),
    Mission(title="a small pile", tasks=TaskRules(count=2, drawn_from=NamedCards(("9s", "pink")))),
]
_LARGER = [
    *with_tasks(9, 4, tokens=("1", "2", ">", "omega")),
    Mission(title="ten tasks and tokens", tasks=TaskRules(count=10, tokens=TOKENS)),
]


@theorem(
    "task.draw", at=[*playing(*_DRAWS, crews=[FOUR, CHALLENGE]), *playing(*_LARGER, crews=[FOUR])]
)
def the_reference_accepts_the_same_tasks(table: Table) -> Cases:
    """The reference accepts just those tasks that the constraints could draw, in the right number
    and with the mission's tokens on them.

    It is proved for up to three tasks, for one colour and for a smaller pile, on each deck. On the
    full deck it is proved for four to nine tasks with four tokens, and for ten with all ten.
    Nothing here reads the crew.
    """
    for count in sorted(
        {table.task_count, max(table.task_count - 1, 0), min(table.task_count + 1, 3)}
    ):
        cards = [some_cards("task", place, among=DECK) for place in range(count)]
        tasks, _ = any_tokens([Task(card, the(None, table.seats), {}) for card in cards])
        wanted = [
            token for place in range(table.task_count) for token in deal.token_laid_on(table, place)
        ]
        laid = all_of(exactly(carrying(tasks, token), wanted.count(token)) for token in TOKENS)
        checks = [
            deal.drawn_from_pile.check(table, cards),
            Check("task.draw", and_(count == table.task_count, laid)),
        ]
        drawn = tasks_of(replace(free_setup(table), tasks=tasks))["tasks"]
        both = Agreement(dict.fromkeys([reference._hands, reference._jarvis], lambda _: ()))
        _is_faultless(both, made(Start, table, tasks=drawn), checks)
        sound = is_sound(replace(free_setup(table), tasks=tasks, commander=(True,)))
        both.holds("the tasks are well formed", sound, obeyed(checks))
        case = both.case(
            [*map(one_card, cards), *(at_most(t.token.values(), 1) for t in tasks)],
            f"{count} drawn",
        )
        if count == table.task_count and count:
            yield case
        elif case.then is not True:
            yield case._replace(examples=[True])


@theorem("deal.commander", "trick.lead", "task.random", "role.left-of")
def the_reference_begins_the_same_way(table: Table) -> Cases:
    """From any deal, the reference and the constraints begin with the same commander, leader, cards
    in sight, owners and roles, whether or not a position gives some of them.

    It is proved for each way of assigning with no task or three, and no role. It is proved for ten
    tasks that are dealt round, beside roles that are picked or drafted, and two for each card.
    """
    goals = logbook_mission(29).goals
    for assign, count in product(get_args(Assignment), (3, 0)):
        yield _begun(table, Mission(tasks=TaskRules(count=count, assign=assign)), False)
    for is_position in False, True:
        tasks, roles = TaskRules(count=10, assign="random"), every_kind_of_role(table)
        yield _begun(table, Mission(roles=roles, tasks=tasks, goals=goals), is_position)


def _begun(table: Table, mission: Mission, is_position: bool) -> Case:
    state, whole = deal.dealt(table, OPEN_DEAL), replace(table, mission=mission)
    table = reading_only(whole, "roles", "tasks.assign", "goals", "bids", "role_bids")
    free = free_setup(whole)
    tasks = any_tokens(free.tasks)[0]
    tasks = tuple(t if is_position else t._replace(owner=the(None, table.seats)) for t in tasks)
    given_roles = {name: free.roles[name] for name in list(free.roles)[::2] if is_position}
    drawn = replace(free, tasks=tasks, roles=given_roles)
    laid_out = tasks_of(drawn)["tasks"], roles_of(drawn)["roles"], state.jarvis, _columns(state)
    start = made(Start, table, tuple_of(map(the_set, state.hands)), *laid_out, leader=None)

    both, setup = Agreement(), deal.first_setup(table, state, tasks, given_roles)
    both.show(start=start)
    begun, score = both.result(engine.begin, start), first_score(setup)
    for parts in (
        cards_of(state) | signals_of(state) | tasks_of(setup) | roles_of(setup),
        dict.fromkeys(["answers", "tricks", "goals"], ()),
        dict.fromkeys(["passes", "draws"], frozenset[Any]()),
        {"gone": the_set(score.played), "tallies": tuple(map(len, score.tallies.values()))},
        {"start": start, "step": Step.MOVE_TOKENS, "distress": None, "verdict": OPEN},
        {"draft_turns": setup.draft_turns, "bids": tuple(setup.role_bids), "handed_over": False},
    ):
        both.same_state(begun, parts)
    both.holds("nobody has bid, and the commander is first", same_bids(both, begun, setup))
    both.holds("the set-up is well formed", is_sound(setup))
    given = [each_card_is_in_one_hand(state), columns_are_dealt(state), is_sound(drawn)]
    given += [any_of(task.owner) for task in tasks if is_position]
    return both.case(given, f"{len(tasks)} by {mission.tasks.assign}{', owned' * is_position}")
