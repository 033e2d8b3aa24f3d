"""Common ground: several missions judging one deal, play, drawing order, owners and roles.

A rule of the set-up binds only if the missions agree on it. Where they differ anything goes, so
that the comparison is of their win conditions alone. Tokens stay where they are laid.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from crew.analysis.inquiry import Answer, Example, Inquiry, follows_a_card
from crew.constraints import Outcome, Search, SetUp
from crew.constraints.agenda import Step
from crew.constraints.assignment import has_hand_over
from crew.constraints.choices import Choices
from crew.constraints.deal import first_setup, token_laid_on
from crew.constraints.roles import open_roles, setup_after_passes
from crew.constraints.sets import Choice, some
from crew.logic import TimeLimit, exactly
from crew.model.mission import Mission, Role
from crew.model.moves import Bid, Distress, Draw, Pass, Play
from crew.model.record import Record
from crew.model.table import Table
from crew.shortcuts.demands import demands_of

_T = TypeVar("_T")


def _agreed(values: Iterable[_T]) -> _T | None:
    """The value, if there is only one."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _way(role: Role, table: Table) -> object:
    """How a role is filled, under the table's rulings."""
    barred = role.filled_by == "commander-picks" and table.rulings.self_pick == "forbidden"
    return "commander-picks-other" if barred else role.filled_by


class Ground:
    """The plays that missions for the same crew can all judge. A side is a mission's place."""

    def __init__(self, tables: Sequence[Table], limit: TimeLimit) -> None:
        tasked = [table for table in tables if table.task_count]
        piles = _agreed((t.task_pile, t.mission.tasks.one_colour) for t in tasked)
        owners = _agreed((t.task_count, t.mission.tasks.assign, has_hand_over(t)) for t in tasked)
        exchange = _agreed(table.mission.exchange_after for table in tables)
        self._any_owners = owners is None
        self.tables = [_limited(table, piles is not None, exchange) for table in tables]

        rules = max(self.tables, key=lambda table: table.task_count).mission.tasks
        rules = replace(rules, tokens=(), move_tokens=None)
        if self._any_owners:
            rules = replace(rules, assign="random", hand_over=False)
        bidding = any(table.mission.bids for table in tables)
        joint = Mission(tasks=rules, exchange_after=exchange, bids="own" if bidding else None)
        self.inquiry = Inquiry(
            replace(tables[0], mission=joint),
            limit,
            self._judges,
            distress=any(map(follows_a_card, tables)),
        )

    def only_wins(self, side: int, other: int) -> Answer:
        """A play that wins one mission and loses the other."""
        met, missed = (demands_of(self.tables[each], each) for each in (side, other))
        return self.inquiry.ask(met, missed)

    def played_out(self, example: Example, side: int) -> Record:
        """An example as a position of one mission, with every trick."""
        search, setup = example.formula.search, example.formula.sides[side]
        position = search.position(example.model, Outcome(setup, search.tricks[:1]))
        bids = [move for move in position.moves if isinstance(move, Bid)]
        moves = search.record(example.model, played_on=True).moves
        play = [move for move in moves if isinstance(move, Distress | Pass | Play | Draw)]
        return Record(position.start, (*bids, *play))

    def _judges(self, search: Search) -> list[SetUp]:
        def anyone(name: str, which: object) -> Choice:
            seat = some(name, which, size=search.table.seats)
            search.require(exactly(seat, 1))
            return seat

        tasks = search.setup.tasks
        if self._any_owners:
            tasks = tuple(t._replace(owner=anyone("owner", place)) for place, t in enumerate(tasks))
        ways: dict[str, set[object]] = {}
        for table in self.tables:
            for role in table.mission.roles:
                ways.setdefault(role.name, set()).add(_way(role, table))
        filled = {name: anyone("holder", name) for name in ways if len(ways[name]) > 1}

        sides = []
        for table in self.tables:
            own = tuple(
                task._replace(token=token_laid_on(table, place))
                for place, task in enumerate(tasks[: table.task_count])
            )
            given = {r.name: filled[r.name] for r in table.mission.roles if r.name in filled}
            choices = Choices(search.dealt, first_setup(table, search.dealt, own, given))
            choices.unroll((Step.APPOINT,) * len(open_roles(choices.setup)))
            search.require(*(check.holds for check in choices.checks))
            setup = setup_after_passes(choices.setup, search.states[0].hands)
            sides.append(replace(setup, bids=search.setup.bids))
            filled |= setup.roles
        return sides


def _limited(table: Table, same_pile: bool, exchange: int | None) -> Table:
    """A mission without the exchange, or the pile of tasks, that another mission does not share."""
    mission, rules = table.mission, table.mission.tasks
    if not same_pile:
        rules = replace(rules, drawn_from=None, one_colour=False)
    limited = replace(mission, tasks=rules, exchange_after=exchange)
    return table if limited == mission else replace(table, mission=replace(limited, number=None))
