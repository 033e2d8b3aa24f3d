"""The theorems read the reference as it is imported, and tell of a change in the game's words."""

import json
from dataclasses import replace
from pathlib import Path

from click.testing import CliRunner

from crew.engine import radio, tricks
from proofs import command, reading
from proofs.checking import check
from proofs.equivalence.radio import the_reference_opens_the_radio_to_the_same_seats
from proofs.equivalence.tricks import the_reference_plays_the_same_tricks
from proofs.fault import miswritten
from proofs.tables import FOUR


def test_the_json_names_the_functions_that_were_read():
    run = CliRunner().invoke(command.main, ["the_reference_takes_the_same_bids", "--json"])
    reads = json.loads(run.output)["reads"]
    assert "crew.engine.roles.bid" in reads and "crew.engine.tricks.play" not in reads
    assert all(name.startswith("crew.engine.") for name in reads)


def test_a_changed_comparison_is_refuted_with_a_position():
    theorem = replace(the_reference_plays_the_same_tricks, tables=(FOUR,))
    with miswritten(tricks.playable, "suit == led", "suit != led", "").installed():
        report = check(theorem)
    assert report.status == "refuted"
    told = "\n".join(report.complaints)
    assert "Seat 1 holds" in told and "On the table: " in told and "the constraints" in told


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
