"""The missions that are played, and Hypothesis strategies for their tables and starts."""

import tomllib
from dataclasses import replace
from random import Random

from hypothesis import assume
from hypothesis import strategies as st

from crew import files, strategies
from crew.engine.deal import misfits
from crew.files.missions import library_missions
from crew.generate import dealing
from crew.generate.missions import random_mission
from crew.model.errors import InputError
from crew.model.goals import UntilTasksDone
from crew.model.record import Record
from crew.model.rulings import Rulings
from crew.model.table import Table
from tests.agreement.profile import LONG, ROOT, SEED

CREWS = (
    (4, "standard"),
    (3, "standard"),
    (5, "standard"),
    (2, "jarvis"),
    (3, "challenge"),
    (2, "jarvis-challenge"),
)

LOGBOOK = {f"mission-{number}": files.logbook_mission(number) for number in files.LOGBOOK}
EXAMPLES = {
    path.stem: files.read_mission(path)
    for path in sorted((ROOT / "docs" / "examples" / "missions").glob("*.toml"))
}
LIBRARY = {mission.name.replace("/", "-"): mission for mission in library_missions()}
_SOME = LIBRARY if LONG else Random(SEED).sample(list(LIBRARY), 6)
MISSIONS = LOGBOOK | EXAMPLES | {name: LIBRARY[name] for name in _SOME}
"""The usual run plays a few missions of the library, and the long one all."""


GENERATED = [f"generated-{number}" for number in range(1, 41 if LONG else 27)]
"""Those with even numbers are of format 2."""
LAPSING = [f"lapsing-{number}" for number in range(1, 21)]
"""Generated missions of two goals, of which one lapses and the other may outlive it."""
_FEW_TALLIES = 12


def _generated(name, seed):
    """A random mission that some crew fits. Hypothesis would mostly vary a few plain ones."""
    chance = Random(f"{seed} {name}")
    while True:
        version = 2 if name in GENERATED[1::2] else 1
        data = random_mission(chance, *[[2]] * (name in LAPSING), format=version)
        mission = files.mission_from(files.Node(data))
        lapses = sum(isinstance(goal.claim, UntilTasksDone) for goal in mission.goals)
        fits = any(not any(misfits(Table.of(mission, *crew))) for crew in CREWS)
        is_quick = LONG or version == 1 or len(Table.of(mission, 4).tallies) <= _FEW_TALLIES
        if fits and is_quick and (name not in LAPSING or lapses == 1):
            return mission


def written(text):
    """The mission in the text of a mission file."""
    return files.mission_from(files.Node(tomllib.loads(text)))


def _corner(text, *crews, **rulings):
    return [Table.of(written(text), *crew, Rulings(**rulings)) for crew in crews or CREWS]


_HAND_OVER = 'tasks = {count = 1, assign = "random", hand_over = true}'

