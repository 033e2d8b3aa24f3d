"""Every verdict of the reference, word for word."""

import pytest

from tests.mutation.games import dealt, state_of

TRICKS = "P8 P1 P4 P6, G4 G5 B2 Y3, B1 B9 Y4 B4"
"""Seats 0, 1 and 2 win one each."""


def verdict(mission=None, tasks="", **keys):
    fields = ("card", "owner", "token")
    laid = [dict(zip(fields, task.split(), strict=False)) for task in tasks.split(", ") if task]
    return state_of(dealt(mission, moves=TRICKS, tasks=laid, **keys)).verdict


@pytest.mark.parametrize(
    ("tasks", "rule", "reason"),
    [
        ("P1 2", "task.owner", "Seat 0 won P1, seat 2's task."),
        ("P1 0 2, Y9 0", "token.number", "Task P1 had to be done 2nd, not 1st."),
        ("P1 0 3, P4 0, Y9 0", "token.number", "Task P1 had to be done 3rd, not 1st or 2nd."),
        (
            "P1 0, Y9 0 1",
            "token.number",
            "Task Y9 had to be done 1st, but task P1 was done before it.",
        ),
        ("P1 0 >>, Y9 0 >", "token.arrow", "Task P1 (>>) was done before task Y9 (>)."),
        (
            "P1 0 omega, Y8 0, Y9 0",
            "token.omega",
            "Task P1 had to be the last, but task Y8 is still open.",
        ),
        (
            "P1 0 omega, P4 0 2",
            "token.omega",
            "Task P1 had to be the last, but task P4 has the number of that place.",
        ),
    ],
)
def test_a_lost_task(tasks, rule, reason):
    assert verdict(tasks=tasks) == ("lost", 1, rule, reason, None)


def test_a_trick_that_the_strict_ruling_forbids():
    lost = verdict(tasks="P1 0, P4 0 1, P6 0 2, P8 0", rulings={"same-trick-tasks": "strict"})
    reason = "Task P1 has no token, and was done in one trick with task P4."
    assert lost == ("lost", 1, "token.same-trick", reason, None)


@pytest.mark.parametrize(
    ("goal", "trick", "rule"),
    [
        ({"max_lead": 0}, 1, "goal.balance"),
        ({"win_in_order": ["P1"]}, 1, "goal.order"),
        ({"win_in_order": ["G5", "P8"]}, 1, "goal.order"),
        ({"count": "tricks", "at_most": 1}, 2, "goal.too-many"),
        ({"count": "tricks", "winner": "not commander", "at_most": 0}, 2, "goal.too-many"),
        ({"count": "tricks", "winner": "commander", "at_least": 10}, 2, "goal.too-few"),
        ({"count": "tricks", "winner": "each", "at_least": 3}, 1, "goal.too-few"),
    ],
)
def test_a_lost_goal_is_named_and_left_for_render_to_tell(goal, trick, rule):
    assert verdict({"goals": {"it": goal}}) == ("lost", trick, rule, "", "it")


@pytest.mark.parametrize(
    ("tasks", "goals", "reason"),
    [
        ("P1 0", False, "Every task is done."),
        ("", True, "Every goal is met, and nothing can break one any more."),
        ("P1 0", True, "Every task is done and every goal is met."),
    ],
)
def test_a_win(tasks, goals, reason):
    mission = {"tasks": {"count": 1}} if tasks else {}
    mission |= {"goals": {"it": {"win_in_order": ["P8"]}}} if goals else {}
    assert verdict(mission, tasks) == ("won", 1, "verdict.won", reason, None)
