"""For a given crew, two goals that are judged differently never get the same sentence.

Random goals rarely share a sentence, so small goals are listed and large ones are varied. Small
goals that share one must have the same normal form. Large ones may instead agree on many games.
"""

import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from itertools import product
from random import Random

import pytest

from crew import files
from crew.files.claims import PARTS
from crew.files.goal_values import Context
from crew.files.goals import KEYS, goal_from
from crew.generate.dealing import check_fit
from crew.generate.games import steered_game
from crew.generate.missions import random_mission
from crew.model.errors import InputError
from crew.model.table import Table
from crew.render.goals import goal_sentence
from tests.agreement import profile
from tests.goals import plain, spellings
from tests.goals.normal import normal_form

GAMES = 60
FOUR, FIVE, CHALLENGE = [(4, "standard")], [(5, "standard")], [(3, "challenge")]
JARVIS = [(2, "jarvis")]
ANY_CREW = [(players, "standard") for players in (3, 4, 5)]


def read(set_up, spelt):
    """Each different claim among the goals that read, with a goal and its spelling."""
    mission, goals = files.mission_from(files.Node(set_up)), {}
    roles, bidders = {r.name: r.name for r in mission.roles}, [b.role for b in mission.role_bids]
    context = Context(roles, mission.tasks, bool(mission.bids), bidders)
    for data in spelt:
        with suppress(InputError):
            goal = goal_from("g", files.Node(data), context)
            goals.setdefault(goal.claim, (goal, data))
    return list(goals.values())


@cache
def small(shape):
    return read(spellings.SET_UP, shape())


@cache
def games(table):
    chance = Random(0)
    aims = ["random"] * GAMES + ["win"] * (GAMES // 6)
    return [steered_game(table, aim, (), chance).state for aim in aims]


def tables_for(set_up, crews):
    return [Table.of(files.mission_from(files.Node(set_up)), *crew) for crew in crews]


def results(claim, table):
    return tuple(plain.holds(claim, end) for end in games(table))


def confusions(goals, tables, tell=goal_sentence, meanings=(normal_form,)):
    """Each sentence of goals that differ in every one of these meanings, with their spellings."""
    by_sentence = defaultdict(list)
    for goal, data in goals:
        by_sentence[tell(goal, *tables)].append((goal.claim, data))
    for (sentence, group), table in product(by_sentence.items(), tables):
        for meaning in meanings:
            if len(group) > 1:
                group = {meaning(claim, table): (claim, data) for claim, data in group}.values()
        if len(group) > 1:
            yield sentence, *(data for _, data in group)


def test_the_spellings_use_every_key():
    assert {*spellings.VALUES} == {*KEYS} - {*PARTS, "when"}


QUICK = [spellings.bounds, spellings.scopes, spellings.brackets]


@pytest.mark.parametrize(
    ("shapes", "crews"),
    [
        pytest.param(QUICK, FOUR, id="some"),
        *(
            pytest.param(spellings.SMALL, crews, marks=pytest.mark.slow, id=str(crews))
            for crews in (FOUR, FIVE, CHALLENGE, ANY_CREW)
        ),
    ],
)
def test_small_goals_are_told_apart(shapes, crews):
    assert min(len(small(shape)) for shape in shapes) > 500
    goals = [goal for shape in shapes for goal in small(shape)]
    assert list(confusions(goals, tables_for(spellings.SET_UP, crews)))[:5] == []


@pytest.mark.parametrize(
    "missions",
    [range(12), pytest.param(range(12, 3000 if profile.LONG else 150), marks=pytest.mark.slow)],
    ids=["some", "more"],
)
def test_any_goal_is_told_from_its_neighbours(missions):
    compared = 0
    for number in missions:
        chance = Random(f"{profile.SEED} sentence {number}")
        set_up = random_mission(chance, [2], format=2)
        bases = list(set_up.pop("goals").values())
        set_up["roles"] = set_up.get("roles", {}) | spellings.SET_UP["roles"]
        tables = tables_for(set_up, chance.choice([FOUR, FIVE, CHALLENGE, JARVIS, ANY_CREW]))
        try:
            for table in tables:
                check_fit(table)
        except InputError:
            continue
        near = (each for base in bases for each in spellings.neighbours(base, chance))
        compared += len(goals := read(set_up, [*bases, *near]))
        assert list(confusions(goals, tables, meanings=(normal_form, results))) == []
    assert compared > 10 * len(missions)


@pytest.mark.parametrize(
    ("shape", "words", "vaguer"),
    [
        (spellings.scopes, "either (each player must) (.*, or) each player must", r"\1 either \2"),
        (spellings.scopes, "in every run", "in some run"),
        (spellings.brackets, r"both of these must be met: \(1\) (.*); \(2\)", r"\1, and"),
        (spellings.bounds, "(exactly|at least) as many", "as many"),
    ],
)
def test_a_vaguer_sentence_is_caught(shape, words, vaguer):
    def tell(goal, *tables):
        return re.sub(words, vaguer, goal_sentence(goal, *tables).lower())

    assert any(confusions(small(shape), tables_for(spellings.SET_UP, FOUR), tell))


@pytest.mark.slow
def test_goals_with_one_normal_form_are_judged_alike():
    tables = tables_for(spellings.SET_UP, CHALLENGE)
    goals = [goal for shape in (spellings.bounds, spellings.two_filters) for goal in small(shape)]

    def form(goal, table):
        return normal_form(goal.claim, table)

    def few_results(claim, table):
        return tuple(plain.holds(claim, end) for end in games(table)[-4:])

    assert len({form(goal, *tables) for goal, _ in goals}) < 0.9 * len(goals)
    assert list(confusions(goals, tables, form, [few_results]))[:1] == []
