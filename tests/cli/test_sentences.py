"""Missions in plain sentences."""

import pytest

from crew.files import Node, logbook_mission, mission_from
from crew.render.missions import describe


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
