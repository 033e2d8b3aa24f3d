import pytest

from tests.scripted import scripted, standing

# Seat 0 wins with P9, seat 1 with B8 and then G1, seat 2 with R1.
TRICKS = "P9 G9 P1 P2", "B1 B8 B2 B3", "G1 Y1 Y2 Y3", "G2 R1 Y4 Y5"
OPEN = ("open", None, None)


def won(trick):
    return "won", trick, "verdict.won"


def many(trick):
    return "lost", trick, "goal.too-many"


def few(trick):
    return "lost", trick, "goal.too-few"


@pytest.mark.parametrize(
    ("goal", "verdict"),
    [
        ({"won_with": "1s", "at_least": 1}, won(3)),
        ({"won_with": "1s", "at_least": 2}, few(3)),
        ({"won_with": "9s", "exactly": 0}, many(1)),
        ({"won_with": "P8", "exactly": 0}, OPEN),
        ({"won_with": "P1", "exactly": 0}, won(1)),
        ({"won_with": ["P9", "B8"], "exactly": "all"}, won(2)),
        ({"led_with": "green", "at_most": 1}, many(4)),
        ({"led_with": "B8", "at_least": 1}, few(2)),
        ({"containing": "yellow", "winner": "not commander", "at_least": 2}, won(4)),
        ({"winner": "commander", "at": [1, 2], "exactly": 2}, few(2)),
        ({"winner": "commander", "not_at": [1], "exactly": 0}, OPEN),
        ({"winner": "commander", "at": [1, 11], "exactly": 1}, won(1)),
        ({"winner": "commander", "at_least": 9}, few(3)),
        ({"winner": "each", "at_most": 1}, many(3)),
        ({"winner": "each", "at_least": 3}, few(1)),
        ({"winner": "each", "in_every": 2, "at_most": 1}, many(3)),
        ({"winner": "commander", "in_every": 3, "at_least": 1}, few(4)),
        ({"containing": "yellow", "in_some": 2, "exactly": 2}, won(4)),
        ({"won_with": ["P9", "G1"], "in_some": 2, "exactly": 2}, few(2)),
        ({"count": "cards", "of": "1s", "winner": "commander", "at_least": 2}, few(3)),
        ({"count": "cards", "of": "yellow", "winner": "each", "at_most": 2}, many(3)),
        ({"count": "cards", "winner": "commander", "at_least": 37}, few(2)),
        ({"count": "cards", "of": ["P1", "P2"], "winner": "commander", "exactly": "all"}, won(1)),
    ],
)
def test_counts_are_decided_as_soon_as_public_facts_allow(goal, verdict):
    mission = {"goals": {"it": {"count": "tricks"} | goal}}
    assert standing(scripted(*TRICKS, mission=mission)) == verdict


@pytest.mark.parametrize(
    ("cards", "verdict", "reason"),
    [
        (["P9", "G1"], won(3), "Every goal is met, and nothing can break one any more."),
        (["G1", "B8"], ("lost", 2, "goal.order"), "B8 won before G1."),
        (["P9", "G2"], ("lost", 4, "goal.order"), "G2 was played and did not win."),
        (
            [*(f"Y{rank}" for rank in range(1, 10)), "R4"],
            ("lost", 1, "goal.order"),
            "Y9 and R4 have yet to win, and only 9 tricks are left.",
        ),
    ],
)
def test_cards_that_must_win_in_order(cards, verdict, reason):
    game = scripted(*TRICKS, mission={"goals": {"it": {"win_in_order": cards}}})
    assert standing(game) == verdict
    assert game.verdict.reason.endswith(reason)


def test_a_balance_is_safe_once_the_tricks_to_come_cannot_break_it():
    assert standing(scripted(*TRICKS, mission={"goals": {"it": {"max_lead": 9}}})) == won(2)


def test_a_lost_goal_is_named_and_told():
    assert scripted(*TRICKS, mission=5, roles={"chosen": 1}).verdict[3:] == (
        "The chosen player must win no trick. Seat 1 won trick 2 with B8.",
        "no-trick",
    )


@pytest.mark.parametrize(
    ("tasks", "rulings", "verdict"),
    [
        (["P1 0", "P2 0"], None, won(1)),
        (["P1 0", "P2 0"], "bga", many(2)),
        (["P1 0", "B1 0"], None, many(2)),
    ],
)
def test_mission_17_ends_with_its_tasks_unless_a_nine_wins_that_trick(tasks, rulings, verdict):
    game = scripted("P8 P1 P2 P3", "B9 B1 B2 B3", mission=17, tasks=tasks, rulings=rulings)
    assert standing(game) == verdict


def test_goals_can_speak_of_tasks_owners_and_bids():
    def verdict(goal, tasks, before=(), **mission):
        mission |= {"tasks": {"count": len(tasks)}, "goals": {"it": {"count": "tricks"} | goal}}
        return standing(scripted(*TRICKS, mission=mission, tasks=tasks, before=before))

    assert verdict({"containing": "tasks", "at": [1, 2], "exactly": 0}, ["B2 1"]) == many(2)
    assert verdict({"winner": "each-owner", "at_most": 1}, ["P1 0"]) == OPEN
    assert verdict({"winner": "each-owner", "at_most": 1}, ["B2 1"]) == many(3)
    bids, goal = ["0 bid 1", "1 bid 2", "2 bid 0", "3 bid 7"], {"winner": "each", "at_most": "bid"}
    assert verdict(goal, ["P1 0"], bids, bids="own") == many(4)
    assert verdict(goal, ["P1 0"], bids, bids="left-neighbour") == many(3)


def test_the_omega_task_of_48_is_lost_if_it_is_done_early():
    game = scripted(*TRICKS, mission=48, tasks=["B1 1", "P1 0", "P2 0"])
    assert standing(game) == few(2)


@pytest.mark.parametrize(("task", "verdict"), [("P1 0", OPEN), ("B1 1", many(2))])
def test_a_goal_stays_lapsed_while_another_keeps_the_attempt_open(task, verdict):
    goals = {
        "no-eights": {"count": "tricks", "won_with": "8s", "exactly": 0, "until": "tasks-done"},
        "last": {"count": "tricks", "winner": "commander", "at": ["last"], "exactly": 1},
    }
    mission = {"tasks": {"count": 1}, "goals": goals}
    assert standing(scripted(*TRICKS, mission=mission, tasks=[task])) == verdict
