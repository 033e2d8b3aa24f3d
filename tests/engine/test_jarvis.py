import pytest

from crew import Game, InputError, Logbook

COLUMNS = [
    ["P1", "B1"],
    ["P2", "G1"],
    ["P3", "G2"],
    ["Y1", "G3"],
    ["Y2", "P9"],
    ["Y3", "G4"],
    ["R1", "G5"],
]
HANDS = [
    "P4 P5 B2 B3 B4 B5 G6 G7 Y4 Y5 Y6 R2 R4",
    COLUMNS,
    "P6 P7 P8 B6 B7 B8 B9 G8 G9 Y7 Y8 Y9 R3",
]
TASKS = [{"card": f"Y{rank}", "owner": 0} for rank in range(4, 8)]


def game_of(mission=16, **keys):
    return Game(HANDS, variant="jarvis", mission=mission, **keys)


def test_only_face_up_cards_are_played_or_count_for_following(refusal):
    game = game_of().play("B2")
    assert game.legal_cards == ("P1", "P2", "P3", "Y1", "Y2", "Y3", "R1")
    assert refusal(game, "B1").endswith("not one of JARVIS's face-up cards. [jarvis.face-up]")


def test_a_card_is_uncovered_after_the_trick_and_not_before():
    game = game_of().play("B2", "P1")
    assert "B1" not in game.hands[1]
    jarvis = game.play("B6").view(2).seats[1]
    assert jarvis.face_up == ("P2", "P3", "B1", "Y1", "Y2", "Y3", "R1")
    assert (jarvis.cards, jarvis.covering) == (13, ("P2", "P3", "Y1", "Y2", "Y3", "R1"))


def test_jarvis_has_no_voice_but_may_have_a_role(refusal):
    assert refusal(game_of(), "1 radio P1 lowest").endswith("no answers. [jarvis.voice]")
    assert refusal(game_of(5), "1 answer good").endswith("[jarvis.voice]")
    assert game_of().view(0).seats[1].token is None
    assert game_of(5).play("0 appoint chosen 1").roles == {"chosen": 1}
    assert refusal(game_of(11, tasks=TASKS), "0 appoint chosen 1").endswith(
        "JARVIS cannot be the silent member. [jarvis.voice]"
    )


def test_the_commander_chooses_for_jarvis():
    game = game_of().play("P4")
    assert game.view(0).legal_moves == ("P1", "P2", "P3")
    assert game.view(2).legal_moves == ()


def test_a_card_passed_to_jarvis_covers_what_the_given_one_did(refusal):
    game = game_of().play("crew distress left")
    assert refusal(game, "1 pass B1").endswith("[jarvis.face-up]")
    game = game.play("0 pass P4", "1 pass P1", "2 pass B6", "P5", "P4", "P6")
    assert "B1" in game.hands[1]


def test_jarvis_loses_a_face_down_card_and_the_drawn_one_lies_there(refusal):
    game = game_of(12, tasks=TASKS).play("P4", "P1", "P6")
    assert refusal(game, "2 draw B1").endswith("JARVIS loses a face-down card. [jarvis.exchange]")
    game = game.play("0 draw B9", "1 draw R4", "2 draw G1")
    assert "R4" not in game.hands[1]
    assert "R4" in game.play("P7", "P5", "P2").hands[1]


def test_a_ruling_puts_the_draws_before_the_uncovering():
    late = {"jarvis-exchange": "before-uncovering"}
    game = game_of(12, tasks=TASKS, rulings=late).play("P4", "P1", "P6", "0 draw B9", "1 draw R4")
    assert len(game.hands[1]) == 6
    assert set(game.play("2 draw B1").hands[1]) - set(game.hands[1]) == {"R4"}
    assert set(game.play("2 draw G1").hands[1]) - set(game.hands[1]) == {"B1"}


def test_a_log_that_leaves_out_the_exchange_still_has_the_card_uncovered():
    tasks, late = [{"card": "P4", "owner": 0}, *TASKS[1:]], {"jarvis-exchange": "before-uncovering"}
    game = game_of(12, tasks=tasks, rulings=late, moves="P4 P1 P6 B6 B2 B1")
    assert game.verdict[:2] == ("lost", 1)


def test_in_the_challenge_jarvis_has_five_pairs_and_its_files_are_of_format_2():
    game = Game.deal(1, 2, variant="jarvis-challenge", seed=1)
    assert [len(hand) for hand in game.to_dict()["hands"]] == [10, 10, 5]
    logbook = Logbook(2, variant="jarvis-challenge")
    assert game.to_dict()["format"] == logbook.to_dict()["format"] == 2
    with pytest.raises(InputError, match='needs "variant": "jarvis-challenge"'):
        Game.from_dict(game.to_dict() | {"variant": "challenge"})


def test_an_exchange_must_come_while_jarvis_is_sure_to_have_a_face_down_card():
    Game.deal({"exchange": {"after_trick": 4}}, 2, variant="jarvis-challenge")
    Game.deal({"exchange": {"after_trick": 6}}, 2, variant="jarvis")
    with pytest.raises(InputError, match=r"no face-down card to lose. \[jarvis.exchange\]"):
        Game.deal({"exchange": {"after_trick": 5}}, 2, variant="jarvis-challenge")


def test_jarvis_is_the_holder_of_a_face_down_pink_9():
    assert game_of(46).roles == {"collector": 2}
