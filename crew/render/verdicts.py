"""A verdict in full, for people and for programs."""

from typing import Any

from crew import engine
from crew.engine import Replay, State, Verdict
from crew.render.goals import goal_sentence
from crew.render.losses import how_it_was_lost


def explained(state: State) -> Verdict:
    """The verdict. The reason for a lost goal is what it asked, and then what happened."""
    verdict = state.verdict
    for goal in state.table.goals:
        if goal.id == verdict.goal:
            sentence = goal_sentence(goal, state.table)
            return verdict._replace(reason=f"{sentence} {how_it_was_lost(state, goal)}")
    return verdict


def outcome_data(outcome: Replay) -> dict[str, Any]:
    """Where a record leads, as `crew replay --json` and the protocol give it.

    After an illegal move, `turn`, `legal` and `moves` say what could have been done instead.
    """
    state, made, illegal = outcome
    verdict = explained(state)
    return {
        "result": "illegal" if illegal else verdict.result,
        "trick": verdict.trick,
        "rule": illegal.rule if illegal else verdict.rule,
        "goal": None if illegal else verdict.goal,
        "reason": illegal.reason if illegal else verdict.reason or None,
        "move": made if illegal else None,
        "turn": engine.turn(state),
        "legal": list(map(str, engine.legal_cards(state))),
        "moves": list(map(str, engine.legal_moves(state))),
    }
