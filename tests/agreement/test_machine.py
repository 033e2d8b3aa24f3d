"""The state machine's run over every mission, and what it must reach."""

from tests.agreement import profile
from tests.agreement.machine import play_everything


def test_the_two_sides_agree_in_attempts_that_reach_every_clause():
    reach = play_everything()
    report = f"Seed {profile.SEED}\n\n{reach.report()}"
    profile.OUTPUT.mkdir(parents=True, exist_ok=True)
    (profile.OUTPUT / "report.txt").write_text(report, encoding="utf-8")
    print(report)
    assert not reach.missed()
