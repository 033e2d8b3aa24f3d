"""Which planted faults a fresh run of the state machine catches, with no saved game.

`python -m tests.agreement.fresh` reports on the run of `make test`, and with `CREW_TESTS=long` on
that of `make test-long`. It exits 1 if fewer than nine in ten are caught.

A fault is caught only if the machine itself, with the fault installed, takes the steps that
Hypothesis chose for one of the run's attempts and meets a disagreement. A faulty rule set thus
steers and audits that attempt too. `hunt.catches` picks the attempts to try, and does not watch the
solver, so a whole run with the fault might catch what is reported to escape.
"""

import sys

from tests.agreement import profile
from tests.agreement.hunt import IN_PLAY, catches
from tests.agreement.machine import PARTS, again, play_everything
from tests.agreement.pair import Disagreement


def escaping(attempts, faults=IN_PLAY):
    """The faults with which the machine got through these attempts, as far as was tried."""
    found = catches(faults, attempts, _run_again)
    return {name: fault for name, fault in faults.items() if name not in found}


def _run_again(attempt):
    """A fault may crash the machine. That would be noticed too, but only a disagreement counts."""
    try:
        again(attempt.script)
    except Disagreement:
        raise
    except Exception:
        return


def are_few(escaped):
    """At least nine faults in ten are caught."""
    return 10 * len(escaped) <= len(IN_PLAY)


def report(escaped):
    caught = len(IN_PLAY) - len(escaped)
    lines = [f"{caught} of {len(IN_PLAY)} faults are caught ({caught / len(IN_PLAY):.1%})."]
    lines += [f"  ESCAPED {name}: {fault.description}" for name, fault in escaped.items()]
    return "\n".join(lines) + "\n"


def main():
    escaped = IN_PLAY
    for part in PARTS:
        attempts = play_everything(part).attempts
        escaped = escaping(attempts, escaped)
        print(f"Seed {profile.SEED}, part {part + 1} of {len(PARTS)}, {len(attempts)} attempts.")
        print(report(escaped), flush=True)
        if not escaped:
            break
    return not are_few(escaped)


if __name__ == "__main__":
    profile.collect_rarely()
    sys.exit(main())