CORNERS = {
    "exchange": _corner("exchange.after_trick = 2\ngoals.g.max_lead = 4", CREWS[3], CREWS[0]),
    "tasks-and-exchange": _corner("exchange.after_trick = 2\ntasks.count = 3"),
    "draws-first": _corner(
        "exchange.after_trick = 1\ngoals.g.max_lead = 4",
        CREWS[3],
        CREWS[5],
        jarvis_exchange="before-uncovering",
    ),
    "hand-over": [
        *_corner(_HAND_OVER, CREWS[2]),
        *_corner(_HAND_OVER, CREWS[2], hand_over_timing="before-distress"),
    ],
    "shared-trick": _corner('tasks = {count = 4, tokens = ["omega"]}'),
    "four-arrows": _corner('tasks = {count = 4, tokens = [">", ">>", ">>>", ">>>>"]}'),
    "balance": [Table.of(files.logbook_mission(29), *crew) for crew in CREWS],
    "leftover-task": _corner("tasks.count = 2", CREWS[1], CREWS[3]),
    "leftover-card": [Table.of(files.logbook_mission(number), 3) for number in (13, 16, 44)],
    "fewer-rockets": [
        Table.of(files.logbook_mission(n), *crew) for n in (44, 13) for crew in CREWS[4:]
    ],
    "strict": _corner(
        'tasks = {count = 4, tokens = ["omega", "2"], assign = "decision"}',
        *CREWS[:3],
        same_trick_tasks="strict",
    ),
    "last-trick": _corner(
        'goals.g = {count = "tricks", winner = "commander", at = ["last"], exactly = 1}'
    ),
    "shift": _corner(
        'tasks = {count = 2, tokens = [">"], move_tokens = "shift", hand_over = true}',
        CREWS[2],
        CREWS[0],
    ),
    "two-last-places": _corner('tasks = {count = 2, tokens = ["omega", "2"], assign = "decision"}'),
    "fifth-place": _corner('tasks = {count = 5, tokens = ["5"], assign = "decision"}'),
    "tied-roles": _corner(
        """
        roles = {a = "left-of P1", b = "left-of P2", c = "left-of B5", d = "left-of Y9"}
        tasks.count = 1
        goals.g = {count = "tricks", winner = "a", at_most = 2, until = "tasks-done"}
        """
    ),
    "lapse": _corner(
        """
        tasks.count = 1
        goals.lapsing = {count = "tricks", won_with = "9s", at_most = 0, until = "tasks-done"}
        goals.lasting = {count = "tricks", winner = "commander", at = ["last"], exactly = 1}
        """
    ),
    "three-roles": _corner(
        """
        roles = {a = "crew-picks", b = "commander-picks-other", c = "commander-picks"}
        radio.silent = "b"
        tasks = {count = 3, tokens = [">", ">>"], move_tokens = "swap"}
        """,
        CREWS[3],
        CREWS[1],
    ),
    "draft": _corner(
        """
        roles = {a = "draft", b = "draft-not-commander", c = "draft-not-commander"}
        bids = {a = "secret", commander = "by-the-others", b = "open"}
        radio.silent = "b"
        goals.g = {count = "tricks", winner = "a", at_most = "bid"}
        """,
        CREWS[3],
        CREWS[1],
        CREWS[2],
    ),
    "in-a-trick": _corner(
        """
        goals.a = {count = "tricks", ended_with = "9s", at_most = 1}
        goals.b = {count = "tricks", played.commander = "7-9", at = "first-half", at_most = 1}
        """,
        CREWS[1],
    ),
    "ahead": _corner(
        """
        goals.a = {count = "tricks", winner = "not commander", more_than.winner = "commander"}
        goals.b = {count = "cards", of = "odd", more_than.of = "9s", always = true}
        """,
        CREWS[0],
    ),
    "no-radio": _corner('radio.silent = "crew"\nroles.a = "draft"\ntasks.count = 1', CREWS[0]),
}
"""Tables at which the rarest rules come into play, so that no run depends on luck to meet them."""

WANTED = {
    "tasks-and-exchange": ["task.owner", "with a task just before the exchange"],
    "shared-trick": ["with two tasks in a trick"],
    "four-arrows": ["token.arrow"],
    "balance": ["goal.balance"],
    "leftover-task": ["task.leftover", "with a card left over"],
    "leftover-card": ["with a card left over"],
    "strict": ["token.same-trick", "with two tasks in a trick"],
    "last-trick": ["in the last trick"],
    "two-last-places": ["token.omega", "with two tasks in a trick"],
    "fifth-place": ["token.number"],
}
"""What a corner is there for: a clause to lose by, or a manner. The solver mostly steers for it.

A manner is said without the clause, so it leads there even if the constraints have lost the clause.
"""


@st.composite
def tables(draw, missions, first_crew=0):
    """A mission with a crew that fits it, under any rulings."""
    mission, rulings = draw(missions), Rulings().updated(draw(strategies.rulings(format=2)))
    crews = CREWS[first_crew % len(CREWS) :] + CREWS[: first_crew % len(CREWS)]
    fitting = [Table.of(mission, *crew, rulings) for crew in crews]
    fitting = [table for table in fitting if not any(misfits(table))]
    assume(fitting)
    return draw(st.sampled_from(fitting))


def named(name, seed=SEED):
    """The tables of a corner, or of a mission: of the logbook, of the examples, or generated."""
    if name in CORNERS:
        return st.sampled_from(CORNERS[name])
    place = [*MISSIONS, *GENERATED, *LAPSING].index(name)
    mission = MISSIONS[name] if name in MISSIONS else _generated(name, seed)
    return tables(st.just(mission), first_crew=place + seed)


def start_at(table, chance: Random, position=False):
    """A shuffled deal with JARVIS in any seat. A position has some of its set-up given."""
    start, turn = dealing.deal(table, chance), chance.randrange(table.seats)
    jarvis = None if start.jarvis is None else (start.jarvis - turn) % table.seats
    start = replace(start, hands=start.hands[turn:] + start.hands[:turn], jarvis=jarvis)
    if not position:
        return start
    seats, tasks = range(table.seats), chance.sample(start.tasks, len(start.tasks))
    if chance.random() < 0.8:
        tasks = [task._replace(owner=chance.choice(seats)) for task in tasks]
    named = sorted(role.name for role in table.mission.roles if chance.random() < 0.7)
    roles = tuple((name, chance.choice(seats)) for name in named)
    given = replace(start, tasks=tuple(tasks), roles=roles)
    return given if is_a_game(given) else replace(given, roles=())


def is_a_game(start):
    """Whether the reference accepts a start, written as a game file."""
    try:
        files.record_from(files.Node(files.record_data(Record(start))))
    except InputError:
        return False
    return True
