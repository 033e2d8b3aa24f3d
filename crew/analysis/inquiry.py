"""Is there any game, on any deal, that meets these demands and misses one of those?

No one method is quick at every such question, so three take turns. Z3 searches shuffled deals,
which gives natural games. CaDiCaL searches with the deal left open, which finds rare deals and
most refutations. The `Ledger` refutes by counting, or suggests totals to search among. Turns are
measured in the solvers' own steps, so the clock decides when to give up, and nothing else.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from itertools import count
from random import Random
from typing import Final, NamedTuple, TypeAlias

from crew.constraints import Impossible, Search, Unknown
from crew.generate import dealing
from crew.generate.witness import decided
from crew.logic import Model, Term, all_of, and_, not_
from crew.model.mission import LeftOf
from crew.model.record import Record, Result
from crew.model.table import Table
from crew.shortcuts.counting import Ledger, heaviest_first
from crew.shortcuts.demands import Demand, Formula, Judges, without_goals

_SHUFFLED_DEALS: Final = 6
_CONFLICTS: Final = 2_000
"""A solver's first turn. Each later one is twice as long."""
_DEMANDS_AUDITED: Final = 16
"""The ledger is slow with many goals. It starts with so many, and takes twice as many each turn."""
_TURNS_IN_A_HURRY: Final = 3


class Example(NamedTuple):
    """A deal that is played to its end."""

    formula: Formula
    model: Model

    def meets(self, demand: Demand) -> bool:
        return self.model[self.formula.met(demand)]

    def played_out(self, table: Table) -> Record:
        """Every move, as a game of a mission that has the same set-up."""
        record = self.formula.search.record(self.model, played_on=True)
        return replace(record, start=replace(record.start, table=table))

    def game(self, table: Table, result: Result) -> Record:
        """The game up to its verdict, which the reference confirms."""
        return decided(self.played_out(table), result)


Answer: TypeAlias = Example | Impossible[Demand] | Unknown
"""A core holds demands that were to be met. It need not be minimal."""


class Clock:
    """When to give up, in processor time. In a hurry a question gets only a few turns."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.hurry = seconds, False
        self.restart()

    def restart(self) -> None:
        self._deadline = time.process_time() + self.seconds

    def cut_to(self, seconds: float) -> None:
        self._deadline = min(self._deadline, time.process_time() + seconds)

    @property
    def left(self) -> float:
        return self._deadline - time.process_time()

    @contextmanager
    def in_a_hurry(self) -> Iterator[None]:
        before, self.hurry = self.hurry, True
        try:
            yield
        finally:
            self.hurry = before


class _Question(NamedTuple):
    met: Sequence[Demand]
    missed: Sequence[Demand] | None
    provided: Callable[[Search], Term] | None

    def condition(self, formula: Formula) -> Term:
        """All that is asked besides meeting demands."""
        missing = self.missed is None or not_(all_of(map(formula.met, self.missed)))
        return all_of([missing, self.provided(formula.search) if self.provided else True])


def follows_a_card(table: Table) -> bool:
    """Whether the distress signal matters. Otherwise the hands after it are just another deal."""
    return any(isinstance(role.filled_by, LeftOf) for role in table.mission.roles)


class Inquiry:
    """Questions about every game with the set-up of one table. Earlier examples are reused."""

    def __init__(
        self, table: Table, clock: Clock, judges: Judges | None = None, *, distress: bool = False
    ) -> None:
        self.table, self.clock, self._judges = table, clock, judges
        self._distress = distress or follows_a_card(table)
        self._deals: list[Formula] = []
        self._deals_fall_short = False
        self._examples: list[Example] = []

    def ask(
        self,
        met: Sequence[Demand],
        missed: Sequence[Demand] | None = None,
        provided: Callable[[Search], Term] | None = None,
    ) -> Answer:
        """A game that meets all of `met`, misses at least one of `missed`, and is as `provided`."""
        question = _Question(met, missed, provided)
        for example in reversed(self._examples):
            if example.model[question.condition(example.formula)] and all(map(example.meets, met)):
                return example
        turns = self._turns(question)
        while self.clock.left > 0 and (answer := next(turns, None)) is not None:
            if isinstance(answer, Example):
                self._examples.append(answer)
            if not isinstance(answer, Unknown):
                return answer
        return Unknown()

    def _turns(self, question: _Question) -> Iterator[Answer]:
        """Unknowns, until there is an answer. Failing among some games says nothing of the rest."""
        if not self._deals_fall_short:
            for number in range(_SHUFFLED_DEALS):
                answer = self._solve(self._shuffled_deal(number), question, _CONFLICTS)
                yield answer if isinstance(answer, Example) else Unknown()
                if isinstance(answer, Unknown):
                    break
            self._deals_fall_short = True
        yield self._solve(self._any_deal, question, _CONFLICTS // 4)
        weighed, audit = heaviest_first(question.met), None
        for turn in range(_TURNS_IN_A_HURRY) if self.clock.hurry else count():
            conflicts, width = _CONFLICTS * 2**turn, _DEMANDS_AUDITED * 2**turn
            if not audit or width // 2 < len(weighed):
                audit = self._ledger.audit(weighed[:width], question.missed)
            yield audit.turn(conflicts, self.clock.left)
            answer = self._solve(self._any_deal, question, conflicts // 2, audit.suggestion())
            yield answer if isinstance(answer, Example) else Unknown()
            yield self._solve(self._any_deal, question, conflicts)

    def _solve(
        self, formula: Formula, question: _Question, conflicts: int, within: Term = True
    ) -> Answer:
        assuming: dict[Demand | None, Term] = {each: formula.met(each) for each in question.met}
        assuming[None] = and_(question.condition(formula), within)
        answer = formula.search.solver.check(assuming, seconds=self.clock.left, conflicts=conflicts)
        if isinstance(answer, Impossible):
            return Impossible(frozenset(each for each in answer.core if each))
        return Example(formula, answer) if isinstance(answer, Model) else answer

    def _shuffled_deal(self, number: int) -> Formula:
        if number == len(self._deals):
            start = dealing.deal(without_goals(self.table), Random(number))
            self._deals.append(Formula(Search.of(Record(start)), self._judges))
        return self._deals[number]

    @cached_property
    def _any_deal(self) -> Formula:
        search = Search(without_goals(self.table), distress=self._distress, backend="cadical")
        if self.table.variant != "jarvis":
            # Turning the table changes nothing, so the commander may as well have seat 0.
            search.require(search.setup.commander[0])
        return Formula(search, self._judges)

    @cached_property
    def _ledger(self) -> Ledger:
        return Ledger(self._any_deal)


def narrowed(
    inquiry: Inquiry, clash: Sequence[Demand], missed: Sequence[Demand] | None = None
) -> tuple[list[Demand], bool]:
    """Drop what a refuted question does not need, from the end. Says if the rest is minimal."""
    kept, minimal = list(clash), True
    for demand in reversed(clash):
        if demand in kept:
            answer = inquiry.ask([each for each in kept if each != demand], missed)
            if isinstance(answer, Impossible):
                kept = [each for each in kept if each in answer.core]
            minimal = minimal and not isinstance(answer, Unknown)
    return kept, minimal
