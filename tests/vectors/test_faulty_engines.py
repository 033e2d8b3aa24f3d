"""The vectors alone catch every faulty engine of the catalogue."""

import pytest

from crew import engine, files
from crew.conform.server import view_data
from crew.conform.vectors import stored, suite
from crew.model.errors import InputError
from tests.faults.engines import FAULTY_ENGINES


def accepted(file):
    try:
        return bool(files.record_from(files.Node(file)))
    except InputError:
        return False


def fails(vector, record, seen_in):
    """Only a fault of timing is caught by the trick of its verdict, and none by its clause."""
    state, _, illegal = engine.replay(record)
    expect = vector["expect"]
    if seen_in == "views":
        return any(view_data(state, view["seat"]) != view for view in vector.get("views", ()))
    if seen_in == "timing":
        return state.verdict.trick != expect.get("trick", state.verdict.trick)
    result = "illegal" if illegal else state.verdict.result
    if result == "open":
        listed = {"legal": engine.legal_cards, "moves": engine.legal_moves}
        return result not in vector["accept"] or any(
            set(map(str, listed[key](state))) != set(expect[key]) for key in listed if key in expect
        )
    return result != expect["result"]


@pytest.mark.slow
@pytest.mark.parametrize("name", FAULTY_ENGINES)
def test_a_faulty_engine_fails_some_vector(records, name):
    fault = FAULTY_ENGINES[name]
    likeliest_first = sorted(suite(), key=lambda vector: fault.clause not in vector["clauses"])
    with fault.installed():
        if fault.seen_in == "starts":
            misdeal = any(accepted(vector["file"]) for vector in stored("misdeals"))
            assert misdeal or not all(accepted(vector["game"]) for vector in likeliest_first)
            return
        caught_by = next(
            (v for v in likeliest_first if fails(v, records[v["id"]], fault.seen_in)), None
        )
    assert caught_by
    assert not fails(caught_by, records[caught_by["id"]], fault.seen_in)
