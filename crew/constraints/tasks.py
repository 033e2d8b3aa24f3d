"""Tasks and their tokens, judged after a trick."""

from collections.abc import Sequence
from typing import NamedTuple

from crew.constraints.rules import Check, condition, definition
from crew.constraints.sets import Choice, overlap, same
from crew.constraints.state import Task, Trick
from crew.logic import (
    Term,
    all_of,
    and_,
    any_of,
    at_least,
    iff,
    implies,
    none_of,
    not_,
    or_,
)
from crew.model.rulings import Rulings
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, Token


class TasksDone(NamedTuple):
    """For each task, whether it was done before a trick, in it, and by its end."""

    before: Choice
    now: Choice
    after: Choice


@definition("task.owner")
def done_in(task: Task, trick: Trick) -> Term:
    """A task is done when its owner wins the trick that holds its card."""
    return and_(overlap(task.card, trick.cards), same(task.owner, trick.winner))


@condition("task.owner")
def nobody_else_wins(task: Task, trick: Trick) -> Term:
    """Nobody but its owner wins the trick that holds a task's card."""
    return implies(overlap(task.card, trick.cards), same(task.owner, trick.winner))


@condition("task.leftover")
def done_by_the_end(done: Term, tricks_left: int) -> Term:
    """No task is still open after the last trick."""
    return tricks_left > 0 or done


@condition("token.number")
def takes_its_place(carrier: Choice, number: int, done: TasksDone) -> Term:
    """A numbered task is done in the very trick that takes the count of done tasks to it."""
    place_taken = and_(not_(at_least(done.before, number)), at_least(done.after, number))
    still_open = and_(any_of(carrier), not_(same(carrier, done.before)))
    return implies(still_open, iff(same(carrier, done.now), place_taken))


@condition("token.arrow")
def waits_for_fewer_arrows(tasks: Sequence[Task], arrows: Token, done: TasksDone) -> Term:
    """An arrow task is not done while one with fewer arrows is still open."""
    earlier = carrying(tasks, *ARROWS[: ARROWS.index(arrows)])
    earlier_done = all_of(map(implies, earlier, done.after))
    return implies(same(carrying(tasks, arrows), done.now), earlier_done)


@condition("token.omega")
def comes_last(tasks: Sequence[Task], done: TasksDone) -> Term:
    """The omega task leaves no task open, nor shares a trick with the number of the last place."""
    last_number = carrying(tasks, *(token for token in NUMBERS if int(token) == len(tasks)))
    last = and_(all_of(done.after), not_(same(last_number, done.now)))
    return implies(same(carrying(tasks, OMEGA), done.now), last)


@condition("token.same-trick")
def apart_if_strict(rulings: Rulings, tasks: Sequence[Task], token: Token, done: TasksDone) -> Term:
    """Under the strict ruling no tokenless task shares a trick with a numbered or omega task."""
    if rulings.same_trick_tasks == "any-order":
        return True
    tokenless = [none_of(task.token.values()) for task in tasks]
    return not_(and_(same(carrying(tasks, token), done.now), same(tokenless, done.now)))


def carrying(tasks: Sequence[Task], *tokens: Token) -> Choice:
    """Which tasks have one of these tokens."""
    return tuple(any_of([task.token.get(token, False) for token in tokens]) for task in tasks)


def progress(tasks: Sequence[Task], before: Choice, trick: Trick) -> TasksDone:
    """What a trick does to the tasks."""
    now = tuple(done_in(task, trick) for task in tasks)
    return TasksDone(before, now, tuple(map(or_, before, now)))


def token_checks(
    rulings: Rulings, tasks: Sequence[Task], token: Token, done: TasksDone
) -> list[Check]:
    """What one token asks of a trick."""
    if token in ARROWS:
        return [waits_for_fewer_arrows.check(tasks, token, done)]
    apart = apart_if_strict.check(rulings, tasks, token, done)
    if token == OMEGA:
        return [comes_last.check(tasks, done), apart]
    return [takes_its_place.check(carrying(tasks, token), int(token), done), apart]
