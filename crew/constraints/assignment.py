"""How tasks get their tokens and owners. A `Choice` names a seat, or a task by its place."""

from dataclasses import replace

from crew.constraints.rules import Check, condition, definition
from crew.constraints.sets import Choice, left_of, only_if, same, selected, union
from crew.constraints.state import SetUp, Task
from crew.logic import (
    Term,
    all_of,
    and_,
    any_of,
    at_least,
    at_most,
    exactly,
    if_else,
    implies,
    none_of,
    not_,
)
from crew.model.table import Table


@condition("token.swap")
def swaps_two_tokens(setup: SetUp, first: Choice, second: Choice) -> Term:
    """Where the mission allows it, two different tasks that both have a token swap them."""
    allowed = setup.table.mission.tasks.move_tokens == "swap"
    have_tokens = and_(same(first, _with_token(setup)), same(second, _with_token(setup)))
    return all_of([allowed, _two_tasks(first, second), have_tokens])


@condition("token.shift")
def shifts_to_bare_task(setup: SetUp, source: Choice, target: Choice) -> Term:
    """Where the mission allows it, one token moves to a task that has none."""
    allowed = setup.table.mission.tasks.move_tokens == "shift"
    to_bare = and_(same(source, _with_token(setup)), not_(same(target, _with_token(setup))))
    return all_of([allowed, _two_tasks(source, target), to_bare])


def after_moving_tokens(setup: SetUp, first: Choice, second: Choice) -> SetUp:
    """Each of the two tasks gets whatever token the other had."""
    tokens = [task.token for task in setup.tasks]
    of_first, of_second = selected(first, tokens), selected(second, tokens)
    tasks = tuple(
        task._replace(
            token=union(
                [only_if(none_of([a, b]), task.token), only_if(a, of_second), only_if(b, of_first)]
            )
        )
        for task, a, b in zip(setup.tasks, first, second, strict=True)
    )
    return replace(setup, tasks=tasks)


@condition("task.draft")
def takes_free_task(setup: SetUp, seat: Choice, task: Choice) -> Term:
    """The seat whose turn it is takes one task that has no owner."""
    free = (implies(taken, is_free) for taken, is_free in zip(task, _free(setup), strict=True))
    return all_of([same(seat, setup.turn), exactly(task, 1), *free])


@definition("task.draft")
def after_take(setup: SetUp, seat: Choice, task: Choice) -> SetUp:
    """The task is the taker's, and the draft goes on clockwise."""
    return replace(after_giving(setup, task, seat), turn=left_of(setup.turn))


@condition("task.decision")
def decides_for_another(setup: SetUp, seat: Choice, tasks: Choice, owner: Choice) -> Term:
    """The commander gives all the tasks to one other seat."""
    to_another = and_(exactly(owner, 1), not_(same(owner, setup.commander)))
    return all_of([same(seat, setup.commander), *tasks, to_another])


@condition("task.distribution")
def gives_revealed_task(setup: SetUp, seat: Choice, task: Choice, owner: Choice) -> Term:
    """The commander gives the first task that has no owner to any one seat."""
    free = _free(setup)
    revealed = [and_(is_free, none_of(free[:place])) for place, is_free in enumerate(free)]
    one_each = and_(exactly(task, 1), exactly(owner, 1))
    return all_of([same(seat, setup.commander), one_each, same(task, revealed)])


@condition("task.distribution")
def can_end_evenly(setup: SetUp) -> Term:
    """No seat has more than its share and one, and only the remainder can have that one."""
    share, remainder = divmod(len(setup.tasks), setup.table.seats)
    owned = [[task.owner[seat] for task in setup.tasks] for seat in range(setup.table.seats)]
    few_above = at_most((at_least(tasks, share + 1) for tasks in owned), remainder)
    return all_of([few_above, *(at_most(tasks, share + 1) for tasks in owned)])


def assign_checks(setup: SetUp, seat: Choice, tasks: Choice, owner: Choice) -> list[Check]:
    """What the commander's giving out of tasks must obey."""
    if setup.table.mission.tasks.assign == "decision":
        return [decides_for_another.check(setup, seat, tasks, owner)]
    return [
        gives_revealed_task.check(setup, seat, tasks, owner),
        can_end_evenly.check(after_giving(setup, tasks, owner)),
    ]


@definition("task.random")
def dealt_round(tasks: tuple[Task, ...], commander: Choice) -> tuple[Task, ...]:
    """Tasks assigned at random are dealt round in drawing order, from the commander."""
    return tuple(task._replace(owner=left_of(commander, n)) for n, task in enumerate(tasks))


@definition("task.hand-over")
def has_hand_over(table: Table) -> bool:
    """A hand-over needs five players, and a mission that allows it."""
    return table.mission.tasks.hand_over and table.players == 5


@condition("task.hand-over")
def hands_over_own_task(setup: SetUp, seat: Choice, task: Choice, owner: Choice) -> Term:
    """One player gives one of their own tasks to another."""
    own = same(task, [same(seat, each.owner) for each in setup.tasks])
    one_each = (exactly(choice, 1) for choice in (seat, task, owner))
    return all_of([has_hand_over(setup.table), *one_each, own, not_(same(seat, owner))])


def after_giving(setup: SetUp, tasks: Choice, owner: Choice) -> SetUp:
    """The chosen tasks belong to `owner`, whoever had them before."""

    def given(task: Task, is_given: Term) -> Task:
        seats = zip(owner, task.owner, strict=True)
        return task._replace(owner=tuple(if_else(is_given, new, old) for new, old in seats))

    return replace(setup, tasks=tuple(map(given, setup.tasks, tasks)))


def _free(setup: SetUp) -> Choice:
    return tuple(none_of(task.owner) for task in setup.tasks)


def _with_token(setup: SetUp) -> Choice:
    return tuple(any_of(task.token.values()) for task in setup.tasks)


def _two_tasks(first: Choice, second: Choice) -> Term:
    return all_of([exactly(first, 1), exactly(second, 1), not_(same(first, second))])
