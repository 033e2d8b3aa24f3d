"""`crew play` with piped input."""

import json
from pathlib import Path
from random import Random

import click
import pytest
from click.testing import CliRunner

import crew.analysis.solve
from crew import Game
from crew.analysis.solve import Solution
from crew.api.game import record_of
from crew.api.logbook import Logbook
from crew.cli import main
from crew.terminal import screen
from crew.terminal.attempt import Computer

CREWS = [
    (5, "standard"),
    (2, "jarvis"),
    (3, "challenge"),
    (4, "standard"),
    (3, "standard"),
    (2, "jarvis-challenge"),
]
BIDDING = """title = "Bids \\u001b[2J"
bids = "own"
answers = ["quit", "help"]
roles.pilot = "commander-picks"
roles.cook = "crew-picks"
tasks.count = 2
"""


def play(*arguments, typing=()):
    typed = "".join(f"{line}\n" for line in typing)
    result = CliRunner().invoke(main, ["play", *map(str, arguments)], typed, catch_exceptions=False)
    result.words = " ".join(result.output.split())
    return result


def computers(*seats):
    return [word for seat in seats for word in ("--computer", seat)]


def all_seeing(*seats):
    return [*computers(*seats), "--open-hands"]


def verb(move):
    return move.split()[1] if " " in move else "play"


def at_random(game, chance):
    """To the verdict, or to the exchange. Every kind of move is as likely as any other."""
    while game.legal_moves and verb(game.legal_moves[0]) != "draw":
        kind = chance.choice(sorted({verb(move) for move in game.legal_moves}))
        game = game.play(chance.choice([m for m in game.legal_moves if verb(m) == kind]))
    return game


def test_any_game_can_be_typed_as_its_file_spells_it():
    Path("bids.toml").write_text(BIDDING)
    verbs = set()
    missions = [25, 5, 6, 11, 19, 27, 23, 23, 24, 20, 36, 33, 40, 40, 46, 50, "bids.toml"]
    for seed, mission in enumerate(missions * 2):
        players, variant = CREWS[seed % len(CREWS)]
        game = at_random(Game.deal(mission, players, variant=variant, seed=seed), Random(seed))
        crew = "--players", players, "--variant", variant, "--seed", seed
        result = play(mission, *crew, "-o", "game.json", "--force", typing=game.moves)
        assert Game.load("game.json").moves == game.moves, result.output
        assert f"[{game.verdict.rule}]" in result.output
        assert "\x1b" not in result.output
        verbs |= set(map(verb, game.moves))
    assert verbs == {
        *("play", "radio", "swap", "shift", "answer", "appoint", "bid"),
        *("take", "assign", "hand-over", "distress", "pass"),
    }


