"""The kernel's rules against the reference's, on random games of random missions."""

from collections import Counter
from random import Random
from typing import get_args

import numpy as np
import pytest

from crew import engine, files
from crew.engine import bids
from crew.files.missions import library_missions
from crew.generate import dealing
from crew.generate.games import steered_game
from crew.generate.missions import token_mission
from crew.model import goals
from crew.model.bits import PLACE
from crew.model.errors import CrewError
from crew.model.moves import Play
from crew.model.phrases import found_in
from crew.model.table import Table
from crew.players.kernel import habits, playouts
from crew.players.kernel.features import ROWS
from crew.players.kernel.position import LOST, MOST_SEATS, OPEN, PHASES, PLAY, QUIET, WON
from crew.players.translation import SetUp, goals_of, opening
from tests.players.games import any_rulings, any_start, mission


def kernels_verdict(history):
    """How the kernel says that the attempt stands."""
    state = history.state
    made = bids.bids_for(state) if state.table.mission.bids else bids.bids_of(state)
    set_up = SetUp(
        state.table, state.commander, state.start.jarvis, state.tasks, state.roles, (*made.items(),)
    )
    plays = [
        (PLAY, engine.tricks.next_player(before), PLACE[move.card], 0, False)
        for before, move in zip(history.states, history.moves, strict=False)
        if isinstance(move, Play)
    ]
    positions, fast = opening(set_up), goals_of(set_up)
    playouts.follow(
        habits.mind_with(habits.learnt("tasks")),
        positions,
        fast,
        np.array(plays, np.int64).reshape(-1, 5),
        np.zeros(QUIET, np.int64),
        np.zeros(MOST_SEATS, np.int64),
        np.zeros((0, MOST_SEATS), np.int64),
        np.ones(0),
        1.0,
        0.0,
    )
    return {OPEN: "open", WON: "won", LOST: "lost"}[positions[0].result]


def tables(chance):
    for _ in range(80):
        yield any_start(chance).table
    for _ in range(40):
        written = mission(**token_mission(chance))
        yield Table.of(written, chance.randint(2, 5), rulings=any_rulings(chance))
    for shipped in *map(files.logbook_mission, files.LOGBOOK), *library_missions():
        yield Table.of(shipped, chance.randint(3, 5))


@pytest.mark.slow
def test_the_kernel_ends_each_game_as_the_reference_does():
    chance, results, phrases = Random(1), Counter(), set()
    for table in tables(chance):
        try:
            dealing.check_fit(table)
            game = steered_game(table, chance.choice(["win", "near miss"]), (), chance)
        except CrewError:
            continue
        result = game.state.verdict.result
        verdicts = (
            kernels_verdict(game.cut(n)) for n in range(game.decided_at, len(game.moves) + 1)
        )
        assert next(each for each in verdicts if each != "open") == result
        assert kernels_verdict(game.cut(game.decided_at - 1)) == "open"
        results[result] += 1
        phrases |= {type(phrase) for phrase in found_in(table.claims, goals.Phrase)}
    assert min(results["won"], results["lost"]) > 80
    assert phrases >= {*get_args(goals.Test), *get_args(goals.Tally), *get_args(goals.Bound)} - {
        int
    }


@pytest.mark.parametrize("kind", ["tasks", "goals"])
def test_the_stored_habits_fit_the_features(kind):
    assert habits.learnt(kind).shape == (len(PHASES), ROWS, habits.WIDTH)
