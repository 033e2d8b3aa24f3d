"""Everything that the reference says about a start that is not a game."""

from dataclasses import replace

import pytest

from crew.api.game import record_of
from crew.api.mission import file_of
from crew.engine.deal import misdeals, misfits
from crew.model.cards import Card
from crew.model.table import Table
from crew.model.tasks import Task
from tests.mutation.games import LOOSE, dealt

TWO_OTHERS = {"a": "commander-picks-other", "b": "commander-picks-other"}


@pytest.mark.parametrize(
    ("players", "variant", "rule", "reason"),
    [
        (6, "standard", "deal.hands", "the standard game is for 3, 4 or 5 players, not 6"),
        (4, "challenge", "challenge.deck", "the challenge game is for 3 players, not 4"),
        (3, "jarvis", "jarvis.deal", "the jarvis game is for 2 players, not 3"),
    ],
)
def test_a_crew_that_does_not_fit_its_variant(players, variant, rule, reason):
    table = Table.of(file_of(1).mission, players, variant)
    assert list(misfits(table)) == [(rule, reason, "variant", None)]


@pytest.mark.parametrize(
    ("mission", "crew", "rule", "reason"),
    [
        ({"players": [3, 5]}, [4], "deal.hands", "the mission is for 3 or 5 players, not 4"),
        (
            {"tasks": {"count": 5, "from": "1s"}},
            [4],
            "task.draw",
            "5 tasks must be drawn, from only 4 cards",
        ),
        (
            {"tasks": {"count": 3, "from": ["1s", "2s"], "one_colour": True}},
            [4],
            "task.draw",
            "3 tasks must be drawn, from only 2 cards",
        ),
        (
            {"tasks": {"count": 1, "from": "green", "one_colour": True}},
            [3, "challenge"],
            "task.draw",
            "1 task must be drawn, from only 0 cards",
        ),
        (
            {"roles": {"cook": "left-of G1"}},
            [3, "challenge"],
            "role.left-of",
            'role "cook" needs G1, which is not in this deck',
        ),
        (
            {"roles": TWO_OTHERS | {"c": "commander-picks-other"}},
            [3],
            "role.different",
            "3 seats are too few for the roles that must be picked",
        ),
    ],
)
def test_a_mission_that_does_not_fit_its_crew(mission, crew, rule, reason):
    table = Table.of(file_of(LOOSE | mission).mission, *crew)
    assert list(misfits(table)) == [(rule, reason, "mission", None)]


def test_a_pile_may_be_just_large_enough():
    assert not any(misfits(Table.of(file_of({"tasks": {"count": 4, "from": "1s"}}).mission, 4)))


def start(mission=16, players=4, **keys):
    return record_of(dealt(mission, players, **keys)).start


def test_hands_that_are_not_a_deal():
    fair = start()
    first, second, third, fourth = fair.hands
    assert misdeals(
        replace(fair, hands=(first, second | {Card("P2")}, third - {"P4", "B2"}, fourth))
    ) == [
        ("deal.hands", "P2 is dealt twice, to seats 0 and 1", "hands", 1),
        ("deal.hands", "seat 1 has 11 cards, not 10", "hands", 1),
        ("deal.hands", "seat 2 has 8 cards, not 10", "hands", 2),
        ("deal.hands", "nobody is dealt P4 and B2", "hands", None),
    ]
    fair = start(players=3)
    first, second, third = fair.hands
    assert misdeals(replace(fair, hands=(first | {Card("R3")}, second - {"R3"}, third))) == [
        ("deal.hands", "seat 0 has 15 cards, not 13 or 14", "hands", 0),
        ("deal.hands", "seat 1 has 12 cards, not 13 or 14", "hands", 1),
    ]
    challenge = replace(fair, table=Table.of(fair.table.mission, 3, "challenge"))
    removed = ("challenge.deck", "R1 is not used in the challenge game", "hands", 0)
    assert removed in misdeals(challenge)


def test_columns_that_are_not_those_of_jarvis():
    fair = start(players=2)
    assert misdeals(replace(fair, columns=fair.columns[1:])) == [
        ("jarvis.deal", "JARVIS has 6 pairs of cards, not 7", "hands", 1)
    ]
    assert misdeals(replace(fair, jarvis=0)) == [
        ("jarvis.deal", "JARVIS is never dealt R4", "hands", 0)
    ]


@pytest.mark.parametrize(
    ("rules", "tasks", "reason", "item"),
    [
        ({}, "P1", "the mission has 2 tasks, not 1", None),
        ({}, "P1, R1", "R1 is not among the task cards of this game", 1),
        ({}, "P1, P1", "task P1 is drawn twice", 1),
        ({"one_colour": True}, "P1, B1", "the mission's tasks are all of one colour", None),
        ({}, "P1 1, P2", "the mission has no tokens, but the tasks carry 1", None),
        (
            {"tokens": ["1", "2"], "one_colour": True},
            "P1, P2",
            "the mission has the tokens 1 and 2, but the tasks carry none",
            None,
        ),
    ],
)
def test_tasks_that_the_mission_does_not_draw(rules, tasks, reason, item):
    fair = start({"tasks": {"count": 2} | rules}, tasks=["Y1", "Y2"])
    drawn = [Task(Card(card), None, *token) for card, *token in map(str.split, tasks.split(", "))]
    assert misdeals(replace(fair, tasks=tuple(drawn))) == [("task.draw", reason, "tasks", item)]