@pytest.mark.parametrize(
    ("mission", "typing", "moves"),
    [
        (
            1,
            ["\uff39\uff14", "show y7", "", "play Rocket 4"],
            ["1 take Y4", "1 radio Y7 highest", "R4"],
        ),
        (1, ["take y4", "seat 0", "radio r3", "radio p6"], ["1 take Y4", "0 radio P6 highest"]),
        (1, ["y4", "2 radio g7"], ["1 take Y4", "2 radio G7 lowest"]),
        (29, ["radio p3 lowest", "radio p3"], ["1 radio P3"]),
        (5, ["GOOD", "", "0"], ["2 answer good", "1 appoint chosen 0"]),
        (20, ["say no", "2"], ["2 answer no", "1 assign all 2"]),
        (24, ["give y4 to seat 0", "2"], ["1 assign Y4 0", "1 assign B7 2"]),
        (50, ["pick closer 1", "2"], ["crew appoint closer 1", "crew appoint opener 2"]),
        (23, ["swap y4, b7"], ["crew swap B7 Y4"]),
        (16, ["distress left", "p1", "pass p3"], ["crew distress left", "0 pass P1", "1 pass P3"]),
        ("bids.toml", ["quit", "0", "1", "3"], None),
    ],
)
def test_short_input_is_understood(mission, typing, moves):
    Path("bids.toml").write_text(BIDDING)
    moves = moves or ["2 answer quit", "1 appoint pilot 0", "crew appoint cook 1", "1 bid 3"]
    play(mission, "--players", 3, "--seed", 1, typing=typing)
    assert list(Game.load("crew-game-1.json").moves) == moves


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("b1", "Seat 2 cannot play B1: pink was led and they hold P2, P4, P5, P8 and P9. [trick.f"),
        ("p1", "it is not in their hand. [trick.held]"),
        ("radio p9", "[radio.timing]"),
        ("distress left", "[setup.order]"),
        ("raido p9", 'Did you mean "radio"?'),
        ("radio", 'Say more, as in "radio b9".'),
        ("play p2 p4", 'Try "play p5".'),
        ("play p10", '"p10" is not a card.'),
        ("0 draw p2", "Chance makes the draws."),
        ("seat 7", "No person has seat 7."),
        ("\x1b[2J" + "9" * 5000, r'"\x1b[2J999'),
        ("help", "radio b9 show a card"),
        ("rules", "No trick may be won with a 9."),
    ],
    ids=lambda text: ascii(text[:14]),
)
def test_what_is_not_a_legal_move_is_explained_and_asked_again(typed, said):
    result = play(16, "--players", 3, "--seed", 1, typing=["p3", typed, "p9"])
    assert said in result.words.partition("seat 2>")[2].partition("seat 2>")[0]
    assert Game.load("crew-game-1.json").moves == ("P3", "P9")


@pytest.mark.parametrize("passing", [False, True])
def test_a_refusal_does_not_tell_what_lies_under_jarvis(passing):
    game = Game.deal(16, 2, seed=1)
    game = game.play("crew distress left") if passing else game
    while game.turn != 2:
        game = game.play(game.legal_cards[0] if game.legal_cards else game.legal_moves[0])
    game.save("game.json")
    covered, elsewhere = game.to_dict()["hands"][2][0][1], min(game.hands[1 - game.commander])
    refusals = [
        play("game.json", typing=[card]).output.replace(f"> {card}", ">").rpartition(">\n")[2]
        for card in (covered, elsewhere)
    ]
    assert "[jarvis.face-up]" in refusals[0]
    assert refusals[0].replace(covered, elsewhere) == refusals[1]


@pytest.mark.parametrize("mission", [20, 24])
@pytest.mark.parametrize("attempt", ["take {}", "assign {} 0", "hand-over {} 0", "swap {} {}"])
def test_a_refusal_does_not_tell_which_tasks_lie_face_down(mission, attempt):
    game = Game.deal(mission, 5, seed=1)
    hidden, tasks = game.tasks[1].card, [task.card for task in game.tasks]
    other = next(card for card in ("P1", "P2", "P3", "B1", "B2") if card not in tasks)
    outputs = [
        play(mission, "--players", 5, "--seed", 1, "-o", "g.json", "--force", typing=[typed])
        .words.partition(f"> {typed}")[2]
        .replace(card, "CARD")
        for card in (hidden, other)
        for typed in [attempt.format(card, card)]
    ]
    assert "cannot" in outputs[0]
    assert outputs[0] == outputs[1]


def test_the_table_between_seats_is_the_same_from_every_view():
    final = at_random(Game.deal(36, 2, seed=3), Random(3))
    game, table = Game.deal(36, 2, seed=3), record_of(final).start.table
    for move in final.moves:
        pages = {
            tuple(screen.public_lines(table, game.view(s), Computer(), in_full=True))
            for s in range(3)
        }
        assert len(pages) == 1
        game = game.play(move)


def test_chance_draws_the_same_cards_after_a_resume_and_tells_each_seat_only_its_own():
    game = Game.deal(12, 4, seed=2)
    while not game.tricks:
        game = game.play((game.legal_cards or game.legal_moves)[0])
    assert game.verdict.result == "open"
    shown = play(12, "--seed", 2, "-o", "whole.json", typing=game.moves).output
    play(12, "--seed", 2, "-o", "half.json", typing=game.moves[:-1])
    for seed in 2, 3:
        play("half.json", "--seed", seed, "-o", f"{seed}.json", typing=game.moves[-1:])
    whole = Game.load("whole.json")
    assert list(map(verb, whole.moves[-4:])) == ["draw"] * 4
    assert whole == Game.load("2.json") != Game.load("3.json")
    view = whole.view(whole.turn)
    assert shown.count("drew") == 1
    assert f"you drew {view.drew}, and lost {view.drawn_away}." in shown


