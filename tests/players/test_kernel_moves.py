"""The kernel plays at random, and the reference must offer and make each of its moves."""

import os
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from pathlib import Path
from random import Random

import numba
import pytest

from crew import engine
from crew.engine.jarvis import cards_of as hand_of
from crew.generate import dealing
from crew.model.bits import BIT, PLACE, bits_of
from crew.model.moves import Distress, Draw, Pass, Play, Radio, Take
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Table
from crew.players.clues import ruled_out_by
from crew.players.kernel import moves
from crew.players.kernel.compiling import records
from crew.players.kernel.position import OPEN, PASS, PLAY, QUIET, SIGNAL, TAKE, Hands
from crew.players.translation import SetUp, goals_of, opening
from tests.players.games import TO_THE_END, any_rulings, mission

pytestmark = pytest.mark.slow

KINDS = {PLAY: Play, SIGNAL: Radio, TAKE: Take, PASS: Pass}
MISSIONS = [
    {"tasks": {"count": 5}},
    TO_THE_END,
    TO_THE_END | {"radio": {"dead_zone": True}},
    TO_THE_END | {"radio": {"from_trick": 3}},
    TO_THE_END | {"exchange": {"after_trick": 2}},
    TO_THE_END | {"roles": {"mute": "left-of P9"}, "radio": {"silent": "mute"}},
]


@numba.njit
def make(positions, goals, hands, card):
    """The choices after a move, or with a card below 0 after none."""
    if card < 0:
        moves.call_next(positions[0])
    else:
        moves.make(positions[0], goals, hands[0], card)
    return moves.choices(positions[0], hands[0].held[positions[0].actor])


def begun(start, chance):
    """The reference's state and the kernel's records. Cards are passed in half of the games."""
    state, hands = engine.begin(start), records(Hands)
    set_up = SetUp(start.table, state.commander, start.jarvis, state.tasks, state.roles, ())
    positions = opening(set_up, 0, bits_of(up for up, _ in start.columns))
    hands[0].held[: len(state.hands)] = list(map(bits_of, state.hands))
    hands[0].covering = bits_of(up for up, _ in start.columns)
    hands[0].face_down = bits_of(down for _, down in start.columns)
    if not state.tasks and chance.random() < 0.5:
        way, seats = chance.choice(["left", "right"]), start.table.seats
        state = engine.apply(state, Distress(way))
        positions[0].to_pass = (1 << seats) - 1
        positions[0].passing_places = 1 if way == "left" else seats - 1
    return state, (positions, goals_of(set_up), hands)


def offered(state, position):
    """The reference's moves of the kind that the kernel asks of its actor, by card."""
    legal = [move for move in engine.legal_moves(state) if type(move) is KINDS[position.phase]]
    if position.phase == PLAY:
        assert position.actor == engine.turn(state)
        waiting = position.voices & ~position.asked
        assert not any(
            isinstance(m, Radio) and waiting >> m.seat & 1 for m in engine.legal_moves(state)
        )
        return {PLACE[move.card]: move for move in legal}
    own = [move for move in legal if move.seat == position.actor]
    if position.phase != SIGNAL:
        return {PLACE[move.card]: move for move in own}
    wanted = {task.card.suit for task in state.open_tasks()}
    own.sort(key=lambda move: move.mark == "only")
    return {QUIET: None} | {
        PLACE[move.card]: move for move in own if state.table.goals or move.card.suit in wanted
    }


def with_the_same_luck(state, kernel, card):
    """The kernel's move is tried until it turns up the card that lies under JARVIS's.

    The reference then makes the kernel's draws.
    """
    for luck in range(200):
        tried = deepcopy(kernel)
        tried[2][0].luck = luck * 0x1234567
        choices, hands, jarvis = make(*tried, card), tried[2][0], state.start.jarvis
        is_over, drawn = tried[0][0].result != OPEN, state
        while draws := [m for m in engine.legal_moves(drawn) if isinstance(m, Draw)]:
            if not (draw := next((m for m in draws if BIT[m.card] in hands.given), None)):
                break
            drawn = engine.apply(drawn, draw)
        is_same = jarvis is None or hands.held[jarvis] == bits_of(drawn.hands[jarvis])
        if is_over or (is_same and not draws):
            return drawn, tried, choices
    pytest.fail("JARVIS never gets the reference's cards")


def test_the_kernel_has_the_references_moves_and_knows_nothing_false():
    chance, made = Random(1), Counter()
    for keys, players in ((keys, n) for keys in MISSIONS for n in (2, 3, 4, 5) * 3):
        table = Table.of(mission(**keys), players, rulings=any_rulings(chance))
        state, kernel = begun(dealing.deal(table, chance), chance)
        choices = make(*kernel, -1)
        while state.verdict.result == "open" and kernel[0][0].result == OPEN:
            options = offered(state, kernel[0][0])
            assert choices == sum(1 << card for card in options)
            is_quiet = QUIET in options and chance.random() < 0.6
            card = QUIET if is_quiet else chance.choice(sorted(options))
            state = engine.apply(state, move) if (move := options[card]) else state
            state, kernel, choices = with_the_same_luck(state, kernel, card)
            position, hands = kernel[0][0], kernel[2][0]
            made[type(move)] += 1
            if isinstance(move, Radio):
                assert not position.may_hold[move.seat] & ruled_out_by(move)
            for seat in state.seats if position.result == OPEN and not position.to_pass else ():
                held, under = hands.held[seat], hands.face_down * (seat == position.jarvis)
                assert held | under == bits_of(hand_of(state, seat))
                assert not held & ~position.may_hold[seat]
                assert not position.holds[seat] & position.unplayed & ~held
        made[Draw] += len(state.draws)
    assert min(made[kind] for kind in (*KINDS.values(), Draw)) > 20


def test_no_array_is_overrun(tmp_path):
    """Numba checks no bounds unless it is told to, and then compiles afresh."""
    checked = os.environ | {"NUMBA_BOUNDSCHECK": "1", "NUMBA_CACHE_DIR": str(tmp_path)}
    test = str(Path(__file__).with_name("test_fairness.py")), "-k", "finishes_any_mission"
    subprocess.run([sys.executable, "-m", "pytest", "-q", *test], env=checked, check=True)


@pytest.mark.parametrize("reading", READINGS["jarvis-exchange"])
def test_jarvis_can_turn_up_the_card_that_it_drew_only_if_the_draws_come_first(reading):
    keys, rulings = {"exchange": {"after_trick": 1}}, Rulings(jarvis_exchange=reading)
    table = Table.of(mission(**TO_THE_END, **keys), 2, "jarvis-challenge", rulings)
    turned_up = []
    for chance in map(Random, range(40)):
        state, (positions, goals, hands) = begun(dealing.deal(table, chance), chance)
        hands[0].luck, jarvis = chance.getrandbits(62), state.start.jarvis
        choices = make(positions, goals, hands, -1)
        while positions[0].number == 1:
            choices = make(positions, goals, hands, int(choices).bit_length() - 1)
        turned_up.append(hands[0].held[jarvis] & hands[0].given[jarvis - 1])
    assert any(turned_up) == (reading == "before-uncovering")
