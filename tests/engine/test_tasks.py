import pytest

from tests.scripted import scripted, standing

TRICKS = "P9 P1 P2 P3", "B9 B1 B2 B3", "G9 G1 G2 G3"


def test_tasks_are_done_by_their_owners_and_the_last_wins_at_once():
    assert standing(scripted(TRICKS[0], tasks=["P1 0", "B1 0"])) == ("open", None, None)
    won = scripted(*TRICKS[:2], tasks=["P1 0", "B1 0"])
    assert won.verdict == ("won", 2, "verdict.won", "Every task is done.", None)


def test_nothing_is_judged_in_the_middle_of_a_trick():
    assert scripted("R4 P1 P2", tasks=["P1 1"]).verdict.result == "open"


def test_a_trick_that_does_one_task_and_steals_another_loses():
    lost = scripted(TRICKS[0], tasks=["P1 0", "P2 3"])
    assert lost.verdict == ("lost", 1, "task.owner", "Seat 0 won P2, seat 3's task.", None)


@pytest.mark.parametrize(
    ("tasks", "verdict"),
    [
        ("P1 1, B1 2, G1 3", ("won", 3)),
        ("P1 2, P2 1", ("won", 1)),
        ("P1, B1, G1 3", ("won", 3)),
        ("P1, P2 1, B1", ("won", 2)),
        ("P1 1, B1, B2 2", ("won", 2)),
        ("P1 >, B1, G1 >>", ("won", 3)),
        ("P1 >>>, P2 >, B1 >>>>", ("won", 2)),
        ("P1, B1 omega, B2", ("won", 2)),
        ("P1 2, B1 1", ("lost", 1, "token.number", "Task P1 had to be done 2nd, not 1st.")),
        (
            "P1 1, P2 3, B1 2",
            ("lost", 1, "token.number", "Task P2 had to be done 3rd, not 1st or 2nd."),
        ),
        (
            "P1 1, P2, B1 2",
            (
                *("lost", 1, "token.number"),
                "Task B1 had to be done 2nd, but task P1 was done before it.",
            ),
        ),
        ("P1, B1 3", ("lost", 2, "token.number", "Task B1 had to be done 3rd, not 2nd.")),
        (
            "P1 >, B1 >>>, G1 >>",
            ("lost", 2, "token.arrow", "Task B1 (>>>) was done before task G1 (>>)."),
        ),
        (
            "P1 omega, B1",
            ("lost", 1, "token.omega", "Task P1 had to be the last, but task B1 is still open."),
        ),
        (
            "P1 omega, P2 2",
            (
                "lost",
                1,
                "token.omega",
                "Task P1 had to be the last, but task P2 has the number of that place.",
            ),
        ),
    ],
)
def test_tokens(tasks, verdict):
    owned = [f"{task[:2]} 0{task[2:]}" for task in tasks.split(", ")]
    assert scripted(*TRICKS, tasks=owned).verdict[: len(verdict)] == verdict


@pytest.mark.parametrize(
    ("tasks", "result"),
    [
        (["P1 0 1", "P2 0"], "lost"),
        (["P1 0 omega", "P2 0"], "lost"),
        (["P1 0 >", "P2 0"], "won"),
        (["P1 0 1", "P2 0 2"], "won"),
        (["P1 0", "P2 0"], "won"),
    ],
)
def test_the_strict_ruling_keeps_tokenless_tasks_out_of_a_numbered_trick(tasks, result):
    verdict = scripted(TRICKS[0], tasks=tasks, rulings={"same-trick-tasks": "strict"}).verdict
    assert verdict.result == result
    if result == "lost":
        reason = "Task P2 has no token, and was done in one trick with task P1."
        assert (verdict.rule, verdict.reason) == ("token.same-trick", reason)
