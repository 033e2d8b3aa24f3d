"""Each example among the ideas for goals is read back as its comment says."""

import tomllib

import pytest

from crew import Mission
from tests.docs.test_examples import ROOT, blocks

WHOLE, *GOALS = blocks(ROOT / "docs" / "ideas.md", "toml")


def said(goal):
    mission = tomllib.loads(WHOLE) | {"goals": {"idea": tomllib.loads(goal)}}
    return Mission(mission | ({"bids": {"owner": "open"}} if "bid" in goal else {})).sentences()[-1]


@pytest.mark.parametrize("goal", GOALS, ids=range(len(GOALS)))
def test_a_goal_says_what_its_comment_does(goal):
    comment = (line.removeprefix("# ") for line in goal.splitlines() if line.startswith("#"))
    assert said(goal) == " ".join(comment)
