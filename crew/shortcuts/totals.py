"""The totals of a game, and what ties them to each other and to a mission's demands.

Every statement here follows from the constraints. What the totals cannot express is
left open, so a new kind of goal needs nothing here.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, permutations, product
from typing import NamedTuple

from crew.constraints import SetUp
from crew.constraints.assignment import has_hand_over
from crew.constraints.counts import needs_one_run, runs
from crew.constraints.sets import Choice
from crew.logic.integers import IntegerSolver, Linear
from crew.model.cards import ROCKET_4, ROCKETS, Card
from crew.model.goals import (
    COMMANDER,
    AllBut,
    Bound,
    CardSet,
    Count,
    CountCards,
    CountTricks,
    Each,
    Goal,
    MaxLead,
    Member,
    NamedCards,
    TaskCards,
    WinInOrder,
)
from crew.model.mission import LeftOf
from crew.model.table import Table
from crew.shortcuts.demands import TASKS, Demand, Formula, card_sets, size_of


class _Sort(NamedTuple):
    """Cards that no goal tells apart: those of `among` that are tasks, or those that are not."""

    among: frozenset[Card]
    is_task: bool


class _Account(NamedTuple):
    """What one seat won in some of the tricks: the cards, and those that won and that led."""

    seat: int
    period: frozenset[int]
    tricks: Linear
    cards: dict[_Sort, Linear]
    best: dict[_Sort, Linear]
    first: dict[_Sort, Linear]


def periods_of(goal: Goal, table: Table) -> list[frozenset[int]]:
    """For each of a goal's counts, the tricks that it takes in."""
    if not isinstance(goal, CountTricks):
        return [frozenset(range(1, table.tricks + 1))]
    at, not_at = (
        {table.tricks if trick == "last" else trick for trick in tricks or ()}
        for tricks in (goal.at, goal.not_at)
    )
    return [
        frozenset(t for t in run if (goal.at is None or t in at) and t not in not_at)
        for run in runs(goal, table)
    ]


