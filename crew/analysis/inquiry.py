"""Is there any game, on any deal, that meets these demands and misses one of those?

No one method is quick at every such question, so several take turns, the cheapest first. A shuffled
deal gives natural games. With the deal left open, MiniSat finds rare deals and short refutations,
and CaDiCaL the long ones. A `CountingArgument` refutes, or suggests totals to search among. Turns
are measured in the solvers' own steps, so the time limit decides when to give up, and nothing else.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from random import Random
from typing import Final, NamedTuple, TypeAlias

from crew.constraints import Impossible, Search, Unknown
from crew.generate import dealing
from crew.generate.witness import decided
from crew.logic import Backend, Model, Solver, Term, TimeLimit, all_of, and_, not_, uncollected
from crew.model.errors import InputError
from crew.model.record import Record, Result
from crew.model.table import Table
from crew.shortcuts.any_deal import any_deal, follows_a_card
from crew.shortcuts.counting import CountingArgument, heaviest_first
from crew.shortcuts.demands import Demand, DemandTerms, Judges, without_goals
from crew.shortcuts.grounds import COUNTED, Grounds, among, joined, of_search
from crew.shortcuts.totals import Totals

_CONFLICTS: Final = 2_000
"""A solver's first turn. Each later one is twice as long."""
_DEMANDS_COUNTED: Final = 16
"""Counting is slow with many goals. It starts with so many, and takes twice as many each turn."""
_TURNS_IN_A_HURRY: Final = 3


class Example(NamedTuple):
    """A deal that is played to its end."""

    formula: DemandTerms
    model: Model

    def meets(self, demand: Demand) -> bool:
        return self.model[self.formula.met(demand)]

    def played_out(self, table: Table) -> Record:
        """Every move, as a game of a mission that has the same set-up."""
        record = self.formula.search.record(self.model, played_on=True)
        return replace(record, start=replace(record.start, table=table))

    def game(self, table: Table, result: Result) -> Record:
        """The game up to its verdict, which the reference confirms."""
        return decided(self.played_out(table), result, self.model.solver)


@dataclass(frozen=True)
class Refutation(Impossible[Demand]):
    """No game is as asked. Its core holds demands that were to be met, and need not be minimal."""

    grounds: Grounds


Reply: TypeAlias = Example | Refutation | Unknown


def grounds_of(replies: Iterable[Reply]) -> Grounds:
    """What the refutations among some replies rest on."""
    return joined(reply.grounds for reply in replies if isinstance(reply, Refutation))


class _Question(NamedTuple):
    met: Sequence[Demand]
    missed: Sequence[Demand] | None
    provided: Callable[[Search], Term] | None

    def condition(self, formula: DemandTerms) -> Term:
        """All that is asked besides meeting demands."""
        missing = self.missed is None or not_(all_of(map(formula.met, self.missed)))
        return all_of([missing, self.provided(formula.search) if self.provided else True])


