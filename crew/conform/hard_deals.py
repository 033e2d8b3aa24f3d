"""Deals to ask a solver about, on either side of the line between winnable and not."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Final

from crew import engine
from crew.analysis.solve.verdict import Solution, guessed_win, solve
from crew.conform.shrink import traded
from crew.engine.deal import misdeals
from crew.generate import dealing
from crew.model.cards import ROCKET_4, in_order
from crew.model.record import Record, Start
from crew.model.table import Table

_TRIES: Final = 150
_SOLVED: Final = 8
_SECONDS: Final = 1


def hard_deals(table: Table, chance: Random) -> Iterator[tuple[Record, Solution]]:
    """A win that greedy play misses, and an unwinnable deal that differs from it in one card.

    It walks from deal to deal, and gives only the last if the verdict has not changed in time.
    """
    last: tuple[Record, Solution] | None = None
    solved = 0
    for _ in range(_TRIES):
        start = _changed(last[0].start, chance) if last else _position(table, chance)
        if misdeals(start) or guessed_win(engine.begin(start)):
            continue
        solution, solved = solve(Record(start), seconds=_SECONDS), solved + 1
        if solution.verdict != "unknown":
            before, last = last, (Record(start), solution)
            if before and before[1].verdict != solution.verdict:
                yield before
                break
        if solved == _SOLVED:
            break
    if last:
        yield last


def _position(table: Table, chance: Random) -> Start:
    start = dealing.deal(table, chance)
    ready, _ = dealing.random_set_up(engine.begin(start), chance)
    return replace(start, tasks=ready.tasks, roles=ready.roles)


def _changed(start: Start, chance: Random) -> Start:
    """Another card for one task, or two cards traded between hands."""
    if start.tasks and chance.random() < 0.5:
        old, card = chance.choice(start.tasks), chance.choice(start.table.task_pile)
        tasks = (task._replace(card=card) if task == old else task for task in start.tasks)
        return replace(start, tasks=tuple(tasks))
    people = [hand for seat, hand in enumerate(start.hands) if seat != start.jarvis]
    one, other = (chance.choice(in_order(hand - {ROCKET_4})) for hand in chance.sample(people, 2))
    return traded(start, one, other)