@pytest.fixture
def questions(monkeypatch):
    """The solver's verdicts, in the order in which the computer asked."""
    real, verdicts = crew.analysis.solve.solve, []

    def solve(record, **options):
        solution = real(record, **options)
        verdicts.append(solution.verdict)
        return solution

    monkeypatch.setattr(crew.analysis.solve, "solve", solve)
    return verdicts


@pytest.mark.parametrize(("mission", "players"), [(23, 2), (36, 5), (50, 3)])
def test_the_computer_wins_a_winnable_deal_with_one_line(mission, players, questions):
    result = play(mission, "--players", players, "--seed", 1, *all_seeing(*range(max(players, 3))))
    assert "It sees all hands. Won in trick" in result.words
    assert questions == ["winnable"]


def test_the_computer_keeps_its_line_after_a_signal_and_thinks_again_after_a_surprise(questions):
    dealt = Game.deal(1, 3, seed=2)
    seat = (dealt.commander + 1) % 3
    others = all_seeing(dealt.commander, (seat + 1) % 3)
    arguments = 1, "--players", 3, "--seed", 2, *others, "-o", "game.json", "--force"
    take, lead, expected = map(str, crew.analysis.solve.solve(record_of(dealt)).game.moves[:3])
    surprise = next(card for card in dealt.play(take, lead).legal_cards if card != expected)
    signal = dealt.play(take).view(seat).legal_moves[-1]
    for card, times in (expected, 1), (surprise, 2):
        questions.clear()
        play(*arguments, typing=[signal, card])
        assert Game.load("game.json").moves[:4] == (take, signal, lead, card)
        assert len(questions) == times


@pytest.mark.parametrize("verdict", ["unwinnable", "unknown"])
def test_without_a_win_the_computer_plays_on_and_keeps_it_to_itself(verdict, monkeypatch):
    monkeypatch.setattr(crew.analysis.solve, "solve", lambda *_, **__: Solution(verdict))
    for mission in 12, 24, 40, 50:
        result = play(mission, "--seed", 1, *all_seeing(0, 1, 2, 3), "-o", f"{mission}.json")
        game = Game.load(f"{mission}.json")
        assert game.verdict.result != "open"
        assert not {"radio", "answer"} & set(map(verb, game.moves))
        assert verdict not in result.output


@pytest.mark.parametrize("kind", [computers, all_seeing])
def test_the_computer_leaves_the_crews_choices_to_people(kind):
    seed = next(seed for seed in range(9) if Game.deal(40, 5, seed=seed).commander != 0)
    play(40, "--players", 5, "--seed", seed, *kind(1, 2, 3, 4), typing=[""])
    assert set(map(verb, Game.load("crew-game-1.json").moves)) == {"take"}


def test_a_campaign_records_each_attempt_once_and_deals_the_next():
    logbook = Logbook(3)
    logbook.save("voyage.json")
    first = logbook.deal(seed=1)
    first = at_random(first.play(first.legal_moves[0], "crew distress left"), Random(1))
    campaign = "--logbook", "voyage.json", "--seed", 1
    play(*campaign, "-o", "half.json", typing=first.moves[:-1])
    assert Logbook.load("voyage.json") == logbook

    result = play("half.json", *campaign, "-o", "last.json", typing=[first.moves[-1], "", "quit"])
    recorded = logbook.record_game(first)
    assert "Recorded." in result.output
    assert Logbook.load("voyage.json") == recorded
    assert Game.load("last.json") == recorded.deal(seed=1) != logbook.deal(seed=1)

    first.save("whole.json")
    assert "already in the logbook" in play("whole.json", *campaign).output
    again = play("half.json", *campaign)
    assert (again.exit_code, "a deal is played only once" in again.output) == (1, True)
    assert Logbook.load("voyage.json") == recorded


