"""A task that loses the attempt is shown as lost, and only a task that counted as done."""

import re
from dataclasses import replace

import pytest

from crew import Game, engine, files
from crew.api.game import record_of
from crew.conform.vectors import suite
from crew.model.goals import AtTheEnd, Goal, Tricks, UntilTasksDone
from crew.render.account import account
from crew.render.story import standing, story_of
from tests.scripted import scripted

TRICKS = "P9 P4 P1 P2", "B1 B8 B2 B3"
"""Seat 0 wins the first, and seat 1 the second."""


def standings(game):
    state = engine.replay(record_of(game)).state
    return " ".join(standing(state, task) for task in state.tasks)


@pytest.mark.parametrize(
    ("tasks", "expected"),
    [
        ("P1 0, B2 1, G5 2", "done done open"),
        ("P1 0, P2 1", "done lost"),
        ("P1 0 2, G5 2", "lost open"),
        ("P1 0 1, P2 0, G5 2 2", "done lost open"),
        ("P1 0 3, P2 0, G5 2", "lost done open"),
        ("P1 0 >>, P2 0, G5 2 >", "lost done open"),
        ("P1 0 omega, P2 0, G5 2", "lost done open"),
        ("P1 0 omega, P2 0 2", "lost done"),
        ("P1 1, P2 0 omega, G5 2", "lost lost open"),
        ("P1 0, B2 1 omega, G5 2", "done lost open"),
    ],
)
def test_tokens(tasks, expected):
    assert standings(scripted(*TRICKS, tasks=tasks.split(", "))) == expected


def test_the_strict_ruling_faults_both_tasks_and_spares_an_arrow():
    tasks, strict = ["P1 0", "P2 0 1", "P4 0 >"], {"same-trick-tasks": "strict"}
    assert standings(scripted(*TRICKS, tasks=tasks, rulings=strict)) == "lost lost done"


def test_nothing_counts_after_the_verdict():
    game = scripted(*TRICKS, tasks=["P1 1", "B2 1", "B3 0"])
    assert standings(game) == "lost open open"
    assert [scene.tasks_done for scene in story_of(record_of(game)).scenes] == [[], [], []]


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ({"count": "cards", "of": "tasks", "at": [2], "at_most": 0}, "done lost"),
        ({"count": "cards", "of": "tasks", "at": [1, 3], "at_least": "all"}, "done lost"),
        ({"count": "tricks", "at_most": 1, "until": "tasks-done"}, "done done"),
        ({"count": "cards", "of": "blue", "at_most": 0}, "done lost"),
        ({"count": "tricks", "won_with": "8s", "at_most": 0}, "done done"),
    ],
)
def test_a_goal_faults_a_task_only_if_the_task_broke_it(goal, expected):
    mission = {"tasks": {"count": 2}, "goals": {"it": goal}}
    game = scripted(*TRICKS, mission=mission, tasks=["P1 0", "B2 1"])
    assert (game.verdict.goal, standings(game)) == ("it", expected)


def test_a_task_whose_own_card_wins_amiss_is_lost():
    assert standings(scripted(TRICKS[0], mission=17, tasks=["P9 0", "P1 0"])) == "lost done"


def test_a_task_that_ends_a_goal_too_soon_is_lost():
    record = record_of(scripted(*TRICKS, tasks=["P1 0", "B2 1"]))
    table, goal = record.start.table, Goal("it", UntilTasksDone(AtTheEnd(Tricks(), 3)))
    table = replace(table, mission=replace(table.mission, goals=(goal,)))
    story = story_of(replace(record, start=replace(record.start, table=table)))
    assert [standing(story.state, task) for task in story.state.tasks] == ["done", "lost"]
    assert story.verdict.reason.endswith(
        "The last task is done, and the crew has won 2 tricks: they needed 3 in all."
    )


def test_the_omega_task_of_mission_48_is_lost_before_the_last_trick():
    game = scripted(*TRICKS, mission=48, tasks=["B2 1 omega", "P1 0", "B3 1"])
    assert standings(game) == "lost done done"
    assert "B2 was played in trick 2, which is too soon." in game.verdict.reason
    assert game.view(0).tasks[0].done


def test_a_task_that_is_left_over_is_lost():
    game = Game.deal({"goals": {"all": {"count": "tricks", "at_least": 13}}}, players=3, seed=2)
    while game.legal_cards:
        game = game.play(game.legal_cards[-1])
    ((seat, card),) = ((seat, card) for seat in range(3) for card in game.view(seat).hand)
    data = {key: game.to_dict()[key] for key in ("hands", "moves")}
    assert standings(Game.from_dict(data | {"tasks": [{"card": card, "owner": seat}]})) == "lost"


def test_the_account_the_scenes_and_the_picture_name_only_what_was_rightly_done():
    game = scripted(TRICKS[0], tasks=["P1 0 omega", "P2 0", "G5 2"])
    record = record_of(game)
    assert re.search(r"and with it task \S*P2\S*  <- decided here$", list(account(record))[-1])
    assert story_of(record).scenes[-1].tasks_done == ["P2"]
    assert re.findall(r">(done|lost)<", game._repr_svg_()) == ["lost", "done"]


def test_in_the_vectors_a_task_is_lost_just_if_the_verdict_has_cause():
    for vector in suite():
        rule = vector["expect"].get("rule") or ""
        if rule.startswith(("task.", "token.", "verdict.won")):
            state = engine.replay(files.record_from(files.Node(vector["game"]))).state
            shown = {standing(state, task) for task in state.tasks}
            assert ("lost" in shown) == (state.verdict.result == "lost"), vector["id"]
            assert state.verdict.result != "won" or shown <= {"done"}, vector["id"]
