"""The stored ratings: they are current, they are what `crew rate` gives, and they go stale."""

from dataclasses import replace
from pathlib import Path

import pytest
import ratings as stored
from click.testing import CliRunner
from ratings import load_ratings, stale_ratings
from ratings import main as renew

from crew import files
from crew.analysis.rate import Plan, RatingTerms, rate
from crew.analysis.rate.fingerprint import fingerprint
from crew.model.mission import RadioRules
from crew.model.rulings import Rulings
from crew.model.table import Table
from tests.faults.engines import FAULTY_ENGINES

STORED = Path(__file__).parents[2] / "docs" / "figures" / "ratings.json"


def table(mission, players=4):
    return Table.of(files.logbook_mission(mission), players)


def test_the_stored_ratings_are_current_and_large_enough():
    ratings = load_ratings(STORED)
    assert stale_ratings(ratings) == []
    for rating in ratings.values():
        assert rating.best.deals == rating.random.deals >= stored.DEALS
        assert rating.best.winnable >= rating.random.winnable
        assert rating.best.unknown == rating.random.unknown == 0


def test_a_stored_rating_is_what_its_seed_gives():
    rating, terms = load_ratings(STORED)[2, 3], (RatingTerms("best"), RatingTerms("random"))
    (again,) = rate(Plan((table(2, 3),), rating.best.deals, rating.seed, terms), jobs=1)
    assert list(again.shares.values()) == [rating.best, rating.random]


def test_words_and_the_radio_do_not_change_the_fingerprint():
    mission = files.logbook_mission(33)
    goals = tuple(replace(goal, id=f"{goal.id}-2") for goal in mission.goals)
    reworded = replace(mission, title="Other", goals=goals, radio=RadioRules(dead_zone=True))
    assert fingerprint(Table.of(reworded, 4)) == fingerprint(table(33))


def test_a_goal_a_ruling_or_the_crew_changes_the_fingerprint():
    mission = files.logbook_mission(33)
    tables = [
        table(33),
        table(33, 5),
        Table.of(replace(mission, goals=mission.goals[:1]), 4),
        Table.of(mission, 4, rulings=Rulings(self_pick="allowed")),
    ]
    assert len(set(map(fingerprint, tables))) == len(tables)


@pytest.mark.parametrize(
    ("fault", "mission"),
    [
        ("follow-optional", 1),
        ("any-colour-wins", 10),
        ("draft-anticlockwise", 4),
        ("anyone-does-a-task", 47),
        ("numbers-unchecked", 15),
        ("arrows-unchecked", 22),
        ("balance-tolerates-two", 29),
        ("collector-on-the-right", 46),
        ("exchange-a-trick-late", 12),
    ],
)
def test_a_change_in_the_reference_changes_the_fingerprint(fault, mission):
    def fingerprints():
        return [fingerprint(table(mission, players)) for players in (3, 4, 5)]

    before = fingerprints()
    with FAULTY_ENGINES[fault].installed():
        assert fingerprints() != before


def test_renewal_rates_only_what_is_missing_or_stale(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOGBOOK", range(1, 3))
    path = tmp_path / "ratings.json"

    def renewed(deals=3):
        run = CliRunner().invoke(renew, [str(path), "--deals", str(deals), "--jobs", "1"])
        assert run.exit_code == 0
        return [line.split(":")[0] for line in run.stdout.splitlines()[:-1]]

    assert len(stale_ratings(load_ratings(path))) == len(renewed()) == 6
    fresh = path.read_text()
    assert renewed() == stale_ratings(load_ratings(path)) == []
    path.write_text(fresh.replace(load_ratings(path)[2, 5].rules, "other rules"))
    assert stale_ratings(load_ratings(path)) == [
        "The rating of mission 2 for 5 players is stale: its rules have changed."
    ]
    assert renewed() == ["Mission 2, 5 players"]
    assert path.read_text() == fresh
    assert len(renewed(deals=4)) == 6
    assert {rating.best.deals for rating in load_ratings(path).values()} == {4}
