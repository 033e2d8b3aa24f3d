"""One run of all the proofs, and a second opinion on each obligation.

It is a single test so that the proofs run once, however the tests are shared among processes.
"""

import json

import cvc5

from crew import engine, files
from proofs import false_claims, theorems
from proofs.faults import FAULTY_RULES


def cvc5_says(script):
    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("strict-parsing", "true")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    answers = []
    while not (command := parser.nextCommand()).isNull():
        answers.append(command.invoke(solver, parser.getSymbolManager()))
    return "".join(answers).strip()


def test_every_theorem_stands_and_cvc5_agrees(run_proofs, tmp_path):
    run = run_proofs("--json", "--smtlib", tmp_path)
    lines = [json.loads(line) for line in run.stdout.splitlines()]
    assert [line for line in lines if line["complaints"]] == []
    assert (run.returncode, run.stderr) == (0, "")

    proved = [line for line in lines if "theorem" in line]
    assert [line["theorem"] for line in proved] == [each.name for each in theorems()]
    for line in proved:
        assert line["status"] == "proved" and line["satisfiable"]
        assert {FAULTY_RULES[name].clause for name in line["refuted_by"]} == set(line["rules"])

    refuted = [line for line in lines if "claim" in line]
    assert [line["claim"] for line in refuted] == [each.name for each in false_claims()]
    for line in refuted:
        record = files.record_from(files.Node(line["counterexample"]))
        assert record.moves and engine.replay(record).illegal is None

    paths = sorted(tmp_path.iterdir())
    assert len(paths) == sum(line["obligations"] for line in proved)
    assert {path.name.split(".")[0] for path in paths} == {line["theorem"] for line in proved}
    answers = {}
    for path in paths:
        script = path.read_text()
        assert "(declare-const" in script and "(assert false)" not in script, path.name
        answers[path.name] = cvc5_says(script)
    assert {name: answer for name, answer in answers.items() if answer != "unsat"} == {}


def test_cvc5_finds_the_last_assertion_to_be_what_is_impossible(run_proofs, tmp_path):
    assert run_proofs("rocket_4_always", "--smtlib", tmp_path).returncode == 0
    script = (tmp_path / "rocket_4_always_wins.4-players.smt2").read_text()
    premises = script[: script.rindex("(assert")] + "(check-sat)"
    assert (cvc5_says(premises), cvc5_says(script)) == ("sat", "unsat")
