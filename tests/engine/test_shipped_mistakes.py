"""Each test is a mistake that a public implementation has shipped."""

import pytest

from tests.scripted import scripted, standing

# Thirteen tricks of three players, all won by seat 0, who is left with R4 or with G9.
OPENING = "P8 P1 P2", "P7 P3 P4", "B8 B1 B2", "B7 B3 B4", "G8 G1 G2", "G7 G3 G4", "Y8 Y1 Y2"
R4_LEFT = *OPENING, "R1 P5 Y3", "R2 B5 Y4", "R3 G5 Y5", "P9 P6 Y6", "B9 B6 Y7", "G9 G6 Y9"
G9_LEFT = *OPENING, "R2 R1 Y3", "R3 P9 Y4", "R4 B9 Y5", "P6 P5 Y6", "B6 B5 Y7", "G6 G5 Y9"


@pytest.mark.parametrize(("mission", "rule"), [(13, "goal.too-few"), (44, "goal.order")])
def test_a_rocket_left_over_loses_13_and_44(mission, rule):
    game = scripted(*R4_LEFT, players=3, mission=mission)
    assert game.hands[0] == ("R4",)
    assert standing(game) == ("lost", 13, rule)


@pytest.mark.parametrize(("rulings", "trick"), [(None, 2), ("bga", 13)])
def test_a_nine_left_over_does_not_stall_17(rulings, trick):
    keys = {"mission": 17, "tasks": ["P1 0", "P3 0"], "rulings": rulings}
    game = scripted(*G9_LEFT, players=3, holding={0: "G9"}, **keys)
    assert game.hands[0] == ("G9",)
    assert standing(game) == ("won", trick, "verdict.won")


def test_a_task_left_over_loses_after_the_last_trick():
    game = scripted(*G9_LEFT, players=3, tasks=["G9 0"], holding={0: "G9"})
    assert game.verdict == ("lost", 13, "task.leftover", "Task G9 was never played.", None)


@pytest.mark.parametrize("mission", [29, 34])
def test_a_gap_of_two_breaks_the_balance(mission):
    game = scripted("P9 P1 P2 P3", "B9 B1 B2 B3", mission=mission)
    assert standing(game) == ("lost", 2, "goal.balance")
    assert game.verdict.reason.endswith("Seat 0 has won 2 tricks and seat 1 has won none.")


def test_the_collector_sits_on_the_left_of_pink_9_and_plays_next():
    assert scripted(mission=46, holding={1: "P9"}).roles == {"collector": 2}
    assert scripted(mission=46, holding={3: "P9"}).roles == {"collector": 0}


def test_the_challenge_starts_44_at_rocket_2():
    tricks = "R2 P1 P2", "R3 P3 P4", "R4 P5 P6"
    game = scripted(*tricks, players=3, variant="challenge", mission=44)
    assert standing(game) == ("won", 3, "verdict.won")


def test_arrows_are_checked_after_each_trick():
    game = scripted("P9 P1 P2 P3", mission=6, tasks=["B1 0", "P1 0", "G1 0"])
    assert standing(game) == ("lost", 1, "token.arrow")


def test_trick_1_of_mission_12_counts_like_any_other():
    game = scripted("P9 P1 P2 P3", mission=12, tasks=["B1 0", "P1 1", "G1 0", "Y1 0"])
    assert standing(game) == ("lost", 1, "task.owner")


@pytest.mark.parametrize(("mission", "opens"), [(18, 2), (19, 3)])
def test_disruption_ends_just_before_its_trick(mission, opens):
    tricks, tasks = ["P9 P1 P2 P3", "B9 B1 B2 B3"], [f"Y{rank} 0" for rank in range(1, 6)]
    for played in range(3):
        game = scripted(*tricks[:played], mission=mission, tasks=tasks)
        assert any("radio" in move for move in game.legal_moves) == (played + 1 >= opens)
