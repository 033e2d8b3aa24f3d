"""When an attempt is won or lost."""

from crew.engine.state import OPEN, Loss, State, Verdict
from crew.engine.tasks import judge_tasks
from crew.model.clauses import states


@states("verdict.won")
def judge(state: State) -> Verdict:
    """After a whole trick: lost if anything is lost, won if tasks are done and goals are safe."""
    trick = len(state.tricks)
    if loss := judge_tasks(state):
        return Verdict("lost", trick, loss.rule, loss.reason)
    all_safe = True
    for goal, (standing, _) in zip(state.table.goals, state.goals, strict=True):
        if isinstance(standing, Loss):
            return Verdict("lost", trick, standing.rule, standing.reason, goal.id)
        all_safe = all_safe and standing == "safe"
    if all_safe and not state.open_tasks():
        return Verdict("won", trick, "verdict.won", _why_won(state))
    return OPEN


def _why_won(state: State) -> str:
    if not state.table.goals:
        return "Every task is done."
    if not state.tasks:
        return "Every goal is met, and nothing can break one any more."
    return "Every task is done and every goal is met."
