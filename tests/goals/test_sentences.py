"""Which tricks a goal counts is never told as "the first trick of such a kind"."""

import pytest

from crew import Mission

COMMANDER = {"winner": "commander"}


@pytest.mark.parametrize(
    ("keys", "sentence"),
    [
        (COMMANDER | {"at": [1], "at_least": 1}, "The commander must win the first trick."),
        (
            COMMANDER | {"at": [1], "containing": "P9", "at_least": 1},
            "The commander must win the first trick, and it must hold pink 9.",
        ),
        (
            COMMANDER | {"not_at": ["last"], "won_with": "rockets", "exactly": 0},
            "Not counting the last trick, the commander must win no trick with a rocket.",
        ),
        (
            {"at": [3], "won_with": "rockets", "exactly": 0},
            "Counting only trick 3, no trick may be won with a rocket.",
        ),
        ({"at": [3], "won_with": "R1", "exactly": 1}, "Trick 3 must be won with rocket 1."),
    ],
)
def test_the_tricks_that_count_are_told_apart_from_what_they_hold(keys, sentence):
    assert Mission.load({"goals": {"g": {"count": "tricks", **keys}}}).sentences(4)[-1] == sentence
