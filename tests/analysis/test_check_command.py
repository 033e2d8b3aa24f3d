"""`crew check` as a user meets it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from crew import engine, files
from crew.cli import main

EXAMPLES = Path(__file__).resolve().parents[2] / "docs" / "examples" / "missions"


def run(*arguments):
    return CliRunner().invoke(main, ["check", "--jobs", "1", *map(str, arguments)])


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def ending(game):
    state, _, illegal = engine.replay(files.record_from(files.Node(game)))
    return illegal or state.verdict.result


def test_the_logbook_is_consistent(monkeypatch):
    """A sample, unless the run is long: `make check` and the site's build each check all 50."""
    if os.environ.get("CREW_TESTS") != "long":
        monkeypatch.setattr(files, "LOGBOOK", [1, 5, 12, 20, 24, 33, 40, 44, 46, 50])
    result = run("--json")
    assert result.exit_code == 0
    crews = [(number, players) for number in files.LOGBOOK for players in (3, 4, 5)]
    assert [(line["mission"], line["players"]) for line in lines(result)] == crews
    for line in lines(result):
        assert (line["verdict"], line["conflict"], line["findings"]) == ("consistent", [], [])
        assert (ending(line["win"]), ending(line["loss"])) == ("won", "lost")
        assert line["win"]["mission"] == line["mission"]
        assert not any(
            isinstance(task, dict) and "owner" in task for task in line["win"].get("tasks", [])
        )
    assert f"Checked {len(crews)} of {len(crews)}" in result.stderr


@pytest.mark.parametrize(
    ("options", "crew"),
    [(["--players", 2], (2, "jarvis")), (["--variant", "challenge"], (3, "challenge"))],
)
def test_the_variants_are_checked_under_the_rulings_given(options, crew, monkeypatch):
    monkeypatch.setattr(files, "LOGBOOK", [12, 40, 44, 46])
    result = run("--json", "--ruling", "bga", *options)
    assert [(line["players"], line["variant"]) for line in lines(result)] == [crew] * 4
    assert {(ending(line["win"]), ending(line["loss"])) for line in lines(result)} == {
        ("won", "lost")
    }
    assert lines(result)[0]["win"]["rulings"]["leftover-pink"] == "ignored"


def test_the_logbook_is_a_table_with_findings_on_request(monkeypatch):
    monkeypatch.setattr(files, "LOGBOOK", [1, 17])
    bare, deeper = run("--players", 4).stdout, run("--players", 4, "--findings").stdout
    assert [line.split()[:2] for line in bare.splitlines()[1:3]] == [["1", "won"], ["17", "won"]]
    assert "2 checks: 2 consistent" in bare
    assert ("mission-17-end" in bare, "mission-17-end" in deeper) == (False, True)


@pytest.mark.slow
def test_two_runs_give_the_same_games_on_any_number_of_cores():
    def output(seed, jobs):
        command = ["check", "17", str(EXAMPLES / "fair-shares.toml"), "--players", "4", "--json"]
        return subprocess.run(
            [sys.executable, "-m", "crew", *command, "--jobs", jobs],
            env=os.environ | {"PYTHONHASHSEED": seed},
            capture_output=True,
            check=False,
        ).stdout

    first = output("1", "1")
    assert (first.count(b"\n"), first) == (2, output("2", "2"))


def test_an_impossible_mission_names_its_lines_and_exits_with_1():
    result = run(EXAMPLES / "fair-shares.toml", "--players", 4)
    text = " ".join(result.stdout.split())
    assert result.exit_code == 1
    assert "fair-shares.toml:4, three-each: Each player must win at least 3 tricks." in text
    assert "at_least = 2 is the nearest bound" in text
    assert "no-nines" not in text


def test_running_out_of_time_is_unknown_and_states_the_limit():
    result = run(1, "--players", 4, "--time-limit", "1e-9", "--json")
    (line,) = lines(result)
    assert (result.exit_code, line["verdict"], line["conflict"]) == (1, "unknown", [])
    assert line["findings"][0]["time_limit"] == 1e-9


