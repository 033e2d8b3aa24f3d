"""Judging the tasks after a trick. Each function gives the loss, if its rule is broken."""

from collections.abc import Sequence

from crew.engine import tricks
from crew.engine.state import Loss, State
from crew.model.clauses import states
from crew.model.tasks import ARROWS, NUMBERS, OMEGA, Task
from crew.model.wording import listed, ordinal


def judge_tasks(state: State) -> Loss | None:
    """Whether the trick that has just ended loses a task or breaks a token."""
    trick = state.tricks[-1]
    done = [task for task in state.tasks if task.card in trick.cards]
    if not done:
        return _left_over(state)
    still_open = state.open_tasks()
    last_place = len(state.tasks) - len(still_open)
    places = range(last_place - len(done) + 1, last_place + 1)
    return (
        _wrong_owner(done, trick.winner)
        or _numbers(done, still_open, places)
        or _arrows(done, still_open)
        or _omega(done, still_open, last_place)
        or (_shared_trick(done) if state.table.rulings.same_trick_tasks == "strict" else None)
        or _left_over(state)
    )


@states("task.owner")
def _wrong_owner(done: Sequence[Task], winner: int) -> Loss | None:
    """Only its owner may win a task's card."""
    for task in done:
        if task.owner != winner:
            return Loss("task.owner", f"Seat {winner} won {task.card}, seat {task.owner}'s task.")
    return None


@states("token.number", "token.same-trick")
def _numbers(done: Sequence[Task], still_open: Sequence[Task], places: range) -> Loss | None:
    """The tasks of one trick take the next places in any order. A number reserves its place."""
    for task in done:
        if task.token in NUMBERS and int(task.token) not in places:
            came = listed(map(ordinal, places), "or")
            reason = f"Task {task.card} had to be done {ordinal(int(task.token))}, not {came}."
            return Loss("token.number", reason)
    for task in still_open:
        if task.token in NUMBERS and int(task.token) in places:
            reason = f"Task {task.card} had to be done {ordinal(int(task.token))}"
            return Loss("token.number", f"{reason}, but task {done[0].card} was done before it.")
    return None


@states("token.arrow")
def _arrows(done: Sequence[Task], still_open: Sequence[Task]) -> Loss | None:
    """An arrow task waits for every task with fewer arrows."""
    for task in done:
        for other in still_open:
            if task.token in ARROWS and other.token in ARROWS[: ARROWS.index(task.token)]:
                reason = f"Task {task.card} ({task.token}) was done before task {other.card}"
                return Loss("token.arrow", f"{reason} ({other.token}).")
    return None


@states("token.omega")
def _omega(done: Sequence[Task], still_open: Sequence[Task], last_place: int) -> Loss | None:
    """The omega task is the last of all, a place that it cannot share with a numbered task."""
    rivals = [*still_open, *(task for task in done if task.token == str(last_place))]
    for task in done:
        if task.token == OMEGA and rivals:
            why = "is still open" if still_open else "has the number of that place"
            reason = f"Task {task.card} had to be the last, but task {rivals[0].card} {why}."
            return Loss("token.omega", reason)
    return None


@states("token.same-trick")
def _shared_trick(done: Sequence[Task]) -> Loss | None:
    """Strictly read, a tokenless task shares no trick with a numbered or omega task."""
    plain = [task.card for task in done if task.token is None]
    placed = [task.card for task in done if task.token in (*NUMBERS, OMEGA)]
    if plain and placed:
        reason = f"Task {plain[0]} has no token, and was done in one trick with task {placed[0]}."
        return Loss("token.same-trick", reason)
    return None


@states("task.leftover")
def _left_over(state: State) -> Loss | None:
    """A task whose card is never played is lost after the last trick."""
    if tricks.played_out(state) and (still_open := state.open_tasks()):
        return Loss("task.leftover", f"Task {still_open[0].card} was never played.")
    return None
