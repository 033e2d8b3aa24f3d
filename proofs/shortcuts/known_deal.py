"""A known deal, in which a seat has terms only for the cards that it could hold."""

from random import Random

from crew.constraints import Search, State
from crew.generate import dealing
from crew.model.record import Record
from crew.model.table import Table


def known_deal(table: Table, *, distress: bool = False) -> State:
    """One shuffled deal before its first trick. With `distress`, any cards may have been passed."""
    record = Record(dealing.deal(table, Random(0)))
    return Search.of(record, distress=distress, horizon=0).states[-1]
