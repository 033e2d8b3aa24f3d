"""Counting arguments: the totals that every game must balance, as linear arithmetic.

A Boolean solver needs very long to see that 36 cards do not fit into 8 tricks of four. The totals
forget who held what, and keep for each seat how many tricks and cards of each sort it won. Every
game has such totals, so what no totals can do, no game can. The converse is false: totals that
balance are only a suggestion of where to search.
"""

from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Final, TypeVar

from crew.constraints.tallies import allowed_tricks
from crew.logic import Impossible, Term, TimeLimit, Unknown, all_of, and_, any_of, exactly
from crew.logic.integers import IntegerModel, IntegerSolver, Linear
from crew.model.cards import DECK, Card, in_order
from crew.model.goals import Goal
from crew.model.phrases import cards_named
from crew.model.table import Table
from crew.shortcuts.demands import Demand, DemandTerms, goals_among
from crew.shortcuts.totals import HIGHEST, TRUMPS, Totals

_T = TypeVar("_T", bound=Hashable)

_MOST_ENTRIES: Final = 600
"""Totals that would have more do not tell the tricks apart."""


class CountingArgument:
    """Can any totals meet all of `met`, and miss one of `missed`? The formula's deal is open.

    Arguments about one formula share the totals that they have `made`.
    """

    def __init__(
        self,
        formula: DemandTerms,
        made: dict[Hashable, Totals],
        met: Sequence[Demand],
        missed: Sequence[Demand] | None,
    ) -> None:
        search = formula.search
        atoms, periods = groups = grouping(search.table, goals_among([*met, *(missed or ())]))
        if groups not in made:
            made[groups] = Totals(IntegerSolver(), search.setup, formula.sides, atoms, periods)
        self._search, self._totals = search, made[groups]
        self._assuming = self._totals.ask(met, missed)
        self._atoms = sorted(atoms, key=len)[:-1]
        self._found: IntegerModel | None = None
        self._has_balanced = False

    def turn(self, conflicts: int, limit: TimeLimit) -> Impossible[Demand] | Unknown:
        """Look for totals that are not yet suggested. It refutes only if none ever balanced."""
        answer = self._totals.solver.check(self._assuming, limit=limit, conflicts=conflicts)
        if isinstance(answer, IntegerModel):
            self._found, self._has_balanced = answer, True
        elif isinstance(answer, Impossible) and not self._has_balanced:
            return Impossible(frozenset(demand for demand in answer.core if demand))
        return Unknown()

    def suggestion(self) -> Term:
        """The games that have the totals of the last turn, if it found any."""
        found, self._found = self._found, None
        if found is None:
            return False
        solver, suggested = self._totals.solver, []

        def value(number: Linear) -> int:
            suggested.append(number == found[number])
            return found[number]

        terms = [seat[value(holder)] for seat, holder in self._totals.holders.items()]
        for account in self._totals.accounts:
            tricks = [self._search.tricks[number - 1] for number in sorted(account.period)]
            wins = [trick.winner[account.seat] for trick in tricks]
            terms.append(exactly(wins, value(account.tricks)))
            for atom in self._atoms:
                won = (
                    any_of(and_(t.winner[account.seat], t.cards.get(card, False)) for t in tricks)
                    for card in in_order(atom)
                )
                entries = [n for sort, n in account.cards.items() if sort.among == atom]
                terms.append(exactly(won, value(solver.sum(entries))))
        solver.add(solver.implies(self._assuming[None], solver.not_(solver.all_of(suggested))))
        return all_of(terms)


def grouping(
    table: Table, goals: Sequence[Goal]
) -> tuple[tuple[frozenset[Card], ...], tuple[frozenset[int], ...]]:
    """The groups of cards, and of tricks, that neither the rules nor these goals tell apart."""
    named = cards_named((TRUMPS, HIGHEST, *(goal.claim for goal in goals)))
    atoms = _split(table.deck, [*named, table.task_pile])
    tricks = range(1, table.tricks + 1)
    tallies = (tally for goal in goals for tally in table.unrolled(goal).tallies)
    periods = _split(tricks, [allowed_tricks(tally.tests, table) for tally in tallies])
    is_too_fine = len(atoms) * len(periods) * table.seats > _MOST_ENTRIES
    return atoms, (frozenset(tricks),) if is_too_fine else periods


def heaviest_first(demands: Sequence[Demand]) -> list[Demand]:
    """Counting is hard where much is counted, so goals about few cards come last."""

    def weight(demand: Demand) -> int:
        sets = (cards for goal in goals_among([demand]) for cards in cards_named(goal.claim))
        return min(map(len, sets), default=len(DECK))

    return sorted(demands, key=weight, reverse=True)


def _split(whole: Iterable[_T], sets: Sequence[Collection[_T]]) -> tuple[frozenset[_T], ...]:
    """The largest groups that none of the sets cuts in two."""
    groups: dict[tuple[bool, ...], list[_T]] = {}
    for member in whole:
        groups.setdefault(tuple(member in each for each in sets), []).append(member)
    return tuple(map(frozenset, groups.values()))