class Totals:
    """The accounts for one way of grouping cards and tricks. The commander has seat 0."""

    def __init__(
        self, formula: Formula, atoms: Sequence[frozenset[Card]], periods: Sequence[frozenset[int]]
    ) -> None:
        self.solver = solver = IntegerSolver()
        self._number, self._sum = solver.number, solver.sum
        self._all, self._implies = solver.all_of, solver.implies
        self._sides, self._own = formula.sides, formula.search.setup
        self._table = table = formula.search.table
        self._seats = range(table.seats)
        self._sorts = [_Sort(atom, False) for atom in atoms]
        if table.task_count:
            self._sorts += [_Sort(atom, True) for atom in atoms if atom <= set(table.task_pile)]
        self.accounts = [self._account(*each) for each in product(self._seats, periods)]
        self._owned = [self._number() for _ in self._seats]
        self._bids = [self._number(table.tricks) for _ in self._seats]
        self.holders: dict[Choice, Linear] = {self._own.commander: solver.constant(0)}
        self._flags: dict[Demand, Linear] = {}
        self.solver.add(*self._balances(periods), *self._trumps())
        if self._sides[0] is self._own:
            self.solver.add(*self._roles(), *self._tasks())

    def ask(
        self, met: Sequence[Demand], missed: Sequence[Demand] | None
    ) -> dict[Demand | None, Linear]:
        """The assumptions that put a question to `solver`. None names the one for `missed`."""
        asked = self.solver.flag()
        if missed is not None:
            all_met = self._all(map(self._flag, missed))
            self.solver.add(self._implies(asked, self.solver.not_(all_met)))
        return {None: asked, **{demand: self._flag(demand) for demand in met}}

    def _account(self, seat: int, period: frozenset[int]) -> _Account:
        """A trick has a card from every seat, of which one won and one led."""
        tricks = self._number()
        cards, best, first = ({sort: self._number() for sort in self._sorts} for _ in range(3))
        self.solver.add(self._sum(cards.values()) == self._table.seats * tricks)
        for one_a_trick in best, first:
            self.solver.add(self._sum(one_a_trick.values()) == tricks)
            self.solver.add(*(one_a_trick[sort] <= cards[sort] for sort in self._sorts))
        return _Account(seat, period, tricks, cards, best, first)

    def _balances(self, periods: Sequence[frozenset[int]]) -> Iterator[Linear]:
        """Every trick has one winner, no card is played twice, and so many cards are tasks."""
        for period in periods:
            yield self._sum(a.tricks for a in self.accounts if a.period == period) == len(period)
        sizes = {sort: self._number() for sort in self._sorts}
        for sort, size in sizes.items():
            yield self._sum(account.cards[sort] for account in self.accounts) <= size
            yield self._sum(sizes[s] for s in sizes if s.among == sort.among) == len(sort.among)
        yield self._sum(sizes[sort] for sort in sizes if sort.is_task) == self._table.task_count

    def _trumps(self) -> Iterator[Linear]:
        """A rocket wins a trick that holds one. Rocket 4 always wins, for the commander."""
        highest = _Sort(frozenset([ROCKET_4]), False)
        rockets = [sort for sort in self._sorts if sort.among <= set(ROCKETS)]
        for account in self.accounts:
            trumped = self._sum(account.best[sort] for sort in rockets)
            yield self._sum(account.cards[sort] for sort in rockets) <= self._table.seats * trumped
            yield account.best[highest] == account.cards[highest]
            if account.seat and not self._table.mission.exchange_after:
                yield account.cards[highest] == 0

    def _roles(self) -> Iterator[Linear]:
        """Picked roles go to different seats, and some never to the commander."""
        picked = [r for r in self._table.mission.roles if not isinstance(r.filled_by, LeftOf)]
        for one, other in combinations(picked, 2):
            yield self._holder(self._own, one.name) != self._holder(self._own, other.name)
        anyone = ["crew-picks", *["commander-picks"] * (self._table.rulings.self_pick == "allowed")]
        for role in picked:
            if role.filled_by not in anyone:
                yield self._holder(self._own, role.name) != self._holder(self._own, COMMANDER)

    def _tasks(self) -> Iterator[Linear]:
        """How many tasks each seat owns, and that it wins just so many if all are done."""
        table = self._table
        tasks, assign = table.task_count, table.mission.tasks.assign
        done = self._flag(Demand(TASKS))
        handed = [self._number(int(has_hand_over(table))) for _ in self._seats]
        shares = [self._number() for _ in self._seats]
        given = [self._number(1) for _ in self._seats]
        yield from (self._sum(shares) == tasks, self._sum(self._owned) == tasks)
        yield self._sum(handed) <= 1
        for seat, share in enumerate(shares):
            if assign == "decision":
                yield share == (tasks * given[seat] if seat else 0)
            elif assign == "distribution":
                yield share == tasks // table.seats + given[seat]
            else:
                yield share == len(range(seat, tasks, table.seats))
            yield self._owned[seat] <= share + handed[seat]
            won = (a.cards[s] for a in self._of(seat) for s in self._sorts if s.is_task)
            yield self._implies(done, self._sum(won) == self._owned[seat])

    def _flag(self, demand: Demand) -> Linear:
        """A variable that can be made to hold just when the demand is met."""
        if demand not in self._flags:
            flag = self._flags[demand] = self.solver.flag()
            goal, setup = demand.part, self._sides[demand.side]
            if isinstance(goal, Count) and self._can_count(goal, setup):
                self.solver.add(flag == self._count_is_met(goal, setup))
            elif isinstance(goal, WinInOrder):
                sorts = [sort for sort in self._sorts if sort.among <= set(goal.cards)]
                winning = self._sum(a.best[sort] for a in self.accounts for sort in sorts)
                listed = len(set(goal.cards).intersection(self._table.deck))
                self.solver.add(self._implies(flag, winning == listed))
            elif isinstance(goal, MaxLead):
                won = [self._sum(a.tricks for a in self._of(seat)) for seat in self._seats]
                level = (ahead <= behind + goal.gap for ahead, behind in permutations(won, 2))
                self.solver.add(self._implies(flag, self._all(level)))
        return self._flags[demand]

    def _can_count(self, goal: Count, setup: SetUp) -> bool:
        """Whether the accounts tell apart the tricks and the cards that a goal counts."""
        periods = product(periods_of(goal, self._table), self.accounts)
        all_tasks = len(setup.tasks) == self._table.task_count
        return (
            all(a.period <= period or a.period.isdisjoint(period) for period, a in periods)
            and all(
                isinstance(cards, NamedCards) or (all_tasks and cards == TaskCards())
                for cards in card_sets(goal)
            )
            and (goal.winner != Each(owners_only=True) or setup is self._own)
        )

    def _count_is_met(self, goal: Count, setup: SetUp) -> Linear:
        periods = periods_of(goal, self._table)
        counted = [(account, self._counted(goal, account)) for account in self.accounts]

        def within_bounds(seat: int, theirs: Callable[[int], bool]) -> Linear:
            by_run = []
            for period in periods:
                total = self._sum(n for a, n in counted if theirs(a.seat) and a.period <= period)
                bounds = [total >= self._bound(goal, goal.at_least, seat)]
                if goal.at_most is not None:
                    bounds.append(total <= self._bound(goal, goal.at_most, seat))
                by_run.append(self._all(bounds))
            return self.solver.any_of(by_run) if needs_one_run(goal) else self._all(by_run)

        def for_seat(seat: int) -> Linear:
            match goal.winner:
                case Member(role):
                    binds = self._holder(setup, role) == seat
                case AllBut(role):
                    binds = self._holder(setup, role) == seat
                    return self._implies(binds, within_bounds(seat, lambda other: other != seat))
                case _:
                    binds = goal.winner == Each() or self._owned[seat] > 0
            return self._implies(binds, within_bounds(seat, lambda other: other == seat))

        if goal.winner is None:
            return within_bounds(0, lambda _: True)
        return self._all(map(for_seat, self._seats))

    def _counted(self, goal: Count, account: _Account) -> Linear:
        """What an account adds to a count. Where the totals do not fix that, they bound it."""
        if isinstance(goal, CountCards):
            total = self._among(goal.of, account.cards)
        else:
            passing = [
                self._among(goal.won_with, account.best),
                self._among(goal.led_with, account.first),
                self._holding(goal.containing, account),
            ]
            total = self._number(*passing)
            self.solver.add(total >= self._sum(passing) - 2 * account.tricks)
        return self._number(total) if goal.until_tasks_done else total

    def _holding(self, cards: CardSet | None, account: _Account) -> Linear:
        """The tricks that hold any of the cards."""
        if cards is None:
            return account.tricks
        held = self._among(cards, account.cards)
        tricks = self._number(account.tricks, held)
        self.solver.add(held <= self._table.seats * tricks)
        self.solver.add(*(self._among(cards, n) <= tricks for n in (account.best, account.first)))
        return tricks

    def _among(self, cards: CardSet | None, numbers: dict[_Sort, Linear]) -> Linear:
        if isinstance(cards, NamedCards):
            named = cards.cards
            return self._sum(number for sort, number in numbers.items() if sort.among <= named)
        return self._sum(number for sort, number in numbers.items() if sort.is_task or not cards)

    def _bound(self, goal: Count, bound: Bound, seat: int) -> Linear:
        if bound == "bid":
            return self._bids[seat]
        return size_of(goal, self._table) if bound == "all" else bound

    def _holder(self, setup: SetUp, role: str) -> Linear:
        """The seat of a role. Sides that share the role share this number."""
        if (seat := setup.holder(role)) not in self.holders:
            self.holders[seat] = self._number(self._table.seats - 1)
        return self.holders[seat]

    def _of(self, seat: int) -> list[_Account]:
        return [account for account in self.accounts if account.seat == seat]
