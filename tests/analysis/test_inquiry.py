"""The turns of an inquiry: what they must not leave out, and what the first few must find."""

import pytest

from crew import files
from crew.analysis import inquiry
from crew.analysis.inquiry import Example, Inquiry
from crew.logic import TimeLimit
from crew.model.moves import Distress
from crew.model.table import Table
from crew.shortcuts.demands import demands_of


def a_win(players, goal, **keys):
    data = {"goals": {"g": {"count": "tricks", **goal}}, **keys}
    table = Table.of(files.mission_from(files.Node(data)), players)
    asking = Inquiry(table, TimeLimit())
    with asking.in_a_hurry():
        answer = asking.ask(demands_of(table))
    assert isinstance(answer, Example)
    return answer.game(table, "won")


def test_a_pass_may_make_a_hand_that_would_have_been_dealt_again():
    plays_both = {"played": {"commander": ["P1", "P2"]}, "exactly": 2}
    won = a_win(4, plays_both, redeal=["P1 P2"])
    assert any(isinstance(move, Distress) for move in won.moves)


@pytest.mark.parametrize("players", [3, 4])
def test_a_rare_deal_is_found_before_any_counting_and_is_always_the_same(players, monkeypatch):
    monkeypatch.setattr(inquiry, "_TURNS_IN_A_HURRY", 0)
    ones_win = {"won_with": "1s", "exactly": "all"}
    assert a_win(players, ones_win) == a_win(players, ones_win)
