"""`Mission`, `check`, `solve`, `compare` and `rate` from Python, against the commands."""

import json
import pickle
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

import crew
from crew import Game, InputError, Mission
from crew.cli import main

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
FAIR_SHARES = str(EXAMPLES / "missions" / "fair-shares.toml")
ONE_SLIP = str(EXAMPLES / "games" / "one-slip.toml")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def test_a_mission_is_the_same_from_a_number_a_path_and_its_data():
    from_path = Mission.load(Path(FAIR_SHARES))
    assert from_path == Mission.load(tomllib.loads(Path(FAIR_SHARES).read_text()))
    assert {from_path, Mission.load(from_path.to_dict()), Mission.load(from_path)} == {from_path}
    assert Mission.load(22) == Mission.load("22") != from_path
    shown = json.loads(run("show", 25, "--players", 5, "--json").stdout)
    assert (Mission.load(25).sentences(5), Mission.load(25).to_dict()) == (
        shown["sentences"],
        shown["data"],
    )
    assert Game.deal(Mission.load(3), seed=1).to_dict() == Game.deal(3, seed=1).to_dict()


@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        (lambda: crew.check(FAIR_SHARES, 4), ["check", FAIR_SHARES, "--players", 4]),
        (lambda: crew.check(17, 2), ["check", 17, "--players", 2]),
        (lambda: crew.solve(Game.load(ONE_SLIP)), ["solve", ONE_SLIP, "--explain"]),
        (lambda: crew.compare(44, 13, 3), ["compare", 44, 13, "--players", 3]),
        (
            lambda: crew.rate(4, 5, deals=5, seed=7, setup="random", distress=True),
            [
                "rate",
                4,
                "--players=5",
                "--deals=5",
                "--seed=7",
                "--setup=random",
                "--distress",
                "--hands=open",
            ],
        ),
    ],
)
def test_a_result_has_the_commands_keys_and_prints_as_it_does(call, arguments):
    result, line = call(), json.loads(run(*arguments, "--json").stdout)
    assert result.to_dict() == line == pickle.loads(pickle.dumps(result)).to_dict()
    assert all(getattr(result, key) == result[key] for key in line)
    assert len(str(result)) > 40
    assert run(*arguments).stdout.endswith(f"{result}\n")
    assert result._repr_html_().count("<svg") + result._repr_html_().count("<img") > 0


def test_games_are_games_at_any_depth():
    checked = crew.check(FAIR_SHARES, 4)
    assert (checked.win, checked.loss.verdict.result) == (None, "lost")
    mended = checked.findings[1]
    assert (mended.kind, mended.bounds, mended.game.verdict.result) == (
        "nearest-bound",
        {"at_least": 2},
        "won",
    )
    assert crew.solve(ONE_SLIP).lost_at.game.verdict.result == "won"
    (difference,) = crew.compare(44, 13).games
    assert (difference.wins, difference.lost.verdict.rule) == ("B", "goal.order")
    with pytest.raises(AttributeError, match=r"no 'winner': it has mission, players"):
        _ = checked.winner


def test_a_designers_text_stays_text_in_a_notebook():
    goals = {"<i>": {"count": "tricks", "at_least": 11}}
    mission = Mission.load({"title": "<b>\a", "goals": goals})
    for html in mission._repr_html_(), crew.check(mission, 4)._repr_html_():
        assert "<i>" not in html
        assert "<b>\\" not in html
    assert "      <i>: At least 11 tricks must be played." in str(crew.check(mission, 4))
    assert str(mission).startswith("<b>\\x07\n")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Mission.load(51), "there is no mission 51"),
        (lambda: Mission.load([1]), "a logbook number"),
        (lambda: crew.check(1, 6), "players"),
        (lambda: crew.check(1, 4, variant="challenge"), "is for 3 players, not 4"),
        (lambda: crew.check(1, 4, time_limit=0), "above 0"),
        (lambda: crew.compare(1, 2, rulings="bgb"), "bga"),
        (lambda: crew.compare(1, {"tasks": {"count": "x"}}), "mission B: "),
        (lambda: crew.compare({"title": "Five", "players": [5]}, 1, 3), "Five: "),
        (lambda: crew.check(1, time_limit="5"), "not '5'"),
        (lambda: crew.check(1, findings=[]), "findings.*true or false"),
        (lambda: crew.rate(1, distress="perhaps"), "distress.*true or false"),
        (lambda: crew.rate(1, seed=None), "a whole number, not None"),
        (lambda: crew.solve(3), "a Game"),
        (lambda: crew.rate(1, deals=0), "deals"),
        (lambda: crew.rate(1, setup="both"), "best"),
        (lambda: crew.rate({"players": [3]}, 4), "is for 3 players"),
    ],
)
def test_unusable_arguments_are_refused_with_their_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_reading_a_mission_loads_no_solver():
    code = (
        "import sys, crew; crew.Mission.load(29).sentences(4)\n"
        "sys.exit(bool({'z3', 'pysat', 'hypothesis', 'networkx'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("command", ["replay", "solve"])
def test_a_game_that_asks_nothing_is_won_with_a_note(command, tmp_path):
    dealt = Game.deal({}, seed=1)
    while not dealt.tricks:
        dealt = dealt.play(dealt.legal_cards[0])
    data = {key: value for key, value in dealt.to_dict().items() if key != "mission"}
    (path := tmp_path / "games.jsonl").write_text(f"{json.dumps(data)}\n" * 3)
    result = run(command, path, "--json")
    assert (
        result.exit_code,
        result.stdout.count('"won"' if command == "replay" else "winnable"),
    ) == (0, 3)
    assert result.stderr.count("there is no mission and no task, so trick 1 wins") == 1
    assert not run(command, ONE_SLIP).stderr
