"""Which roles one seat can hold together, however they are picked and drafted."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final, Literal, NamedTuple

from crew.constraints import SetUp
from crew.logic import Term, all_of, between
from crew.model.goals import COMMANDER
from crew.model.table import Table

MOST_DRAFTED: Final = 8
"""Of a longer draft nothing is proved, and so nothing is said."""


class Seating(NamedTuple):
    """Each seat holds so many of these roles. The commander's is a role here."""

    cause: Literal["picked", "not the commander", "drafted"]
    roles: tuple[str, ...]
    least: int = 0
    most: int = 1

    def holds(self, setup: SetUp) -> Term:
        by_seat = zip(*map(setup.holder, self.roles), strict=True)
        return all_of(between(held, self.least, self.most) for held in by_seat)


def seatings(table: Table) -> Iterator[Seating]:
    """What is true of every set-up."""
    roles = table.mission.roles
    picked = [role.name for role in roles if role.is_picked]
    yield from (Seating("picked", pair) for pair in combinations(picked, 2))
    others = ["commander-picks-other", "draft-not-commander"]
    others += ["commander-picks"] * (table.rulings.self_pick != "allowed")
    for role in roles:
        if role.filled_by in others:
            yield Seating("not the commander", (role.name, COMMANDER))
    yield from _drafted(table)


def _drafted(table: Table) -> Iterator[Seating]:
    """A seat takes one role a round. Only a seat that is barred from some can fall behind."""
    ways = {role.name: role.filled_by for role in table.mission.roles if role.is_drafted}
    bars_jarvis = table.has_jarvis and table.mission.radio.silent in ways
    if bars_jarvis or not 1 < len(ways) <= MOST_DRAFTED:
        return
    least, most = len(ways) // table.seats, -(-len(ways) // table.seats)
    if "draft-not-commander" in ways.values():
        least = min(least, int("draft" in ways.values()))
        most = -(-(len(ways) - least) // (table.seats - 1))
    if most == 1:
        yield from (Seating("drafted", pair) for pair in combinations(ways, 2))
    else:
        yield Seating("drafted", tuple(ways), least, most)
