"""Generated missions of several goals go through `crew.check`, which replays all that it finds."""

from collections import Counter
from random import Random

import pytest

import crew
from crew import files
from crew.engine.deal import misfits
from crew.generate.missions import random_mission
from crew.model.table import Table
from tests.agreement import profile
from tests.agreement.tables import CREWS

CHUNKS, MISSIONS_A_CHUNK = (40, 25) if profile.LONG else (1, 9)
_SECONDS_A_MISSION = 5


def generated(number):
    """The data of a mission of two to four goals, and a crew that can set it up."""
    chance = Random(f"{profile.SEED} mission {number}")
    while True:
        data, size = random_mission(chance, goals=(2, 3, 4)), chance.choice(CREWS)
        if not any(misfits(Table.of(files.mission_from(files.Node(data)), *size))):
            return data, *size


def verdict(data, players, variant):
    try:
        return crew.check(data, players, variant=variant, time_limit=_SECONDS_A_MISSION).verdict
    except Exception as error:
        error.add_note(f"Seed {profile.SEED}: crew.check({data}, {players}, variant={variant!r})")
        raise


@pytest.mark.parametrize("chunk", range(CHUNKS))
def test_check_meets_no_disagreement(chunk, record_property):
    numbers = range(chunk * MISSIONS_A_CHUNK, (chunk + 1) * MISSIONS_A_CHUNK)
    verdicts = Counter(verdict(*generated(number)) for number in numbers)
    record_property("verdicts", dict(verdicts))
    assert verdicts["unknown"] <= MISSIONS_A_CHUNK // 3, f"seed {profile.SEED}: {verdicts}"
