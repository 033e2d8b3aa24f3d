"""Totals that are bound only by the facts that a question assumes."""

from collections.abc import Iterator, Sequence
from itertools import product

from crew.constraints.free import free_setup
from crew.logic.integers import IntegerSolver, Linear
from crew.model.cards import Card
from crew.model.goals import Tally
from crew.model.table import Table
from crew.shortcuts.demands import Demand, without_goals
from crew.shortcuts.facts import Fact, out_of_play
from crew.shortcuts.totals import Totals


class LooseTotals(Totals):
    """The totals for some demands. With all its `facts` it states just what `Totals` does."""

    def __init__(
        self,
        table: Table,
        demands: Sequence[Demand],
        atoms: Sequence[frozenset[Card]],
        periods: Sequence[frozenset[int]],
    ) -> None:
        self.facts: dict[Fact, Linear] = {}
        """The flag under which each fact holds."""
        self._beyond: dict[Tally, Linear] = {}
        setup = free_setup(without_goals(table))
        super().__init__(IntegerSolver(), setup, [setup], atoms, periods)
        self.demands = {demand: self._flag(demand) for demand in demands}
        """The flag under which each demand is met."""

    def alone_within_supply(self) -> Linear:
        """No seat alone wins more tricks or cards than there are. It follows from the supplies."""
        shares = [account.tricks <= len(account.period) for account in self.accounts]
        for seat, atom in product(self._seats, dict.fromkeys(sort.among for sort in self._sorts)):
            theirs = (account.cards for account in self.accounts if account.seat == seat)
            won = (cards[sort] for cards in theirs for sort in cards if sort.among == atom)
            shares.append(self._sum(won) <= len(atom))
        return self._all(shares)

    def tricks_of(self, seat: int, tricks: frozenset[int]) -> Linear:
        """A seat's part of `tricks_won`."""
        return self._sum(a.tricks for a in self.accounts if a.seat == seat and a.period <= tricks)

    def count(self, tally: Tally) -> Linear:
        """What a tally of the demands comes to."""
        return self._tally(tally, 0, False)

    def _as(self, statement: Linear, *facts: Fact) -> Linear:
        return self._implies(self.solver.any_of(self._flags_of(facts)), statement)

    def _flags_of(self, facts: Sequence[Fact]) -> Iterator[Linear]:
        for fact in facts:
            if fact not in self.facts:
                self.facts[fact] = self.solver.flag()
            yield self.facts[fact]

    def _tally(self, tally: Tally, side: int, lapsing: bool) -> Linear:
        """Tricks and cards that this table lacks add nothing, and that is a fact too."""
        if tally not in self._beyond:
            more = {fact: self._number() for fact in out_of_play(self._table, tally)}
            self.solver.add(*(self._as(number == 0, fact) for fact, number in more.items()))
            self._beyond[tally] = self._sum(more.values())
        return super()._tally(tally, side, lapsing) + self._beyond[tally]
