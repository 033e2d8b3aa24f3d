"""The reference: tasks, tokens and the verdict."""

from dataclasses import replace
from unittest.mock import patch

from crew.constraints import Check, Score, verdict
from crew.constraints.free import free_setup
from crew.constraints.score import Standing
from crew.constraints.sets import overlap, some, union
from crew.engine import attempt, goals, jarvis, passing, tricks
from crew.engine.state import OPEN, Loss, Progress, Verdict
from crew.logic import Var, all_of, and_, exactly, iff, not_, or_
from crew.model.goals import AllOf, Goal
from crew.model.table import Table
from proofs.equivalence.agreement import Agreement
from proofs.equivalence.invariant import any_finished_trick, is_sound
from proofs.equivalence.positions import (
    changed,
    ending_with,
    made,
    reading_only,
    reference_state,
    so_many,
    tasks_of,
    the_one,
    the_set,
)
from proofs.evaluator.operations import contains, equal
from proofs.evaluator.values import Unread, Value, fields_of, if_then, tuple_of
from proofs.scoring import any_tokens, is_settled, tokens_are_laid
from proofs.tables import FOUR, playing, under_each, with_tasks
from proofs.theorem import Cases, theorem

_TABLES = [*playing(*with_tasks(3, 3)), *playing(*with_tasks(least=0)[::-1], crews=[FOUR])]


@theorem(
    "task.owner",
    "task.leftover",
    "token.number",
    "token.arrow",
    "token.omega",
    "token.same-trick",
    "verdict.won",
    at=under_each("same-trick-tasks", dict.fromkeys(_TABLES)),
)
def the_reference_gives_the_same_verdict(table: Table) -> Cases:
    """After any trick, with any tokens on the tasks and however the goals stand, the reference and
    the constraints give the same verdict, and the clause that the reference cites is broken."""
    for count in (0, 2) if table.task_count <= 3 else (2,):
        yield from _judged(table, [Goal(f"goal {n}", AllOf(())) for n in range(count)])


def _any_standing(goal: Goal) -> tuple[Standing, Value]:
    lost, safe = Var(f"lost({goal.id})"), Var(f"safe({goal.id})")
    standing = if_then(lost, Loss("goal.too-many", ""), if_then(safe, "safe", "open"))
    return Standing([Check("goal.too-many", not_(lost))], safe), made(Progress, standing, ())


def _judged(table: Table, in_force: list[Goal]) -> Cases:
    setup, (trick, last, played, finished) = free_setup(table), any_finished_trick(table)
    table = reading_only(table, "same_trick_tasks", goals=tuple(in_force))
    setup = replace(setup, table=table, tasks=any_tokens(setup.tasks)[0])
    numbers, gone = some("tricks_before", size=table.tricks), union([played, trick.cards])
    done = tuple(overlap(task.card, played) for task in setup.tasks)
    standings = {goal.id: _any_standing(goal) for goal in in_force}

    earlier = if_then(Var("decided"), Verdict("lost", 1, "task.owner"), OPEN)
    position = reference_state(
        table,
        None,
        tasks_of(setup),
        tricks=ending_with(so_many(numbers, [Unread()] * (table.tricks - 1)), last),
        gone=the_set(gone),
        goals=(),
        verdict=earlier,
    )
    progress = tuple_of(own for _, own in standings.values())
    moved = dict.fromkeys([tricks.collect, jarvis.uncover, passing.start_exchange], lambda s: s)
    both = Agreement({**moved, goals.after_trick: lambda state: changed(state, goals=progress)})
    both.show(position=changed(position, goals=progress))
    then, is_open = both.result(attempt._end_trick, position), not_(Var("decided"))
    given = fields_of(then)["verdict"]
    said = {name: both.evaluator.attribute(given, name) for name in Verdict._fields}
    both.same("A verdict that was given earlier", given, earlier, not_(is_open))
    both.same_state(then, {**fields_of(position), "goals": progress, "verdict": given}, is_open)

    for number, is_now in enumerate(numbers, 1):
        before, now = (
            Score(number - 1, played, done, Var("tasks_over"), {}, {}),
            and_(is_open, is_now),
        )
        with patch.object(
            verdict, "goal_standings", lambda *_: {n: s for n, (s, _) in standings.items()}
        ):
            judged = verdict.judge(setup, before, trick)
        lost, won = judged.lost, judged.won
        both.same(
            "The result", said["result"], if_then(lost, "lost", if_then(won, "won", "open")), now
        )
        both.same("The trick of the verdict", said["trick"], number, and_(now, or_(lost, won)))
        both.same("The clause of a win", said["rule"], "verdict.won", and_(now, won))
        for name in None, *standings:
            own = (
                s
                for part, s in judged.standings.items()
                if name == (part.name if part.kind == "goal" else None)
            )
            blamed = all_of([now, lost, equal(said["goal"], name)])
            both.cites(
                said["rule"], [check for standing in own for check in standing.checks], blamed
            )
    for task, is_done in zip(setup.tasks, judged.score.done, strict=True):
        both.holds(
            "a task is done just if its card has gone",
            iff(is_done, overlap(task.card, gone)),
            not_(judged.lost),
        )
    both.possible(
        equal(said["result"], "won"), not setup.tasks or equal(said["rule"], "task.leftover")
    )

    seeing = [
        fact
        for task, before in zip(setup.tasks, done, strict=True)
        for card, now in [(the_one(task.card), overlap(task.card, trick.cards))]
        for fact in (
            iff(contains(fields_of(last)["cards"], card), now),
            iff(contains(the_set(gone), card), or_(before, now)),
            iff(overlap(task.card, gone), or_(before, now)),
            not_(and_(before, now)),
        )
    ]
    light = [
        exactly(numbers, 1),
        exactly(trick.winner, 1),
        is_settled(setup),
        tokens_are_laid(setup.tasks),
    ]
    return both.cases([finished, is_sound(setup)], f"{len(in_force)} goals", seeing, light)
