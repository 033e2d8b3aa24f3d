"""Which source a call follows: a stand-in's, a rule's, a fault's, and each only once."""

from proofs.evaluator import Evaluator
from proofs.fault import miswritten
from tests.proofs import specimens
from tests.proofs.snippets import function_of


def test_it_records_each_function_that_it_reads():
    evaluator = Evaluator()
    evaluator.call(function_of("Point(scaled(1)).moved()"))
    names = {name.removeprefix(f"{specimens.__name__}.") for name in evaluator.read}
    assert names == {"snippet", "scaled", "Point.moved"}


def test_an_assumed_function_is_not_read():
    evaluator = Evaluator({specimens.scaled: lambda x, by: x - by})
    assert evaluator.call(function_of("scaled(7, by=2)")) == 5
    assert f"{specimens.__name__}.scaled" not in evaluator.read


def test_a_rule_is_read_as_it_is_in_force():
    class Rule:
        written, in_force = staticmethod(specimens.scaled), staticmethod(specimens.shifted)

    assert Evaluator().call(Rule(), 5) == 6


def test_a_fault_is_seen_while_it_is_installed():
    evaluator = Evaluator()
    assert evaluator.call(specimens.shifted, 5) == 6
    with miswritten(specimens.shifted, "+", "-", "It goes the wrong way.").installed():
        assert evaluator.call(specimens.shifted, 5) == 4
    assert evaluator.call(specimens.shifted, 5) == 6


def test_a_call_with_the_very_same_arguments_is_not_run_again():
    evaluator, items = Evaluator(), (1, 2)
    assert evaluator.call(specimens.drained, items) is evaluator.call(specimens.drained, items)
