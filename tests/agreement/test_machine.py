"""The state machine's run over every mission, what it must reach, and what it must catch."""

import pytest

from tests.agreement import fresh, profile
from tests.agreement.machine import PARTS, play_everything, play_for_the_missed


@pytest.mark.parametrize("part", PARTS)
def test_the_two_sides_agree_in_attempts_that_reach_every_clause(part):
    """Each part of the long run must also catch nine in ten of the planted faults on its own."""
    reach = play_everything(part)
    escaped = fresh.escaping(reach.attempts) if profile.LONG else None
    play_for_the_missed(reach)
    report = f"Seed {profile.SEED}\n\n{reach.report()}"
    report += f"\n{fresh.report(escaped)}" if profile.LONG else ""
    profile.OUTPUT.mkdir(parents=True, exist_ok=True)
    name = f"report-{part + 1}.txt" if profile.LONG else "report.txt"
    (profile.OUTPUT / name).write_text(report, encoding="utf-8")
    print(report)
    assert not reach.missed()
    assert not profile.LONG or fresh.are_few(escaped), fresh.report(escaped)
