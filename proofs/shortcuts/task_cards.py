"""Solving a deal: tasks, by when their cards are played."""

from dataclasses import replace

from crew.constraints import Outcome
from crew.constraints.free import free_setup
from crew.logic import all_of, iff
from crew.model.table import Table
from crew.shortcuts.task_cards import tasks_are_done
from proofs.fault import miswritten
from proofs.scoring import any_tokens, any_tricks
from proofs.tables import CHALLENGE, FIVE, FOUR, THREE, playing, under_each, with_tasks
from proofs.theorem import Case, Cases, theorem

_TABLES = (
    *playing(*with_tasks(1), crews=[FIVE, THREE, CHALLENGE]),
    *playing(*with_tasks(), crews=[FOUR]),
)


@theorem(
    at=under_each("same-trick-tasks", _TABLES),
    faulty={
        "task-cards-go-to-anyone": miswritten(
            tasks_are_done,
            "(task, trick) for task in tasks)",
            "(task, trick) for task in tasks[1:])",
            "Anybody may win the first task's card.",
        ),
        "task-cards-come-too-soon": miswritten(
            tasks_are_done,
            "for trick in tricks:",
            "for trick in tricks[:-1]:",
            "No task can be done in the last trick.",
        ),
        "task-cards-may-be-left-over": miswritten(
            tasks_are_done, "yield from played", "pass", "A task's card need not be played."
        ),
    },
)
def tasks_are_done_when_their_cards_are_played(table: Table) -> Cases:
    """A whole deal wins a mission without goals exactly if each task's card is played, goes to
    nobody but its owner, and breaks no token when it is counted as done.

    Nothing is assumed of the tricks, and any of the ten tokens may lie on any task. It is proved
    for one task in deals of every length, for two in ten tricks, and for up to ten in two tricks.
    """
    setup, tricks = free_setup(table), any_tricks(table)[: 2 if table.task_count > 2 else None]
    tasks, given = any_tokens(setup.tasks)
    setup = replace(setup, tasks=tasks)
    yield Case(given, iff(all_of(tasks_are_done(setup, tricks)), Outcome(setup, tricks).won))
