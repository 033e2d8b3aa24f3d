"""Handing out the tasks."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations

from crew.constraints import SetUp, obeyed
from crew.constraints.agenda import Step, agenda_of
from crew.constraints.assignment import (
    after_giving,
    after_moving_tokens,
    after_take,
    assign_checks,
    hands_over_own_task,
    shifts_to_bare_task,
    swaps_two_tokens,
    takes_free_task,
)
from crew.constraints.free import free_setup
from crew.constraints.sets import Choice, Number, left_of, only_if, raised, same, some, the
from crew.logic import (
    Term,
    all_of,
    and_,
    any_of,
    at_least,
    at_most,
    between,
    exactly,
    iff,
    implies,
    none_of,
    not_,
)
from crew.model.table import Table
from crew.model.tasks import TOKENS
from proofs.counting import TOP, size_of, sizes_follow
from proofs.scoring import any_tokens, is_settled, tokens_are_laid
from proofs.setting_up import any_set_up, any_start
from proofs.tables import FIVE, FOUR, THREE, playing, with_tasks
from proofs.theorem import Case, Cases, theorem, whichever

_SEATS = (THREE, FOUR, FIVE)
"""Handing out tasks depends only on the number of seats, and both variants have three."""
_DRAFTS = playing(*with_tasks(), crews=_SEATS)
_DISTRIBUTIONS = playing(24, 32, 43, crews=_SEATS)


@theorem("task.draft", at=_DRAFTS)
def the_draft_cannot_get_stuck(table: Table) -> Cases:
    """At every turn of the draft one seat is due and has a task to take, and after the last turn
    every task has exactly one owner."""
    _, first, dealt = any_start(table)
    setup, task = free_setup(table), some("takes", size=table.task_count)
    turns = agenda_of(first, False).count(Step.TAKE)
    taken = some("turns_taken", size=turns + 1)

    def on_course(now: SetUp, taken: Choice) -> Term:
        owned = [any_of(each.owner) for each in now.tasks]
        counts = (implies(is_it, exactly(owned, count)) for count, is_it in enumerate(taken))
        single = (at_most(each.owner, 1) for each in now.tasks)
        return all_of([exactly(taken, 1), exactly(now.turn, 1), *single, *counts])

    now, going_on = on_course(setup, taken), not_(taken[-1])
    choices = (the(place, len(task)) for place in range(len(task)))
    takes, after = takes_free_task(setup, setup.turn, task), after_take(setup, setup.turn, task)
    cases = {
        "start": Case(dealt, on_course(first, the(0, turns + 1))),
        "kept": Case([now, going_on, takes], on_course(after, left_of(taken))),
        "free": Case(
            [now, going_on], any_of(takes_free_task(setup, setup.turn, c) for c in choices)
        ),
        "end": Case([now, taken[-1]], all_of(exactly(each.owner, 1) for each in setup.tasks)),
    }
    yield whichever([], cases)


@theorem("task.draft", at=playing(47, crews=_SEATS))
def the_draft_goes_round_evenly(table: Table) -> Cases:
    """Throughout a draft the seats that have had their turn in this round, counted clockwise from
    the commander, own one task more than the others."""
    _, first, dealt = any_start(table)
    setup, seats = free_setup(table), range(table.seats)
    seat, task = some("seat", size=table.seats), some("takes", size=table.task_count)
    after = after_take(setup, seat, task)

    def even(now: SetUp, sizes: Sequence[Number]) -> Term:
        steps = (
            map(iff, raised(sizes[s - 1], now.commander[s])[:TOP], raised(sizes[s], now.turn[s]))
            for s in seats
        )
        return all_of([exactly(now.turn, 1), *map(all_of, steps)])

    def owned(now: SetUp, seat: int) -> dict[int, Term]:
        return dict(enumerate(_owned(now, seat)))

    old, new = ([some(name, s, size=TOP) for s in seats] for name in ("owns", "then_owns"))
    taken = [only_if(seat[s], dict(enumerate(task))) for s in seats]
    lemmas = (
        sizes_follow((owned(setup, s), owned(after, s)), (old[s], new[s]), {}, taken[s])
        for s in seats
    )
    legal = [exactly(seat, 1), takes_free_task(setup, seat, task)]
    cases = {
        "start": Case(dealt, even(first, [size_of(owned(first, s)) for s in seats])),
        "kept": Case([even(setup, old), *lemmas, *legal], even(after, new)),
    }
    yield whichever([], cases)


@theorem("task.decision", "task.hand-over", at=playing(20, 27, 37, crews=_SEATS))
def a_decision_gives_everything_to_one_other_seat(table: Table) -> Cases:
    """When play starts after a commander's decision, one other seat owns all the tasks. Only five
    players who may hand one over can split them, and then the commander still has one at most."""
    choices, legal = any_set_up(table)
    setup, spared = choices.setup, table.players == 5 and table.mission.tasks.hand_over
    owned = [_owned(setup, seat) for seat in range(table.seats)]
    has_the_rest = [at_least(tasks, table.task_count - spared) for tasks in owned]
    commanders = [same(task.owner, setup.commander) for task in setup.tasks]
    then = all_of([is_settled(setup), any_of(has_the_rest), at_most(commanders, spared)])
    yield Case(legal, then, examples=[exactly(commanders, spared)])


@theorem("task.distribution", at=_DISTRIBUTIONS)
def a_distribution_cannot_get_stuck(table: Table) -> Cases:
    """However the commander has legally given out the tasks so far, some seat can take the next."""
    _, setup, given = any_start(table)
    cases: dict[str, Case] = {}
    legal: list[Term] = []
    for place in range(table.task_count):
        seats = (the(seat, table.seats) for seat in range(table.seats))
        cases[f"task {place}"] = Case([*legal], any_of(_may_give(setup, place, s) for s in seats))
        owner = some("assigned", place, size=table.seats)
        legal.append(_may_give(setup, place, owner))
        setup = after_giving(setup, the(place, table.task_count), owner)
    yield whichever(given, cases)


@theorem("task.distribution", at=_DISTRIBUTIONS)
def exactly_the_even_distributions_are_allowed(table: Table) -> Cases:
    """The commander may give out the tasks in any way that leaves no two seats more than one task
    apart at the end, and in no other."""
    _, setup, given = any_start(table)
    legal = []
    for place in range(table.task_count):
        owner = some("assigned", place, size=table.seats)
        given.append(exactly(owner, 1))
        legal.append(_may_give(setup, place, owner))
        setup = after_giving(setup, the(place, table.task_count), owner)
    even = _within(setup, 1)
    yield Case(given, iff(all_of(legal), even), examples=[even])


@theorem("task.random", at=playing(*with_tasks(least=7, assign="random"), crews=_SEATS))
def random_tasks_are_dealt_evenly(table: Table) -> Cases:
    """Tasks dealt at random leave no two seats more than one apart, and the commander gets the
    first."""
    choices, legal = any_set_up(table)
    setup = choices.setup
    first = same(setup.tasks[0].owner, setup.commander)
    yield Case(legal, all_of([is_settled(setup), _within(setup, 1), first]))


@theorem("task.hand-over", at=playing(32, 47, crews=[FIVE]))
def a_hand_over_moves_one_own_task(table: Table) -> Cases:
    """A hand-over moves one task, away from the player who offers it. It need not keep the shares
    even: seats that were at most one task apart can end three apart, but no more, and two apart if
    they all had the same."""
    setup, task = free_setup(table), some("handed", size=table.task_count)
    giver, owner = some("hands_over", size=table.seats), some("handed_to", size=table.seats)
    legal, after = hands_over_own_task(setup, giver, task, owner), after_giving(setup, task, owner)
    pairs = list(zip(setup.tasks, after.tasks, strict=True))
    moved = [not_(same(old.owner, new.owner)) for old, new in pairs]
    was_theirs = same(moved, [same(old.owner, giver) for old, _ in pairs])
    share, remainder = divmod(table.task_count, table.seats)
    most, gap = share + bool(remainder), 2 + bool(remainder)
    even = [between(_owned(setup, seat), share, most) for seat in range(table.seats)]
    then = all_of([exactly(moved, 1), was_theirs, is_settled(after), _within(after, gap)])
    yield Case([is_settled(setup), *even, legal], then, examples=[not_(_within(after, gap - 1))])


@theorem("token.swap", "token.shift", at=playing(23, 40, crews=[FOUR]))
def moving_tokens_loses_none(table: Table) -> Cases:
    """A swap or a shift leaves the same tokens in play, one to a task. A swap leaves the same tasks
    bare, and a shift covers one that was."""
    setup = free_setup(table)
    tasks, laid = any_tokens(setup.tasks)
    setup, swap = replace(setup, tasks=tasks), table.mission.tasks.move_tokens == "swap"
    first, second = (some(name, size=len(tasks)) for name in ("token_from", "token_to"))
    legal = (swaps_two_tokens if swap else shifts_to_bare_task)(setup, first, second)
    after = after_moving_tokens(setup, first, second).tasks
    in_play = (iff(*(any_of(t.token[k] for t in each) for each in (tasks, after))) for k in TOKENS)
    covered = [
        and_(none_of(old.token.values()), any_of(new.token.values()))
        for old, new in zip(tasks, after, strict=True)
    ]
    then = all_of([tokens_are_laid(after), *in_play, exactly(covered, 0 if swap else 1)])
    yield Case([*laid, legal], then)


def _owned(setup: SetUp, seat: int) -> Number:
    return [task.owner[seat] for task in setup.tasks]


def _within(setup: SetUp, gap: int) -> Term:
    return all_of(
        implies(at_least(_owned(setup, one), count + gap), at_least(_owned(setup, other), count))
        for one, other in permutations(range(setup.table.seats), 2)
        for count in range(1, len(setup.tasks))
    )


def _may_give(setup: SetUp, place: int, owner: Choice) -> Term:
    return obeyed(assign_checks(setup, setup.commander, the(place, len(setup.tasks)), owner))
