"""The reference: giving out tasks."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import permutations
from typing import Any

from crew.constraints import Check, SetUp, assignment, obeyed
from crew.constraints.free import free_setup
from crew.constraints.sets import Choice, left_of, overlap, same
from crew.engine.state import Step
from crew.logic import Term, Var, all_of, and_, any_of, exactly, iff, implies, none_of, not_
from crew.model.cards import DECK
from crew.model.moves import Assign, HandOver, Shift, Swap, Take
from crew.model.table import Table
from proofs.counting import in_steps
from proofs.equivalence.agreement import WITHOUT_ANSWERS, Agreement, in_step
from proofs.equivalence.invariant import is_sound
from proofs.equivalence.positions import (
    any_of_these,
    changed,
    made,
    reading_only,
    reference_state,
    tasks_of,
    the_one,
)
from proofs.evaluator.values import Value, fields_of, if_then
from proofs.scoring import any_tokens
from proofs.tables import FIVE, FOUR, MOST_TASKS, THREE, playing, with_tasks
from proofs.theorem import Case, Cases, theorem


def _tables(most: int = MOST_TASKS, **rules: Any) -> tuple[Table, ...]:
    """Three tasks for every crew, and every number up to the most for four players."""
    every = playing(*with_tasks(most, **rules)[::-1], crews=[FOUR])
    return tuple(dict.fromkeys([*playing(*with_tasks(3, 3, **rules)), *every]))


class _Step:
    """Any set-up of a table's tasks, and a move of variables."""

    def __init__(self, step: Step, table: Table, *settings: str) -> None:
        setup = free_setup(table)
        tasks, _ = any_tokens(setup.tasks)
        self.setup = replace(setup, tasks=tasks, table=reading_only(table, *settings))
        self.given = [is_sound(self.setup)]
        self.step, self.both = step, Agreement({**in_step(step), **WITHOUT_ANSWERS})

    def any_of(self, name: str, options: Sequence[Any]) -> dict[Any, Term]:
        taken, just_one = any_of_these(name, options)
        self.given.append(just_one)
        return taken

    def seat(self, name: str, or_none_such: bool = False) -> tuple[Value, Choice]:
        seats = range(self.setup.table.seats)
        taken = self.any_of(name, [*seats, *[-1, len(seats)] * or_none_such])
        return the_one(taken), tuple(taken[seat] for seat in seats)

    def task(self, name: str, *more: None) -> tuple[Value, Choice]:
        """Any card, and the task that it is, if it is one."""
        card = self.any_of(name, [*DECK, *more])
        return the_one(card), tuple(overlap(task.card, card) for task in self.setup.tasks)

    @cached_property
    def position(self) -> Value:
        commander = the_one(self.setup.commander)
        return reference_state(self.setup.table, tasks_of(self.setup), commander=commander)

    def move(self, move: Value, checks: list[Check], after: SetUp, **parts: Value) -> Term:
        legal = self.both.move(self.position, move, checks, tasks_of(after) | parts)
        self.both.holds("the tasks are well formed afterwards", is_sound(after), legal)
        return legal

    def case(self, move: Value, checks: list[Check], after: SetUp, **parts: Value) -> Case:
        legal = self.move(move, checks, after, **parts)
        self.both.is_listed(self.position, self.step, move, legal)
        if self.step is Step.ASSIGN:
            self.both.has_the_turn(self.position, fields_of(move)["seat"], legal)
        return self.both.case(self.given)


def _owned(setup: SetUp) -> list[Term]:
    return [any_of(task.owner) for task in setup.tasks]


def _has_its_turn(setup: SetUp) -> Term:
    """The draft has gone as many seats from the commander as tasks have been taken."""
    taken = [exactly(_owned(setup), count) for count in range(len(setup.tasks) + 1)]
    seats = zip(*(left_of(setup.commander, count) for count in range(len(taken))), strict=True)
    return all_of(
        iff(turn, same(taken, seat)) for turn, seat in zip(setup.turn, seats, strict=True)
    )


def _one_more_is_owned(before: SetUp, after: SetUp) -> Term:
    kept = map(implies, _owned(before), _owned(after))
    new = map(and_, map(not_, _owned(before)), _owned(after))
    return all_of([*kept, exactly(new, 1)])


@theorem("task.draft", at=_tables())
def the_reference_drafts_the_same_way(table: Table) -> Cases:
    """At any point of a draft, the reference and the constraints let the same seat take the same
    tasks.

    It is proved for three tasks with every crew, and for up to ten with four players.
    """
    step = _Step(Step.ASSIGN, table, "tasks.assign")
    (seat, taker), (card, task), setup = step.seat("seat"), step.task("takes"), step.setup
    step.given += [_has_its_turn(setup), not_(all_of(_owned(setup)))]
    check, after = (
        assignment.takes_free_task.check(setup, taker, task),
        assignment.after_take(setup, taker, task),
    )
    goes_on = and_(_has_its_turn(after), _one_more_is_owned(setup, after))
    step.both.holds("the draft goes on with the next seat", goes_on, check.holds)
    yield step.case(made(Take, seat, card), [check], after)


