"""Missions in plain sentences."""

import re
from itertools import product

import pytest

from crew import Game
from crew.files import Node, logbook_mission, mission_from
from crew.model.rulings import Rulings
from crew.model.table import Table
from crew.render.missions import describe
from crew.terminal import screen


@pytest.mark.parametrize(
    ("number", "crew", "sentence"),
    [
        (1, (), "1 task is drawn. It must be won by its owner, and by nobody else."),
        (8, (), "The task with token 3 must be the 3rd task done."),
        (9, (), "At least 1 trick must be won with a colour 1."),
        (13, (), "Each of the rockets must win a trick."),
        (16, (3,), "There are 13 tricks, and one card is never played."),
        (19, (), "Disruption: the radio opens just before trick 3."),
        (29, (), "Nobody may ever have won 2 tricks more than anyone else."),
        (34, (), "The commander must win the first and the last trick."),
        (
            44,
            (3, "challenge"),
            "Rocket 2, rocket 3 and rocket 4 must each win a trick, in that order.",
        ),
        (46, (), "The collector must win all of the pink cards."),
        (48, (), "The last trick must hold the card of the omega task."),
        (50, (), "The opener must win no trick other than tricks 1, 2, 3 and 4."),
    ],
)
def test_the_logbook(number, crew, sentence):
    assert sentence in describe(logbook_mission(number), *crew)


def test_hand_over_is_told_only_where_five_may_play():
    def told(*crew):
        return any("hand one task" in line for line in describe(logbook_mission(25), *crew))

    assert (told(), told(5), told(4)) == (True, True, False)


@pytest.mark.parametrize(
    ("assign", "face", "whom"), [("decision", "down", "another"), ("distribution", "up", "any")]
)
def test_a_single_task_is_told_in_the_singular(assign, face, whom):
    assert describe(mission_from(Node({"tasks": {"count": 1, "assign": assign}})))[1] == (
        f'The task lies face {face} while the others answer "yes" or "no". '
        f"Then the commander gives it to {whom} player."
    )


def told(mission, *crew, **rulings):
    return " ".join(describe(mission_from(Node(mission)), *crew, rulings=Rulings(**rulings)))


def counting(**keys):
    return {"goals": {"g": {"count": "tricks", **keys}}}


EIGHTH_AND_LAST = counting(winner="commander", at=[8, "last"], exactly=2)
G5_WINS = counting(won_with="G5", exactly="all")
COUNTS_ONCE = (
    "Counting only trick 8 and the last trick, the commander must win exactly 2 tricks. "
    "With 5 players trick 8 is the last trick, and counts once."
)


@pytest.mark.parametrize(
    ("mission", "crew", "said"),
    [
        (
            counting(winner="each", in_some=2, exactly=2),
            (),
            "In some run of 2 successive tricks, which may be a different run for each player, "
            "each player must win exactly 2 tricks.",
        ),
        (EIGHTH_AND_LAST, (4,), "The commander must win trick 8 and the last trick."),
        (EIGHTH_AND_LAST, (5,), COUNTS_ONCE),
        (EIGHTH_AND_LAST, (), COUNTS_ONCE),
        (counting(at=[9], won_with="9s", at_most=0), (), "With 5 players there is no trick 9."),
        (
            counting(winner="commander", at=[1, 2], exactly=2, in_every=2),
            (4,),
            "the commander must win exactly 2 of the first 2 tricks.",
        ),
        (G5_WINS, (3,), "played. Green 5 must win a trick."),
        (G5_WINS, (3, "challenge"), "This goal asks nothing. Green 5 is out of the game."),
        (counting(led_with="green", at_least=1), (3, "challenge"), "cards are out of the game."),
        ({"tasks": {"count": 2, "from": ["rockets", "pink"]}}, (), "drawn from the pink cards."),
        ({"tasks": {"count": 1, "from": "rockets"}}, (), "as the rockets cannot be tasks."),
        (
            counting(winner="commander", containing="9s", exactly=0),
            (),
            "The commander must win no trick containing a 9.",
        ),
        ({"radio": {"from_trick": 9}}, (5,), "the radio never opens, as there is no trick 9."),
        ({"radio": {"from_trick": 9}}, (), "before trick 9, and so never with 5 players."),
    ],
)
def test_a_sentence_says_what_the_judge_does(mission, crew, said):
    assert said in told(mission, *crew)


