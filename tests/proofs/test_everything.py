"""One run of the proofs, and a second opinion on each obligation.

`make confirm` runs all of them. `make test-slow` takes some of each kind.
"""

import json

import cvc5
import pytest

from crew import engine, files
from crew.analysis.workers import in_parallel
from proofs import command, false_claims, theorems
from proofs.faults import FAULTY_RULES
from tests.agreement.profile import LONG

SOME = ["tempting", "rocket_4", "the_same_bids", "the_same_order", "the_accounts_of_a_deal"]
WORDS = [] if LONG else SOME


def cvc5_says(script):
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("strict-parsing", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    answers = []
    while not (command := parser.nextCommand()).isNull():
        answers.append(command.invoke(solver, parser.getSymbolManager()))
    return "".join(answers).strip()


def second_opinion(path):
    script = path.read_text()
    assert "(declare-const" in script and "(assert false)" not in script, path.name
    return cvc5_says(script)


@pytest.mark.slow
def test_every_theorem_stands_and_cvc5_agrees(run_proofs, tmp_path):
    run = run_proofs(*WORDS, "--json", "--smtlib", tmp_path)
    lines = [json.loads(line) for line in run.stdout.splitlines()]
    assert [line for line in lines if line["complaints"]] == []
    assert (run.returncode, run.stderr) == (0, "")

    proved = [line for line in lines if "theorem" in line]
    chosen = [each for each in theorems() if each.name in command._chosen(WORDS)]
    assert [line["theorem"] for line in proved] == [each.name for each in chosen]
    assert {each.part for each in chosen} == {"topics", "equivalence", "shortcuts"}
    for line, theorem in zip(proved, chosen, strict=True):
        assert line["status"] == "proved" and line["satisfiable"]
        faults = [theorem.faulty.get(name) or FAULTY_RULES[name] for name in line["refuted_by"]]
        assert faults and set(theorem.faulty) <= set(line["refuted_by"])
        assert {rule for f in faults for rule in (f.clause, *f.states)} >= set(line["rules"])

    refuted = [line for line in lines if "claim" in line]
    assert [line["claim"] for line in refuted] == [each.name for each in false_claims()]
    for line in refuted:
        record = files.record_from(files.Node(line["counterexample"]))
        assert record.moves and engine.replay(record).illegal is None

    paths = sorted(tmp_path.iterdir())
    assert len(paths) == sum(line["obligations"] for line in proved)
    assert {path.name.split(".")[0] for path in paths} == {line["theorem"] for line in proved}
    answers = dict(zip(paths, in_parallel(second_opinion, paths, None if LONG else 1), strict=True))
    assert {name: answer for name, answer in answers.items() if answer != "unsat"} == {}


def test_cvc5_finds_the_last_assertion_to_be_what_is_impossible(run_proofs, tmp_path):
    assert run_proofs("rocket_4_always", "--smtlib", tmp_path).returncode == 0
    script = (tmp_path / "rocket_4_always_wins.4-players.smt2").read_text()
    premises = script[: script.rindex("(assert")] + "(check-sat)"
    assert (cvc5_says(premises), cvc5_says(script)) == ("sat", "unsat")