@theorem("task.decision", at=_tables(assign="decision"))
def the_reference_decides_the_same_way(table: Table) -> Cases:
    """The reference and the constraints allow the commander the same decisions.

    It is proved for three tasks with every crew, and for up to ten with four players.
    """
    step = _Step(Step.ASSIGN, table, "tasks.assign")
    (seat, giver), (owner, to), setup = step.seat("seat"), step.seat("owner", True), step.setup
    card = step.any_of("names", [*DECK, None])
    tasks = (card[None],) * len(setup.tasks)
    step.given.append(none_of(_owned(setup)))
    checks, after = (
        assignment.assign_checks(setup, giver, tasks, to),
        assignment.after_giving(setup, tasks, to),
    )
    step.both.holds("every task has an owner", all_of(_owned(after)), obeyed(checks))
    yield step.case(made(Assign, seat, the_one(card), owner), checks, after)


_DISTRIBUTIONS = [
    *_tables(8, assign="distribution"),
    *playing(*with_tasks(9, assign="distribution"), crews=[THREE]),
    *playing(*with_tasks(6, assign="distribution"), crews=[FIVE]),
]


@theorem("task.distribution", at=dict.fromkeys(_DISTRIBUTIONS))
def the_reference_distributes_the_same_way(table: Table) -> Cases:
    """At any point of a distribution, the reference and the constraints let the commander give the
    revealed task to the same seats.

    It is proved for up to nine tasks with three players, eight with four, and six with five.
    """
    step = _Step(Step.ASSIGN, table, "tasks.assign")
    (seat, giver), (owner, to) = step.seat("seat"), step.seat("owner", True)
    (card, task), setup = step.task("names", None), step.setup
    step.given += [not_(all_of(_owned(setup))), in_steps(_owned(setup))]
    step.given.append(assignment.can_end_evenly(setup))
    checks = assignment.assign_checks(setup, giver, task, to)
    after = assignment.after_giving(setup, task, to)
    in_order = and_(_one_more_is_owned(setup, after), in_steps(_owned(after)))
    step.both.holds("the next task in drawing order has an owner", in_order, obeyed(checks))
    yield step.case(made(Assign, seat, card, owner), checks, after)


@theorem("task.hand-over", at=playing(*with_tasks(hand_over=True)[::-1], crews=[FIVE]))
def the_reference_hands_over_the_same_tasks(table: Table) -> Cases:
    """With five players, the reference and the constraints allow the same hand-overs, early
    or late.

    It is proved for up to ten tasks.
    """
    step = _Step(Step.HAND_OVER, table, "tasks.hand_over")
    (seat, giver), (owner, to) = step.seat("seat"), step.seat("owner", True)
    (card, task), setup = step.task("hands_over"), step.setup
    step.given += _owned(setup)
    check, after = (
        assignment.hands_over_own_task.check(setup, giver, task, to),
        assignment.after_giving(setup, task, to),
    )
    step.both.holds("every task has an owner", all_of(_owned(after)), check.holds)
    is_late = Var("is_late")
    step.position = changed(step.position, step=if_then(is_late, Step.TRICKS, Step.HAND_OVER))
    then = {"step": if_then(is_late, Step.TRICKS, Step.DISTRESS), "handed_over": True}
    yield step.case(made(HandOver, seat, card, owner), [check], after, **then)


_TOKEN_MOVES = [
    replace(mission, title=f"{mission.title}, {way}")
    for count in (2, 3, 4, 5, 8)
    for way in ("swap", "shift")
    for mission in with_tasks(count, count, move_tokens=way)
]


@theorem("token.swap", "token.shift", at=playing(*_TOKEN_MOVES, crews=[FOUR]))
def the_reference_moves_the_same_tokens(table: Table) -> Cases:
    """However the tokens lie, the reference and the constraints allow the same swaps and shifts.

    It is proved for two to five tasks and for eight. That `legal_moves` lists each move is proved
    for two and three.
    """
    step = _Step(Step.MOVE_TOKENS, table, "tasks.move_tokens")
    (one, first), (other, second), setup = step.task("first"), step.task("second"), step.setup
    after = assignment.after_moving_tokens(setup, first, second)
    cards = [the_one(task.card) for task in setup.tasks] * (table.task_count <= 3)
    checks = {
        Swap: assignment.swaps_two_tokens.check(setup, first, second),
        Shift: assignment.shifts_to_bare_task.check(setup, first, second),
    }
    for kind, check in checks.items():
        legal = step.move(made(kind, one, other, None), [check], after)
        for a, b in permutations(range(len(cards) * (legal is not False)), 2):
            move, is_it = step.both.result(kind, cards[a], cards[b]), and_(first[a], second[b])
            step.both.is_listed(step.position, Step.MOVE_TOKENS, move, and_(legal, is_it))
    yield step.both.case(step.given)
