"""The state machine's run over every mission, and what it must reach."""

import pytest

from tests.agreement import profile
from tests.agreement.machine import play_everything


@pytest.mark.parametrize("part", range(4 if profile.LONG else 1))
def test_the_two_sides_agree_in_attempts_that_reach_every_clause(part):
    reach = play_everything(part)
    report = f"Seed {profile.SEED}\n\n{reach.report()}"
    profile.OUTPUT.mkdir(parents=True, exist_ok=True)
    name = f"report-{part + 1}.txt" if profile.LONG else "report.txt"
    (profile.OUTPUT / name).write_text(report, encoding="utf-8")
    print(report)
    assert not reach.missed()
