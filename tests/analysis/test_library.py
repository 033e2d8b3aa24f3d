"""Every mission of the library can be won and lost, and `check` leaves nothing about it open."""

import pytest

from crew import files
from crew.analysis.check import check
from crew.files.missions import library_missions
from crew.model.table import Table

NAMES = [mission.name for mission in library_missions()]
RARE_DEALS = "add-ons/both-at-once", "deep-sea/sum-22-or-23", "deep-sea/whole-colour"


def cases():
    for name in NAMES:
        for players in 3, 4, 5:
            is_quick = name in RARE_DEALS and players == 3
            yield pytest.param(name, players, marks=[] if is_quick else [pytest.mark.slow])


@pytest.mark.parametrize(("name", "players"), list(cases()))
def test_a_library_mission_is_consistent(name, players):
    report = check(Table.of(files.shipped_mission(name), players))
    assert report.verdict == "consistent"
    assert report.win and report.loss
    assert not {"unsettled", "redundant", "idle-role"} & {each.kind for each in report.findings}
