"""Files saved by a release open, whole, in every later one. Never edit the fixtures: add more."""

import json
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from crew import Game, InputError, Logbook, Mission, files
from crew.cli import main

FORMAT_1 = Path(__file__).parent / "format-1"
FORMAT_2 = Path(__file__).parent / "format-2"


def data_in(path):
    text = path.read_text(encoding="utf-8")
    return tomllib.loads(text) if path.suffix == ".toml" else json.loads(text)


@pytest.mark.parametrize("name", ["game.json", "game.toml", "position.json"])
def test_a_game_opens_whole_and_keeps_its_verdict(name):
    game, saved = Game.load(FORMAT_1 / name), data_in(FORMAT_1 / name)
    assert game.to_dict() | {"format": 1} == saved
    assert game.verdict[:2] == (saved["expect"]["result"], saved["expect"]["trick"])


def test_a_batch_opens_whole_and_holds_every_kind_of_move():
    lines = (FORMAT_1 / "games.jsonl").read_text(encoding="utf-8").splitlines()
    saved = [json.loads(line) for line in lines]
    opened = [
        files.record_data(record) for _, record in files.read_records(FORMAT_1 / "games.jsonl")
    ]
    assert [data | {"format": 1} for data in opened] == saved
    for game in saved:
        assert Game.from_dict(game).verdict.result == game["expect"]["result"]
    assert len({move.split()[1] for game in saved for move in game["moves"] if " " in move}) == 13


@pytest.mark.parametrize("name", ["mission.toml", "mission-per-player.toml"])
def test_a_mission_opens_whole(name):
    opened = files.mission_data(files.read_mission(FORMAT_1 / name))
    assert opened | {"format": 1} == data_in(FORMAT_1 / name)


def test_a_mission_of_format_2_opens_whole():
    path = FORMAT_2 / "mission.toml"
    assert Mission(path).to_dict() == data_in(path)


def test_games_of_format_2_open_whole_and_keep_their_verdicts():
    """The last is of the mission that includes others, whose names for their roles it pins."""
    saved = list(map(json.loads, (FORMAT_2 / "games.jsonl").read_text("utf-8").splitlines()))
    for data in saved:
        game = Game.from_dict(data)
        assert game.to_dict() == data
        assert {key: getattr(game.verdict, key) for key in data["expect"]} == data["expect"]
    assert Mission(FORMAT_2 / "include.toml").to_dict() == saved[-1]["mission"]


def test_the_library_keeps_its_names():
    released = (FORMAT_2 / "library.txt").read_text(encoding="utf-8").split()
    assert len(released) > 96
    assert set(released) <= set(files.library_names())


def test_a_logbook_opens_whole():
    path = FORMAT_1 / "logbook.json"
    assert Logbook.load(path).to_dict() | {"format": 1} == data_in(path)


def test_a_logbook_of_format_1_under_bga_goes_on_under_bga(tmp_path):
    path, saved = tmp_path / "logbook.json", data_in(FORMAT_1 / "logbook-bga.json")
    Logbook.load(FORMAT_1 / "logbook-bga.json").save(path)
    assert data_in(path) == saved
    arguments = ["play", "--logbook", str(path), "--ruling", "bga", "-o", str(tmp_path / "g.json")]
    assert CliRunner().invoke(main, arguments, "quit\n").exit_code == 0

    def played(rulings):
        game = Game.deal(1, 5, seed=1, rulings=rulings)
        while game.verdict.result == "open":
            game = game.play(game.legal_moves[-1])
        return game

    assert Logbook.load(path).record_game(played("bga")).to_dict()["format"] == 1
    with pytest.raises(InputError, match="this game hand-over-timing=before-distress"):
        Logbook.load(path).record_game(
            played(saved["rulings"] | {"hand-over-timing": "before-distress"})
        )
    afresh = Logbook(5, rulings="bga").record(1, "lost")
    afresh.record_game(played(saved["rulings"])).save(path)
    assert Logbook.load(path).attempts(1) == 2


@pytest.mark.parametrize(
    ("ruling", "reading", "version"),
    [
        ("self-pick", "allowed", 1),
        ("hand-over-timing", "before-distress", 2),
        ("jarvis-exchange", "before-uncovering", 2),
    ],
)
def test_a_file_is_of_the_lowest_format_that_can_name_its_rulings(ruling, reading, version):
    rulings = {ruling: reading}
    mission = Mission({"goals": {"even": {"max_lead": 1, "when": rulings}}})
    for written in Game.deal(1, seed=1, rulings=rulings), Logbook(rulings=rulings), mission:
        assert written.to_dict().get("format", 1) == version


def test_a_seed_deals_the_same_game_in_every_release():
    game = Game.deal(3, 4, seed=2)
    assert " ".join(game.hands[0]) == "P1 P6 P7 G2 G4 G5 G7 Y1 Y5 R1"
    assert [task.card for task in game.tasks] == ["P5", "G7"]


def test_goals_are_judged_as_they_were_released():
    """Generated missions with every spelling of a goal, and the verdicts of the first release."""
    lines = Path(__file__).with_name("released-verdicts.jsonl").read_text().splitlines()
    assert len(lines) > 100
    for game in map(json.loads, lines):
        read = Game.from_dict(game)
        assert {key: getattr(read.verdict, key) for key in game["expect"]} == game["expect"]
        assert read.to_dict()["mission"] == game["mission"]
