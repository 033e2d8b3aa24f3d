"""`crew check` for one crew, beside mission 1 for the same crew."""

import json
import time
from itertools import product
from pathlib import Path
from random import Random

from crew.api import tools
from crew.constraints.play import template
from crew.files.missions import library_missions
from tests.bench.measure import Figure, crew

MISSIONS = Path(__file__).parents[2] / "docs" / "examples" / "missions"
DESIGNS = [("slow-start.toml", 4, 0), ("fair-shares.toml", 4, 1), ("idle-commander.toml", 3, 0)]
"""An ordinary mission, a counting argument and a rare deal: each with a crew and exit status."""
LIBRARY = [mission.name for mission in library_missions()]
CREWS = 3, 4, 5
SUSPECTS = 3
"""So many of the slowest checks in this process are timed again as commands."""


def check(folder):
    logbook = crew("check").wall
    yield Figure("`check`, the logbook", logbook, "s", "one core", crew("check", "--jobs", 1).wall)
    for name, players, status in DESIGNS:
        yield beside_mission_1(f"`check {name}`", MISSIONS / name, players, status)
    ones = folder / "ones.toml"
    ones.write_text('goals.ones = { count = "tricks", won_with = "1s", exactly = "all" }')
    for players in CREWS:
        yield beside_mission_1("Four tricks won by 1s", ones, players, int(players == 5))
    yield from median_and_worst("The library", LIBRARY)
    yield from median_and_worst("Drawn tasks", list(drawn_tasks(folder)))


def drawn_tasks(folder):
    """Forty files that each include three to six of the sequel's tasks."""
    chance, tasks = Random(1), [name for name in LIBRARY if name.startswith("deep-sea/")]
    for number in range(40):
        path = folder / f"draw-{number}.toml"
        path.write_text(f"include = {json.dumps(chance.sample(tasks, 3 + number % 4))}")
        yield path


def median_and_worst(what, missions):
    """A command for each would take minutes, so they are first ranked in this process."""
    ranked = [each for _, *each in sorted(map(timed, product(missions, CREWS)))]

    def figure(rank, mission, *others):
        return beside_mission_1(f"{what}, {rank}: `{Path(mission).stem}`", mission, *others)

    yield figure("median", *ranked[len(ranked) // 2])
    slowest = (figure("worst", *each) for each in ranked[-SUSPECTS:])
    yield max(slowest, key=lambda each: each.value / each.baseline_value)


def timed(mission_and_players):
    """The seconds that a check takes with no formula left from another, and how to repeat it."""
    template.cache_clear()
    started = time.process_time()
    verdict = tools.check(*mission_and_players).verdict
    return time.process_time() - started, *mission_and_players, int(verdict != "consistent")


def beside_mission_1(what, mission, players, status):
    """The best of three runs of each, taken in turn."""
    flag = "--players", players
    runs = [(crew("check", mission, *flag, status=status), crew("check", 1, *flag)) for _ in "123"]
    own, simplest = (min(run.cpu for run in each) for each in zip(*runs, strict=True))
    return Figure(f"{what}, {players} players", own, "CPU s", "`check 1`", simplest)
