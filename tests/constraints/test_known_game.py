"""The known game against verdicts reached elsewhere: the outside cases, and the public `Game`."""

import random
from dataclasses import replace

import pytest

from crew import Game, IllegalMove, InputError
from crew.constraints import KnownGame, Search, obeyed
from crew.constraints.radio import signal_checks
from crew.constraints.sets import these
from crew.constraints.state import Signal
from crew.files import Node, parse_move, record_data, record_from
from crew.logic import TimeLimit
from crew.model.moves import MARKS, Play
from tests.constraints.finding import Found, find
from tests.constraints.tables import DESIGNED, any_legal_move, any_rulings, cards, seeded, table

CREWS = [(2, None), (3, None), (3, "challenge"), (4, None), (5, None), (2, "jarvis-challenge")]


def test_the_outside_games_end_as_expected(cases):
    for case in cases("games"):
        record, expect = record_from(Node({**case, "rulings": "bga"})), case["expect"]
        known_game, moves = KnownGame.of(record.start), iter(record.moves)
        while known_game.verdict.result == "open":
            known_game = known_game.after(next(moves))
        verdict = known_game.verdict
        assert verdict.result == expect["result"], case["id"]
        if "trick" in expect:
            assert verdict.trick == expect["trick"], case["id"]
        if "by_trick" in expect:
            assert verdict.trick <= expect["by_trick"], case["id"]


def test_the_outside_hands_allow_the_expected_signals(cases):
    plain = table(1)
    for case in cases("radio"):
        hand = these(cards(" ".join(case["hand"])))
        allowed = [
            [card, mark]
            for card in hand
            for mark in MARKS
            if obeyed(signal_checks(plain, hand, Signal({card: True}, {mark: True})))
        ]
        assert sorted(allowed) == sorted(case["signals"])


def any_move(rng, start):
    """A well-formed move, most likely an illegal one."""
    seat, other = (rng.randrange(start.table.seats) for _ in range(2))
    card = rng.choice([*start.table.deck, *sorted(start.hands[seat])])
    task, second = (rng.choice([t.card for t in start.tasks] or [card]) for _ in range(2))
    role = rng.choice([role.name for role in start.table.mission.roles] or ["chosen"])
    spellings = (
        f"{card}|{seat} play {card}|{seat} radio {card}|{seat} radio {card} {rng.choice(MARKS)}|"
        f"{seat} take {task}|{seat} answer yes|{seat} answer good|{seat} assign all {other}|"
        f"{seat} assign {task} {other}|{seat} appoint {role} {other}|crew appoint {role} {other}|"
        f"crew swap {task} {second}|crew shift {task} {second}|{seat} hand-over {task} {other}|"
        f"crew distress left|{seat} pass {card}|{seat} draw {card}|{seat} bid {rng.randrange(15)}|"
        f"crew bid {rng.randrange(15)}|{seat} take {role}|{seat} pass"
    )
    return parse_move(rng.choice(spellings.split("|")))


def play_side_by_side(which, seed):
    """Random moves at first, then a winning line if there is one."""
    rng = random.Random(f"{which} {seed}")
    record = seeded(table(which, *rng.choice(CREWS), **any_rulings(rng)), seed)
    game, known_game = Game.from_dict(record_data(record)), KnownGame.of(record.start)
    made, line, steer_from = [], [], rng.randrange(24)
    while True:
        assert set(map(str, known_game.legal_moves())) == set(game.legal_moves)
        for seat, seen in enumerate(game.view(0).seats):
            assert seen.token in (None, known_game.token(seat))
            assert seen.reminder == known_game.reminder(seat)
        for offered in (any_move(rng, record.start) for _ in range(6)):
            if broken := known_game.broken(offered):
                with pytest.raises(IllegalMove) as refusal:
                    game.play(str(offered))
                assert refusal.value.rule in broken, offered
            else:
                game.play(str(offered))
        if known_game.verdict.result != "open" or not game.legal_moves:
            break
        if len(made) == steer_from:
            search = Search.of(replace(record, moves=tuple(made)), backend="cadical")
            if isinstance(found := find(search, search.outcome.won, limit=TimeLimit(0.2)), Found):
                line = list(found.record.moves[len(made) :])
        made.append(line.pop(0) if line else any_legal_move(rng, known_game))
        game, known_game = game.play(str(made[-1])), known_game.after(made[-1])
    assert known_game.winners == tuple(trick.winner for trick in game.tricks)
    assert (known_game.verdict.result, known_game.verdict.trick) == (
        game.verdict.result,
        game.verdict.trick,
    )
    assert known_game.verdict.result != "lost" or game.verdict.rule in known_game.verdict.broken
    return known_game.verdict.result


@pytest.mark.parametrize("which", [*range(1, 51), *DESIGNED])
def test_the_known_game_and_the_reference_agree_at_every_move(which):
    play_side_by_side(which, seed=0)


def test_a_move_is_charged_with_every_clause_that_it_breaks():
    start = seeded(table(6)).start
    known_game = KnownGame.of(start)
    without_rocket_4 = (known_game.turn + 1) % 4
    assert known_game.broken(parse_move(f"{without_rocket_4} radio R4 highest")) >= {
        "setup.order",
        "radio.held",
        "radio.no-rocket",
        "radio.dead-zone",
    }
    with pytest.raises(IllegalMove, match=r"setup\.order"):
        known_game.after(parse_move("R4"))
    with pytest.raises(InputError, match="no seat 4"):
        known_game.broken(Play(*cards("R4"), seat=4))
