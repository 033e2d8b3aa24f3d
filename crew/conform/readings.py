"""Whether another reading of an open point would make an engine right."""

from collections.abc import Callable
from dataclasses import replace

from crew.conform.situations import GOVERNED_BY
from crew.files.rulings import described_rulings
from crew.model.record import Record
from crew.model.rulings import READINGS, Rulings
from crew.render.missions import rulings_of


def under(record: Record, rulings: Rulings) -> Record:
    """The same deal and moves under other rulings."""
    table = replace(record.start.table, rulings=rulings)
    return replace(record, start=replace(record.start, table=table))


def excusing(record: Record, is_right: Callable[[Record], bool], *, any_move: bool) -> str | None:
    """A single other reading, as `name=value`, under which the engine is right about a game.

    Unless `any_move` may matter, those rulings are tried that the mission or a move raises.
    """
    table = record.start.table
    touched = {clause for kind in {*map(type, record.moves)} for clause in GOVERNED_BY[kind]}
    raised = rulings_of(table.mission)
    for name, ruling in described_rulings().items():
        if any_move or name in raised or touched.intersection(ruling.clauses):
            for reading in (each for each in READINGS[name] if each != table.rulings[name]):
                if is_right(under(record, table.rulings.updated({name: reading}))):
                    return f"{name}={reading}"
    return None
