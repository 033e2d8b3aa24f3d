"""The generator adds what is missing, changes nothing else, and refuses a false claim."""

import json
import shutil
from importlib.resources import files as package_files

import pytest

from crew import files
from crew.constraints import Unknown
from crew.model.table import Table
from tests.vectors.making import finding, written
from tests.vectors.making import store as making
from tests.vectors.making.judging import Unfit

GONE = {"trick.follow-other-colour", "m08-4p-3-before-1", "m05-4p-follow-suit-colour"}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(str(package_files("crew.spec") / "vectors"), tmp_path / "vectors")


def games_in(folder):
    return {v["id"]: v for v in json.loads((folder / "games.json").read_text("utf-8"))}


def remove(folder, names):
    kept = {name: vector for name, vector in games_in(folder).items() if name not in names}
    (folder / "games.json").write_text(json.dumps(list(kept.values())), "utf-8")
    return kept


def test_nothing_is_missing_and_nothing_changes(folder):
    before = {path.name: path.read_text("utf-8") for path in folder.iterdir()}
    assert making.add_missing(folder) == []
    assert {path.name: path.read_text("utf-8") for path in folder.iterdir()} == before


def test_only_the_missing_vectors_are_made(folder):
    before = games_in(folder)
    kept = remove(folder, GONE)
    assert making.add_missing(folder) == []
    after = games_in(folder)
    assert list(after) == list(before)
    assert {name: after[name] for name in kept} == kept
    assert all(after[name]["accept"] == before[name]["accept"] for name in GONE)


def test_an_unknown_is_neither_a_game_nor_impossible(folder, monkeypatch):
    impossible = (folder / "impossible.json").read_text("utf-8")
    remove(folder, {"m08-4p-3-before-1"})
    monkeypatch.setattr(finding, "_find", lambda *_: Unknown())
    monkeypatch.setattr(finding, "_DEALS_AT_LAST", 1)
    assert making.add_missing(folder) == ["m08-4p-3-before-1: the solver ran out of time"]
    assert (folder / "impossible.json").read_text("utf-8") == impossible


def test_rocket_4_cannot_be_beaten():
    table = Table.of(files.logbook_mission(44), 5)
    wanted = [
        scenario for scenario in finding.scenarios(table) if scenario.name.endswith("R4-beaten")
    ]
    assert finding.vectors_for("m44", table, wanted) == {"m44-rockets-in-order-R4-beaten": None}


@pytest.mark.parametrize(
    ("name", "change", "why"),
    [
        ("task.owner-someone-else", {"result": "won"}, "it is not won"),
        ("trick.follow-other-colour", {"moves": "P1"}, "does not break trick.follow"),
        ("trick.follow-pink-led", {"moves": "R4", "tasks": "", "mission": 13}, "already certain"),
        ("deal.hands-even", {"result": "not-a-game"}, "it is a game"),
        ("logbook.attempts-counted", {"score": 2}, "its answer is"),
    ],
)
def test_an_example_must_be_what_it_says(name, change, why):
    example = next(example for example in written.examples() if example.id == name)
    with pytest.raises(Unfit, match=why):
        written.vector_for(example._replace(keys=example.keys | change))