class Inquiry:
    """Questions about every game with the set-up of one table. Earlier examples are reused."""

    def __init__(
        self,
        table: Table,
        limit: TimeLimit,
        judges: Judges | None = None,
        *,
        distress: bool = False,
    ) -> None:
        self.table, self.limit, self._judges = table, limit, judges
        self._distress = distress or follows_a_card(table)
        self._deal_falls_short = False
        self._solvers: dict[tuple[DemandTerms, Backend], Solver] = {}
        self._examples: list[Example] = []
        self._totals: dict[Hashable, Totals] = {}
        self._hurry = False

    def about(self, table: Table, judges: Judges | None = None) -> "Inquiry":
        """Another table's inquiry, which shares this time limit and is in the same hurry."""
        other = Inquiry(table, self.limit, judges)
        other._hurry = self._hurry
        return other

    @contextmanager
    def in_a_hurry(self) -> Iterator[None]:
        """Within the block a question gets only a few turns."""
        before, self._hurry = self._hurry, True
        try:
            yield
        finally:
            self._hurry = before

    @uncollected()
    def ask(
        self,
        met: Sequence[Demand],
        missed: Sequence[Demand] | None = None,
        provided: Callable[[Search], Term] | None = None,
    ) -> Reply:
        """A game that meets all of `met`, misses at least one of `missed`, and is as `provided`."""
        question = _Question(met, missed, provided)
        with self.limit.enforced():
            for example in reversed(self._examples):
                formula, model = example
                if all(map(example.meets, met)) and model[question.condition(formula)]:
                    return example
            turns = self._turns(question)
            while not self.limit.run_out and (answer := next(turns, None)) is not None:
                if isinstance(answer, Example):
                    self._examples.append(answer)
                if not isinstance(answer, Unknown):
                    return answer
        return Unknown()

    def _turns(self, question: _Question) -> Iterator[Reply]:
        """Unknowns, until there is an answer. Failing among some games says nothing of the rest."""
        if not self._deal_falls_short and (deal := self._shuffled_deal):
            if self._hurry:
                answer = self._solve(deal, "minisat", question, _CONFLICTS)
            else:
                answer = self._solve(deal, "z3", question, _CONFLICTS // 2)
            self._deal_falls_short = not isinstance(answer, Example)
            yield answer if isinstance(answer, Example) else Unknown()
        games = self._any_deal
        yield self._solve(games, "minisat", question, 2 * _CONFLICTS)
        weighed, counting = heaviest_first(question.met), None
        for turn in range(_TURNS_IN_A_HURRY) if self._hurry else count():
            conflicts, width = _CONFLICTS * 2**turn, _DEMANDS_COUNTED * 2**turn
            if not counting or width // 2 < len(weighed):
                counting = CountingArgument(games, self._totals, weighed[:width], question.missed)
            counted = counting.turn(conflicts, self.limit)
            yield Refutation(counted.core, COUNTED) if isinstance(counted, Impossible) else counted
            answer = self._solve(games, "minisat", question, conflicts, counting.suggestion())
            yield answer if isinstance(answer, Example) else Unknown()
            yield self._solve(games, "minisat", question, 2 * conflicts)
            if turn:
                yield self._solve(games, "cadical", question, conflicts)

    def _solve(
        self,
        formula: DemandTerms,
        backend: Backend,
        question: _Question,
        conflicts: int,
        within: Term = True,
    ) -> Reply:
        """Each solver of a formula sees all its clauses, and keeps what it has learnt."""
        if (formula, backend) not in self._solvers:
            self._solvers[formula, backend] = Solver(backend=backend, cnf=formula.search.solver.cnf)
        assuming: dict[Demand | None, Term] = {each: formula.met(each) for each in question.met}
        assuming[None] = and_(question.condition(formula), within)
        solver = self._solvers[formula, backend]
        answer = solver.check(assuming, limit=self.limit, conflicts=conflicts)
        if isinstance(answer, Impossible):
            grounds = of_search(formula.search) | among(
                {
                    "demands": bool(question.met or question.missed),
                    "any deal": not self.table.has_jarvis or not self._distress,
                }
            )
            return Refutation(frozenset(each for each in answer.core if each), grounds)
        return Example(formula, answer) if isinstance(answer, Model) else answer

    @cached_property
    def _shuffled_deal(self) -> DemandTerms | None:
        """There is none if nearly every deal must be dealt again."""
        try:
            start = dealing.deal(without_goals(self.table), Random(0))
        except InputError:
            return None
        return DemandTerms(Search.of(Record(start)), self._judges)

    @cached_property
    def _any_deal(self) -> DemandTerms:
        return DemandTerms(any_deal(without_goals(self.table), self._distress), self._judges)


def narrowed(
    inquiry: Inquiry,
    refuted: Refutation,
    demands: Sequence[Demand],
    missed: Sequence[Demand] | None = None,
) -> tuple[Refutation, bool]:
    """Drop what a refuted question does not need, from the end. Says if the rest is minimal."""
    minimal = True
    for demand in reversed(demands):
        if demand in refuted.core:
            others = [each for each in demands if each in refuted.core and each != demand]
            if isinstance(answer := inquiry.ask(others, missed), Refutation):
                refuted = answer
            minimal = minimal and not isinstance(answer, Unknown)
    return refuted, minimal
