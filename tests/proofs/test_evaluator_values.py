"""A merged value is each of the values that went into it, and is equal to just what they are."""

from itertools import pairwise, product

import pytest

from crew.logic import Var, and_, not_
from crew.model.cards import Card
from proofs.evaluator.operations import equal
from proofs.evaluator.values import Fields, choose, count, if_then, total, value_in
from tests.proofs.snippets import models, spelt_out
from tests.proofs.specimens import Box, Colour, Point

P, Q = Var("p"), Var("q")
VALUES = [
    *(None, False, True, 0, 1, Colour.RED, "P1", Card("P1")),
    *((), (1,), (True,), (0, 1), (1, 0, 1), ((0,), 1), [], [1], [2, 1, 1], [1, 2]),
    *(set(), {1}, {1, 2}, frozenset([1]), frozenset([2])),
    *({}, {1: 2}, {1: 2, 0: 1}, {0: 1, 1: 3}),
    *(Point(0, 1), Point(1, 1), Box(1), Box((0, 1))),
]


@pytest.mark.parametrize("third", [None, (1, 1), [1, 0], {2, 3}, Fields(Point, {"x": P, "y": 2})])
def test_a_choice_of_three_is_each_of_them(third):
    for one, other in product(VALUES, repeat=2):
        merged = choose([(and_(P, Q), one), (and_(P, not_(Q)), other), (not_(P), third)])
        for model in models("pq"):
            expected = (one if model[Q] else other) if model[P] else value_in(model, third)
            assert spelt_out(value_in(model, merged)) == spelt_out(expected)


def test_two_choices_are_equal_where_their_values_are():
    values = [value for value in VALUES if not isinstance(value, dict)]
    neighbours = list(pairwise(values))
    for ones, others in product(neighbours, repeat=2):
        same = equal(if_then(P, *ones), if_then(Q, *others))
        for model in models("pq"):
            assert model[same] == (ones[not model[P]] == others[not model[Q]]), (ones, others)


@pytest.mark.parametrize("counting", [count, total])
@pytest.mark.parametrize("times", [0, 1, 7])
def test_a_count_is_how_many_hold(counting, times):
    terms = [True, False, *[P, Q, not_(P)] * times]
    for model in models("pq"):
        assert value_in(model, counting(terms)) == model.count(terms)
