"""The pictures that a notebook shows."""

import subprocess
import sys
from random import Random
from xml.etree import ElementTree

import pytest

from crew import Card, Game
from crew.api.game import record_of
from crew.model.cards import DECK
from crew.render.drawings import game_svg, hand_svg
from crew.render.shapes import LOOKS

SVG = "{http://www.w3.org/2000/svg}"


def texts(svg, tag):
    return [element.text or "" for element in ElementTree.fromstring(svg).iter(SVG + tag)]


def played_out(game, seed=0):
    chance = Random(seed)
    while game.legal_moves:
        game = game.play(chance.choice(game.legal_moves))
    return game


def test_a_hand_shows_its_cards_in_the_order_given():
    svg = hand_svg([Card("R4"), Card("P1")])
    assert texts(svg, "title") == ["rocket 4", "pink 1"]
    assert texts(svg, "text") == ["4", "1"]
    assert texts(hand_svg(frozenset(DECK)), "title")[::39] == ["pink 1", "rocket 4"]
    assert texts(hand_svg([]), "title") == []


def test_suits_differ_in_symbol_as_well_as_colour():
    assert len({look.symbol for look in LOOKS.values()}) == 5
    assert len({look.colour for look in LOOKS.values()}) == 5


@pytest.mark.parametrize(("mission", "players"), [(12, 4), (22, 5), (46, 2), (50, 3)])
def test_a_game_shows_its_tricks_and_its_verdict(mission, players):
    game = played_out(Game.deal(mission, players, seed=1))
    svg = game_svg(record_of(game))
    words = " ".join(texts(svg, "text"))
    assert f"Trick {game.verdict.trick}: {game.verdict.result}" in words
    assert f"[{game.verdict.rule}]" in words
    drawn = [name for name in texts(svg, "title") if name[:-2] in LOOKS]
    visible = [
        *(c for hand in game.hands for c in hand),
        *(c for t in game.tricks for c in t.cards),
    ]
    assert sorted(drawn) == sorted(f"{card.suit} {card.rank}" for card in visible)


def test_a_title_stays_text():
    mission = {"title": '<script>"\x1b\uffff', "tasks": {"count": 1}}
    svg = game_svg(record_of(Game.deal(mission, seed=1)))
    assert texts(svg, "script") == []
    assert texts(svg, "text")[0].startswith('<script>"\\x1b')


def test_drawing_loads_no_solver():
    code = "import sys, crew.render.drawings; exit(bool({'z3', 'hypothesis'} & {*sys.modules}))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
