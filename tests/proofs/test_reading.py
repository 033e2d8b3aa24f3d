"""The theorems read the reference as it is imported, and tell of a change in the game's words."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from crew.engine import assignment, attempt, bids, passing, radio, steps, tricks, verdict
from proofs import command, reading, theorems
from proofs.checking import check, decide
from proofs.equivalence.radio import the_reference_opens_the_radio_to_the_same_seats
from proofs.equivalence.tricks import the_reference_plays_the_same_tricks
from proofs.fault import miswritten
from proofs.tables import FOUR


def test_the_json_names_the_functions_that_were_read():
    run = CliRunner().invoke(command.main, ["the_reference_takes_the_same_bids", "--json"])
    reads = json.loads(run.output)["reads"]
    assert "crew.engine.bids.bid" in reads and "crew.engine.tricks.play" not in reads
    assert all(name.startswith(("crew.engine.", "crew.model.")) for name in reads)


def test_a_changed_comparison_is_refuted_with_a_position():
    theorem = replace(the_reference_plays_the_same_tricks, tables=(FOUR,))
    with miswritten(tricks.playable, "suit == led", "suit != led", "").installed():
        report = check(theorem)
    assert report.status == "refuted"
    told = "\n".join(report.complaints)
    assert "Seat 1 holds" in told and "On the table: " in told and "constraints" in told


def test_code_that_cannot_be_read_is_neither_proved_nor_refuted():
    theorem = replace(the_reference_opens_the_radio_to_the_same_seats, tables=(FOUR,))
    with miswritten(radio._check_moment, "if state.trick:", "while state.trick:", "").installed():
        report = check(theorem)
    assert report.status == "unknown"
    assert report.complaints[:2] == [
        "the source cannot be read: the evaluator does not know this While",
        "in _check_moment: while state.trick:",
    ]


def test_a_path_that_cannot_be_followed_refutes_nothing():
    theorem = replace(the_reference_opens_the_radio_to_the_same_seats, tables=(FOUR,))
    lazily = "any(1 // n for n in (1, 0)) and state.trick:"
    with miswritten(radio._check_moment, "state.trick:", lazily, "").installed():
        report = check(theorem)
    assert report.status == "unknown" and "It cannot be followed" in "".join(report.complaints)


def test_each_part_of_the_trusted_code_exists():
    root = Path(__file__).parents[2]
    assert all(list(root.glob(each)) for patterns in reading.TRUSTED.values() for each in patterns)
    assert all(reading.trusted_lines().values())


def test_a_function_of_the_reference_chooses_its_theorem():
    run = CliRunner().invoke(command.main, ["playable", "--list", "--json"])
    assert json.loads(run.output)["theorem"] == "the_reference_plays_the_same_tricks"


@pytest.mark.parametrize(
    ("function", "right", "wrong", "name"),
    [
        (tricks.play, "state.trick)):", "state.trick)) and not state.table.goals:", "plays"),
        (attempt.turn, "tricks.next_player(state)", "state.leader", "plays"),
        (
            assignment._take,
            "task.owner is not None",
            "task.owner is not None or not state.start.jarvis",
            "drafts",
        ),
        (attempt.turn, "roles.next_drafter(state)", "state.commander", "lets"),
        (
            steps._has_moves,
            "roles.undrafted(state)",
            "roles.undrafted(state)[1:]",
            "keeps_the_same_order",
        ),
        (bids.bids_of, "own.role: tricks", "own.role: state.bids[0]", "binds"),
        (attempt.begin, '== "random"', '!= "draft"', "begins"),
        (verdict.judge, "standing.reason, goal.id", "standing.reason, 'another'", "gives"),
        (
            attempt._end_trick,
            "after_trick(state) if",
            "after_trick(state._replace(tricks=())) if",
            "gives",
        ),
        (
            passing.pass_card,
            "follow_cards(state)",
            "follow_cards(state)._replace(leader=0)",
            "moves_the_same_roles",
        ),
        (
            passing.pass_card,
            "== ROCKET",
            '== ROCKET and state.table.rulings.collector_fixed != "after-distress"',
            "passes",
        ),
    ],
)
def test_no_mistake_falls_between_two_theorems(function, right, wrong, name):
    (theorem,) = (each for each in theorems() if each.name.startswith(f"the_reference_{name}"))
    with miswritten(function, right, wrong, "").installed():
        assert decide(replace(theorem, tables=theorem.tables[:2])).status != "proved"


def test_a_part_of_the_mission_that_is_left_out_is_not_blamed_on_the_reference():
    theorem = replace(the_reference_opens_the_radio_to_the_same_seats, tables=(FOUR,))
    with miswritten(
        radio._check_moment, "if state.trick:", "if state.table.mission.bids:", ""
    ).installed():
        report = check(theorem)
    assert report.status == "unknown"
    assert "it reads bids, which this proof leaves out" in " ".join(report.complaints)


def test_a_fault_whose_words_are_gone_is_a_complaint():
    stale = {"stale": miswritten(radio.send, "no such words", "", "")}
    report = check(
        replace(the_reference_opens_the_radio_to_the_same_seats, tables=(FOUR,), faulty=stale)
    )
    assert report.status == "proved" and "must be respelt" in report.complaints[0]


def test_a_theorem_that_no_longer_fits_the_code_is_unknown():
    report = check(replace(the_reference_plays_the_same_tricks, function=lambda _: {}["field"]))
    assert report.status == "unknown" and "does not fit the code" in report.complaints[0]