def test_a_sentence_follows_the_rulings():
    assert "the radio never opens" in told({"radio": {"from_trick": 2}}, radio_timing="first-trick")
    one_arrow = {"tasks": {"count": 2, "tokens": ["1", ">"]}}
    assert "asks nothing" in told(one_arrow)
    assert "share a trick with any" in told(one_arrow, same_trick_tasks="strict")


def drafted(*names):
    return {"include": [f"deep-sea/{name}" for name in names]}


def someone_can_take_two(game, takers=()):
    turns = [move for move in game.legal_moves if re.fullmatch(r"\d (take r\w|pass)", move)]
    return len(set(takers)) < len(takers) or any(
        someone_can_take_two(game.play(move), (*takers, *move[0] * ("take" in move)))
        for move in turns
    )


@pytest.mark.parametrize(
    ("players", "roles"), [(2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (4, 4)]
)
def test_several_roles_are_spoken_of_only_where_a_player_can_take_them(players, roles):
    names = ["ra", "rb", "rc", "rd"][:roles]
    for barred, silent in product(
        range(roles + 1), [None, names[0], names[-1]][: 3 if players == 2 else 1]
    ):
        ways = ["draft-not-commander"] * barred + ["draft"] * (roles - barred)
        mission = {"roles": dict(zip(names, ways, strict=True)), "radio": {"silent": silent}}
        games = (Game.deal(mission, players, seed=seed) for seed in range(8))
        can = any(map(someone_can_take_two, {game.commander: game for game in games}.values()))
        assert ("may take several" in told(mission, players)) == can, mission


def test_in_play_each_goal_has_a_line_of_its_own():
    mission = mission_from(Node(drafted("no-pink", "sum-under-8-12-16")))
    setting, pink, light = screen.rules(Table.of(mission, 4))
    assert setting.endswith("to take one each.")
    assert (pink.endswith("pink cards."), light.startswith("A light trick: ")) == (True, True)


@pytest.mark.parametrize(
    ("mission", "crew", "said"),
    [
        ({"roles": {"cook": "draft"}}, (), "first to accept is the cook. The last may not pass."),
        ({"roles": {"cook": "draft-not-commander"}}, (), "Everyone but the commander is asked"),
        (
            drafted("no-pink", "all-9s"),
            (),
            'chooses to be the owner of "no-pink" or "all-9s", until',
        ),
        (drafted("no-pink", "all-9s"), (), 'The owner of "all-9s" must win all of the 9s.'),
        (
            drafted("no-pink", "more-than-commander"),
            (),
            'The commander may not be the owner of "more-than-commander", and passes if',
        ),
        (drafted("open-bid", "secret-bid"), (), 'Then the owner of "secret-bid" bids a number'),
        (drafted("open-bid", "secret-bid"), (), "as many tricks as were bid for that role."),
        ({"include": [5]}, (), "The chosen player of mission 5 must win no trick."),
        ({"bids": {"commander": "by-the-others"}}, (), "which is the bid for the commander."),
        (
            {"redeal": ["rockets", "P1 P2"]},
            (),
            "all of the rockets, or if one has pink 1 and pink 2.",
        ),
        ({"redeal": ["rockets", "P1 P2"]}, (3, "challenge"), "if one hand has pink 1 and pink 2."),
        ({"radio": {"silent": "crew", "from_trick": 3}}, (), "There is no radio. There is no task"),
        ({"tasks": {"count": {"3": 2, "4": 2, "5": 1}}}, (), "drawn (1 with 5 players). Each must"),
        ({"tasks": {"count": {"3": 2, "4": 2, "5": 1}}}, (5,), "The commander takes the task."),
        ({"tasks": {"per_player": {"3": 2, "4": 2, "5": 1}}}, (4,), "8 tasks are drawn. Each"),
    ],
)
def test_the_set_up(mission, crew, said):
    assert said in told(mission, *crew)
