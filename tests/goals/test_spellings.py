"""A goal in a file is judged as the manual says that its keys mean."""

import tomllib
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from crew import engine, files
from crew.files.goals import KEYS
from crew.generate.goals import GoalWriter
from crew.model.tasks import Task
from tests.agreement import profile
from tests.goals import spelt
from tests.goals.deals import deals

CREWS = [(3, "standard"), (4, "standard"), (5, "standard"), (3, "challenge")]
SET_UP = {"roles": {"owner": "draft", "mate": "draft"}, "tasks": {"count": 2, "tokens": [">"]}}
BIDDINGS = [
    "own",
    "left-neighbour",
    {"mate": "secret", "commander": "by-the-others", "owner": "open"},
]

GOALS = tomllib.loads(Path(__file__).with_name("spellings.toml").read_text("utf-8"))["goals"]


def with_count(goal):
    return (
        goal if "max_lead" in str(goal) or "win_in_order" in goal else {"count": "tricks", **goal}
    )


def set_up(deal, bidding, chance):
    """Any roles, two tasks that are done, and bids that are often right."""
    roles = {role: chance.choice(deal.seats) for role in SET_UP["roles"]}
    won = [(c, trick.winner) for trick in deal.tricks for c in trick.cards if c[0] != "R"]
    tasks = tuple(
        Task(*own, token) for own, token in zip(chance.sample(won, 2), (">", None), strict=True)
    )
    if isinstance(bidding, dict):
        seats = ((roles.get(role, deal.commander), way) for role, way in bidding.items())
        bidders = [(None if way == "by-the-others" else seat, seat) for seat, way in seats]
    else:
        bidders = [(s, (s + (bidding != "own")) % len(deal.seats)) for s in deal.clockwise()]
    return replace(deal.with_bids(bidders, chance), roles=roles, tasks=tasks)


def judged(goal, bidding, crews, tries, each, chance):
    """Hold the reference to the manual in so many deals that meet the goal, and that do not."""
    mission = files.mission_from(files.Node(SET_UP | {"bids": bidding, "goals": {"g": goal}}))
    seen = set()
    for seats, variant in crews:
        wanted = Counter(won=each, lost=each)
        for deal in chance.sample(deals(seats, 100, variant), tries):
            ready = set_up(deal, bidding, chance)
            result = "won" if spelt.holds(goal, ready, bidding) else "lost"
            if result in wanted:
                state, _, illegal = engine.replay(ready.record(mission))
                assert (illegal, state.verdict.result) == (None, result), (goal, ready)
                seen.add(result)
            if not (wanted := wanted - Counter([result])):
                break
    return seen


@pytest.mark.parametrize("each", [1, pytest.param(6, marks=pytest.mark.slow)])
def test_goals_that_are_easy_to_misread(each):
    for number, goal in enumerate(GOALS):
        bidding = BIDDINGS[number % len(BIDDINGS)]
        seen = judged(with_count(goal), bidding, CREWS, 14 + 2 * each, each, Random(number))
        assert seen == {"won", "lost"}, goal


def test_those_goals_have_every_key():
    assert {key for key in KEYS if f"'{key}':" not in str(GOALS)} == {"when"}


@pytest.mark.parametrize(
    "count", [40, pytest.param(10_000 if profile.LONG else 500, marks=pytest.mark.slow)]
)
def test_random_goals(count):
    decided = 0
    for number in range(count):
        chance = Random(f"{profile.SEED} spelling {number}")
        bidding = chance.choice(BIDDINGS)
        writer = GoalWriter(chance, SET_UP | {"bids": bidding}, ["commander", *SET_UP["roles"]])
        decided += len(judged(writer.goal(), bidding, [chance.choice(CREWS)], 8, 1, chance)) == 2
    assert decided > count // 4
