"""The win of a mission without goals, from when the tasks' cards are played.

No task's card may go to a wrong seat, so a task is done exactly when its card is played. That
spares the solver a verdict after every trick.
"""

from collections.abc import Iterator, Sequence

from crew.constraints import SetUp, Trick
from crew.constraints.sets import Choice, overlap
from crew.constraints.tasks import TasksDone, nobody_else_wins, token_checks
from crew.logic import Term, or_
from crew.model.tasks import TOKENS


def tasks_are_done(setup: SetUp, tricks: Sequence[Trick]) -> Iterator[Term]:
    """All of these hold if the tricks of a whole deal do every task, and break no token."""
    tasks, rulings = setup.tasks, setup.table.rulings
    laid = [token for token in TOKENS if any(token in task.token for task in tasks)]
    played: Choice = (False,) * len(tasks)
    for trick in tricks:
        yield from (nobody_else_wins(task, trick) for task in tasks)
        now = tuple(overlap(task.card, trick.cards) for task in tasks)
        done = TasksDone(played, now, played := tuple(map(or_, played, now)))
        for token in laid:
            yield from (check.holds for check in token_checks(rulings, tasks, token, done))
    yield from played
