"""`crew rate` with hidden hands."""

import csv
import io
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import crew
from crew import files
from crew.analysis.rate import Share, stored
from crew.analysis.rate.difficulty import Difficulty
from crew.analysis.rate.stored import Place, Stored, place_of
from crew.analysis.rate.trial import sample
from crew.cli import main
from crew.model.table import Table

QUICKLY = "--jobs", 1, "--checkpoint", "sweep.json"


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def rate(*arguments, effort=0):
    return CliRunner().invoke(main, ["rate", *map(str, (*arguments, "--effort", effort, *QUICKLY))])


def table(mission, players=4):
    return Table.of(files.logbook_mission(mission), players)


def test_the_figure_is_that_of_autoplay_on_the_same_deals():
    rating = crew.rate(47, deals=12, seed=5, hands="hidden", effort=0)
    deals = [files.record_data(sample(table(47), 5, number).best) for number in range(12)]
    for counts, radio in (rating, True), (rating.without_radio, False):
        games = [crew.autoplay(deal, seed=5, effort=0, radio=radio) for deal in deals]
        assert counts.won == sum(game.result == "won" for game in games)
        assert counts.attempts == pytest.approx(12 / counts.won, abs=1e-3)


@pytest.mark.slow
def test_a_dead_zone_a_disruption_and_silence_each_change_the_games():
    def rated(**radio):
        mission = {"tasks": {"count": 8}, "radio": radio}
        return crew.rate(mission, deals=40, hands="hidden", effort=0)

    plain, silent = rated(), rated(silent="crew")
    assert plain.won > silent.won == silent.without_radio.won == plain.without_radio.won
    assert list(silent.radio_worth.interval) == [0, 0]
    assert plain.won not in (rated(dead_zone=True).won, rated(from_trick=3).won)


def test_people_see_hidden_hands_beside_the_ceiling_and_programs_only_if_they_ask():
    shown = " ".join(rate(10, "--deals", 3, "--plot", "both.svg").stdout.split())
    for words in "Hidden hands", "Best set-up", "attempts", "The radio is worth", "not people's":
        assert words in shown
    assert "Best set-up" not in rate(10, "--deals", 1, "--hands", "hidden").stdout
    assert json.loads(rate(10, "--deals", 1, "--json", effort=1).stdout)["hands"] == "open"
    assert "Hidden hands, no radio" in Path("both.svg").read_text(encoding="utf-8")


def test_csv_has_the_figures_of_json():
    asked = 47, "--deals", 4, "--hands", "both", "--setup", "best", "--distress"
    hidden, best = csv.DictReader(io.StringIO(rate(*asked, "--csv").stdout))
    line, ceiling = map(json.loads, rate(*asked, "--json").stdout.splitlines())
    assert (int(hidden["won"]), int(best["winnable"])) == (line["won"], ceiling["winnable"])
    assert int(hidden["without_radio_won"]) == line["without_radio"]["won"]
    assert int(hidden["distress_won"]) == line["distress"]["won"]
    assert float(hidden["radio_worth_high"]) == line["radio_worth"]["interval"][1]


def test_the_radios_interval_is_newcombes():
    """His worked example (Statistics in Medicine 17, 1998, page 877, method 10)."""
    worth = Difficulty(Share(70, 56), Share(80, 48), True, None).radio_worth
    assert worth == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_without_a_win_the_attempts_have_only_a_lower_bound():
    difficulty = Difficulty(Share(20, 0), Share(20, 0), False, Place(50, -1))
    assert difficulty.sentences() == (
        "No deal was won: expect more than 6 attempts. It has no radio. "
        "It is harder than mission 50, the nearest in the logbook."
    )
    assert difficulty.data()["attempts"] is None


@pytest.mark.parametrize(
    ("rated", "won", "effort", "place"),
    [
        (table(7), 48, 1, Place(22, 0)),
        (table(7), 99, 1, Place(1, 1)),
        (table(7), 5, 1, Place(22, -1)),
        (table(22), 50, 1, Place(1, -1)),
        (table(7), 48, 2, None),
        (table(7, 5), 48, 1, None),
    ],
)
def test_a_mission_is_placed_among_the_others_that_were_rated_alike(
    rated, won, effort, place, monkeypatch
):
    wins = {(1, 4): 90, (22, 4): 50, (3, 3): 48, ("deep-sea/no-pink", 4): 48}
    scale = {key: Stored("", 1, {"hidden": Share(100, n)}) for key, n in wins.items()}
    monkeypatch.setattr(stored, "with_hidden_hands", lambda: scale)
    assert place_of(rated, Share(100, won), effort) == place


def test_a_set_up_is_not_the_computers_to_be_given():
    refused = rate(1, "--hands", "hidden", "--setup", "best")
    assert (refused.exit_code, "--setup is for open hands" in refused.stderr) == (2, True)


def test_an_effort_is_not_ignored_with_open_hands():
    refused = rate(1, "--json")
    assert (refused.exit_code, "add --hands hidden" in refused.stderr) == (2, True)


def test_a_mission_that_open_hands_never_win_is_sent_to_check():
    Path("m.toml").write_text('[goals.g]\ncount = "tricks"\nwon_with = "R4"\nexactly = 0')
    shown = rate("m.toml", "--deals", 2).stdout
    assert ("Ask crew check" in " ".join(shown.split()), "attempts" in shown) == (True, False)
