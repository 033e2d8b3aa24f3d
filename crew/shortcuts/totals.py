"""The totals of a game, and what ties them to each other and to a mission's demands.

Every statement here is true of every game: `proofs/shortcuts/totals*.py` prove it, method by
method. An unknown that a method makes for its result stands for that result's true value. What the
totals cannot express is left open, so a new primitive of goals needs nothing here.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import product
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
    EndedWith,
    Everyone,
    Goal,
    InOrder,
    LedWith,
    Member,
    NamedCards,
    NotAt,
    Owners,
    PlainClaim,
    PlayedBy,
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
from crew.shortcuts.demands import TASKS, Demand, size_at
from crew.shortcuts.facts import CardSupply, Fact, TrickSupply
from crew.shortcuts.seating import seatings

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
        self._commanders = range(table.players if table.has_jarvis else 1)
        self.holders: dict[Choice, Linear] = {own.commander: self._number(self._commanders[-1])}
        self._tallies: dict[tuple[Tally, int, bool], Linear] = {}
        self._flags: dict[Demand, Linear] = {}
        self._sorts = [_Sort(atom, False) for atom in atoms]
        if table.task_count:
            self._sorts += [_Sort(atom, True) for atom in atoms if atom <= set(table.task_pile)]
        self.accounts = [self._account(*each) for each in product(self._seats, periods)]
        self._sizes = {sort: self._number() for sort in self._sorts}
        self._bids = [self._number() for _ in self._seats]
        solver.add(*(self._as(bid <= table.tricks, "bids") for bid in self._bids))
        self._dealt_out, self._handed, self._owned = (
            [self._number() for _ in self._seats] for _ in range(3)
        )
        solver.add(*self._balances(periods))
        if sides[0] is own:
            solver.add(*self._roles(), *self._tasks_won())
            solver.add(*(self._as(each, "tasks shared") for each in self._owners()))

    def ask(
        self, met: Sequence[Demand], missed: Sequence[Demand] | None
    ) -> dict[Demand | None, Linear]:
        """The assumptions that put a question to `solver`. None names the one for `missed`."""
        asked = self.solver.flag()
        if missed is not None:
            all_met = self._all(map(self._flag, missed))
            self.solver.add(self._implies(asked, self.solver.not_(all_met)))
        return {None: asked, **{demand: self._flag(demand) for demand in met}}

    def tricks_won(self, tricks: frozenset[int]) -> Linear:
        """How many of these tricks all the seats win. They must cut no period in two."""
        return self._sum(account.tricks for account in self.accounts if account.period <= tricks)

    def cards_won(self, cards: frozenset[Card]) -> Linear:
        """How many of these cards all the seats win. They must cut no sort in two."""
        sorts = [sort for sort in self._sorts if sort.among <= cards]
        return self._sum(account.cards[sort] for account in self.accounts for sort in sorts)

    def _as(self, statement: Linear, *facts: Fact) -> Linear:
        """A statement that any one of these facts makes. Only an explanation tells them apart."""
        return statement

    def _account(self, seat: int, period: frozenset[int]) -> _Account:
        tricks = self._number()
        cards, best, first = ({sort: self._number() for sort in self._sorts} for _ in range(3))
        account = _Account(seat, period, tricks, cards, best, first)
        self.solver.add(*self._whole_tricks(account), *self._trumps(account))
        return account

    def _whole_tricks(self, account: _Account) -> Iterator[Linear]:
        """A trick has a card from every seat, of which one won and one led."""
        won, whole = self._among(AllCards(), account.cards), self._table.seats * account.tricks
        yield from (
            self._as(won >= whole, "a card from each"),
            self._as(won <= whole, "no second card"),
        )
        singled_out: dict[Fact, dict[_Sort, Linear]] = {
            "won with its own card": account.best,
            "led with its own card": account.first,
        }
        for fact, one_a_trick in singled_out.items():
            yield self._among(AllCards(), one_a_trick) == account.tricks
            among_them = (one_a_trick[sort] <= account.cards[sort] for sort in self._sorts)
            yield self._as(self._all(among_them), fact)

    def _trumps(self, account: _Account) -> Iterator[Linear]:
        """A rocket wins a trick that holds one. Rocket 4 always wins, for the commander."""
        trumped, highest = self._among(TRUMPS, account.best), self._among(HIGHEST, account.cards)
        rockets = self._among(TRUMPS, account.cards)
        yield self._as(rockets <= self._table.seats * trumped, "rockets win")
        always_wins = self._among(HIGHEST, account.best) == highest
        yield self._as(always_wins, "rocket 4 wins", "commander has rocket 4")
        if not self._table.mission.exchange_after:
            is_another = self._holder(self._own, COMMANDER) != account.seat
            yield self._as(self._implies(is_another, highest == 0), "commander has rocket 4")

    def _balances(self, periods: Sequence[frozenset[int]]) -> Iterator[Linear]:
        """Every trick has one winner, a card is played once or left over, and some are tasks."""
        table, sizes = self._table, self._sizes
        for period in periods:
            yield self._as(self.tricks_won(period) <= len(period), TrickSupply(period, True))
            yield self._as(self.tricks_won(period) >= len(period), TrickSupply(period, False))
        for sort, size in sizes.items():
            yield self._sum(account.cards[sort] for account in self.accounts) <= size
        for atom in (sort.among for sort in sizes if not sort.is_task):
            in_game = self._sum(sizes[sort] for sort in sizes if sort.among == atom)
            yield self._as(in_game == len(atom), CardSupply(atom, True))
            played = len(atom) - len(table.deck) % table.seats
            yield self._as(self.cards_won(atom) >= played, CardSupply(atom, False))
        tasks = self._sum(sizes[sort] for sort in sizes if sort.is_task)
        yield self._as(tasks == table.task_count, "tasks drawn")

    def _roles(self) -> Iterator[Linear]:
        """No seat holds more of some roles, or fewer, than picking and drafting allow."""
        for seating, seat in product(seatings(self._table), self._seats):
            theirs = (self._holder(self._own, role) == seat for role in seating.roles)
            held = self._sum(self.solver.only_if(is_theirs, 1) for is_theirs in theirs)
            yield self._as(self._all([held >= seating.least, held <= seating.most]), seating)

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
            as_owned = self._implies(self._flag(Demand(TASKS)), self._sum(won) == owned)
            yield self._as(as_owned, "tasks won")

    def _flag(self, demand: Demand) -> Linear:
        """A variable that can be made to hold just when the demand is met."""
        if demand not in self._flags:
            flag = self.solver.flag()
            if isinstance(goal := demand.part, Goal):
                met = self._met(self._table.unrolled(goal).claim, demand.side, lapsing=False)
                self.solver.add(self.solver.iff(flag, met))
            self._flags[demand] = flag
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
            case AfterEveryTrick(tally, rival, spare):
                total = self._tally(tally, side, lapsing)
                at_the_end = total + spare <= self._bound(side, lapsing, rival)
                return self._all([solver.flag(), at_the_end])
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
                self.solver.add(self._as(held <= self._table.seats * tricks, "no second card"))
                self.solver.add(best <= tricks, first <= tricks)
                return tricks
            case Containing(cards, int(least)):
                return self._with_so_many(least, cards, side, account)
            case Containing(cards, AllCards()):
                return self._with_so_many(self._table.seats, cards, side, account)
            case EndedWith(cards) | PlayedBy(_, cards):
                return self._with_so_many(1, cards, side, account)
        return self._number(account.tricks)

    def _with_so_many(self, least: int, cards: CardSet, side: int, account: _Account) -> Linear:
        """A number of an account's tricks that each hold at least so many of some cards."""
        tricks = self._number(account.tricks)
        self.solver.add(least * tricks <= self._among(cards, account.cards, side))
        if least > self._table.seats:
            self.solver.add(self._as(tricks == 0, "no second card"))
        return tricks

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
