"""Every exporter must give a term the meaning that plain Python gives it."""

import itertools
import os
import random
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import cvc5
import pytest
import z3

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
)
from crew.logic.integers import IntegerSolver
from crew.logic.z3_terms import Translation
from proofs.smtlib import smtlib

ROOT = Path(__file__).parents[2]
NAMES = "abcd"
ASSIGNMENTS = [
    dict(zip(NAMES, values, strict=True)) for values in itertools.product([False, True], repeat=4)
]
BACKENDS = {"z3": "Z3", "cadical": "CaDiCaL", "minisat": "MiniSat", "glucose": "Glucose"}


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


def pigeons(holes):
    sits = [[Var(f"sits({bird}, {hole})") for hole in range(holes)] for bird in range(holes + 1)]
    return [*map(any_of, sits), *(at_most(hole, 1) for hole in zip(*sits, strict=True))]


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


def test_z3_expressions_and_their_models_mean_what_the_term_means():
    rng, translation, solver = random.Random(3), Translation(), z3.SimpleSolver()
    for _ in range(200):
        term, means = random_term(rng)
        values = rng.choice(ASSIGNMENTS)
        assert solver.check([z3.Bool(name) == value for name, value in values.items()]) == z3.sat
        assert z3.is_true(solver.model().eval(translation.expression(term))) == means(values)
        assert translation.model(solver.model())[term] == means(values)
    elsewhere = solver.model().translate(z3.Context())
    assert {name: translation.model(elsewhere)[Var(name)] for name in NAMES} == values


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
    assert Solver(pigeons(13), backend=backend).check(limit=TimeLimit(0.02)) == Unknown()


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_limit_on_conflicts_binds_one_question(backend):
    solver = Solver(pigeons(7), backend=backend)
    assert solver.check(conflicts=10) == Unknown()
    assert solver.check() == Impossible(frozenset())


@pytest.mark.parametrize("backend", BACKENDS)
def test_a_model_names_its_solver(backend):
    assert Solver([Var("a")], backend=backend).check().solver == BACKENDS[backend]


def test_a_time_limit_is_not_charged_for_waiting_or_for_other_threads():
    def work():
        own = TimeLimit(0.2)
        while not own.run_out:
            pass

    limit, other = TimeLimit(0.1), threading.Thread(target=work)
    other.start()
    other.join()
    assert not limit.run_out
    limit.cut_to(0)
    assert limit.run_out
    limit.restart()
    limit.cut_to(5)
    assert 0 < limit.left <= 0.1


def test_z3_gets_its_processor_time_on_a_busy_machine(monkeypatch):
    """The thread's clock runs as if it got a quarter of a core."""
    solver, check, calls = Solver(pigeons(13)), z3.Solver.check, []
    monkeypatch.setattr(time, "thread_time", lambda: time.perf_counter() / 4)
    monkeypatch.setattr(z3.Solver, "check", lambda *args: calls.append(1) or check(*args))
    limit = TimeLimit(0.1)
    assert solver.check(limit=limit) == Unknown()
    assert limit.run_out
    assert len(calls) > 1


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
@pytest.mark.parametrize("backend", BACKENDS)
def test_ctrl_c_reaches_the_caller(backend):
    code = f"""
import signal
from tests.constraints.test_logic import Solver, pigeons
signal.signal(signal.SIGINT, signal.default_int_handler)
solver = Solver(pigeons(13), backend="{backend}")
solver.check(conflicts=1)
try:
    print(flush=True)
    solver.check()
except KeyboardInterrupt:
    print("interrupted", flush=True)
"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=ROOT) as child:
        try:
            child.stdout.readline()
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=60)[0] == b"interrupted\n"
        finally:
            child.kill()


def test_arithmetic_has_the_same_three_answers():
    solver = IntegerSolver()
    a, b = solver.number(3), solver.number(9, 4)
    flags = {name: solver.flag() for name in ("seven", "level", "idle")}
    solver.add(solver.implies(flags["seven"], solver.sum([a, b]) == 7))
    solver.add(solver.implies(flags["level"], solver.not_(solver.any_of([a < b, b < a]))))
    model = solver.check({"seven": flags["seven"]})
    assert (model[a], model[b], model.solver) == (3, 4, "Z3")
    assert solver.check(flags) == Impossible(frozenset({"seven", "level"}))
    assert solver.check(limit=TimeLimit(0)) == Unknown()


def test_a_limit_on_conflicts_binds_one_question_of_arithmetic():
    solver = IntegerSolver()
    solver.add(
        *(a != b for a, b in itertools.combinations([solver.number(4) for _ in "abcdef"], 2))
    )
    assert solver.check(conflicts=1) == Unknown()
    assert solver.check() == Impossible(frozenset())


def test_a_formula_cannot_be_mistaken_for_a_truth_value():
    with pytest.raises(TypeError, match="ask a solver"):
        bool(Var("a"))
