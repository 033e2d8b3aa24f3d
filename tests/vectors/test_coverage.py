"""What the manual claims that the vectors cover."""

import json
from collections import defaultdict
from importlib.resources import files as package_files
from itertools import product

import pytest

from crew import files
from crew.conform.vectors import KINDS, example, stored, suite
from crew.model.clauses import clauses
from crew.model.rulings import READINGS
from tests.vectors.making import finding

EVERY = [vector for kind in KINDS for vector in stored(kind)]


def test_ids_are_unique_and_clauses_are_real():
    assert len({vector["id"].lower() for vector in EVERY}) == len(EVERY)
    for vector in EVERY:
        assert vector["clauses"] == vector["broken"] + vector["obeyed"] != []
        assert set(vector["clauses"]) <= set(clauses())


def test_only_games_json_has_games():
    assert [vector for vector in EVERY if "game" in vector] == list(suite())


def differs(wrong, right):
    if isinstance(wrong, dict):
        return any(differs(value, right[key]) for key, value in wrong.items())
    if isinstance(wrong, list) and isinstance(wrong[0], dict):
        return any(map(differs, wrong, right))
    return wrong != right


@pytest.mark.parametrize("clause", clauses().values(), ids=lambda clause: clause.id)
def test_a_clause_is_shown_obeyed_and_broken(clause):
    obeyed, broken = example(clause.id, "obeyed"), example(clause.id, "broken")
    if clause.kind == "logbook":
        assert "score" in obeyed["expect"]
    else:
        assert obeyed["expect"]["result"] in ("open", "won")
        assert clause.kind != "view" or obeyed["views"]
    if "wrong" in broken:
        assert differs(broken["wrong"], broken.get("views", [broken["expect"]])[0])
    elif clause.kind == "deal":
        assert "file" in broken
    else:
        assert "rule" in broken["expect"]


def test_every_mission_is_won_and_lost_to_the_last_trick_by_every_crew(records):
    seen = defaultdict(set)
    for vector in suite():
        if len(vector["accept"]) == 1 and "rulings" not in vector["game"]:
            table = records[vector["id"]].start.table
            seen[table.mission.number, (table.players, table.variant)] |= {*vector["accept"]}
    for table in product(files.LOGBOOK, (finding.CREWS | finding.BRIEFLY).values()):
        assert seen[table] >= {"won", "lost"}, table


def test_both_readings_of_each_ruling_decide_some_answer():
    decisive = {reading for vector in suite() for reading in vector.get("rulings", {}).items()}
    assert decisive == {(ruling, way) for ruling, ways in READINGS.items() for way in ways}


def test_every_scenario_has_its_game_or_is_proved_to_have_none():
    text = package_files("crew.spec").joinpath("vectors", "impossible.json").read_text("utf-8")
    impossible, games = set(json.loads(text)), {vector["id"]: vector for vector in suite()}
    wanted = [
        (f"{label}-{scenario.name}", scenario)
        for label, table in finding.tables()
        for scenario in finding.scenarios(table)
    ]
    assert len(dict(wanted)) == len(wanted)
    assert {name for name, _ in wanted} - set(games) == impossible
    for name, scenario in wanted:
        if name in games:
            assert games[name]["accept"] == [scenario.result], name
            assert scenario.clause in (None, *games[name]["clauses"]), name
