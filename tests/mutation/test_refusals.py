"""Every refusal of the reference, word for word.

In `refusals.txt` a line names a game and some moves, and the next says why the last is refused.
"""

from pathlib import Path

import pytest

from crew import IllegalMove, engine
from crew.model.cards import Card
from crew.model.moves import Appoint, Assign, HandOver, Take
from tests.mutation.games import EXCHANGE, LOOSE, YELLOW, dealt, state_of

THREE_ROLES = {"a": "crew-picks", "b": "commander-picks-other", "c": "commander-picks-other"}


def moving(way, *tokens):
    mission = {"tasks": {"count": 3, "tokens": list(tokens), "move_tokens": way}}
    return {"mission": mission, "tasks": YELLOW[:3]}


GAMES = {
    "plain": {"mission": 16},
    "won": {"tasks": [{"card": "P1", "owner": 0}]},
    "first-trick": {"mission": 16, "rulings": {"radio-timing": "first-trick"}},
    "any-mark": {"mission": 16, "rulings": {"singleton-mark": "any"}},
    "dead-zone": {"mission": 29},
    "disruption": {"mission": LOOSE | {"radio": {"from_trick": 2}}},
    "silent": {"mission": LOOSE | {"radio": {"silent": "commander"}}},
    "exchange": {"mission": EXCHANGE},
    "draft": {"mission": 2, "tasks": YELLOW[:2]},
    "decision": {"mission": 27, "tasks": YELLOW[:3], "players": 5},
    "distribution": {"mission": 24, "tasks": YELLOW[:6]},
    "swap": moving("swap", "1", "2"),
    "shift": moving("shift", "1"),
    "roles": {"mission": LOOSE | {"roles": THREE_ROLES}, "players": 3},
    "bids": {"mission": LOOSE | {"bids": "own"}},
    "jarvis": {"mission": EXCHANGE, "players": 2},
    "jarvis-silent": {"mission": 11, "tasks": YELLOW[:4], "players": 2},
    "jarvis-answers": {"mission": 20, "tasks": YELLOW[:2], "players": 2},
}
LINES = Path(__file__).with_name("refusals.txt").read_text(encoding="utf-8").splitlines()
REFUSALS = dict(zip(LINES[::2], map(str.strip, LINES[1::2]), strict=True))


@pytest.mark.parametrize("case", REFUSALS)
def test_a_refusal_says_who_tried_what_and_why_not(case):
    name, moves = case.split(" | ")
    *before, move = moves.split(", ")
    game = dealt(**GAMES[name], moves=before)
    with pytest.raises(IllegalMove) as refusal:
        game.play(move)
    assert str(refusal.value) == REFUSALS[case]


@pytest.mark.parametrize(
    ("name", "before", "move", "ending"),
    [
        ("draft", [], Take(7, Card("Y1")), "there is no seat 7. [setup.order]"),
        ("roles", [], Appoint(None, "a", 7), "there is no seat 7. [role.pick]"),
        ("distribution", [], Assign(0, Card("Y1"), 7), "there is no seat 7. [task.distribution]"),
        (
            "decision",
            [],
            Assign(0, None, 7),
            "the commander must choose one of the other seats. [task.decision]",
        ),
        (
            "decision",
            ["0 assign all 2"],
            HandOver(2, Card("Y1"), 7),
            "a task is handed to one of the other seats. [task.hand-over]",
        ),
    ],
)
def test_a_seat_that_no_file_could_name_is_refused_too(name, before, move, ending):
    with pytest.raises(IllegalMove) as refusal:
        engine.apply(state_of(dealt(**GAMES[name], moves=before)), move)
    assert str(refusal.value).split(": ")[1] == ending
