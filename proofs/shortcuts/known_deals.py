"""Known deals, in which a seat has terms only for the cards that it could hold."""

from random import Random

from crew.constraints import Search, State
from crew.generate import dealing
from crew.model.record import Record
from crew.model.table import Table


def known_deals(table: Table) -> dict[str, State]:
    """One shuffled deal before its first trick: as it is dealt, and after any passing of cards."""
    record = Record(dealing.deal(table, Random(0)))
    return {
        name: Search.of(record, distress=distress, horizon=0).states[-1]
        for name, distress in [("a known deal", False), ("a known deal with distress", True)]
    }
