"""The stored ratings: they are current, they are what `crew rate` gives, and they go stale."""

from dataclasses import replace

import pytest
from click.testing import CliRunner
from ratings import STORES, Store
from ratings import main as renew

from crew import files
from crew.analysis.rate import Plan, RatingTerms, rate
from crew.analysis.rate import fingerprint as fingerprints
from crew.analysis.rate.fingerprint import fingerprint
from crew.model.mission import RadioRules
from crew.model.rulings import Rulings
from crew.model.table import Table
from crew.players import search
from tests.faults.engines import FAULTY_ENGINES


def table(mission, players=4):
    return Table.of(files.shipped_mission(mission), players)


def test_the_stored_ratings_are_current_and_large_enough():
    assert list(STORES["open"].faults()) == []
    for rating in STORES["open"].load().values():
        best, random = rating.shares.values()
        assert best.deals == random.deals
        assert best.winnable >= random.winnable
        assert best.unknown == random.unknown == 0


@pytest.mark.slow
def test_the_stored_ratings_with_hidden_hands_are_current():
    assert list(STORES["hidden"].faults()) == [], "Renew them with: make ratings"


@pytest.mark.slow
@pytest.mark.parametrize(("hands", "key"), [("open", (2, 3)), ("hidden", ("deep-sea/rocket-3", 4))])
def test_a_stored_rating_is_what_its_seed_gives(hands, key):
    store = STORES[hands]
    rating, terms = store.load()[key], tuple(map(RatingTerms, store.kinds))
    (again,) = rate(Plan((table(*key),), store.deals[key], rating.seed, terms), jobs=1)
    assert list(again.shares.values()) == list(rating.shares.values())


def test_with_hidden_hands_the_radio_and_the_computer_change_the_fingerprint(monkeypatch):
    before, mission = fingerprint(table(3), is_hidden=True), files.logbook_mission(3)
    dead_zone = Table.of(replace(mission, radio=RadioRules(dead_zone=True)), 4)
    assert fingerprint(dead_zone, is_hidden=True) != before
    monkeypatch.setattr(search, "_WHIM", 1.0)
    monkeypatch.setattr(fingerprints, "_computer_games", fingerprints._computer_games.__wrapped__)
    assert fingerprint(table(3), is_hidden=True) != before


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
    def of_each_crew():
        return [fingerprint(table(mission, players)) for players in (3, 4, 5)]

    before = of_each_crew()
    with FAULTY_ENGINES[fault].installed():
        assert of_each_crew() != before


def test_renewal_rates_only_what_is_missing_or_stale(tmp_path, monkeypatch):
    path, keys = tmp_path / "ratings.json", [(m, crew) for m in (1, 2) for crew in (3, 4, 5)]

    def renewed(deals=3):
        monkeypatch.setitem(
            STORES, "open", Store(path, ("best", "random"), dict.fromkeys(keys, deals))
        )
        faults = list(STORES["open"].faults())
        run = CliRunner().invoke(renew, ["open", "--jobs", "1"])
        assert (run.exit_code, list(STORES["open"].faults())) == (0, [])
        assert len(faults) == len(run.stdout.splitlines()) - 1
        return faults

    assert len(renewed()) == 6
    fresh = path.read_text()
    assert renewed() == []
    path.write_text(fresh.replace(STORES["open"].load()[2, 5].rules, "other rules"))
    assert renewed() == [
        "The rating of mission 2 for 5 players in ratings.json is stale: its rules have changed."
    ]
    assert path.read_text() == fresh
    assert len(renewed(deals=4)) == 6
    assert {rating.shares["best"].deals for rating in STORES["open"].load().values()} == {4}
