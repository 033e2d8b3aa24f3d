"""Logbooks of other missions than the fifty."""

import json
import shutil
from importlib.resources import files
from pathlib import Path

import jsonschema
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from crew import Campaign, Game, IllegalMove, InputError, Logbook, Mission
from crew.cli import main
from crew.files.missions import library_missions
from crew.files.shipped import library_campaigns

FORMAT_2 = Path(__file__).parents[1] / "promises" / "format-2"
SCHEMA = json.loads(files("crew.spec").joinpath("schemas/logbook.json").read_text("utf-8"))
COMPUTERS = "--computer", 0, "--computer", 1, "--computer", 2, "--seed", 1


@pytest.fixture(autouse=True)
def box(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(FORMAT_2, "box")


def crew(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def played_out(game):
    while game.verdict.result == "open":
        game = game.play((game.legal_cards or game.legal_moves)[-1])
    return game


def test_format_2_opens_for_ever():
    saved = json.loads((FORMAT_2 / "logbook.json").read_text("utf-8"))
    logbook = Logbook.load(FORMAT_2 / "logbook.json")
    assert logbook.to_dict() == saved
    assert logbook.missions == Campaign.load(FORMAT_2 / "campaign.toml").missions
    assert (logbook.open_missions, logbook.score(), logbook.attempts(5)) == ((1, 3, 5), 4, 1)
    jsonschema.validate(saved, SCHEMA)


def test_the_fifty_stay_in_format_1():
    assert Logbook.start({"missions": [*range(1, 51)]}).to_dict() == Logbook().to_dict()
    assert (Logbook().to_dict()["format"], Logbook.start(1).to_dict()["format"]) == (1, 2)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"players": 3, "attempts": [{"mission": 51, "result": "won"}]}, SCHEMA)


@pytest.mark.parametrize("name", ["ours.json", "ours.toml"])
def test_a_logbook_is_played_on_after_its_files_have_gone(name):
    assert crew("logbook", "start", name, "box/campaign.toml", "--players", 3).exit_code == 0
    shutil.rmtree("box")
    for _ in range(2):
        crew("logbook", "record", name, "won")
    played = crew("play", "--logbook", name, *COMPUTERS, input="quit\n")
    assert "Recorded. Mission 3 is" in played.stdout
    assert f"To go on:\n  crew play --logbook {name}" in played.stdout
    shown = json.loads(crew("logbook", "show", name, "--json").stdout)
    assert shown["campaign"] == "Every kind of entry"
    assert [(row["mission"], row["attempts"]) for row in shown["missions"]] == [
        *((1, 1), (2, 1), (3, 1), (5, 0))
    ]
    assert shown["missions"][2]["title"] == "From a file"


def test_every_mission_that_ships_comes_back_from_a_logbooks_copy():
    written_out = [{"include": mission.name} for mission in library_missions()]
    for campaign in *library_campaigns(), {"missions": written_out}:
        logbook = Logbook.start(campaign, 3)
        assert Logbook.from_dict(json.loads(json.dumps(logbook.to_dict()))) == logbook


@pytest.mark.parametrize("name", ["ours.json", "ours.toml"])
def test_a_logbook_gives_the_rules_and_the_booklet_after_its_files_have_gone(name):
    def made(source):
        assert crew("page", source, "--cards", "--force", "-o", "page.html").exit_code == 0
        booklet = BeautifulSoup(Path("page.html").read_text("utf-8"), "html.parser")
        return crew("show", source).stdout, booklet.select_one(".crew-booklet").text

    crew("logbook", "start", name, "box/campaign.toml", "--players", 3)
    before = made("box/campaign.toml")
    shutil.rmtree("box")
    assert made(name) == before
    assert all(f"{Mission('deep-sea/open-bid').title}: The owner" in text for text in before)


def test_a_logbook_of_the_fifty_has_no_campaign_to_show():
    Logbook().save("ours.json")
    refused = crew("show", "ours.json")
    assert (refused.exit_code, "holds no campaign" in refused.stderr) == (2, True)


def test_a_logbook_never_follows_a_path():
    data = {"players": 3, "campaign": {"missions": ["box/campaign-part.toml"]}, "attempts": []}
    with pytest.raises(InputError, match="a name from the library, or a mission as a table, not"):
        Logbook.from_dict(data)


@pytest.mark.parametrize("mission", ["box/campaign-part.toml", "deep-sea/no-pink"])
def test_attempts_at_one_mission_are_recorded_from_its_games(mission):
    played_out(Game.deal(mission, seed=1)).save("game.json")
    crew("logbook", "start", "fifty.json")
    assert "Start a logbook for it" in crew("logbook", "record", "fifty.json", "game.json").stderr
    crew("logbook", "start", "one.json", mission)
    assert "Recorded. Mission 1 is" in crew("logbook", "record", "one.json", "game.json").stdout
    assert Logbook.load("one.json").attempts(1) == 1


def test_a_game_of_an_edited_mission_is_refused():
    logbook, mission = Logbook.start({"title": "A", "tasks": {"count": 2}}), {"title": "A"}
    with pytest.raises(InputError, match='"A" differs from the copy'):
        logbook.record_game(played_out(Game.deal(mission, seed=1)))


def test_a_mission_that_comes_twice_is_counted_at_each_place():
    empty = Logbook.start({"missions": [47, 1, 47]}, order="any")
    dealt = Game.from_dict(played_out(empty.deal(3, seed=1)).to_dict())
    stranger = played_out(Game.deal(47, seed=1))

    def counts(logbook):
        return logbook.attempts(1), logbook.attempts(3)

    assert counts(empty.record_game(dealt)) == (0, 1)
    assert counts(empty.record_game(stranger)) == (1, 0)
    assert counts(empty.record(3, "lost").record_game(stranger)) == (0, 2)
    assert counts(empty.record(1, "won").record_game(stranger)) == (1, 1)
    assert counts(empty.record_game(stranger).record(1, "won").record_game(stranger)) == (2, 0)


def test_a_mission_for_another_crew_is_passed_over_and_an_unfit_one_refused_at_the_start():
    logbook = Logbook.start({"missions": [1, {"players": 5}, 2]}).record(1, "won")
    assert logbook.open_missions == (3,)
    with pytest.raises(IllegalMove, match="mission 2 is not for 4 players"):
        logbook.deal(2)
    with pytest.raises(InputError, match="from 1 to 3"):
        logbook.record(4, "won")
    with pytest.raises(InputError, match=r"2\. Big: 30 tasks must be drawn"):
        big = {"title": "Big", "tasks": {"count": 30}}
        Logbook.start({"missions": [1, big]}, variant="challenge")


def test_play_starts_a_logbook_for_a_campaign_and_goes_on_only_with_its_own():
    play = "play", "box/campaign.toml", "--players", 3, *COMPUTERS
    assert "Started the logbook crew-logbook-1.json" in crew(*play).stdout
    assert crew(*play, "--logbook", "crew-logbook-1.json").exit_code == 0
    assert len(Logbook.load("crew-logbook-1.json").to_dict()["attempts"]) == 2
    other = crew("play", "box/campaign-shared.toml", "--logbook", "crew-logbook-1.json")
    assert (other.exit_code, "was started with other missions" in other.stderr) == (2, True)


def test_a_logbook_that_could_not_be_read_again_is_not_written():
    with pytest.raises(InputError, match=r"cannot be written: .* limit of 1 MB"):
        Logbook.start({"story": "ケ" * 200_000}).save("long.json")
    assert not Path("long.json").exists()
