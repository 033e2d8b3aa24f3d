"""Who plays what, halves of the deal, and staying ahead."""

import pytest

from crew import Game
from tests.scripted import scripted, standing

TRICKS = "P1 P9 P2 B3", "G4 G5 G6 G7"
"""Seat 1 wins the first, and leads the second, which seat 0 wins with the last card."""


def after(goal, *tricks, **keys):
    return standing(
        scripted(*tricks, mission={"goals": {"g": {"count": "tricks", **goal}}}, **keys)
    )


@pytest.mark.parametrize(
    ("keys", "lost_in"),
    [
        ({"ended_with": "B3"}, 1),
        ({"ended_with": "P9 P1 G7"}, 2),
        ({"played": {"commander": "G7"}}, 2),
        ({"played": {"commander": "P9 G4 G5 G6"}}, None),
        ({"played": {"not commander": "P1 G4"}}, 2),
    ],
)
def test_a_forbidden_card_counts_only_from_its_player_or_place(keys, lost_in):
    result, trick, _ = after(keys | {"exactly": 0}, *TRICKS)
    assert (trick if result == "lost" else None) == lost_in


@pytest.mark.parametrize("keys", [{"ended_with": "P9"}, {"played": {"commander": "P9"}}])
def test_a_goal_is_lost_when_the_card_that_it_needs_is_gone(keys):
    assert after(keys | {"at_least": 1}, TRICKS[0]) == ("lost", 1, "goal.too-few")


@pytest.mark.parametrize(
    ("players", "word", "numbers"),
    [
        (3, "first-half", [1, 2, 3, 4, 5, 6]),
        (3, "second-half", [8, 9, 10, 11, 12, 13]),
        (5, "first-half", [1, 2, 3, 4]),
        (5, "second-half", [5, 6, 7, 8]),
        (3, "last 2", [12, 13]),
        (4, "the last three tricks", [8, 9, 10]),
        (5, ["last-four"], [5, 6, 7, 8]),
        (5, "Last 5", [4, 5, 6, 7, 8]),
        (5, "first 3, last", [1, 2, 3, 8]),
        (5, "last, 3 and first", [1, 3, 8]),
        (3, "odd", [1, 3, 5, 7, 9, 11, 13]),
        (4, "odd", [1, 3, 5, 7, 9]),
        (4, "even", [2, 4, 6, 8, 10]),
    ],
)
def test_a_word_names_these_tricks(players, word, numbers):
    """A limit of n is passed in the next trick that counts, and the last limit never is."""
    verdicts = []
    for limit in range(len(numbers) + 1):
        goal = {"count": "tricks", "at": word, "at_most": limit}
        game = Game.deal({"goals": {"g": goal}}, players, seed=1)
        while game.legal_cards:
            game = game.play(game.legal_cards[0])
        verdicts.append(game.verdict.trick if game.verdict.result == "lost" else None)
    assert verdicts == [*numbers, None]


def test_being_level_is_not_being_ahead():
    ahead = {"winner": "not commander", "more_than": {"winner": "commander"}, "always": True}
    assert after(ahead, TRICKS[0]) == ("open", None, None)
    assert after(ahead, *TRICKS) == ("lost", 2, "goal.balance")
    assert after(ahead | {"at": "1-2"}, TRICKS[0]) == ("open", None, None)
    assert after(ahead | {"at": 1}, TRICKS[0]) == ("won", 1, "verdict.won")


def test_cards_may_have_to_win_in_order_for_one_player():
    def ending(winner):
        goal = {"win_in_order": ["P9", "G7"], "winner": winner}
        return standing(scripted("P9 P1 P2 P3", "G7 G1 G2 G3", mission={"goals": {"g": goal}}))

    assert ending("commander") == ("won", 2, "verdict.won")
    assert ending("not commander") == ("lost", 1, "goal.order")
    goal = {"win_in_order": ["P9", "G7"], "winner": "not commander"}
    lost = scripted("P9 P1 P2 P3", mission={"goals": {"g": goal}})
    assert lost.verdict.reason.endswith(
        "in that order. P9 was played in trick 1, but seat 0 won that trick."
    )