def test_a_game_that_cannot_be_recorded_is_saved(monkeypatch):
    Logbook(3).save("voyage.json")
    real = crew.analysis.solve.solve

    def solve(record, **options):
        Path("voyage.json").write_text("{damaged")
        return real(record, **options)

    monkeypatch.setattr(crew.analysis.solve, "solve", solve)
    assert play("--logbook", "voyage.json", "--seed", 1, *all_seeing(0, 1, 2)).exit_code == 2
    assert Path("voyage.json").read_text() == "{damaged"
    assert Game.load("crew-game-1.json").verdict.result == "won"


def test_an_output_file_that_appears_during_the_game_is_kept(monkeypatch):
    def rules(_table):
        Path("game.json").write_text("mine")
        return []

    monkeypatch.setattr(screen, "rules", rules)
    assert "saved in crew-game-1.json" in play(1, "-o", "game.json").output
    assert Path("game.json").read_text() == "mine"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("", 2, "name a mission"),
        ("51", 2, "there is no mission 51"),
        ("-", 2, "standard input is for the moves"),
        ("1 --computer 4", 2, "the seats are 0, 1, 2 and 3"),
        ("1 --players 4 --variant challenge", 2, "is for 3 players"),
        ("1 -o game.json", 2, "already exists"),
        ("1 -o nowhere/game.json", 2, "there is no such folder"),
        ("game.json --players 3", 2, "is for 4 players"),
        ("illegal.json", 1, "move 1: "),
        ("voyage.json", 2, "this is a logbook"),
        ("game.json --logbook voyage.json", 2, "the logbook is for 3 players"),
        ("2 --logbook voyage.json", 1, "[logbook.order]"),
        ("--logbook voyage.json --ruling bga", 2, "has its own rulings"),
        ("--logbook voyage.json -o voyage.json --force", 2, "names the logbook itself"),
    ],
)
def test_unusable_arguments_are_refused_before_the_game(arguments, status, cause):
    Game.deal(1, seed=1).save("game.json")
    Path("illegal.json").write_text(
        json.dumps(Game.load("game.json").to_dict() | {"moves": ["R4"]})
    )
    Logbook(3).save("voyage.json")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = play(*arguments.split())
    assert result.exit_code == status
    assert cause in click.unstyle(result.output)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_tasks_of_the_library_are_drafted_and_a_secret_bid_is_shown_only_to_its_maker():
    Path("drawn.toml").write_text(
        'story = "Dark.\\u001b"\ninclude = ["deep-sea/pink-3", "deep-sea/secret-bid"]'
    )
    commander = Game.deal("drawn.toml", 3, seed=1).commander
    first, second = (commander + 1) % 3, (commander + 2) % 3
    typing = ["pass", "pass", "take pink-3-owner", "secret", "7", f"seat {second}"]
    result = play("drawn.toml", "--players", 3, "--seed", 1, "-o", "game.json", typing=typing)
    assert Game.load("game.json").moves == (
        *(f"{commander} pass", f"{first} take pink-3-owner"),
        *(f"{second} take secret-bid-owner", f"{second} bid 7"),
    )
    assert "[role.pass]" in result.words
    assert "| Dark.\\x1b" in result.words
    others, _, own = result.words.partition(f"> seat {second}")
    assert ("secret-bid-owner: 7" in others, "secret-bid-owner: 7" in own) == (False, True)


def test_the_others_bid_for_the_commander_and_the_computer_does_if_it_has_their_seats():
    mission = "add-ons/crew-orders-commander"
    commander = Game.deal(mission, 4, seed=1).commander
    play(mission, "--seed", 1, "-o", "people.json", typing=["4"])
    assert Game.load("people.json").moves == ("crew bid 4",)
    play(mission, "--seed", 1, "-o", "alone.json", *computers(*{0, 1, 2, 3} - {commander}))
    assert Game.load("alone.json").moves[0].startswith("crew bid")
