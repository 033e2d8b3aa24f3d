import pytest

from crew import Hand
from tests.scripted import scripted

HOLDING = {1: "P2 P5 P8 B4 G1 G2 Y1 Y2 Y3 R1"}


def game_with(*tricks, radio=None, **keys):
    mission = {"tasks": {"count": 1}, "radio": radio or {}}
    return scripted(*tricks, holding=HOLDING, mission=mission, tasks=["Y9 0"], **keys)


def signals(game, seat):
    return [move[8:] for move in game.legal_moves if move.startswith(f"{seat} radio")]


def test_a_signal_is_a_true_mark_on_a_colour_card():
    assert signals(game_with(), 1) == [
        *("P2 lowest", "P8 highest", "B4 only", "G1 lowest", "G2 highest"),
        *("Y1 lowest", "Y3 highest"),
    ]


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("R1 only", "a rocket is never shown. [radio.no-rocket]"),
        ("P9 highest", "it is not in their hand. [radio.held]"),
        ("P5 lowest", "it is neither the highest nor the lowest of P2, P5 and P8. [radio.mark]"),
        ("P2 highest", "its true mark is lowest. [radio.mark]"),
        ("B4 highest", "its true mark is only. [radio.mark]"),
        ("B4", "its true mark is only. [radio.mark]"),
    ],
)
def test_a_false_signal_is_refused(move, why, refusal):
    assert refusal(game_with(), f"1 radio {move}") == f"seat 1 cannot radio {move}: {why}"


def test_a_lone_card_takes_any_mark_under_that_ruling():
    marks = Hand("B4 R2").signals(rulings={"singleton-mark": "any"})
    assert marks == [("B4", "highest"), ("B4", "only"), ("B4", "lowest")]


def test_once_an_attempt_and_never_inside_a_trick(refusal):
    game = game_with().play("1 radio B4 only")
    assert signals(game, 2)
    assert refusal(game, "1 radio P8 highest").endswith("already used the radio. [radio.once]")
    inside = game_with("P9")
    assert refusal(inside, "1 radio B4 only").endswith("a trick is under way. [radio.timing]")


def test_the_first_trick_ruling_closes_the_radio_with_the_first_card(refusal):
    ruling = {"radio-timing": "first-trick"}
    assert signals(game_with(rulings=ruling), 1)
    assert signals(game_with("P9 P2 P1 P3"), 1)
    assert refusal(game_with("P9 P2 P1 P3", rulings=ruling), "1 radio B4 only").endswith(
        "by the ruling in force it closed with the first card. [radio.timing]"
    )


def test_the_mark_goes_stale_and_the_reminder_goes_with_the_card():
    def seen(*tricks):
        seat = game_with(*tricks, before=["1 radio G2 highest"]).view(3).seats[1]
        return seat.shown, seat.mark, seat.reminder, seat.token

    assert game_with().view(3).seats[1].token == "green"
    assert seen() == seen("G9 G1 G3 G4") == ("G2", "highest", True, "green")
    assert seen("G9 G2") == (None, None, False, "red")


def test_a_dead_zone_hides_the_mark_and_turns_the_token_at_once(refusal):
    game = game_with(radio={"dead_zone": True})
    assert signals(game, 1) == ["P2", "P8", "B4", "G1", "G2", "Y1", "Y3"]
    assert refusal(game, "1 radio P5").endswith("[radio.mark]")
    assert refusal(game, "1 radio B4 only").endswith("without a mark. [radio.dead-zone]")
    seat = game.play("1 radio P8").view(0).seats[1]
    assert (seat.shown, seat.mark, seat.reminder, seat.token) == ("P8", None, True, "red")


def test_disruption_and_the_silent_member(refusal):
    assert refusal(game_with(radio={"from_trick": 2}), "1 radio B4 only").endswith(
        "the radio opens just before trick 2. [radio.disruption]"
    )
    tasks = ["Y9 0", "Y8 1", "Y7 2", "Y6 3"]
    game = scripted(holding=HOLDING, mission=11, tasks=tasks, roles={"chosen": 1})
    assert refusal(game, "1 radio B4 only").endswith("they are the silent member. [radio.silent]")
    assert signals(game, 0)
