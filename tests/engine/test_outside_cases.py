"""Verdicts reached by Board Game Arena's licensed implementation."""

import json
from random import Random

from click.testing import CliRunner

from crew import Game, Hand
from crew.cli import main
from crew.model.cards import DECK


def agrees(result, trick, expect):
    on_time = trick == expect["trick"] if "trick" in expect else trick <= expect["by_trick"]
    return result == expect["result"] and on_time


def replayed(text):
    run = CliRunner().invoke(main, ["replay", "-", "--json"], input=text)
    assert run.exit_code == 0
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_games_through_the_api(cases):
    games = cases("games")
    assert games
    assert [g["id"] for g in games if not agrees(*Game.from_dict(g).verdict[:2], g["expect"])] == []


def test_games_through_replay(cases):
    games = cases("games")
    answers = replayed("\n".join(map(json.dumps, games)))
    for game, answer in zip(games, answers, strict=True):
        assert answer["id"] == game["id"]
        assert agrees(answer["result"], answer["trick"], game["expect"]), game["id"]


def test_radio_hands_through_the_api(cases):
    for case in cases("radio"):
        assert sorted(map(list, Hand(case["hand"]).signals())) == sorted(case["signals"])


def test_radio_hands_through_replay(cases):
    games, wanted = [], []
    for case in cases("radio"):
        games.append(_down_to(case["hand"]))
        wanted.append(sorted(f"0 radio {card} {mark}" for card, mark in case["signals"]))
    answers = replayed("\n".join(json.dumps(game.to_dict()) for game in games))
    assert [sorted(m for m in a["moves"] if m.startswith("0 radio")) for a in answers] == wanted


def _down_to(hand):
    """A game between tricks in which seat 0 has exactly this hand left."""
    mission = {"goals": {"all": {"count": "tricks", "at": ["last"], "exactly": 1}}}
    players = 5 if len(hand) <= 8 else 4 if len(hand) <= 10 else 3
    for seed in range(1000):
        rest = [card for card in DECK if card not in hand]
        Random(seed).shuffle(rest)
        spare = max(0, 40 // players - len(hand))
        others = (rest[spare + n :: players - 1] for n in range(players - 1))
        game = Game([[*hand, *rest[:spare]], *others], mission=mission)
        while len(game.tricks) < spare and (
            cards := [c for c in game.legal_cards if c not in hand]
        ):
            game = game.play(cards[0])
        if len(game.tricks) == spare:
            return game
    raise AssertionError(f"no game leaves {hand}")
