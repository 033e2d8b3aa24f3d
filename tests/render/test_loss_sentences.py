"""How a lost goal is told, word for word."""

import pytest

from crew import Game
from tests.scripted import scripted

TRICKS = "P9 G9 P1 P2", "B1 B8 B2 B3", "G1 Y1 Y2 Y3", "G2 R1 Y4 Y5"
"""Seat 0 wins with P9, seat 1 with B8 and then G1, and seat 2 with R1. There are ten tricks."""
NO_OTHER_WAY = " No other way to meet the goal is left."
TO_THE_END = {"goals": {"all": {"count": "tricks", "at_least": 13}}}


def tricks(**keys):
    return {"count": "tricks", **keys}


def cards(of, **keys):
    return {"count": "cards", "of": of, **keys}


def told(game):
    """What follows the goal's own sentence."""
    return game.verdict.reason.split(". ", 1)[1]


def lost(goal, mission=(), **keys):
    return scripted(*TRICKS, mission={"goals": {"it": goal}, **dict(mission)}, **keys)


@pytest.mark.parametrize(
    ("goal", "sentence"),
    [
        (tricks(won_with="9s", at_most=0), "Seat 0 won trick 1 with P9."),
        (tricks(led_with="blue", at_most=0), "Seat 0 led trick 2 with B1."),
        (tricks(ended_with="yellow", at_most=0), "Seat 0 ended trick 3 with Y3."),
        (tricks(containing="8s", at_most=0), "Trick 2 held B8."),
        (
            tricks(led_with="green", won_with="rockets", at_most=0),
            "Seat 1 led trick 4 with G2, and seat 2 won it with R1.",
        ),
        (
            cards("yellow", winner="not commander", at_most=0),
            "Seat 1 won Y1, Y2 and Y3 in trick 3.",
        ),
        (
            cards("1s", winner="each", at_most=1),
            "Seat 1 won G1 and Y1 in trick 3. With B1, that makes 3 for seat 1, "
            "and only 1 is allowed.",
        ),
        (
            tricks(winner="not commander", at_most=2),
            "Seat 2 won trick 4 with R1. With tricks 2 and 3, that makes 3 for the players other "
            "than seat 0, and only 2 are allowed.",
        ),
    ],
)
def test_one_too_many(goal, sentence):
    assert told(lost(goal)) == sentence


@pytest.mark.parametrize(
    ("goal", "sentence"),
    [
        (
            tricks(winner="commander", at_least=9),
            "Seat 0 has won 1 trick, and only 7 tricks are left: they need 9 in all.",
        ),
        (
            cards("blue", winner="commander", at_least="all"),
            "Seat 1 won B1, B2, B3 and B8, which the commander needed.",
        ),
        (
            cards("1s", winner="commander", at_least=3),
            "Seat 1 won G1 and Y1 in trick 3. Seat 0 has won 1 of the colour 1s, and no colour 1 "
            "is left: they need 3 in all.",
        ),
        (tricks(won_with="2s", at_least=1), "The last colour 2, G2, was played and did not win."),
        (tricks(led_with="B8", at_least=1), "B8 was played and not led."),
        (
            tricks(winner="commander", at=[2], at_least=1),
            "Seat 1 won trick 2 with B8, and the commander needed that trick.",
        ),
        (cards("B2", at="last", at_least=1), "B2 was played in trick 2, which is too soon."),
        (cards("B2", not_at=[2], at_least=1), "B2 was played in trick 2, which does not count."),
        (
            tricks(won_with="R1", containing="9s", at_least=1),
            "R1 was played in trick 4, but that trick held no 9.",
        ),
        (tricks(containing=["P1", "P9"], at_least=2), "P1 and P9 fell in the same trick."),
        (
            tricks(winner="each", at_least=3),
            "The players need 11 more tricks between them, and only 9 tricks are left.",
        ),
    ],
)
def test_too_few(goal, sentence):
    assert told(lost(goal)) == sentence


def test_a_rival_that_cannot_be_caught():
    goal = cards("1s", winner="commander", more_than={"winner": "not commander"})
    assert told(lost(goal)) == (
        "Seat 0 has won 1 of the colour 1s and the others have won 3, and no colour 1 is left."
    )


def test_of_a_choice_the_way_that_failed_last_is_told():
    ways = [tricks(won_with="rockets", at_most=0), tricks(won_with="9s", at_most=0)]
    for order in ways, ways[::-1]:
        assert told(lost({"any_of": order})) == "Seat 2 won trick 4 with R1." + NO_OTHER_WAY


@pytest.mark.parametrize(
    ("goal", "fate"),
    [
        (lambda card: tricks(won_with=card, at_least=1), "it never wins a trick"),
        (lambda card: {"win_in_order": [card]}, "it never wins a trick"),
        (lambda card: cards(card, at_least=1), "nobody wins it"),
    ],
)
def test_the_card_left_over(goal, fate):
    game = Game.deal(TO_THE_END, players=3, seed=1)
    while game.legal_cards:
        game = game.play(game.legal_cards[0])
    (card,) = (card for seat in range(3) for card in game.view(seat).hand)
    again = Game.from_dict(game.to_dict() | {"mission": {"goals": {"it": goal(card)}}})
    assert told(again) == f"{card} is the card left over, so {fate}."


@pytest.mark.parametrize(
    ("way", "sentence"),
    [
        ("open", "Seat 0 has won 1 trick, and only 7 tricks are left: the bid was 9."),
        ("secret", "Seat 1 won trick 3 with G1."),
    ],
)
def test_a_choice_keeps_a_secret_bid(way, sentence):
    ways = [tricks(winner="commander", at_least="bid"), tricks(won_with="9s", at_most=0)]
    game = lost({"any_of": ways}, {"bids": {"commander": way}}, before=["0 bid 9"])
    assert told(game) == sentence + NO_OTHER_WAY


def test_a_view_has_the_same_reason():
    game = lost(tricks(won_with="9s", at_most=0))
    assert game.view(2).verdict == game.verdict
