"""`crew show` of several missions, a campaign and the library."""

import json

import pytest
from click.testing import CliRunner

from crew import Mission
from crew.cli import main
from crew.files.shipped import library_names

KEYS = ["mission", "title", "sentences", "rulings", "data"]
LATE = "add-ons/endurance-late-tasks"


def show(*arguments, **keys):
    arguments = ["show", *map(str, arguments)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False, **keys)


def lines(*arguments):
    return list(map(json.loads, show(*arguments, "--json").stdout.splitlines()))


def test_several_missions_are_told_as_each_is_alone():
    names = 16, "deep-sea/no-pink", 5
    assert show(*names).stdout == "\n".join(show(name).stdout for name in names)
    assert [(line["mission"], list(line)) for line in lines(*names)] == [(n, KEYS) for n in names]


def test_all_faults_are_told_and_nothing_else():
    result = show(1, 51, "deep-sea/nopink", LATE, "--players", 4)
    assert (result.exit_code, result.stdout, len(result.stderr.splitlines())) == (2, "", 2)


def test_a_mission_that_does_not_suit_the_crew_is_named_among_several():
    data = json.dumps({"players": [3]})
    alone, second = (show(*some, "--players", 4, input=data) for some in (["-"], [1, "-"]))
    assert alone.stderr.startswith("the mission is for 3 players, not 4.")
    assert second.stderr == f"standard input: {alone.stderr}"


def test_without_a_mission_it_says_what_can_be_shown():
    result = show()
    assert (result.exit_code, "crew show --library" in result.stderr) == (2, True)


@pytest.mark.parametrize("rest", [{"goals": {"g": {"max_lead": 1}}}, {"missions": [16]}])
def test_a_story_and_a_credit_stay_text(rest):
    texts = {"title": "T", "story": "Ice.\n\n- No \x1b[2Jrule", "credit": "A\x07\nfriend"}
    told = show("-", input=json.dumps(texts | rest)).stdout.splitlines()
    assert told[1:4] == ["  | Ice.", "  |", r"  | - No \x1b[2Jrule"]
    assert r"  Credit: A\x07 friend" in told


def test_a_campaign_is_told_in_order_and_for_the_crew():
    heads = [part.partition("\n")[0] for part in show(LATE, "--players", 5).stdout.split("\n\n")]
    assert heads == [
        "Endurance: late tasks, 2 of 9 missions",
        "1. Not before trick 3, 5 players",
        "2. Not before trick 4, 5 players",
    ]
    assert [line["title"] for line in lines(LATE)] == [
        f"Not before trick {n}" for n in range(3, 12)
    ]


def test_the_library_is_listed_with_what_each_asks():
    listing = show("--library").stdout
    assert [row.split()[0] for row in listing.splitlines() if row[:1].strip()] == [*library_names()]
    assert (
        "no-pink  Steer clear of pink\n    The owner must win none of the pink cards.\n" in listing
    )
    assert listing == show("add-ons", "Deep-Sea/").stdout
    assert "adds up to at most 15." in show("deep-sea", "--players", 5).stdout


def test_the_library_in_json_has_a_line_for_each_name():
    found = {line["mission"]: line for line in lines("--library")}
    assert {(name, *line) for name, line in found.items()} == {(n, *KEYS) for n in library_names()}
    assert found["deep-sea/open-bid"]["sentences"] == Mission("deep-sea/open-bid").sentences()
    assert len(found[LATE]["data"]["missions"]) == 9


def test_a_file_comes_before_a_shelf(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deep-sea").write_text('title = "Mine"')
    assert show("deep-sea").stdout.startswith("Mine\n")
    assert "deep-sea/no-pink" in show("--library").stdout
