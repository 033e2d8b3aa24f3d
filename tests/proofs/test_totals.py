"""What the proofs of the totals trust: whole numbers, the solver's stand-in, and their reach."""

import operator
from random import Random
from types import SimpleNamespace

import pytest

from crew.logic import Impossible, Model, Var, not_
from crew.logic.integers import IntegerModel, IntegerSolver, check_script
from crew.model import goals as core
from crew.model.phrases import found_in
from crew.shortcuts.any_deal import any_deal
from proofs.numbers import count
from proofs.shortcuts import totals_accounts, totals_balances, totals_goals
from proofs.shortcuts.totals_meaning import Meant, Notebook, is_seated
from proofs.smtlib import smtlib
from proofs.tables import CREWS, label

COMPARISONS = [operator.le, operator.ge, operator.gt, operator.eq, operator.ne]
PYTHON = SimpleNamespace(
    sum=sum,
    all_of=all,
    any_of=any,
    not_=operator.not_,
    implies=operator.le,
    iff=operator.eq,
    only_if=operator.mul,
)


def any_condition(seed, solver, numbers):
    chance = Random(seed)

    def number(depth):
        if not depth:
            return chance.choice(numbers)
        a, b = number(depth - 1), number(depth - 1)
        chosen = solver.only_if(condition(depth - 1), a)
        return chance.choice([a + 1, a - b, 3 * a, solver.sum([a, b, -2]), chosen])

    def condition(depth):
        compared = chance.choice(COMPARISONS)(number(depth), number(depth))
        if not depth:
            return compared
        both = [compared, condition(depth - 1)]
        joined = [solver.all_of(both), solver.any_of(both), solver.implies(*both)]
        return chance.choice([*joined, solver.iff(*both), solver.not_(compared)])

    return condition(2)


def is_possible(terms):
    return isinstance(check_script(smtlib(terms, sums=True), 1000), Model)


def test_python_the_solver_and_its_stand_in_agree():
    answers = set()
    for seed in range(60):
        values = Random(seed).choices([-1, *range(4), *range(5)], k=3)
        expected = all(0 <= n <= 3 for n in values) and any_condition(seed, PYTHON, values)
        real, book = IntegerSolver(), Notebook()
        for solver in real, book:
            numbers = [solver.number(5, 3) for _ in values]
            solver.add(*map(operator.eq, numbers, values), any_condition(seed, solver, numbers))
        found = isinstance(real.check(), IntegerModel), is_possible(book.statements)
        assert found == (expected, expected), seed
        answers.add(expected)
    assert answers == {True, False}


def test_a_count_is_how_many_terms_hold():
    a, b = Var("a"), Var("b")
    number = count([a, a, not_(b), b, True, False])
    assert [n for n in range(7) if is_possible([number == n])] == [2, 4]


@pytest.mark.parametrize("table", CREWS, ids=label)
def test_the_commander_is_seated_as_the_proofs_take_it(table):
    search = any_deal(table, distress=False)
    assert isinstance(search.solver.check({0: not_(is_seated(search.setup))}), Impossible)


def test_the_proofs_meet_every_phrase_of_a_goal(monkeypatch):
    met, is_right = set(), Meant.is_right

    def noting(self, method, *arguments):
        phrases = tuple(each for each in arguments if isinstance(each, core.Phrase))
        met.update(map(type, found_in(phrases, core.Phrase)))
        return is_right(self, method, *arguments)

    monkeypatch.setattr(Meant, "is_right", noting)
    for theorem in (
        totals_accounts.the_accounts_bound_every_tally,
        totals_balances.sorts_of_cards_add_up_to_every_set,
        totals_goals.the_totals_judge_a_goal_as_the_rules_do,
    ):
        list(theorem.cases(theorem.tables[-1]))
    unrolled_away = {core.ForEachSeat, core.InEveryRun, core.InSomeRun, core.ByCrewSize}
    unrolled_away |= {core.ForSomeSeat, core.ForEachSet, core.ForSomeSet}
    known = {kind for kind in core.Phrase.__subclasses__() if kind.__module__ == core.__name__}
    assert met == known - unrolled_away
