"""An endgame is judged as the rest of the whole game that it comes from."""

from random import Random

import pytest

import crew
from crew import Game, IllegalMove, InputError, files
from crew.api.game import game_of, record_of
from crew.constraints import KnownGame
from crew.generate.games import steered_game
from crew.model.table import Table

NEED_HISTORY = {26, 29, 33, 34, 41, 50}
ENDGAME = {
    "hands": ["B2 B7 P4", "B9 P2 Y1", "B4 P1 R2", "G3 G5 Y8"],
    "tasks": [{"card": "B9", "owner": 1}],
    "leader": 0,
}
NOT_TASK_2 = {"count": "tricks", "won_with": "task 2", "exactly": 0}
ABOUT_TASK_2 = {"tasks": {"count": 2, "tokens": "1 2"}, "goals": {"g": NOT_TASK_2}}


def cut(mission, players, seed):
    """A game between two late tricks, the moves after it, and the same as an endgame."""
    chance = Random(seed)
    aim = chance.choice(["win", "near miss"])
    history = steered_game(Table.of(files.logbook_mission(mission), players), aim, (), chance)
    lengths = [
        length
        for length, state in enumerate(history.to_verdict().states[:-1])
        if len(state.tricks) > 1 and not state.trick
    ]
    if not lengths:
        return cut(mission, players, seed + 1000)
    length = chance.choice(lengths[-3:])
    state = history.states[length]
    data = {
        "mission": mission,
        "hands": [sorted(hand) for hand in state.hands],
        "tasks": [task._asdict() for task in state.open_tasks()],
        "roles": dict(state.roles),
        "leader": state.leader,
    }
    return game_of(history.up_to(length)), list(map(str, history.to_verdict().moves[length:])), data


@pytest.mark.parametrize("mission", sorted(set(files.LOGBOOK) - NEED_HISTORY))
def test_it_ends_and_is_solved_as_the_whole_game_is(mission, seed=0):
    whole, rest, data = cut(mission, 3 + (mission + seed) % 3, mission + 100 * seed)
    endgame = Game.from_dict(data)
    assert Game.from_dict(endgame.to_dict()) == endgame
    assert endgame.legal_cards == whole.legal_cards
    ended, right = endgame.play(*rest), whole.play(*rest).verdict
    assert ended.verdict[:3] == (right.result, right.trick - len(whole.tricks), right.rule)
    record = record_of(ended)
    assert KnownGame.of(record.start, record.moves).verdict.result == right.result
    for made in 0, max(0, len(rest) - whole.players - 1):
        games = (game.play(*rest[:made]) for game in (endgame, whole))
        assert len({crew.solve(game, distress=True, explain=False).verdict for game in games}) == 1


@pytest.mark.parametrize("mission", sorted(NEED_HISTORY))
def test_a_mission_that_needs_the_earlier_tricks_says_so(mission):
    with pytest.raises(InputError, match=r"does not say (how the earlier|who the comm).* goal"):
        Game.from_dict(cut(mission, 4, 1)[2])


def with_token(token, **keys):
    return {"tasks": [{"card": "B9", "owner": 1, "token": token}], **keys}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"leader": None}, 'For an endgame, add the seat that leads, as in "leader": 0'),
        ({"hands": ["B7 P4", *ENDGAME["hands"][1:]]}, "Put a begun trick back"),
        ({"tasks": ["B9"]}, "says who has each task"),
        ({"tasks": [{"card": "Y9", "owner": 1}]}, "only the tasks that are still open"),
        (with_token("3"), "how many tasks are done"),
        (with_token("1", mission=8), "with 2 tasks done, none can still carry 1"),
        ({"mission": 8}, "the open ones must carry 3"),
        (with_token(">", mission=14), "while one with fewer arrows is open"),
        (with_token("2", mission=ABOUT_TASK_2), "which tasks are done"),
        ({"mission": 5, "tasks": []}, 'who is "chosen"'),
        ({"mission": "deep-sea/open-bid", "tasks": []}, "what was bid"),
        ({"hands": Game.deal(1, seed=1).to_dict()["hands"]}, "seat 3 leads, who has R4"),
    ],
)
def test_what_is_missing_is_said(keys, words):
    with pytest.raises(InputError) as error:
        Game.from_dict(ENDGAME | keys)
    assert words in str(error.value)


def test_only_the_silent_member_is_silent():
    game = Game.from_dict(ENDGAME | {"mission": 11, "roles": {"chosen": 2}})
    assert {move[0] for move in game.legal_moves if " radio " in move} == {"0", "1", "3"}


def test_every_task_may_be_done_while_a_goal_is_open():
    mission = {"tasks": {"count": 1}, "goals": {"g": NOT_TASK_2 | {"won_with": "9s"}}}
    game = Game.from_dict(ENDGAME | {"mission": mission, "tasks": []})
    assert game.play("B2", "B9", "B4", "G3").verdict.rule == "goal.too-many"


def test_it_has_no_distress_signal_and_no_hidden_hands():
    with pytest.raises(IllegalMove, match="is over"):
        Game.from_dict(ENDGAME).play("crew distress left")
    for tool in crew.deduce, crew.advise, crew.autoplay:
        with pytest.raises(InputError, match="needs the whole deal"):
            tool(ENDGAME)
