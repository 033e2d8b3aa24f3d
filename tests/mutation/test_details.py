"""Details that the examples of `tests/engine` leave open, each shown by a surviving mutant."""

from dataclasses import replace

import pytest

from crew import IllegalMove, engine
from crew.api.game import record_of
from crew.model.moves import Play
from tests.mutation.games import EXCHANGE, LOOSE, YELLOW, dealt, state_of

ONE_EACH = "P8 P1 P4 P6, G4 G5 B2 Y3, B1 B9 Y4 B4, Y2 Y9 G1 Y1"
"""Seats 0, 1, 2 and 3 win a trick in turn."""


def standing(*goals, moves=ONE_EACH):
    mission = {"goals": {f"goal-{number}": goal for number, goal in enumerate(goals)}}
    return state_of(dealt(mission, moves=moves)).verdict[:3]


def verbs(game):
    return {move.split()[1] if " " in move else "play" for move in game.legal_moves}


def test_the_gap_is_between_the_most_and_the_fewest():
    assert standing({"max_lead": 1}) == ("open", None, None)
    assert standing({"max_lead": 6}) == ("won", 4, "verdict.won")


def test_every_colour_card_can_be_passed_and_every_card_drawn():
    game = dealt(EXCHANGE, moves="crew distress left")
    held = [(seat, card) for seat, hand in enumerate(game.hands) for card in hand]
    assert game.legal_moves == tuple(f"{s} pass {card}" for s, card in held if card[0] != "R")
    game = dealt(EXCHANGE, moves="P8 P1 P4 P6")
    drawable = (f"{seat} draw {card}" for seat in range(4) for card in game.hands[seat - 1])
    assert game.legal_moves == tuple(drawable)


def test_tasks_dealt_at_random_leave_the_other_steps_open():
    game = dealt({"tasks": {"count": 1, "assign": "random"}}, tasks=["Y1"])
    assert verbs(game) == {"distress", "radio", "play"}


@pytest.mark.parametrize(
    ("keys", "move"),
    [
        ({"bids": "own"}, "0 bid 1"),
        ({"roles": {"cook": "commander-picks"}}, "0 appoint cook 1"),
        ({"roles": {"cook": "commander-picks"}, "answers": ["yes"]}, "1 answer yes"),
    ],
)
def test_a_later_step_ends_the_time_for_moving_tokens(keys, move):
    tasks = {"count": 2, "tokens": ["1", "2"], "move_tokens": "swap"}
    game = dealt(keys | {"tasks": tasks}, tasks=YELLOW[:2])
    assert verbs(game) - verbs(game.play(move)) >= {"swap"}


def test_a_pick_must_not_leave_only_jarvis_to_be_silent():
    roles = {"cook": "crew-picks", "quiet": "commander-picks-other"}
    game = dealt(LOOSE | {"roles": roles, "radio": {"silent": "quiet"}}, players=2)
    assert game.legal_moves == ("crew appoint cook 0", "crew appoint cook 1", "0 appoint quiet 2")


def test_a_view_names_jarvis_the_roles_and_the_verdict():
    seen = dealt(46, players=2, moves="P1 G1 B1").view(2)
    assert (seen.jarvis, seen.roles) == (1, (("collector", 1),))
    assert seen.verdict[:3] == ("lost", 1, "goal.too-few")


def test_a_view_offers_a_seat_its_own_moves_and_the_crews():
    game = dealt(LOOSE, players=2)
    assert {move.split()[0] for move in game.view(2).legal_moves} == {"crew", "2"}
    assert game.view(1).legal_moves == ()


@pytest.mark.parametrize(
    ("direction", "received"),
    [("left", ["P6", "P2", "P1", "P4"]), ("right", ["P1", "P4", "P6", "P2"])],
)
def test_each_seat_sees_the_card_that_it_received(direction, received):
    passes = f"crew distress {direction}, 0 pass P2, 1 pass P1, 2 pass P4, 3 pass P6"
    game = dealt(LOOSE, moves=passes)
    assert [game.view(seat).received for seat in range(4)] == received


def test_whose_turn_it_is_while_roles_are_picked_and_cards_are_named():
    assert dealt(5).turn == 0
    assert dealt(LOOSE, moves="crew distress left, 0 pass P2, 2 pass P4").turn == 1
    assert dealt(EXCHANGE, moves="P8 P1 P4 P6, 0 draw P7").turn == 1


def test_a_log_may_skip_steps_only_after_the_verdict():
    with pytest.raises(IllegalMove, match="assigning the tasks comes first"):
        dealt(1, tasks=["Y1"], moves="P8")


def test_a_log_may_not_run_on_past_the_last_trick():
    state = state_of(dealt({"goals": {"late": {"count": "tricks", "at_least": 13}}}, players=3))
    while cards := engine.legal_cards(state):
        state = engine.apply(state, Play(cards[0]))
    (leftover,) = frozenset().union(*state.hands)
    with pytest.raises(IllegalMove, match="the attempt was won in trick 13"):
        engine.play_on(state, Play(leftover))


def test_a_replay_says_how_far_it_got():
    game = dealt(LOOSE, moves="P8 P1")
    record, state = record_of(game), state_of(game)
    assert engine.replay(record) == (state, 2, None)
    assert engine.replay(replace(record, moves=record.moves * 2))[:2] == (state, 2)


def test_a_goal_with_only_one_run_is_lost_with_it():
    goal = {"count": "tricks", "in_some": 10, "at_most": 0}
    assert standing(goal) == ("lost", 1, "goal.too-many")


def test_three_roles_fit_two_players_if_the_commander_can_be_the_silent_one():
    roles = {"quiet": "crew-picks", "a": "commander-picks-other", "b": "commander-picks-other"}
    game = dealt(LOOSE | {"roles": roles, "radio": {"silent": "quiet"}}, players=2)
    assert "crew appoint quiet 0" in game.legal_moves
