"""`replay`, `show` and `deal`, and the manners that all commands share."""

import json
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from crew import Game
from crew.cli import main

GAMES = Path(__file__).parents[2] / "docs" / "examples" / "games"
CREW = [sys.executable, "-m", "crew"]


def run(*arguments, **keys):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **keys)


def test_the_account_is_the_same_with_colour_or_without():
    plain, coloured = (run("replay", GAMES / "evening.toml", color=c).stdout for c in (False, True))
    assert plain != coloured
    assert plain == click.unstyle(coloured)
    assert plain.endswith("Won in trick 2. Every task is done. [verdict.won]\n")


def test_an_illegal_move_is_a_finding_with_its_place():
    result = run("replay", GAMES / "renege.json")
    assert result.exit_code == 1
    assert result.stdout.endswith(
        "renege.json:10, move 6: seat 2 cannot play B4: green was led and they hold G6 and G9. "
        "[trick.follow]\n"
    )


def test_a_bad_line_exits_2_after_the_rest_have_run():
    game = json.dumps(Game.deal(1, seed=1).to_dict())
    result = run("replay", "-", "--json", input=f'{game}\n{{"hands": 3}}\n{game}\n')
    assert (result.exit_code, len(result.stdout.splitlines())) == (2, 2)
    assert result.stderr == "standard input:2, hands: expected a list, not 3.\n"


def test_a_ruling_on_the_command_line_overrides_the_file():
    game = json.dumps(Game.deal(5, seed=1, rulings={"self-pick": "allowed"}).to_dict())

    def picks(*options):
        moves = json.loads(run("replay", "-", "--json", *options, input=game).stdout)["moves"]
        return sum("appoint" in move for move in moves)

    assert picks() == picks("--ruling", "singleton-mark=any") == 4
    assert picks("--ruling", "Self-Pick=forbidden") == picks("--ruling", "bga") == 3
    assert "Did you mean" in run("replay", "-", "--ruling", "selfpick=allowed").stderr


@pytest.mark.parametrize(
    "crew", ["--players 2", "--players 3", "--variant challenge", "--players 4", "--players 5"]
)
def test_every_mission_can_be_shown_dealt_and_replayed(crew):
    for number in range(1, 51):
        assert run("show", number, *crew.split()).stdout.startswith(f"Mission {number}, ")
        dealt = run("deal", number, "--seed", number, *crew.split()).stdout
        assert "\nOpen: " in run("replay", "-", input=dealt).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("show 51", "there is no mission 51"),
        ("deal 1 --players 4 --variant challenge", "the challenge game is for 3 players, not 4."),
        ("show 1 --players 3 --variant jarvis", "the jarvis game is for 2 players, not 3."),
        ("replya", 'Did you mean "replay"?'),
    ],
)
def test_unusable_arguments(arguments, message):
    result = run(*arguments.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


def test_deal_never_overwrites_unasked(tmp_path):
    path = tmp_path / "game.toml"
    assert run("deal", 22, "--seed", 1, "-o", path).exit_code == 0
    assert run("deal", 22, "--seed", 2, "-o", path).exit_code == 2
    assert Game.load(path) == Game.deal(22, 4, seed=1)
    assert run("deal", 22, "--seed", 2, "-o", path, "--force").exit_code == 0
    assert Game.load(path) == Game.deal(22, 4, seed=2)


@pytest.mark.parametrize("command", ["show", "check", "replay"])
def test_a_title_cannot_drive_the_terminal(command):
    nasty = "a\x1b]0;owned\x07\x9b2J\u202eb"
    mission = {"title": nasty, "players": [4], "goals": {nasty: {"max_lead": 0}}}
    data = Game.deal(mission, seed=1).to_dict() | {"id": nasty} if command == "replay" else mission
    output = run(command, "-", input=json.dumps(data), color=True).output
    assert "owned" in output
    assert not {"\x07", "\x9b", "\u202e"} & set(output)
    assert "\x1b]" not in output


@pytest.mark.parametrize("name", main.list_commands(click.Context(main)))
def test_every_command_has_an_example_in_its_help(name):
    assert f"crew {name}" in run(name, "--help").stdout.partition("Example")[2]


def test_version_and_completion():
    assert run("--version").stdout.startswith("crew, version 0.")
    asked = {"_CREW_COMPLETE": "bash_complete", "COMP_WORDS": "crew rep", "COMP_CWORD": "1"}
    assert run(env=asked, prog_name="crew").stdout == "plain,replay\n"


def test_a_closed_pipe_ends_quietly(tmp_path):
    batch = tmp_path / "games.jsonl"
    batch.write_text((json.dumps(Game.deal(1, seed=1).to_dict()) + "\n") * 2000)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*CREW, "replay", batch], **pipes) as process:
        assert process.stdout.readline().startswith(b"Mission 1")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_neither_the_package_nor_replay_loads_a_solver():
    script = (
        "import sys, crew, crew.cli\n"
        f"crew.cli.main(['replay', {str(GAMES / 'evening.toml')!r}], standalone_mode=False)\n"
        "heavy = {'z3', 'hypothesis', 'pysat', 'networkx', 'crew.constraints'}\n"
        "print(sorted(heavy & set(sys.modules)))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.endswith("[verdict.won]\n[]\n")