def test_a_mission_is_checked_for_its_own_crews_and_its_text_stays_text(tmp_path):
    path = tmp_path / "m.toml"
    goal = '[goals."\\u001b]0;x"]\ncount = "tricks"\nat_least = 99'
    path.write_text(f'title = "\\u001b[2J"\nplayers = [5]\n{goal}', encoding="utf-8")
    assert [line["players"] for line in lines(run(path, "--json"))] == [5]
    told = run(path).stdout
    assert ("\x1b" in told, "\\x1b[2J" in told, "\\x1b]0;x" in told) == (False, True, True)
    assert "is for 5 players, not 3" in run(path, "--players", 3).stdout


def test_games_are_saved_and_never_overwritten_unasked(tmp_path):
    arguments = 17, "--players", 4, "--games", tmp_path / "games"
    assert run(*arguments).exit_code == 0
    saved = {path.name: path for path in (tmp_path / "games").iterdir()}
    endings = {name: ending(json.loads(path.read_text())) for name, path in saved.items()}
    assert endings == {
        "17-4-win.json": "won",
        "17-4-loss.json": "lost",
        "17-4-ruling-1.json": "won",
    }
    saved["17-4-loss.json"].write_text("mine")
    assert (run(*arguments).exit_code, saved["17-4-loss.json"].read_text()) == (2, "mine")
    assert run(*arguments, "--force").exit_code == 0
    assert saved["17-4-loss.json"].read_text() != "mine"


@pytest.mark.parametrize(
    ("arguments", "causes"),
    [
        ([51, "missing.toml", 1], ["no mission 51", "missing.toml"]),
        (["--variant", "challenge", "--players", 4], ["is for 3 players"]),
        (["--time-limit", "nan"], ["--time-limit"]),
    ],
)
def test_unusable_input_exits_with_2_before_any_work(arguments, causes):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert all(cause in result.stderr for cause in causes)


def told_of(tmp_path, text, players):
    path = tmp_path / "m.toml"
    path.write_text(text, encoding="utf-8")
    return " ".join(run(path, "--players", players).stdout.split()), path


def test_drawn_tasks_are_named_as_in_the_library_and_never_amended(tmp_path):
    text, path = told_of(tmp_path, 'include = "deep-sea/only-last-trick deep-sea/last-trick"', 4)
    assert (
        'On no deal can the crew win the tasks "deep-sea/only-last-trick" and '
        '"deep-sea/last-trick" together in this draw, in 10 tricks. '
        "Put one back and draw another, then check again."
    ) in text
    assert "m.toml:1, deep-sea/only-last-trick: The owner" in text
    assert not [words for words in ("Drop any", "nearest", "-the-last") if words in text]
    (line,) = lines(run(path, "--players", 4, "--json"))
    assert line["conflict"] == ["only-last-trick-the-last", "last-trick"]


def test_only_the_designers_goal_is_amended_where_it_clashes_with_a_drawn_task(tmp_path):
    goal = 'goals.x = {count = "cards", winner = "each", of = "pink", at_least = 2}'
    text, _ = told_of(tmp_path, f'include = "deep-sea/at-least-five-pink"\n{goal}', 4)
    assert 'meet the goal "x" and win the task "deep-sea/at-least-five-pink" in this draw' in text
    assert (text.count("nearest bound"), 'In the goal "x", at_least = 1 is' in text) == (1, True)


@pytest.mark.parametrize(("other", "is_told"), [("deep-sea/last-trick", True), (1, False)])
def test_tasks_that_are_named_side_by_side_are_said_to_be_checked_one_by_one(other, is_told):
    arguments = "deep-sea/first-trick", other, "--players", 5
    assert ("one by one" in " ".join(run(*arguments).stdout.split())) == is_told
    assert len(lines(run(*arguments, "--json"))) == 2
