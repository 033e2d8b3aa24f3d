"""What a question can demand of a game, and the formula that it is put to."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Final, NamedTuple, TypeAlias

from crew.constraints import Outcome, Part, Search, SetUp
from crew.constraints.free import free_setup
from crew.constraints.goals import meets
from crew.constraints.tallies import size_of
from crew.logic import Term, all_of, known
from crew.model.goals import CardSet, Goal
from crew.model.table import Table

TASKS: Final = Part("task", "every")


class Demand(NamedTuple):
    """The `TASKS`, a token or a goal. `side` says whose, where several missions judge a play."""

    part: Part | Goal
    side: int = 0


Judges: TypeAlias = Callable[[Search], Sequence[SetUp]]
"""Gives each side's set-up in the games of a search."""


def demands_of(table: Table, side: int = 0) -> list[Demand]:
    """A deal that is played to its end wins the mission if, and only if, it meets all of these."""
    parts: list[Part | Goal] = [TASKS] if table.task_count else []
    parts += [Part("token", token) for token in table.mission.tasks.tokens]
    return [Demand(part, side) for part in (*parts, *table.goals)]


def goals_among(demands: Iterable[Demand]) -> list[Goal]:
    return [demand.part for demand in demands if not isinstance(demand.part, Part)]


def size_at(table: Table, cards: CardSet) -> int:
    """How many cards a set has, which no deal or set-up changes."""
    return sum(map(known, size_of(cards, free_setup(table))))


def without_goals(table: Table) -> Table:
    """The same set-up and tasks. A search is built for this, and goals are added when asked."""
    return replace(table, mission=replace(table.mission, goals=()))


class DemandTerms:
    """The games of one search, with a term for each demand that is built when first wanted."""

    def __init__(self, search: Search, judges: Judges | None) -> None:
        self.search = search
        self.sides = judges(search) if judges else [search.setup]
        self._terms: dict[Demand, Term] = {}
        self._outcomes = {} if judges else {0: search.outcome}

    def met(self, demand: Demand) -> Term:
        """The whole deal meets the demand."""
        if demand not in self._terms:
            part, side = demand
            if part == TASKS:
                parts = self._outcome(side).parts
                self._terms[demand] = all_of(parts[each] for each in parts if each.kind == "task")
            elif isinstance(part, Part):
                self._terms[demand] = self._outcome(side).parts[part]
            else:
                self._terms[demand] = meets(part, self.sides[side], self.search.tricks)
        return self._terms[demand]

    def _outcome(self, side: int) -> Outcome:
        if side not in self._outcomes:
            setup = self.sides[side]
            tasks_only = replace(setup, table=without_goals(setup.table))
            self._outcomes[side] = Outcome(tasks_only, self.search.tricks)
        return self._outcomes[side]
