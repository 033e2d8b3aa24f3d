"""What a mission's page answers for each crew, held to the reference."""

from dataclasses import replace

import pytest
from rules_site.site import record_of

from crew import engine, files
from crew.conform import vectors
from crew.model.clauses import clauses
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Table
from crew.pages.questions import questions
from crew.pages.study import tables_of


def answers(mission, players, variant=None):
    table = Table.of(files.shipped_mission(mission), players, variant)
    return {each.asked: each.answer for each in questions(table)}


@pytest.mark.parametrize(
    ("mission", "players", "asked", "answer"),
    [
        (11, 2, "Can JARVIS be the chosen player?", "No."),
        (5, 2, "Can JARVIS be the chosen player?", "Yes."),
        (12, 2, "Which card is drawn from JARVIS?", "A face-down one."),
        (50, 2, "Can JARVIS be the opener?", "Yes."),
        (50, 2, "Does JARVIS answer the question?", "No."),
        (46, 2, "What if JARVIS has pink 9 face down?", "JARVIS is announced"),
        (13, 3, "What if a rocket is left over?", "The attempt is lost after trick 13"),
        (17, 3, "What if a 9 is left over?", "It wins no trick, and nobody wins it. That does"),
        (
            "deep-sea/green-2-in-last-trick",
            3,
            "What if green 2 is left over?",
            "The attempt is lost",
        ),
        (24, 4, "What does the commander ask?", "Whether you want the task"),
        (48, 4, "When is the attempt over?", "As soon as it is lost"),
        (9, 4, "Does rocket 1 count as a 1?", "No."),
        (7, 4, "Must the omega task wait for the last trick?", "No."),
    ],
)
def test_an_answer(mission, players, asked, answer):
    assert answers(mission, players)[asked].startswith(answer)


def test_a_question_is_put_only_where_it_arises():
    assert "left over is pink" in next(iter(answers(46, 3)))
    assert not any("left over" in asked or "JARVIS" in asked for asked in answers(46, 4))
    assert not any("left over" in asked for asked in answers(13, 3, "challenge"))
    assert not any("omega task wait" in asked for asked in answers(48, 4))
    assert [any("hand over" in asked for asked in answers(25, n)) for n in (4, 5)] == [False, True]


def test_an_answer_follows_the_rulings_and_says_where_board_game_arena_differs():
    table = Table.of(files.logbook_mission(46), 3)
    assert questions(table)[0].answer.startswith("The attempt is lost. Board Game Arena")
    theirs = replace(table, rulings=Rulings().updated({"leftover-pink": "ignored"}))
    assert questions(theirs)[0].answer.startswith("It does not matter")
    assert "Board Game Arena" not in questions(theirs)[0].answer


def test_every_answer_cites_a_clause_or_a_ruling_that_exists():
    for number in files.LOGBOOK:
        for table in tables_of(files.logbook_mission(number)):
            assert {each.cites for each in questions(table)} <= {*clauses(), *READINGS, None}


def test_what_is_said_of_the_card_left_over_is_what_happens():
    tried = set()
    for vector in vectors.suite():
        if "left-over" in vector["id"] and vector["game"].get("mission") in (13, 16, 44):
            state = engine.replay(record_of(vector["game"])).state
            (answer,) = (
                each.answer for each in questions(state.table) if "left over" in each.asked
            )
            assert ("is lost" in answer) == (state.verdict.result == "lost"), vector["id"]
            tried.add(state.table.mission.number)
    assert tried == {13, 16, 44}


def of_own(players, **mission):
    table = Table.of(files.mission_from(files.Node(mission)), players)
    return {each.asked: each.answer for each in questions(table)}


def test_a_designers_mission_is_answered_in_its_own_words():
    assert of_own(4, roles={"pilot": "holder-of B2"}) == {
        "Who is the pilot if blue 2 is passed in distress?": "The player who was dealt it."
    }
    assert of_own(2, roles={"pilot": "holder-of R4"}) == {
        "Can JARVIS be the pilot?": "No. It is never dealt rocket 4."
    }
    blue = {"count": "cards", "of": "blue", "winner": "commander", "exactly": "all"}
    told = of_own(3, goals={"g": blue | {"when": {"leftover-pink": "loses"}}})
    assert list(told) == [
        "Does the ruling leftover-pink change the goals?",
        "What if a blue card is left over?",
    ]


def test_a_goal_about_the_task_cards_silences_the_usual_answers_on_tokens():
    apart = {"count": "tricks", "containing": {"of": "tasks", "at_least": 2}, "exactly": 0}
    tasks = {"count": 2, "tokens": ["1", "2"]}
    assert any("same trick" in asked for asked in of_own(4, tasks=tasks))
    assert not any("same trick" in asked for asked in of_own(4, tasks=tasks, goals={"g": apart}))
