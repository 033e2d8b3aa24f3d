"""`deduce`, `advise` and `autoplay`, as commands and as functions."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import crew
from crew import Game, InputError
from crew.api.game import record_of
from crew.cli import main
from crew.engine import History
from crew.players.clues import knowledge_of
from crew.players.layouts import Layouts
from crew.players.memory import memory_of
from tests.players.games import TO_THE_END
from tests.scripted import scripted

HALFWAY = Path(__file__).parents[2] / "docs" / "examples" / "games" / "halfway.toml"


def run(*arguments, games=()):
    typed = "".join(json.dumps(game) + "\n" for game in games)
    return CliRunner().invoke(main, [*map(str, arguments)], typed, catch_exceptions=False)


def lines(*arguments, games=()):
    return [json.loads(line) for line in run(*arguments, "--json", games=games).stdout.splitlines()]


def reasons(game, seat):
    return [each.sentence for each in crew.deduce(game, seat).certain]


def test_a_void_and_a_signal_each_have_their_reason():
    game = scripted("P9 P1 B1 P2", holding={1: "G7 G2", 3: "P3"}, mission=TO_THE_END)
    assert "Seat 2 has no pink: they did not follow in trick 1." in reasons(game, 0)
    signal = next(move for move in game.legal_moves if move.startswith("1 radio G"))
    _, _, card, mark = signal.split()
    (told,) = set(reasons(game.play(signal), 0)) - set(reasons(game, 0))
    assert told.startswith(f"Seat 1 has {card}")
    assert told.endswith(f"they showed {card} as their {mark} green before trick 2.")
    assert "Seat 0 has R4: they became the commander." in reasons(game, 1)


def test_a_stale_mark_says_nothing_of_a_card_that_came_later():
    game = Game.deal({**TO_THE_END, "exchange": {"after_trick": 1}}, seed=3)
    signal = next(
        m
        for m in game.legal_moves
        if m.startswith("2 radio") and m.endswith("highest") and m[9] < "7"
    )
    higher = [f"{signal[8]}{rank}" for rank in range(int(signal[9]) + 1, 10)]
    game = game.play(signal)
    assert not any(crew.deduce(game, 0).cards[c]["2"] for c in higher if c not in game.hands[0])
    while len(game.moves) < 9:
        game = game.play((game.legal_cards or game.legal_moves)[-1])
    cards = crew.deduce(game, 0).cards
    assert any(cards[card]["2"] for card in higher if card in cards)


def test_the_grid_shows_only_a_certainty_as_one():
    shown = run("deduce", HALFWAY, "--seat", 0).stdout
    (data,) = lines("deduce", HALFWAY, "--seat", 0)
    shares = [share for by_seat in data["cards"].values() for share in by_seat.values()]
    cells = [
        cell for row in shown.splitlines() if row.startswith("seat") for cell in row.split()[2:]
    ]
    assert (cells.count("yes"), cells.count("-")) == (shares.count(1), shares.count(0))
    assert len(cells) == len(shares)
    assert all(sum(by_seat.values()) == pytest.approx(1) for by_seat in data["cards"].values())
    assert data == crew.deduce(HALFWAY, 0).to_dict()


def test_at_the_end_nothing_is_unseen():
    game = Game.deal(TO_THE_END, seed=1)
    while game.legal_cards:
        game = game.play(game.legal_cards[0])
    assert (crew.deduce(game, 1).deals, dict(crew.deduce(game, 1).cards)) == (1, {})
    assert (crew.advise(game, 1).move, crew.advise(game, 1).options) == (None, [])


def test_deducing_loads_neither_numba_nor_a_solver():
    code = (
        "import sys, crew; assert 'numpy' not in sys.modules; crew.deduce(sys.argv[1], 0);"
        "assert not {'numba', 'z3', 'pysat'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, HALFWAY], check=True)


def test_advice_is_a_legal_move_and_heads_its_options():
    (data,) = lines("advise", HALFWAY)
    chances = [option["chance"] for option in data["options"]]
    assert {option["move"] for option in data["options"]} == set(Game.load(HALFWAY).legal_cards)
    assert (data["seat"], data["move"], data["chance"]) == (
        1,
        data["options"][0]["move"],
        chances[0],
    )
    assert chances[1:] == sorted(chances[1:], reverse=True)
    assert data == crew.advise(HALFWAY).to_dict()
    assert lines("advise", HALFWAY, "--seat", 2)[0]["move"] is None


def test_a_card_that_loses_at_once_has_no_chance():
    game = scripted("P5 P6 P1", holding={3: "P9 P2"}, tasks=["P1 1", "B9 0"])
    advice = crew.advise(game)
    assert advice.move < "P6"
    assert {o.chance for o in advice.options if o.move > "P6"} == {0}


def test_a_game_is_played_alike_wherever_it_stands_in_a_batch():
    games = [Game.deal(12, seed=seed).to_dict() | {"id": seed} for seed in range(3)]
    options = "autoplay", "-", "--effort", 1, "--seed", 7
    played = lines(*options, "--jobs", 1, games=games)
    assert lines(*options, "--jobs", 2, games=games[::-1]) == played[::-1]
    for given, line in zip(games, played, strict=True):
        assert Game.from_dict(line["game"]).verdict.result == line["result"] != "open"
        assert (line["id"], line["game"]["hands"]) == (given["id"], given["hands"])
    assert played[0] == crew.autoplay(games[0], seed=7, effort=1).to_dict()


def test_the_radio_and_the_distress_signal_are_used_only_if_allowed():
    games = [Game.deal(47, seed=seed).to_dict() for seed in range(8)]

    def verbs(*flags):
        played = lines("autoplay", "-", "--effort", 0, "--jobs", 1, *flags, games=games)
        return {word for line in played for move in line["game"]["moves"] for word in move.split()}

    assert verbs() & {"radio", "distress"} == {"radio"}
    assert verbs("--no-radio", "--distress") & {"radio", "distress"} == {"distress"}


def test_a_bad_line_or_seat_is_reported_and_the_rest_still_run():
    three, four = (Game.deal(1, players, seed=1).to_dict() | {"id": players} for players in (3, 4))
    result = run("deduce", "-", "--seat", 3, "--json", games=[three, {"hands": 1}, four])
    assert (result.exit_code, json.loads(result.stdout)["id"]) == (2, 4)
    assert len(result.stderr.splitlines()) == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda game: crew.deduce(game, 4), "seat"),
        (lambda game: crew.advise(game, effort=-1), "effort"),
        (lambda game: crew.autoplay(game, seed="x"), "seed"),
        (lambda game: crew.autoplay(game, radio="perhaps"), "radio"),
        (lambda game: crew.autoplay(3), "a Game"),
        (lambda game: crew.advise(Game.deal(50, seed=1)), "name the seat"),
        (lambda game: crew.rate(1, hands="shut"), "hands"),
        (lambda game: crew.rate(1, hands="hidden", setup="random"), "setup is for open hands"),
    ],
)
def test_a_wrong_argument_is_named(call, cause):
    with pytest.raises(InputError, match=cause):
        call(Game.deal(1, seed=1))


def test_too_many_redeals_are_refused_by_deduce_and_passed_over_by_the_computer():
    redeals = {"redeal": [f"{rank}s" for rank in range(1, 10)], "exchange": {"after_trick": 1}}
    game = Game.deal(TO_THE_END | redeals | {"radio": {"dead_zone": True}}, 5, seed=1)
    game = game.play("crew distress left")
    while not (game.tricks and game.legal_cards):
        game = game.play(game.legal_moves[-1])
    assert crew.advise(game, effort=1).move in game.legal_moves
    known = knowledge_of(memory_of(History.of(record_of(game)), 0))
    with pytest.raises(InputError, match="redeals tie too many cards"):
        Layouts(known, most_states=100)
    assert Layouts(known.without_redeals(), most_states=1).count


def test_a_goal_that_habit_never_met_is_found_by_search():
    low_lead = {"goals": {"f": {"count": "tricks", "led_with": "1-3", "at": "first", "exactly": 1}}}
    assert {crew.autoplay(Game.deal(low_lead, seed=n), effort=1).result for n in range(8)} == {
        "won"
    }


def test_a_card_that_moved_in_the_exchange_has_that_for_its_reason():
    game = Game.deal(12, 3, seed=5)
    while not game.legal_cards:
        game = game.play(next(move for move in game.legal_moves if " take " in move))
    game = game.play("crew distress left", "0 pass P2", "1 pass P1", "2 pass P3", "P2", "P1", "P3")
    game = game.play("2 draw R4", "1 draw R2", "0 draw Y5")
    for seat, card in (0, "R2"), (1, "R4"), (2, "Y5"):
        (told,) = (each.sentence for each in crew.deduce(game, seat).certain if card in each.has)
        assert f"gave up {card}" in told
        assert told.endswith("in the exchange.")


def test_advice_says_when_it_counts_on_a_bid():
    game, warning = Game.deal("deep-sea/open-bid", seed=2), "count as met"
    assert warning in str(crew.advise(game, effort=1))
    assert warning not in str(crew.advise(game.play(f"{game.turn} take owner"), effort=1))
