"""The bare vectors, used as the manual says, against an engine that judges only at the end."""

from collections import defaultdict

import pytest

from crew.conform.vectors import suite
from crew.model.rulings import READINGS
from tests.vectors.bare_engine import ALL, MISTAKES, ONLY_WITH_A_LEFTOVER, BareEngine

CREWS = (3, 4, 5)
HARMLESS = {
    # With every task numbered, the others' places leave a freed task only its own.
    *((f"token {n} is free", mission) for n in range(1, 6) for mission in (3, 8, 15, 23)),
    # Mission 48's own goal puts omega in the last trick, and so after every task that is done.
    ("token omega is free", 48),
    ("omega follows only tokens", 48),
    ("a leftover task is done", 48),
}


@pytest.fixture(scope="module")
def bare():
    by_table = defaultdict(list)
    for vector in suite():
        game = vector["game"]
        if not vector["features"] and "rulings" not in game:
            assert all(READINGS[r][0] == way for r, way in vector.get("rulings", {}).items())
            by_table[game["mission"], len(game["hands"])].append(vector)
    return by_table


def passes(engine, vector):
    got, expect = engine.judge(vector["game"]), vector["expect"]
    if expect["result"] == got["result"] == "open":
        return sorted(got["legal"]) == sorted(expect["legal"])
    return got["result"] in vector["accept"]


def test_a_right_engine_that_decides_late_passes(bare):
    engine = BareEngine()
    assert sum(map(len, bare.values())) > 2000
    assert [v["id"] for vectors in bare.values() for v in vectors if not passes(engine, v)] == []


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_is_caught_in_each_mission_and_crew(bare, mistake):
    engine, missions = BareEngine(mistake), MISTAKES[mistake]
    groups = [ALL] if missions is None else [[m] for m in missions if (mistake, m) not in HARMLESS]
    slipped = [
        (group, seats)
        for group in groups
        for seats in ([3] if mistake in ONLY_WITH_A_LEFTOVER else CREWS)
        if all(passes(engine, vector) for mission in group for vector in bare[mission, seats])
    ]
    assert slipped == []
