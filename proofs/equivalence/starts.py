"""The reference: the start of an attempt."""

from dataclasses import replace
from typing import Any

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
from proofs.equivalence.roles import every_kind_of_role, same_bids
from proofs.evaluator.operations import truth
from proofs.evaluator.values import Value, tuple_of
from proofs.scoring import any_tokens
from proofs.tables import CHALLENGE, FOUR, playing, with_tasks
from proofs.theorem import Cases, theorem


def _is_faultless(both: Agreement, start: Value, checks: list[Check]) -> None:
    """The reference finds no misdeal just if the checks hold."""
    both.show(start=start)
    faultless = not_(truth(both.result(reference.misdeals, start)))
    both.same("Whether this is a game", faultless, obeyed(checks))
    both.possible(faultless, not_(faultless))


@theorem("deal.hands", "jarvis.deal")
def the_reference_accepts_the_same_deals(table: Table) -> Cases:
    """Of all ways to put any of the 40 cards into hands, and to lay JARVIS's hand out in seven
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


def _columns(state: Any) -> Value:
    return tuple_of(made(Column, *map(the_one, column)) for column in state.columns)


_DRAWS = [
    *with_tasks(3, 0),
    Mission(title="one colour", tasks=TaskRules(count=3, one_colour=True, tokens=("1", "omega"))),
    Mission(title="a small pile", tasks=TaskRules(count=2, drawn_from=NamedCards(("9s", "pink")))),
]
_MOST = Mission(title="ten tasks and tokens", tasks=TaskRules(count=10, tokens=TOKENS))


@theorem(
    "task.draw", at=[*playing(*_DRAWS, crews=[FOUR, CHALLENGE]), *playing(_MOST, crews=[FOUR])]
)
def the_reference_accepts_the_same_tasks(table: Table) -> Cases:
    """The reference accepts just those tasks that the constraints could draw, in the right number
    and with the mission's tokens on them.

    It is proved for up to three tasks, for one colour, for a smaller pile, and for ten tasks with
    all ten tokens. Nothing here reads the crew, so it is proved on each deck at one table.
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

    It is proved for ten tasks, with a role that is picked and one for each card of the deck.
    """
    state, count = deal.dealt(table, OPEN_DEAL), 10
    goals = logbook_mission(29).goals
    ways: list[tuple[Assignment, bool]] = [("draft", False), ("random", False), ("random", True)]
    for assign, is_position in ways:
        roles = every_kind_of_role(table)
        whole = replace(
            table,
            mission=Mission(roles=roles, tasks=TaskRules(count=count, assign=assign), goals=goals),
        )
        narrow, free = (
            reading_only(whole, "roles", "tasks.assign", "goals", "bids"),
            free_setup(whole),
        )
        tasks = any_tokens(free.tasks)[0]
        tasks = tuple(t if is_position else t._replace(owner=the(None, table.seats)) for t in tasks)
        given_roles = {name: free.roles[name] for name in list(free.roles)[::2] if is_position}
        drawn = replace(free, tasks=tasks, roles=given_roles)
        hands = tuple_of(map(the_set, state.hands))
        start = made(
            Start,
            narrow,
            hands,
            tasks_of(drawn)["tasks"],
            roles_of(drawn)["roles"],
            state.jarvis,
            _columns(state),
        )

        both, setup = Agreement(), deal.first_setup(narrow, state, tasks, given_roles)
        both.show(start=start)
        begun = both.result(engine.begin, start)
        empty = {
            "answers": (),
            "bids": (),
            "tricks": (),
            "passes": frozenset(),
            "draws": frozenset(),
        }
        both.same_state(
            begun, cards_of(state) | signals_of(state) | tasks_of(setup) | roles_of(setup)
        )
        both.same_state(
            begun, {**empty, "gone": the_set(first_score(setup).played), "start": start}
        )
        both.same_state(
            begun, {"step": Step.MOVE_TOKENS, "distress": None, "verdict": OPEN, "goals": ()}
        )
        both.same_state(begun, {"tallies": tuple(map(len, first_score(setup).tallies.values()))})
        both.holds(
            "nobody is bound by a bid, and the commander is first", same_bids(both, begun, setup)
        )
        both.holds("the set-up is well formed", is_sound(setup))
        owned = [any_of(task.owner) for task in tasks if is_position]
        legal = [each_card_is_in_one_hand(state), columns_are_dealt(state)]
        yield both.case(
            [*legal, is_sound(drawn), *owned], f"{assign}{', a position' * is_position}"
        )
