"""The public strategies."""

from collections import Counter
from random import Random

import pytest
from hypothesis import HealthCheck, find, given, settings

from crew import Game, InputError, Mission, files, strategies
from crew.api.game import record_of
from crew.files.goals import KEYS
from crew.generate.games import steered_game
from crew.generate.missions import random_mission
from crew.model.table import Table
from tests.vectors.making.features import features_needed

STEADY = settings(
    max_examples=60,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)


FIRST_KEYS = {
    *("title", "players", "answers", "bids", "roles", "tasks", "radio", "exchange", "goals"),
    *("per_player", "tokens", "assign", "from", "one_colour", "move_tokens", "hand_over"),
    *("dead_zone", "from_trick", "silent", "after_trick"),
    *("count", "winner", "of", "won_with", "led_with", "containing", "at", "not_at"),
    *("in_every", "in_some", "exactly", "at_least", "at_most", "until", "when"),
    *("win_in_order", "max_lead"),
}


def keys_used(data):
    """Every key of a mission, which must read back as it is."""
    mission = files.mission_from(files.Node(data))
    assert files.mission_from(files.Node(files.mission_data(mission))) == mission
    tables = [data.get(key, {}) for key in ("tasks", "radio", "exchange")]
    return set(data).union(*tables, *data.get("goals", {}).values())


def test_missions_keep_to_the_whole_of_format_1_by_default():
    keys = set()

    @settings(STEADY, max_examples=400)
    @given(strategies.missions())
    def reads(data):
        keys.update(keys_used(data))
        assert "format" not in Mission(data).to_dict()

    reads()
    assert keys == FIRST_KEYS


def test_missions_of_format_2_use_the_whole_language():
    drawn = (random_mission(Random(seed), format=2) for seed in range(600))
    assert set().union(*map(keys_used, drawn)) == {*FIRST_KEYS, *KEYS, "story", "credit", "redeal"}
    with pytest.raises(InputError, match="from 1 to 2"):
        strategies.missions(format=3)


@settings(STEADY, max_examples=25)
@given(strategies.games(strategies.missions(format=2), rulings=strategies.rulings(), finished=True))
def test_a_game_of_any_mission_is_legal_and_decided(game):
    assert Game.from_dict(game.to_dict()) == game
    assert game.verdict.result != "open"


@STEADY
@given(strategies.games(players=2, features=[]))
def test_without_features_a_game_is_a_position(game):
    assert features_needed(record_of(game)) - {"exchange"} == {"jarvis"}


@STEADY
@given(strategies.deals(variant="challenge", rulings="bga"))
def test_a_deal_is_a_game_before_its_first_move(data):
    game = Game.from_dict(data)
    assert (game.moves, game.players, data["rulings"]["leftover-pink"]) == ((), 3, "ignored")


def test_a_crew_that_cannot_play_the_mission_is_refused():
    with pytest.raises(InputError, match="for 3 players"):
        find(strategies.deals(1, 4, variant="challenge"), bool, settings=STEADY)
    with pytest.raises(InputError, match='Did you mean "radio"'):
        strategies.games(features=["raido"])


@pytest.mark.parametrize("mission", [13, 23, 29, 36, 44, 48, 49])
def test_steering_mostly_meets_its_aim(mission):
    table, chance = Table.of(files.logbook_mission(mission), 4), Random(1)

    def wins(aim):
        games = (steered_game(table, aim, ["setup"], chance) for _ in range(8))
        return Counter(game.state.verdict.result for game in games)["won"]

    assert wins("win") >= 5
    assert wins("near miss") <= 1
