"""The order of an attempt: which steps it has, and which of them can be taken now."""

from typing import Final, assert_never

from crew.engine import assignment, bids, roles
from crew.engine.state import State, Step
from crew.model.clauses import states
from crew.model.errors import IllegalMove

OPTIONAL: Final = (Step.MOVE_TOKENS, Step.HAND_OVER, Step.DISTRESS)

_NAMES: Final = {
    Step.MOVE_TOKENS: "moving a token",
    Step.ROLES: "filling the roles",
    Step.DRAFT: "drafting the roles",
    Step.BIDS: "bidding",
    Step.ASSIGN: "assigning the tasks",
    Step.HAND_OVER: "handing over a task",
    Step.DISTRESS: "a distress signal",
    Step.PASS: "passing cards",
    Step.TRICKS: "the tricks",
    Step.EXCHANGE: "the exchange",
}


def owners_given(state: State) -> bool:
    """A position that gives owners is past token moves, assignment and hand-over."""
    return any(task.owner is not None for task in state.start.tasks)


def _has_moves(state: State, step: Step) -> bool:
    """Whether anything can be done in a step, once it is reached."""
    mission = state.table.mission
    match step:
        case Step.MOVE_TOKENS:
            return bool(mission.tasks.move_tokens) and not owners_given(state)
        case Step.ROLES:
            return bool(roles.unfilled(state))
        case Step.DRAFT:
            return bool(roles.undrafted(state))
        case Step.BIDS:
            return bids.still_to_make(state) > 0
        case Step.ASSIGN:
            return bool(assignment.free_tasks(state))
        case Step.HAND_OVER:
            return mission.tasks.hand_over and state.table.players == 5 and not owners_given(state)
        case Step.PASS | Step.EXCHANGE:
            return state.step is step
        case Step.DISTRESS | Step.TRICKS:
            return True
        case _:
            assert_never(step)


@states("task.hand-over")
def hand_over_waits(state: State) -> bool:
    """Unless a ruling ends it sooner, the one hand-over may be put off until the first card."""
    if state.tricks or state.trick or state.handed_over or not _has_moves(state, Step.HAND_OVER):
        return False
    return state.table.rulings.hand_over_timing == "before-first-trick"


@states("setup.order")
def open_steps(state: State) -> list[Step]:
    """The next step that must be taken, and before it the optional ones that it would skip."""
    if state.step is Step.TRICKS and hand_over_waits(state):
        return [Step.HAND_OVER, Step.TRICKS]
    if state.step >= Step.PASS:
        return [state.step]
    steps = []
    for step in Step:
        if step >= state.step and _has_moves(state, step):
            steps.append(step)
            if step not in OPTIONAL:
                break
    return steps


@states("setup.order")
def require(state: State, step: Step) -> None:
    """A move belongs to a step that is open."""
    steps = open_steps(state)
    if step in steps:
        return
    comes_again = step is Step.TRICKS or (step is Step.HAND_OVER and hand_over_waits(state))
    if _has_moves(state, step) and (step > steps[-1] or comes_again):
        raise IllegalMove("setup.order", f"{_NAMES[steps[-1]]} comes first.")
    if _has_moves(state, step):
        raise IllegalMove("setup.order", f"the time for {_NAMES[step]} is over.")
    raise IllegalMove("setup.order", f"this attempt does not call for {_NAMES[step]} now.")
