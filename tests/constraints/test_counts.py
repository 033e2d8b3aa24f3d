"""The clauses for counts, against every value of what is counted."""

from itertools import combinations_with_replacement, product

from crew.logic import Model, Solver, Var, between, not_


def allows(solver, terms, values, *more):
    fixed = [term if value else not_(term) for term, value in zip(terms, values, strict=True)]
    return isinstance(solver.check(dict(enumerate([*fixed, *more]))), Model)


def test_counts_that_share_a_counter_hold_just_when_the_number_is_within_bounds():
    terms, solver = [Var(f"x{n}") for n in range(6)], Solver(backend="minisat")
    for size in 4, 6, 5:
        for least, most in combinations_with_replacement(range(size + 1), 2):
            count = between(terms[:size], least, most)
            for values in product([False, True], repeat=size):
                holds = least <= sum(values) <= most
                assert allows(solver, terms[:size], values, count) == holds
                assert allows(solver, terms[:size], values, not_(count)) != holds
