"""Counting arguments: the totals that every game must balance, as linear arithmetic.

A Boolean solver needs very long to see that 36 cards do not fit into 8 tricks of four. The ledger
forgets who held what, and keeps for each seat how many tricks and cards of each sort it won. Every
game has such totals, so what no totals can do, no game can. The converse is false: totals that
balance are only a suggestion of where to search.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import Final, TypeVar

import z3

from crew.constraints import Impossible, Unknown
from crew.logic import Term, all_of, and_, any_of, exactly
from crew.model.cards import DECK, ROCKET_4, ROCKETS, Card, in_order
from crew.model.goals import (
    Count,
    Goal,
    NamedCards,
    WinInOrder,
)
from crew.shortcuts.demands import Demand, Formula, card_sets, goals_among
from crew.shortcuts.totals import Z3, Books, periods_of

_T = TypeVar("_T", bound=Hashable)

_MOST_ENTRIES: Final = 600
"""A ledger that would be larger does not tell the tricks apart."""
_STEPS_A_CONFLICT: Final = 500
"""About as many of Z3's steps as take the time of one conflict in a search."""


class Ledger:
    """Opens an `Audit` for each question about a formula whose deal is open."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self._books: dict[Hashable, Books] = {}

    def audit(self, met: Sequence[Demand], missed: Sequence[Demand] | None) -> "Audit":
        """Can any totals meet all of `met`, and miss one of `missed`?"""
        table, goals = self._formula.search.table, goals_among([*met, *(missed or ())])
        named = [frozenset(ROCKETS), frozenset([ROCKET_4]), frozenset(table.task_pile)]
        atoms = _split(table.deck, [*named, *(cards for goal in goals for cards in _sets(goal))])
        tricks = range(1, table.tricks + 1)
        periods = _split(tricks, [period for goal in goals for period in periods_of(goal, table)])
        if len(atoms) * len(periods) * table.seats > _MOST_ENTRIES:
            periods = (frozenset(tricks),)
        if (atoms, periods) not in self._books:
            self._books[atoms, periods] = Books(self._formula, atoms, periods)
        books = self._books[atoms, periods]
        return Audit(self._formula, books, books.ask(met, missed), atoms)


class Audit:
    """One question to the ledger."""

    def __init__(
        self,
        formula: Formula,
        books: Books,
        assumptions: dict[Demand | None, Z3],
        atoms: Sequence[frozenset[Card]],
    ) -> None:
        self._search, self._books, self._assumptions = formula.search, books, assumptions
        self._atoms = sorted(atoms, key=len)[:-1]
        self._totals: Z3 = None
        self._has_balanced = False

    def turn(self, conflicts: int, seconds: float) -> Impossible[Demand] | Unknown:
        """Look for totals that are not yet suggested. It refutes only if none ever balanced."""
        solver = self._books.solver
        solver.set(rlimit=min(conflicts * _STEPS_A_CONFLICT, 2**31))
        solver.set(timeout=int(min(max(seconds * 1000, 1), 2**31)))
        answer = solver.check(*self._assumptions.values())
        if answer == z3.sat:
            self._totals, self._has_balanced = solver.model(), True
        elif answer == z3.unknown and "keyboard" in solver.reason_unknown():
            raise KeyboardInterrupt
        elif answer == z3.unsat and not self._has_balanced:
            core = {flag.get_id() for flag in solver.unsat_core()}
            flags = self._assumptions.items()
            return Impossible(frozenset(d for d, flag in flags if d and flag.get_id() in core))
        return Unknown()

    def suggestion(self) -> Term:
        """The games that have the totals of the last turn, if it found any."""
        totals, self._totals = self._totals, None
        if totals is None:
            return False
        suggested: list[Z3] = []

        def value(number: Z3) -> int:
            suggested.append(number == (found := totals.eval(number, model_completion=True)))
            return int(found.as_long())

        terms = [seat[value(holder)] for seat, holder in self._books.holders.items()]
        for account in self._books.accounts:
            tricks = [self._search.tricks[number - 1] for number in sorted(account.period)]
            wins = [trick.winner[account.seat] for trick in tricks]
            terms.append(exactly(wins, value(account.tricks)))
            for atom in self._atoms:
                won = (
                    any_of(and_(t.winner[account.seat], t.cards.get(card, False)) for t in tricks)
                    for card in in_order(atom)
                )
                entries = [n for sort, n in account.cards.items() if sort.among == atom]
                terms.append(exactly(won, value(z3.Sum(entries))))
        self._books.solver.add(z3.Implies(self._assumptions[None], z3.Not(z3.And(suggested))))
        return all_of(terms)


def heaviest_first(demands: Sequence[Demand]) -> list[Demand]:
    """Counting is hard where much is counted, so goals about few cards come last."""

    def weight(demand: Demand) -> int:
        sets = (cards for goal in goals_among([demand]) for cards in _sets(goal))
        return min(map(len, sets), default=len(DECK))

    return sorted(demands, key=weight, reverse=True)


def _split(whole: Iterable[_T], sets: Sequence[frozenset[_T]]) -> tuple[frozenset[_T], ...]:
    """The largest groups that none of the sets cuts in two."""
    groups: dict[tuple[bool, ...], list[_T]] = {}
    for member in whole:
        groups.setdefault(tuple(member in each for each in sets), []).append(member)
    return tuple(map(frozenset, groups.values()))


def _sets(goal: Goal) -> list[frozenset[Card]]:
    if isinstance(goal, Count):
        return [cards.cards for cards in card_sets(goal) if isinstance(cards, NamedCards)]
    return [frozenset(goal.cards)] if isinstance(goal, WinInOrder) else []
