"""Every exporter must give a term the meaning that plain Python gives it."""

import itertools
import random

import cvc5
import pytest

from crew.logic import (
    Impossible,
    Model,
    Solver,
    TimeLimit,
    Unknown,
    Var,
    all_of,
    any_of,
    at_most,
    between,
    iff,
    implies,
    not_,
    smtlib,
)

NAMES = "abcd"
ASSIGNMENTS = [
    dict(zip(NAMES, values, strict=True)) for values in itertools.product([False, True], repeat=4)
]
BACKENDS = ["z3", "cadical"]


def random_term(rng, depth=3):
    """A term, and a Python function with the meaning that it should have."""
    if depth == 0:
        leaf = rng.choice([*NAMES, *NAMES, True, False])
        return (leaf, lambda _: leaf) if isinstance(leaf, bool) else (Var(leaf), lambda v: v[leaf])
    terms, means = zip(
        *(random_term(rng, depth - 1) for _ in range(rng.randint(2, 4))), strict=True
    )
    least, most = rng.randint(-1, 2), rng.randint(0, 4)
    return rng.choice(
        [
            (all_of(terms), lambda v: all(m(v) for m in means)),
            (any_of(terms), lambda v: any(m(v) for m in means)),
            (not_(terms[0]), lambda v: not means[0](v)),
            (iff(*terms[:2]), lambda v: means[0](v) == means[1](v)),
            (between(terms, least, most), lambda v: least <= sum(m(v) for m in means) <= most),
        ]
    )


def fixed(values):
    return {name: Var(name) if value else not_(Var(name)) for name, value in values.items()}


def cvc5_answer(script):
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("strict-parsing", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "script")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, parser.getSymbolManager())
    return output.strip()


@pytest.mark.parametrize("backend", BACKENDS)
def test_clauses_and_models_mean_what_the_term_means(backend):
    rng = random.Random(1)
    for _ in range(60):
        term, means = random_term(rng)
        solver = Solver([term], backend=backend)
        for values in ASSIGNMENTS:
            assert Model(values)[term] == means(values)
            assert isinstance(solver.check(fixed(values)), Model) == means(values)


def test_cvc5_reads_the_same_meaning_from_smtlib():
    rng = random.Random(2)
    for _ in range(150):
        term, means = random_term(rng)
        values = rng.choice(ASSIGNMENTS)
        answer = cvc5_answer(smtlib([term, *fixed(values).values()]))
        assert answer == ("sat" if means(values) else "unsat")


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_core_names_the_assumptions_that_clash(backend):
    a, b, c = map(Var, "abc")
    solver = Solver([implies(a, b)], backend=backend)
    assert solver.check({"a": a, "c": c, "not b": not_(b)}) == Impossible(frozenset({"a", "not b"}))
    assert solver.check({"a": a})[b]
    solver.add(not_(b))
    assert solver.check({"a": a, "c": c}) == Impossible(frozenset({"a"}))
    assert solver.check({"never": False, "c": c}) == Impossible(frozenset({"never"}))


@pytest.mark.parametrize("backend", BACKENDS)
def test_running_out_of_time_is_unknown(backend):
    sits = [[Var(f"sits({bird}, {hole})") for hole in range(13)] for bird in range(14)]
    pigeons = [*map(any_of, sits), *(at_most(hole, 1) for hole in zip(*sits, strict=True))]
    assert Solver(pigeons, backend=backend).check(limit=TimeLimit(0.02)) == Unknown()


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_limit_on_conflicts_binds_one_question(backend):
    sits = [[Var(f"sits({bird}, {hole})") for hole in range(7)] for bird in range(8)]
    pigeons = [*map(any_of, sits), *(at_most(hole, 1) for hole in zip(*sits, strict=True))]
    solver = Solver(pigeons, backend=backend)
    assert solver.check(conflicts=10) == Unknown()
    assert solver.check() == Impossible(frozenset())


def test_a_formula_cannot_be_mistaken_for_a_truth_value():
    with pytest.raises(TypeError, match="ask a solver"):
        bool(Var("a"))
