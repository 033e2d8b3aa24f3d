import pytest

from crew import Game
from tests.scripted import scripted, standing

LONG = {"goals": {"all": {"count": "tricks", "at": ["last"], "exactly": 1}}}
BY_SUIT = [
    "P1 P2 P3 P4 P5 P6 P7 P8 B1 R1",
    "P9 B2 B3 B4 B5 B6 B7 B8 B9 R2",
    "G1 G2 G3 G4 G5 G6 G7 G8 G9 R4",
    "Y1 Y2 Y3 Y4 Y5 Y6 Y7 Y8 Y9 R3",
]


@pytest.fixture
def game():
    return Game(BY_SUIT, mission=LONG)


def test_the_holder_of_rocket_4_commands_and_leads_any_card(game):
    assert (game.commander, game.turn) == (2, 2)
    assert game.legal_cards == tuple(BY_SUIT[2].split())


def test_play_goes_clockwise_and_the_winner_leads(game):
    turns = []
    for card in "G1", "Y9", "R1", "B9":
        game = game.play(card)
        turns.append(game.turn)
    assert turns == [3, 0, 1, 0]
    assert game.tricks == ((2, ("G1", "Y9", "R1", "B9"), 0, "R1"),)
    assert "R1" not in game.hands[0]


@pytest.mark.parametrize(
    ("trick", "winner"),
    [
        ("P2 P8 P6 P7", 1),
        ("P2 B9 G9 Y9", 0),
        ("P9 P8 R1 P7", 2),
        ("P9 R2 R3 R1", 2),
        ("R1 P9 B9 R2", 3),
    ],
)
def test_the_highest_rocket_wins_or_else_the_highest_of_the_led_suit(trick, winner):
    assert scripted(trick, mission=LONG).tricks[0].winner == winner


def test_a_led_rocket_must_be_followed(game, refusal):
    game = game.play("R4")
    assert game.legal_cards == ("R3",)
    assert refusal(game, "Y1") == (
        "seat 3 cannot play Y1: a rocket was led and they hold R3. [trick.follow]"
    )


def test_a_colour_must_be_followed_even_by_one_who_could_trump(game, refusal):
    game = game.play("G1", "Y1", "R1", "B2", "B1")
    assert refusal(game, "R2") == (
        "seat 1 cannot play R2: blue was led and they hold B3, B4, B5, B6, B7, B8 and B9. "
        "[trick.follow]"
    )


def test_only_the_seat_whose_turn_it_is_plays_and_only_its_own_cards(game, refusal):
    assert game.play("2 play G1") == game.play("G1")
    assert refusal(game, "0 play P1") == (
        "seat 0 cannot play P1: seat 2 leads this trick. [trick.lead]"
    )
    assert refusal(game.play("G1"), "0 play P1") == (
        "seat 0 cannot play P1: it is seat 3's turn. [trick.turn]"
    )
    assert refusal(game, "P1") == "seat 2 cannot play P1: it is not in their hand. [trick.held]"


@pytest.mark.parametrize(
    ("players", "variant", "tricks", "left"),
    [
        (2, None, 13, 1),
        (3, None, 13, 1),
        (3, "challenge", 10, 0),
        (2, "jarvis-challenge", 10, 0),
        (4, None, 10, 0),
        (5, None, 8, 0),
    ],
)
def test_the_number_of_tricks_and_the_card_left_over(players, variant, tricks, left):
    game = Game.deal(LONG, players, seed=3, variant=variant)
    while game.legal_cards:
        game = game.play(game.legal_cards[0])
    assert standing(game) == ("won", tricks, "verdict.won")
    assert sum(map(len, game.hands)) == left


def test_a_decided_attempt_has_no_moves_but_a_log_may_run_on(refusal):
    game = scripted("P9 P1 P2 P3", tasks=["P1 0"])
    assert (game.legal_moves, game.legal_cards, game.turn) == ((), (), None)
    assert refusal(game, "R4") == (
        "seat 0 cannot play R4: the attempt was won in trick 1. [verdict.final]"
    )
    longer = scripted("P9 P1 P2 P3", "B1 B2 B3 B4", tasks=["P1 0"])
    assert (longer.verdict, len(longer.tricks)) == (game.verdict, 2)
