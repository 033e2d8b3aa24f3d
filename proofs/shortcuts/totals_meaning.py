"""What each method of `Totals` means in a game, so that they can be proved one at a time.

`Totals` gets a `Notebook` for its solver. One method runs as it is written. The methods that it
calls give their true values, and so does an unknown that it makes for its result. It must state
only what is true, and give its own true value. Then, by induction on the calls, so do they all.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count as numbered
from typing import Any, Final, cast

from crew.constraints import SetUp
from crew.constraints.free import free_setup
from crew.constraints.sets import Cards, Choice, common
from crew.constraints.tallies import seats_in
from crew.logic import Term, Var, all_of, any_of, exactly, if_else, iff, implies, not_
from crew.logic.integers import IntegerSolver
from crew.model.cards import Card
from crew.model.goals import Seats
from crew.model.mission import Mission, Role, TaskRules
from crew.model.table import Table
from crew.shortcuts.totals import Totals
from proofs.numbers import Whole, count, provided, total, unknown
from proofs.scoring import is_settled
from proofs.theorem import Case, Cases

_FURNISHED: Final = Mission(
    bids="own",
    roles=(Role("a", "crew-picks"), Role("b", "crew-picks")),
    tasks=TaskRules(count=3, tokens=("1", "2")),
)


class Notebook:
    """Stands in for an `IntegerSolver`, and keeps its statements as terms."""

    def __init__(self) -> None:
        self.sum, self.only_if, self.all_of, self.any_of = total, provided, all_of, any_of
        self.not_, self.implies, self.iff = not_, implies, iff
        self.statements: list[Term] = []
        self.result: Any = None
        """What the next unknown stands for. An unknown that stands for nothing has any value."""
        self._names = (f"unknown({number})" for number in numbered())

    def add(self, *conditions: Term) -> None:
        self.statements += conditions

    def number(self, *limits: Whole | int) -> Whole:
        number = unknown(next(self._names)) if self.result is None else total([self.result])
        self.add(number >= 0, *(number <= limit for limit in limits))
        return number

    def flag(self) -> Term:
        return cast(Term, Var(next(self._names)) if self.result is None else self.result)


class Meant(Totals):
    """Totals whose methods state nothing, and give what they mean. A theorem adds more of them.

    Each seat was `dealt_out` so many tasks, and after any hand-over it `owned` so many.
    """

    def __init__(
        self,
        own: SetUp,
        sides: Sequence[SetUp] = (),
        atoms: Sequence[frozenset[Card]] = (),
        periods: Sequence[frozenset[int]] = (),
        dealt_out: Sequence[Whole] = (),
        owned: Sequence[Whole] = (),
    ) -> None:
        self.book = Notebook()
        super().__init__(cast(IntegerSolver, self.book), own, sides or [own], atoms, periods)
        made = self._of_the_set_up()
        self.holders[own.commander], self._bids = _seat(own.commander), [*map(count, own.bids)]
        self._owned = [*(owned or tasks_owned(own))]
        self._dealt_out = [*(dealt_out or self._owned)]
        self._handed = [count([a > b]) for a, b in zip(self._owned, self._dealt_out, strict=True)]
        self.meanings = [a == b for a, b in zip(made, self._of_the_set_up(), strict=True)]
        """What the unknowns of the constructor stand for."""

    def is_right(self, method: Callable[..., Any], *arguments: Any) -> Term:
        """A method of `Totals` states only what is true, and gives its true value."""
        truth = getattr(self, method.__name__)(*arguments)
        self.book.statements, self.book.result = [], truth
        result = method(self, *arguments)
        agrees = truth == result if isinstance(truth, Whole) else iff(truth, result)
        return all_of([*self.book.statements, agrees])

    def _of_the_set_up(self) -> list[Whole]:
        return [*self.holders.values(), *self._bids, *self._owned, *self._dealt_out, *self._handed]

    def _holder(self, setup: SetUp, role: str) -> Whole:
        return _seat(setup.holder(role))

    def _is_among(self, seats: Seats, side: int, seat: int) -> Term:
        return seats_in(seats, self._sides[side])[seat]

    def _nothing(self, *_: Any, **__: Any) -> Iterator[Term]:
        return iter(())

    _whole_tricks = _trumps = _balances = _roles = _owners = _tasks_won = _nothing


def _seat(choice: Choice) -> Whole:
    return total(seat * count([is_it]) for seat, is_it in enumerate(choice))


def tasks_owned(setup: SetUp) -> list[Whole]:
    """How many tasks each seat owns."""
    return [count(task.owner[seat] for task in setup.tasks) for seat in range(setup.table.seats)]


def size(*sets: Mapping[Any, Term]) -> Whole:
    """How many members are in all of these sets."""
    members: Cards = sets[0]
    for other in sets[1:]:
        members = common(members, other)
    return count(members.values())


def any_numbers(table: Table, name: str) -> list[Whole]:
    """An unknown for each seat."""
    return [unknown(f"{name}({seat})") for seat in range(table.seats)]


def with_task_rules(table: Table, **rules: Any) -> Table:
    """The crew, with a mission that has only tasks."""
    return replace(table, mission=Mission(tasks=TaskRules(**rules)))


def is_seated(setup: SetUp) -> Term:
    """The commander has seat 0 or, as JARVIS sits last, any other seat than the last."""
    return not_(setup.commander[-1]) if setup.table.has_jarvis else setup.commander[0]


def any_sides(table: Table) -> tuple[SetUp, list[SetUp], list[Term]]:
    """Any set-up that has tasks, roles and bids, two others that judge its play, and the premises.

    The others have the first of its task cards, and their own owners, tokens and roles.
    """
    own, sides = free_setup(replace(table, mission=_FURNISHED)), []
    own = replace(own, role_bids={"a": own.bids[0], "b": own.bids[1]})
    for number, rules in enumerate([TaskRules(count=3), TaskRules(count=2, tokens=("omega",))]):
        side = free_setup(replace(table, mission=replace(_FURNISHED, tasks=rules)), f"{number}:")
        tasks = tuple(a._replace(card=b.card) for a, b in zip(side.tasks, own.tasks, strict=False))
        sides.append(replace(own, table=side.table, tasks=tasks, roles=side.roles))
    return own, sides, [is_seated(own), *map(is_settled, [own, *sides])]


def is_sum(whole: Term, *parts: Term) -> Term:
    """Counting 1 for a term that holds, the first is the sum of the others."""
    return exactly([not_(whole), *parts], 1)


def gains(now: Term, before: Term, more: Term, counts: Term) -> Term:
    """`now` is the sum of `before` and, if it `counts`, of `more`."""
    return if_else(counts, is_sum(now, before, more), is_sum(now, before))


def by_way_of(steps: Iterable[Term], case: Case) -> Cases:
    """A solver is slow to compare sums, unless it is told how their terms compare one by one."""
    known = list(steps)
    yield Case(case.given, all_of(known), f"{case.name}, one by one")
    yield case._replace(given=[*case.given, *known], sums=True)
