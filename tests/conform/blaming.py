"""How often the first clause that `conform` names is the one that a planted fault breaks.

`python -m tests.conform.blaming [FAULT...]` measures it for the catalogue.
Every fault gets the same questions, so they are made once, and reach the engine without JSON.
"""

import argparse
import sys
from functools import cache
from unittest.mock import patch

from crew import engine
from crew.conform import evidence, examiner, run, situations
from crew.conform.features import FEATURES
from crew.conform.plan import Plan
from crew.conform.server import view_data
from tests.conform.engines import Faulty
from tests.faults.engines import FAULTY_ENGINES

# The protocol offers no move after the verdict, and sends nothing that is not a game.
SHOWN = {
    name: fault
    for name, fault in FAULTY_ENGINES.items()
    if fault.seen_in in ("play", "views") and name != "moves-after-verdict"
}
REPLIES = {
    "result": ("result",),
    "legal": ("result", "legal"),
    "all": ("result", "legal", "turn", "winners", "rule"),
}


class Direct(Faulty):
    """It is handed the record itself."""

    def __init__(self, fault, replies):
        features = set(FEATURES) - {"moves", "solve"}
        super().__init__(fault, players=[2, 3, 4, 5], features=features)
        self.keys = REPLIES[replies]

    def ask(self, request):
        with self.installed():
            state, _, illegal = engine.replay(request["game"])
            if request["op"] == "view":
                return {"view": view_data(state, request["seat"])}
            reply = {
                "result": "illegal" if illegal else state.verdict.result,
                "legal": list(engine.legal_cards(state)),
                "turn": engine.turn(state) if "turn" in self.keys else None,
                "winners": [trick.winner for trick in state.tricks],
                "rule": illegal.rule if illegal else state.verdict.rule,
            }
        return {key: reply[key] for key in self.keys}


class Bench:
    """The questions of a default run, or the first `share` of them."""

    def __init__(self, share=1.0):
        self.share, self.jobs, self.shown = share, {}, {}

    def _once(self, stage):
        make = getattr(Plan, stage)

        def jobs(plan, *arguments):
            if stage not in self.jobs:
                made = make(plan, *arguments)
                first = made[: round(len(made) * self.share)]
                self.jobs[stage] = [cache(lambda job=job: list(job())) for job in first]
            return self.jobs[stage]

        return patch.object(Plan, stage, jobs)

    def named(self, fault, replies="legal"):
        """The groups of a run, as clauses with their counts."""
        of_game = situations.of_game

        def remembered(history):
            if id(history) not in self.shown:
                self.shown[id(history)] = history, of_game(history)
            return self.shown[id(history)][1]

        with (
            self._once("vectors"),
            self._once("generated"),
            patch.object(examiner, "game_data", lambda record: record),
            patch.object(examiner.Examiner, "excused", lambda _, finding: finding),
            patch.object(evidence, "_MOST_WAITING", 0),
            patch.object(situations, "of_game", remembered),
            patch.object(run._Run, "shrink", lambda *_: None),
        ):
            report = Direct(fault, replies).run(games=run.GAMES)
        return [(group.finding.name, group.count) for group in report.groups]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("faults", nargs="*", default=list(SHOWN))
    parser.add_argument("--replies", choices=REPLIES, default="legal")
    parser.add_argument("--share", type=float, default=1.0)
    options = parser.parse_args()
    bench, caught, first, alone = Bench(options.share), 0, 0, 0
    for name in options.faults:
        named = bench.named(SHOWN[name], options.replies)
        is_right = bool(named) and named[0][0] == SHOWN[name].clause
        caught, first = caught + bool(named), first + is_right
        alone += is_right and len(named) == 1
        mark = "ok" if is_right else "WRONG" if named else "MISSED"
        print(f"{mark:6} {name} ({SHOWN[name].clause}): {named}", flush=True)
    print(f"Of {len(options.faults)} faults {caught} are caught. The right clause comes first")
    print(f"for {first}, and is the only one for {alone}.")
    sys.exit(first < 0.9 * len(options.faults))
