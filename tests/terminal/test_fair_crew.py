"""`crew play` with the computer that does not peek: its moves, hints, undo and hindsight."""

from pathlib import Path

import click

import crew
from crew import Game
from crew.analysis.autoplay import ComputerSeats
from crew.api.game import game_of, record_of
from crew.api.logbook import Logbook
from crew.engine import History
from crew.players.occasions import HAND_OVER, RADIO, Style
from crew.terminal.attempt import Attempt, Computer
from crew.terminal.hindsight import hindsight
from tests.scripted import scripted
from tests.terminal.test_play import computers, play, verb


def looking_back(game):
    assert game.verdict.result == "lost"
    return click.unstyle(" ".join(hindsight(History.of(record_of(game)), Style())))


def test_alone_the_computer_plays_as_autoplay_does_and_signals():
    result = play(22, "--seed", 3, "--effort", 1, *computers(0, 1, 2, 3), "-o", "game.json")
    moves = Game.load("game.json").moves
    assert moves == crew.autoplay(Game.deal(22, seed=3), seed=3, effort=1).game.moves
    assert "radio" in map(verb, moves)
    assert "sees all hands" not in result.words


def test_the_computer_heeds_a_signal():
    game = Game.deal(1, seed=1)
    (task,) = game.tasks
    game = game.play(game.legal_moves[0])
    signals = [m for m in game.legal_moves if verb(m) == "radio" and int(m[0]) != game.turn]
    told = [game.play(m) for m in signals if m.split()[2][0] == task.card[0]]
    chances = {
        tuple((o.move, o.chance) for o in crew.advise(each, game.turn, effort=1).options)
        for each in (game, *told)
    }
    assert len(chances) == 1 + len(told) > 1


def test_a_person_may_hand_over_after_the_computers_signals_and_is_not_asked_between_them():
    mission = {"tasks": {"count": 5, "assign": "random", "hand_over": True}}
    game = Game.deal(mission, 5, seed=1)
    me, card = game.commander, game.tasks[0].card
    game = game.play(next(move for move in game.legal_moves if move.startswith(f"{me} radio")))
    attempt = Attempt(record_of(game), Computer(frozenset(range(5)) - {me}, seed=1, effort=1))
    while attempt.computer_may_speak:
        assert not attempt.closing()
        attempt.let_computer_move(agreed=False)
    assert len(attempt.history.moves) > 1
    game_of(attempt.record).save("game.json")
    play("game.json", "-o", "later.json", typing=[f"hand-over {card} {(me + 1) % 5}"])
    assert verb(Game.load("later.json").moves[-1]) == "hand-over"


def test_the_computer_weighs_a_hand_over_only_at_its_first_moment():
    game = Game.deal({"tasks": {"count": 5, "assign": "random", "hand_over": True}}, 5, seed=1)
    later = game.play(next(move for move in game.legal_moves if verb(move) == "radio"))
    seats = ComputerSeats(range(5), Style())
    asked = [seats.waiting(History.of(record_of(each)).state)[0] for each in (game, later)]
    assert asked == [HAND_OVER, RADIO]


def test_a_hint_is_the_advice_for_the_seat_and_makes_no_move():
    dealt = Game.deal(10, seed=2)
    result = play(10, "--seed", 2, "--effort", 1, "-o", "game.json", typing=["hint"])
    advice = crew.advise(dealt, seed=2, effort=1)
    assert f"the computer would choose: {advice.move.split(' ', 1)[1]}." in result.words
    assert Game.load("game.json") == dealt


def test_undo_takes_back_a_typed_move_and_the_computers_after_it():
    dealt = Game.deal(10, seed=2)
    first, second = dealt.legal_moves[:2]
    arguments = 10, "--seed", 2, "--effort", 0, *computers(*{0, 1, 2, 3} - {dealt.commander})
    result = play(*arguments, "-o", "undone.json", typing=["undo", first, "undo", second])
    play(*arguments, "-o", "straight.json", typing=[second])
    assert "there is none to undo" in result.words
    assert Game.load("undone.json") == Game.load("straight.json")
    assert len(Game.load("undone.json").moves) >= 4


def test_with_a_logbook_no_move_is_taken_back():
    Logbook(3).save("voyage.json")
    take = Logbook(3).deal(seed=1).legal_moves[0]
    result = play("--logbook", "voyage.json", "--seed", 1, "-o", "g.json", typing=[take, "undo"])
    assert "no move is taken back" in result.words
    assert Game.load("g.json").moves == (take,)


def test_taking_a_partners_task_with_a_card_to_spare_could_have_been_known():
    game = scripted("P5 P6 P1 P9", holding={3: "P2"}, tasks=["P1 1"])
    said = looking_back(game)
    assert "Seat 3 plays P9" in said
    assert (
        'Seat 3 could have known better. From what it had seen, the computer gives "play P9"'
        in said
    )
    game = Game.from_dict(game.to_dict() | {"moves": game.moves[:-1]})
    assert looking_back(game.play("3 play P9")) == said
    game.save("game.json")
    assert "Seat 3 could have known better." in play("game.json", typing=["p9"]).words


def test_the_computers_own_losses_are_not_called_blunders():
    games = (crew.autoplay(Game.deal(47, seed=seed)).game for seed in range(20))
    lost = next(game for game in games if game.verdict.result == "lost")
    assert "could hardly have known better" in looking_back(lost)


def test_a_deal_that_never_had_a_win_blames_nobody():
    Path("hopeless.toml").write_text('[goals.none]\ncount = "tricks"\nwon_with = "R4"\nexactly = 0')
    game = Game.deal("hopeless.toml", seed=1).play("R4")
    while game.legal_cards:
        game = game.play(game.legal_cards[0])
    assert looking_back(game).startswith("No move is to blame")


def test_in_piped_input_a_typo_changes_nothing_and_a_hint_costs_no_answer():
    dealt = Game.deal(16, seed=4)
    seat = (dealt.commander + 3) % 4
    arguments = "--seed", 4, "--effort", 0, *computers(*{0, 1, 2, 3} - {seat}), "--force", "-o"
    play(16, *arguments, "plain.json", typing=dealt.hands[seat])
    play(16, *arguments, "typo.json", typing=["zz", "help", *dealt.hands[seat]])
    assert Game.load("typo.json") == Game.load("plain.json") != dealt
    play(5, *arguments, "asked.json", typing=["hint", "good"])
    assert f"{seat} answer good" in Game.load("asked.json").moves
