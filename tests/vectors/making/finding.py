"""Z3's game for each wish: on shuffled deals if it can be, and otherwise on any deal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from random import Random
from typing import Final

from crew import engine, files
from crew.conform.vectors import Vector
from crew.constraints import Found, Impossible, Search, Unknown
from crew.constraints.sets import same
from crew.generate import dealing
from crew.logic import Term, TimeLimit, not_
from crew.model.moves import Draw, Play
from crew.model.record import Record
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Table, Variant
from tests.vectors.making.goals import goal_wishes
from tests.vectors.making.judging import cited, vector_of
from tests.vectors.making.scenarios import Sketch, Wish
from tests.vectors.making.tasks import task_wishes

CREWS: Final[dict[str, tuple[int, Variant]]] = {
    "3p": (3, "standard"),
    "4p": (4, "standard"),
    "5p": (5, "standard"),
    "2p": (2, "jarvis"),
    "challenge": (3, "challenge"),
}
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


def wishes(table: Table) -> Iterator[Wish]:
    """Every game that is wanted for one mission and crew."""
    if table.rulings.same_trick_tasks == "strict":
        yield from task_wishes(table)
        return
    yield Wish(
        "won", "won", "verdict.won", "Everything that the mission asks is met.", lambda _: []
    )
    yield from task_wishes(table)
    for goal in table.goals:
        yield from goal_wishes(table, goal)
    for role in table.mission.roles:
        if role.filled_by == "crew-picks":
            point = f"The commander is the {role.name}."
            wanted = partial(_commands, role.name)
            yield Wish(f"commander-{role.name}", "won", "role.pick", point, wanted)
    if table.task_count or table.mission.roles:
        point = "The set-up is played out, and the mission is won."
        yield Wish("set-up-won", "won", "setup.order", point, lambda _: [], as_position=False)
    if table.seats == 4:
        # Without owners the mission lays its own tokens, and so each of them must be known.
        for wish in task_wishes(table):
            if wish.result == "lost" and wish.clause.startswith("token.") and not wish.sharing:
                yield wish._replace(name=f"set-up-{wish.name}", as_position=False)


def _commands(role: str, game: Sketch) -> list[Term]:
    return [same(game.setup.holder(role), game.setup.commander)]


def granted(label: str, table: Table, wanted: Sequence[Wish]) -> dict[str, Vector | None]:
    """By id, the vector for each wish, or None if Z3 proves that no game of any deal grants it."""
    rules = replace(table.mission.tasks, move_tokens=None, hand_over=False)
    vectors: dict[str, Vector | None] = {}
    for one_owner, tasks in ((False, rules), (True, replace(rules, assign="decision"))):
        searched = replace(table, mission=replace(table.mission, tasks=tasks))
        alike = [wish for wish in wanted if wish.one_owner == one_owner]
        for wish, record in _games(searched, alike, Random(f"{label} {len(vectors)}")).items():
            name = f"{label}-{wish.name}"
            vectors[name] = _vector(name, table, wish, record) if record else None
    return vectors


def _games(table: Table, wanted: Sequence[Wish], chance: Random) -> dict[Wish, Record | None]:
    """A game for each wish, or None if there is none. An undecided wish is left out."""
    answers = _on_shuffled_deals(table, wanted, chance, _DEALS_FIRST)
    if waiting := [wish for wish in wanted if wish not in answers]:
        search = Search(table)
        sketch = Sketch(search)
        for wish in waiting:
            game = _find(search, sketch, wish, _SECONDS_FOR_ANY_DEAL)
            if isinstance(game, Record | Impossible):
                answers[wish] = game if isinstance(game, Record) else None
    waiting = [wish for wish in wanted if wish not in answers]
    return answers | _on_shuffled_deals(table, waiting, chance, _DEALS_AT_LAST)


def _on_shuffled_deals(
    table: Table, wanted: Sequence[Wish], chance: Random, deals: int
) -> dict[Wish, Record | None]:
    """Try each wish on so many deals. No deal gives more than a few games, for variety."""
    tries = dict.fromkeys(wanted, 0)
    games: dict[Wish, Record | None] = {}
    while waiting := [wish for wish in wanted if wish not in games and tries[wish] < deals]:
        search = Search.of(Record(dealing.deal(table, chance)))
        sketch, enough = Sketch(search), len(games) + _GAMES_A_DEAL
        for wish in waiting:
            if len(games) < enough:
                tries[wish] += 1
                if isinstance(game := _find(search, sketch, wish, _SECONDS_A_DEAL), Record):
                    games[wish] = game
    return games


def _find(
    search: Search, sketch: Sketch, wish: Wish, seconds: float
) -> Record | Impossible[object] | Unknown:
    outcome, tokens = sketch.outcome, len(search.table.mission.tasks.tokens)
    ending = outcome.won if wish.result == "won" else outcome.breaks(wish.clause)
    apart: list[Term] = [
        not_(sketch.together(*pair))
        for pair in combinations(range(search.table.task_count), 2)
        if pair[0] < tokens and not set(pair) <= set(wish.sharing)
    ]
    answer = search.find(ending, *wish.conditions(sketch), *apart, limit=TimeLimit(seconds))
    return search.record(answer.model, played_on=True) if isinstance(answer, Found) else answer


def _vector(name: str, table: Table, wish: Wish, record: Record) -> Vector:
    if wish.as_position:
        may_move = bool(table.mission.tasks.move_tokens)
        record = _position(record, tokens_moved=may_move and Random(name).random() < 0.5)
    record = replace(record, start=replace(record.start, table=table))
    clauses = ([wish.clause], []) if wish.result == "won" else ([], [wish.clause])
    return vector_of(cited(name, wish.point, *clauses), record, wish.result)


def _position(record: Record, tokens_moved: bool) -> Record:
    """The same game with its owners and roles given, and perhaps with a token out of its place."""
    state = engine.replay(record).state
    tasks = list(state.tasks)
    if tokens_moved:
        tasks[0], tasks[-1] = tasks[-1], tasks[0]
    start = replace(record.start, tasks=tuple(tasks), roles=state.roles)
    return Record(start, tuple(move for move in record.moves if isinstance(move, Play | Draw)))
