"""The totals of a game, and what ties them to each other and to a mission's demands.

Every statement here is true of every game: `proofs/shortcuts/totals*.py` prove it, method by
method. An unknown that a method makes for its result stands for that result's true value. What the
totals cannot express is left open, so a new primitive of goals needs nothing here.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import combinations, product
from typing import Final, NamedTuple

from crew.constraints import SetUp
from crew.constraints.assignment import has_hand_over
from crew.constraints.sets import Choice
from crew.constraints.tallies import allowed_tricks
from crew.logic.integers import IntegerSolver, Linear
from crew.model.cards import ROCKET_4, Card
from crew.model.goals import (
    COMMANDER,
    AfterEveryTrick,
    AllBut,
    AllCards,
    AllOf,
    AnyOf,
    At,
    AtTheEnd,
    BidFor,
    Bound,
    CardSet,
    CardsWon,
    Containing,
    Everyone,
    Goal,
    InOrder,
    LedWith,
    Member,
    NamedCards,
    NotAt,
    Owners,
    PlainClaim,
    Rival,
    SeatBySeat,
    SeatNumber,
    Seats,
    SizeOf,
    Tally,
    TaskCards,
    Test,
    Tricks,
    UntilTasksDone,
    WonBy,
    WonWith,
)
from crew.model.mission import LeftOf
from crew.shortcuts.demands import TASKS, Demand, size_at

TRUMPS: Final = NamedCards(("rockets",))
HIGHEST: Final = NamedCards((ROCKET_4,))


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


class Totals:
    """The accounts of the games of `any_deal`, for one way of grouping cards and tricks.

    `own` is the set-up that the search makes, and `sides` are those that judge the play.
    """

    def __init__(
        self,
        solver: IntegerSolver,
        own: SetUp,
        sides: Sequence[SetUp],
        atoms: Sequence[frozenset[Card]],
        periods: Sequence[frozenset[int]],
    ) -> None:
        self.solver, self._own, self._sides = solver, own, sides
        self._number, self._sum = solver.number, solver.sum
        self._all, self._implies = solver.all_of, solver.implies
        self._table = table = own.table
        self._seats = range(table.seats)
        self._commanders = range(table.players if table.variant == "jarvis" else 1)
        self.holders: dict[Choice, Linear] = {own.commander: self._number(self._commanders[-1])}
        self._tallies: dict[tuple[Tally, int, bool], Linear] = {}
        self._flags: dict[Demand, Linear] = {}
        self._sorts = [_Sort(atom, False) for atom in atoms]
        if table.task_count:
            self._sorts += [_Sort(atom, True) for atom in atoms if atom <= set(table.task_pile)]
        self.accounts = [self._account(*each) for each in product(self._seats, periods)]
        self._sizes = {sort: self._number() for sort in self._sorts}
        self._bids = [self._number(table.tricks) for _ in self._seats]
        self._dealt_out, self._handed, self._owned = (
            [self._number() for _ in self._seats] for _ in range(3)
        )
        solver.add(*self._balances(periods))
        if sides[0] is own:
            solver.add(*self._roles(), *self._owners(), *self._tasks_won())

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
        tricks = self._number()
        cards, best, first = ({sort: self._number() for sort in self._sorts} for _ in range(3))
        account = _Account(seat, period, tricks, cards, best, first)
        self.solver.add(*self._whole_tricks(account), *self._trumps(account))
        return account

    def _whole_tricks(self, account: _Account) -> Iterator[Linear]:
        """A trick has a card from every seat, of which one won and one led."""
        yield self._among(AllCards(), account.cards) == self._table.seats * account.tricks
        for one_a_trick in account.best, account.first:
            yield self._among(AllCards(), one_a_trick) == account.tricks
            yield from (one_a_trick[sort] <= account.cards[sort] for sort in self._sorts)

    def _trumps(self, account: _Account) -> Iterator[Linear]:
        """A rocket wins a trick that holds one. Rocket 4 always wins, for the commander."""
        trumped, highest = self._among(TRUMPS, account.best), self._among(HIGHEST, account.cards)
        yield self._among(TRUMPS, account.cards) <= self._table.seats * trumped
        yield self._among(HIGHEST, account.best) == highest
        if not self._table.mission.exchange_after:
            yield self._implies(self._holder(self._own, COMMANDER) != account.seat, highest == 0)

    def _balances(self, periods: Sequence[frozenset[int]]) -> Iterator[Linear]:
        """Every trick has one winner, no card is played twice, and so many cards are tasks."""
        for period in periods:
            yield self._sum(a.tricks for a in self.accounts if a.period == period) == len(period)
        sizes = self._sizes
        for sort, size in sizes.items():
            yield self._sum(account.cards[sort] for account in self.accounts) <= size
            yield self._sum(sizes[s] for s in sizes if s.among == sort.among) == len(sort.among)
        yield self._sum(sizes[sort] for sort in sizes if sort.is_task) == self._table.task_count

    def _roles(self) -> Iterator[Linear]:
        """Picked roles go to different seats, and some never to the commander."""
        picked = [r for r in self._table.mission.roles if not isinstance(r.filled_by, LeftOf)]
        for one, other in combinations(picked, 2):
            yield self._holder(self._own, one.name) != self._holder(self._own, other.name)
        anyone = ["crew-picks", *["commander-picks"] * (self._table.rulings.self_pick == "allowed")]
        for role in picked:
            if role.filled_by not in anyone:
                yield self._holder(self._own, role.name) != self._holder(self._own, COMMANDER)

    def _owners(self) -> Iterator[Linear]:
        """How many tasks are dealt out to each seat, and how many it owns after a hand-over."""
        table, commander = self._table, self._holder(self._own, COMMANDER)
        tasks, assign = table.task_count, table.mission.tasks.assign
        yield from (self._sum(self._dealt_out) == tasks, self._sum(self._owned) == tasks)
        yield self._sum(self._handed) <= int(has_hand_over(table))
        for seat, share in enumerate(self._dealt_out):
            yield self._owned[seat] <= share + self._handed[seat]
            if assign == "decision":
                yield self.solver.any_of(
                    [share == 0, self._all([share == tasks, commander != seat])]
                )
            elif assign == "distribution":
                yield from (share >= tasks // table.seats, share <= tasks // table.seats + 1)
            else:
                for first in self._commanders:
                    turns = range((seat - first) % table.seats, tasks, table.seats)
                    yield self._implies(commander == first, share == len(turns))

    def _tasks_won(self) -> Iterator[Linear]:
        """If all the tasks are done, each seat has won as many of their cards as it owns."""
        for seat, owned in enumerate(self._owned):
            won = (self._among(TaskCards(), a.cards) for a in self.accounts if a.seat == seat)
            yield self._implies(self._flag(Demand(TASKS)), self._sum(won) == owned)

    def _flag(self, demand: Demand) -> Linear:
        """A variable that can be made to hold just when the demand is met."""
        if demand not in self._flags:
            flag = self._flags[demand] = self.solver.flag()
            if isinstance(goal := demand.part, Goal):
                met = self._met(self._table.unrolled(goal).claim, demand.side, lapsing=False)
                self.solver.add(self.solver.iff(flag, met))
        return self._flags[demand]

    def _met(self, claim: PlainClaim, side: int, lapsing: bool) -> Linear:
        met, solver = partial(self._met, side=side, lapsing=lapsing), self.solver
        match claim:
            case AtTheEnd(tally, least, most):
                total, number = (
                    self._tally(tally, side, lapsing),
                    partial(self._bound, side, lapsing),
                )
                few_enough = [] if most is None else [total <= number(most)]
                return self._all([total >= number(least), *few_enough])
            case AfterEveryTrick(tally, rival):
                return self._all([solver.flag(), met(AtTheEnd(tally, 0, rival))])
            case UntilTasksDone(part):
                return met(part, lapsing=True)
            case AllOf(claims):
                return self._all(map(met, claims))
            case AnyOf(claims):
                return solver.any_of(map(met, claims))
            case SeatBySeat(among, claims):
                binds = (self._is_among(among, side, seat) for seat in self._seats)
                return self._all(map(self._implies, binds, map(met, claims)))
        return solver.flag()

    def _bound(self, side: int, lapsing: bool, bound: Bound) -> Linear:
        match bound:
            case int():
                return bound
            case SizeOf(cards):
                return size_at(self._sides[side].table, cards)
            case BidFor(whose):
                theirs = (self._is_among(whose, side, seat) for seat in self._seats)
                return self._sum(map(self.solver.only_if, theirs, self._bids))
            case Rival(tally, plus):
                return self._tally(tally, side, lapsing) + plus
        return self._number()

    def _is_among(self, seats: Seats, side: int, seat: int) -> Linear:
        match seats:
            case SeatNumber(number):
                return number == seat
            case Member(role):
                return self._holder(self._sides[side], role) == seat
            case AllBut(one):
                return self.solver.not_(self._is_among(one, side, seat))
            case Owners() if self._sides[side] is self._own:
                return self._owned[seat] > 0
        return seats == Everyone() or self.solver.flag()

    def _tally(self, tally: Tally, side: int, lapsing: bool) -> Linear:
        """What the accounts add up to. Where they do not fix a number, they bound it."""
        if (key := (tally, side, lapsing)) not in self._tallies:
            self._tallies[key] = self._sum(self._share(*key, each) for each in self.accounts)
        return self._tallies[key]

    def _share(self, tally: Tally, side: int, lapsing: bool, account: _Account) -> Linear:
        """What an account adds to a tally."""
        allowed = allowed_tricks(tally.tests, self._table)
        winners = [test.seats for test in tally.tests if isinstance(test, WonBy)]
        theirs = [self._is_among(seats, side, account.seat) for seats in winners]
        if not allowed & account.period or any(each is False for each in theirs):
            return 0
        number = self._added(tally, side, account)
        number = reduce(lambda n, so: self.solver.only_if(so, n), theirs, number)
        return number if account.period <= allowed and not lapsing else self._number(number)

    def _added(self, tally: Tally, side: int, account: _Account) -> Linear:
        """What an account adds to a tally, if its seat and all its tricks are counted."""
        tests = [test for test in tally.tests if not isinstance(test, WonBy | At | NotAt)]
        match tally:
            case Tricks():
                passing = [self._passing(test, side, account) for test in tests] or [account.tricks]
                if len(passing) == 1:
                    return passing[0]
                total = self._number(*passing)
                self.solver.add(total >= self._sum(passing) - (len(passing) - 1) * account.tricks)
                return total
            case CardsWon(cards):
                won = self._among(cards, account.cards, side)
                return self._number(won) if tests else won
            case InOrder(cards):
                return self._number(self._among(NamedCards(cards), account.best))
        return self._number()

    def _passing(self, test: Test, side: int, account: _Account) -> Linear:
        """How many of an account's tricks pass a test."""
        match test:
            case WonWith(cards):
                return self._among(cards, account.best, side)
            case LedWith(cards):
                return self._among(cards, account.first, side)
            case Containing(cards, 1, None):
                held, best, first = (
                    self._among(cards, n, side)
                    for n in (account.cards, account.best, account.first)
                )
                tricks = self._number(account.tricks, held)
                self.solver.add(held <= self._table.seats * tricks, best <= tricks, first <= tricks)
                return tricks
        return self._number(account.tricks)

    def _among(self, cards: CardSet, numbers: Mapping[_Sort, Linear], side: int = 0) -> Linear:
        """How many of some counted cards are in a set, which must cut no sort in two."""
        match cards:
            case NamedCards():
                named = cards.cards
                return self._sum(number for sort, number in numbers.items() if sort.among <= named)
            case AllCards():
                return self._sum(numbers.values())
            case TaskCards(token):
                tasks = self._sum(number for sort, number in numbers.items() if sort.is_task)
                every = not token and len(self._sides[side].tasks) == self._table.task_count
                return tasks if every else self._number(tasks)
        return self._number(self._sum(numbers.values()))

    def _holder(self, setup: SetUp, role: str) -> Linear:
        """The seat of a role. Sides that share the role share this number."""
        if (seat := setup.holder(role)) not in self.holders:
            self.holders[seat] = self._number(self._table.seats - 1)
        return self.holders[seat]
