"""A solver's game for each scenario: on shuffled deals if it can be, and otherwise on any deal."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Final

from crew import engine, files
from crew.conform.vectors import Vector
from crew.constraints import Impossible, Search, Unknown
from crew.constraints.sets import same
from crew.files.missions import library_missions
from crew.generate import dealing
from crew.generate.solving import solved_game
from crew.logic import Term, TimeLimit, not_
from crew.model.moves import Bid, Draw, Play
from crew.model.record import Record
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Table, Variant
from tests.vectors.making.goals import goal_scenarios
from tests.vectors.making.judging import cited, vector_of
from tests.vectors.making.misreadings import any_mission_scenarios
from tests.vectors.making.scenarios import Events, Scenario
from tests.vectors.making.tasks import task_scenarios

CREWS: Final[dict[str, tuple[int, Variant]]] = {
    "3p": (3, "standard"),
    "4p": (4, "standard"),
    "5p": (5, "standard"),
    "2p": (2, "jarvis"),
    "challenge": (3, "challenge"),
}
BRIEFLY: Final[dict[str, tuple[int, Variant]]] = {"2p-challenge": (2, "jarvis-challenge")}
"""The crews that only combine others, and so get one win and one loss of each mission."""
_GOALS: Final = Path(__file__).with_name("goals.toml")
_DEALS_FIRST: Final = 12
_DEALS_AT_LAST: Final = 200
_GAMES_A_DEAL: Final = 4
_SECONDS_A_DEAL: Final = 3
_SECONDS_FOR_ANY_DEAL: Final = 20


def tables() -> Iterator[tuple[str, Table]]:
    """Every mission for every crew, under each ruling that bears on its verdict, with a label."""
    for number in files.LOGBOOK:
        mission = files.logbook_mission(number)
        for crew, (players, variant) in CREWS.items():
            readings = {when for goal in mission.goals for when in goal.when}
            if mission.tasks.tokens and crew == "3p":
                readings.add(("same-trick-tasks", "strict"))
            label = f"m{number:02}-{crew}"
            yield label, Table.of(mission, players, variant)
            for ruling, reading in sorted(readings):
                if reading != READINGS[ruling][0]:
                    rulings = Rulings().updated({ruling: reading})
                    yield f"{label}-{reading}", Table.of(mission, players, variant, rulings)
        for crew, (players, variant) in BRIEFLY.items():
            yield f"m{number:02}-{crew}", Table.of(mission, players, variant)
    for mission in library_missions():
        for crew in "3p", "4p", "5p":
            yield f"{mission.name.replace('/', '-')}-{crew}", Table.of(mission, *CREWS[crew])
    for name, goal in tomllib.loads(_GOALS.read_text(encoding="utf-8")).items():
        data = {"roles": {"owner": "draft"}, "goals": {name: goal}}
        for crew in "3p", "4p":
            yield (
                f"goal-{name}-{crew}",
                Table.of(files.mission_from(files.Node(data)), *CREWS[crew]),
            )


def scenarios(table: Table) -> Iterator[Scenario]:
    """Every game that is wanted for one mission and crew."""
    if not table.mission.number:
        yield from any_mission_scenarios(table, closely=table.players == 4 and not table.task_count)
        return
    if table.rulings.same_trick_tasks == "strict":
        yield from task_scenarios(table)
        return
    yield Scenario(
        "won", "won", "verdict.won", "Everything that the mission asks is met.", lambda _: []
    )
    if (table.players, table.variant) in BRIEFLY.values():
        yield Scenario("lost", "lost", None, "The mission is lost.", lambda _: [])
        return
    yield from task_scenarios(table)
    for goal in table.goals:
        yield from goal_scenarios(table, goal)
    for role in table.mission.roles:
        if role.filled_by == "crew-picks":
            point = f"The commander is the {role.name}."
            wanted = partial(_commands, role.name)
            yield Scenario(f"commander-{role.name}", "won", "role.pick", point, wanted)
    if table.task_count or table.mission.roles:
        point = "The set-up is played out, and the mission is won."
        yield Scenario("set-up-won", "won", "setup.order", point, lambda _: [], as_position=False)
    if table.seats == 4:
        # Without owners the mission lays its own tokens, and so each of them must be known.
        for scenario in task_scenarios(table):
            if (
                scenario.result == "lost"
                and scenario.clause.startswith("token.")
                and not scenario.sharing
            ):
                yield scenario._replace(name=f"set-up-{scenario.name}", as_position=False)


def _commands(role: str, game: Events) -> list[Term]:
    return [same(game.setup.holder(role), game.setup.commander)]


def vectors_for(label: str, table: Table, wanted: Sequence[Scenario]) -> dict[str, Vector | None]:
    """By id, the vector for each scenario, or None if it is proved that no deal has such a game."""
    rules = replace(table.mission.tasks, move_tokens=None, hand_over=False)
    vectors: dict[str, Vector | None] = {}
    for one_owner, tasks in ((False, rules), (True, replace(rules, assign="decision"))):
        searched = replace(table, mission=replace(table.mission, tasks=tasks))
        alike = [scenario for scenario in wanted if scenario.one_owner == one_owner]
        for scenario, record in _games(searched, alike, Random(f"{label} {len(vectors)}")).items():
            name = f"{label}-{scenario.name}"
            vectors[name] = _vector(name, table, scenario, record) if record else None
    return vectors


def _games(
    table: Table, wanted: Sequence[Scenario], chance: Random
) -> dict[Scenario, Record | None]:
    """A game for each scenario, or None if there is none. An undecided scenario is left out."""
    answers = _on_shuffled_deals(table, wanted, chance, _DEALS_FIRST)
    if waiting := [scenario for scenario in wanted if scenario not in answers]:
        search = Search(table, backend="cadical")
        events = Events(search)
        for scenario in waiting:
            game = _find(search, events, scenario, _SECONDS_FOR_ANY_DEAL)
            if isinstance(game, Record | Impossible):
                answers[scenario] = game if isinstance(game, Record) else None
    waiting = [scenario for scenario in wanted if scenario not in answers]
    return answers | _on_shuffled_deals(table, waiting, chance, _DEALS_AT_LAST)


def _on_shuffled_deals(
    table: Table, wanted: Sequence[Scenario], chance: Random, deals: int
) -> dict[Scenario, Record | None]:
    """Try each scenario on so many deals. No deal gives more than a few games, for variety."""
    tries = dict.fromkeys(wanted, 0)
    games: dict[Scenario, Record | None] = {}
    while waiting := [
        scenario for scenario in wanted if scenario not in games and tries[scenario] < deals
    ]:
        search = Search.of(Record(dealing.deal(table, chance)), backend="cadical")
        events, enough = Events(search), len(games) + _GAMES_A_DEAL
        for scenario in waiting:
            if len(games) < enough:
                tries[scenario] += 1
                if isinstance(game := _find(search, events, scenario, _SECONDS_A_DEAL), Record):
                    games[scenario] = game
    return games


def _find(
    search: Search, events: Events, scenario: Scenario, seconds: float
) -> Record | Impossible[int] | Unknown:
    tokens = len(search.table.mission.tasks.tokens)
    breaks = (
        scenario.result == "won" or not scenario.clause or events.outcome.breaks(scenario.clause)
    )
    apart: list[Term] = [
        not_(events.together(*pair))
        for pair in combinations(range(search.table.task_count), 2)
        if pair[0] < tokens and not set(pair) <= set(scenario.sharing)
    ]
    conditions = breaks, *scenario.conditions(events), *apart
    return solved_game(
        search, scenario.result, *conditions, played_on=True, limit=TimeLimit(seconds)
    )


def _vector(name: str, table: Table, scenario: Scenario, record: Record) -> Vector:
    if scenario.as_position:
        may_move = bool(table.mission.tasks.move_tokens)
        record = _position(record, tokens_moved=may_move and Random(name).random() < 0.5)
    record = replace(record, start=replace(record.start, table=table))
    clause = scenario.clause or engine.replay(record).state.verdict.rule
    clauses = ([clause], []) if scenario.result == "won" else ([], [clause])
    return vector_of(cited(name, scenario.point, *clauses), record, scenario.result)


def _position(record: Record, tokens_moved: bool) -> Record:
    """The same game with its owners and roles given, and perhaps with a token out of its place."""
    state = engine.replay(record).state
    tasks = list(state.tasks)
    if tokens_moved:
        tasks[0], tasks[-1] = tasks[-1], tasks[0]
    start = replace(record.start, tasks=tuple(tasks), roles=state.roles)
    return Record(
        start, tuple(move for move in record.moves if isinstance(move, Bid | Play | Draw))
    )
