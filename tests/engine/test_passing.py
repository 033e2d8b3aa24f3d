import pytest

from crew import Game, IllegalMove
from tests.scripted import scripted

HOLDING = {0: "B1", 1: "B2 R1", 2: "B3", 3: "B4"}
PASSES = [f"{seat} pass B{seat + 1}" for seat in range(4)]
DRAWS = ["0 draw B4", "1 draw B1", "2 draw R1", "3 draw B3"]
TASKS = ["Y1 0", "Y2 0", "Y3 0", "Y4 0"]


def holders(game, cards):
    return [next(s for s, hand in enumerate(game.hands) if card in hand) for card in cards.split()]


@pytest.mark.parametrize(("way", "after"), [("left", [1, 2, 3, 0]), ("right", [3, 0, 1, 2])])
def test_everyone_passes_at_once(way, after):
    game = scripted(mission=16, holding=HOLDING).play(f"crew distress {way}", *PASSES[:0:-1])
    assert (holders(game, "B1 B2 B3 B4"), game.turn, game.legal_cards) == ([0, 1, 2, 3], 0, ())
    assert holders(game.play(PASSES[0]), "B1 B2 B3 B4") == after


def test_what_may_be_passed_and_when(refusal):
    start = scripted(mission=16, holding=HOLDING)
    game = start.play("crew distress left", "0 pass B1")
    assert refusal(game, "1 pass B1").endswith("it is not in their hand. [distress.pass]")
    assert refusal(game, "1 pass R1").endswith("a rocket is never passed. [distress.no-rocket]")
    assert refusal(game, "0 pass B1").endswith("already chosen a card. [distress.pass]")
    assert refusal(game, "R4").endswith("passing cards comes first. [setup.order]")
    assert refusal(start, "0 pass B1").endswith("[setup.order]")
    signal = next(move for move in start.legal_moves if "radio" in move)
    for later in start.play(signal), start.play("R4"), game.play(*PASSES[1:]):
        assert refusal(later, "crew distress left") == (
            "the crew cannot send a distress signal left: "
            "the time for a distress signal is over. [setup.order]"
        )


@pytest.mark.parametrize(
    ("ruling", "roles", "collector"),
    [
        ("before-distress", None, 1),
        ("after-distress", None, 2),
        ("after-distress", {"collector": 3}, 3),
    ],
)
def test_who_collects_when_pink_9_is_passed(ruling, roles, collector):
    rulings = {"collector-fixed": ruling}
    game = scripted(mission=46, holding=HOLDING | {0: "P9"}, rulings=rulings, roles=roles)
    game = game.play("crew distress left", "0 pass P9", *PASSES[1:])
    assert game.roles == {"collector": collector}


def test_the_exchange_comes_straight_after_its_trick(refusal):
    game = scripted("P9 P1 P2 P3", mission=12, tasks=TASKS, holding=HOLDING)
    assert all("draw" in move for move in game.legal_moves)
    assert refusal(game, "R4").endswith("the exchange comes first. [setup.order]")
    assert refusal(game, "0 draw B2").endswith("seat 3, does not hold it. [exchange.draw]")
    assert refusal(game.play(DRAWS[0]), DRAWS[0]).endswith("have already drawn. [exchange.draw]")
    assert holders(game.play(*DRAWS), "B4 B1 R1 B3") == [0, 1, 2, 3]


def test_the_commander_stays_when_rocket_4_is_drawn():
    game = scripted("P9 P1 P2 P3", mission=12, tasks=TASKS, holding=HOLDING)
    game = game.play("0 draw B4", "1 draw R4", *DRAWS[2:])
    assert (game.commander, game.turn, holders(game, "R4")) == (0, 0, [1])


def test_a_shown_card_is_spared_unless_ruled_drawable(refusal):
    keys = {"mission": 12, "tasks": TASKS, "holding": HOLDING | {0: "B1 B9"}}
    keys["before"] = ["0 radio B1 lowest"]
    assert refusal(scripted("P9 P1 P2 P3", **keys), "1 draw B1").endswith(
        "a card shown by radio is spared. [exchange.shown]"
    )
    game = scripted("P9 P1 P2 P3", rulings={"exchange-radio-card": "drawable"}, **keys)
    seat = game.play(*DRAWS).view(2).seats[0]
    assert (seat.shown, seat.reminder, seat.token) == (None, False, "red")


def test_a_log_decided_before_the_exchange_may_run_on_with_it_or_without():
    lost = scripted("P9 P1 P2 P3", mission=12, tasks=["P1 1", *TASKS[1:]], holding=HOLDING)

    def run_on(*moves):
        return Game.from_dict(lost.to_dict() | {"moves": [*lost.moves, *moves]})

    assert run_on("B1").verdict == run_on(*DRAWS, "B4").verdict == lost.verdict
    with pytest.raises(IllegalMove, match="the exchange comes first"):
        run_on(DRAWS[0], "B1")
    assert run_on("0 radio B1 lowest").verdict == lost.verdict
