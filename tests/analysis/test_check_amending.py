"""What `check` finds by changing a goal: keys that never matter, and bounds that would work."""

import pytest

from crew import files
from crew.analysis.check import check
from crew.files.missions import library_missions
from crew.model.table import Table
from tests.analysis.test_check import ROLES, cards, checked, of_kind, result, tricks

FIRST = 'winner = "commander", exactly = 1'
IDLE = {
    "a trick beyond the deal": (f"{FIRST}, at = [1, 11, 12]", [(["at"], [11, 12])]),
    "not beyond the deal": (f"{FIRST}, not_at = 12", [(["not_at"], [])]),
    "what wins is there": (f'{FIRST}, won_with = "9s", containing = "9s"', [(["containing"], [])]),
    "who has rocket 4": (f'{FIRST}, won_with = "R4", at = 1', [(["winner"], [])]),
    "a word within another": (f'{FIRST}, led_with = ["pink", "P9"]', [(["led_with"], ["P9"])]),
    "a card that cannot win": (
        f'{FIRST}, won_with = ["P1", "P9"], containing = "P2"',
        [(["won_with"], ["P1"])],
    ),
    "a sum out of reach": (
        f"{FIRST}, sum = {{at_least = 20, at_most = 40}}",
        [(["sum", "at_most"], [])],
    ),
    "a part that is never met": (
        'winner = "commander", any_of = [{exactly = 2}, {at_least = 11}]',
        [(["any_of", 2], [])],
    ),
    "all that matters": (f'{FIRST}, at = [1, 10], led_with = "pink but not P9"', []),
    "a goal that is always met": ('won_with = "P1", containing = "P2", at = 1, exactly = 0', []),
}


@pytest.mark.parametrize("name", IDLE)
def test_what_can_never_matter_is_found(name):
    keys, idle = IDLE[name]
    report = checked(tricks("x", keys))
    found = [(f.details["place"], f.details["words"]) for f in of_kind(report, "idle-filter")]
    assert (report.verdict, found, of_kind(report, "unsettled")) == ("consistent", idle, [])


def test_an_idle_word_is_told_with_its_place_and_only_for_the_crews_that_it_is_idle_for():
    text = tricks(
        "x", 'winner = "commander", all_of = [{at_most = 5}, {at = [1, 12], exactly = 0}]'
    )
    (finding,) = of_kind(checked(text), "idle-filter")
    assert finding.sentence.startswith('In the goal "x", 12 in "at" in part 2 of "all_of" can')
    assert finding.grounds
    assert not of_kind(checked(text, 3), "idle-filter")


@pytest.mark.parametrize(("fifth", "idle"), [(10, 0), (12, 1)])
def test_a_goal_with_a_number_for_each_crew_has_an_idle_key_only_if_it_is_idle_for_all(fifth, idle):
    text = tricks("x", f"{FIRST}, not_at = {{3 = 14, 4 = 11, 5 = {fifth - 2}}}")
    assert len(of_kind(checked(text), "idle-filter")) == idle


@pytest.mark.parametrize(("players", "idle"), [("[3]", 1), ("[3, 4]", 0)])
def test_a_filter_that_another_crew_of_the_mission_needs_is_not_idle(players, idle):
    goal = tricks("x", f'{FIRST}, every_card = "colours", sum = 22')
    assert len(of_kind(checked(f"players = {players}\n{goal}", 3), "idle-filter")) == idle


@pytest.mark.slow
@pytest.mark.parametrize("players", [3, 5])
def test_no_shipped_mission_has_an_idle_key(players):
    logbook = map(files.logbook_mission, files.LOGBOOK)
    for mission in (each for each in (*library_missions(), *logbook) if each.goals):
        report = check(Table.of(mission, players), 300)
        assert not of_kind(report, "idle-filter") + of_kind(report, "unsettled"), mission.title


EACH = 'winner = "each", '
MENDED = {
    "more than": (tricks("x", EACH + "more_than = 3"), [{"more_than": 1}]),
    "fewer than": (tricks("x", EACH + "fewer_than = 2"), [{"fewer_than": 4}]),
    "by crew": (
        tricks("x", EACH + "at_least = {3 = 4, 4 = 3, 5 = 1}"),
        [{"at_least": {"3": 4, "4": 2, "5": 1}}],
    ),
    "in a row": (
        'goals.x = {count = "tricks-in-a-row", winner = "each", at_least = 3}',
        [{"at_least": 2}],
    ),
    "parts": (
        tricks("x", 'winner = "commander", any_of = [{exactly = 0}, {at_least = 12}]'),
        [{"at_most": 1}, {"at_least": 10}],
    ),
    "a rival": (
        ROLES + cards("x", 'winner = "a", of = "9s", at_least = {of = "8s", plus = 6}'),
        [{"at_least": {"of": "8s", "plus": 4}}],
    ),
    "all there is": (cards("x", 'of = "pink", at_most = 3'), []),
    "what every game has": (tricks("x", "exactly = 7"), []),
    "none at all": (tricks("x", EACH + 'won_with = "R4", at_least = 1'), []),
    "what no trick has": (tricks("x", 'won_with = "P1", containing = "P2", exactly = 1'), []),
    "some, and never none": (tricks("x", EACH + 'won_with = "P9 B9", exactly = 1'), []),
    "none, and never some": (
        tricks("x", 'winner = "commander", exactly = 0'),
        [{"at_most": 1}],
    ),
    "none for this crew alone": (
        tricks("x", 'winner = "commander", exactly = {3 = 2, 4 = 0, 5 = 1}'),
        [{"at_least": {"3": 2, "4": 0, "5": 1}, "at_most": {"3": 2, "4": 1, "5": 1}}],
    ),
    "two who want one trick": (
        ROLES
        + tricks("x", 'winner = "a", at = 1, exactly = 1')
        + tricks("y", 'winner = "b", at = 1, exactly = 1'),
        [],
    ),
    "what is included": ('include = ["deep-sea/all-9s", "deep-sea/at-least-three-9s"]', []),
    "an empty part": (
        tricks("x", 'all_of = [{at_most = 7}, {winner = "commander", at_most = 1}]'),
        [],
    ),
}


@pytest.mark.parametrize("name", MENDED)
def test_a_repair_is_won_and_still_asks_something(name):
    text, bounds = MENDED[name]
    report = checked(text, thorough=False)
    nearest = of_kind(report, "nearest-bound")
    assert (report.verdict, [each.details["bounds"] for each in nearest]) == ("impossible", bounds)
    assert all(result(each.game) == "won" for each in nearest)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("by crew", 'In the goal "x", at_least = { 3 = 4, 4 = 2, 5 = 1 } is'),
        ("parts", 'In part 1 of "any_of" in the goal "x", at_most = 1 is'),
        ("a rival", 'In the goal "x", at_least.plus = 4 is'),
    ],
)
def test_a_repair_is_spelt_as_in_the_file(name, words):
    nearest = of_kind(checked(MENDED[name][0], thorough=False), "nearest-bound")
    assert nearest[0].sentence.startswith(words)


def test_a_repair_ends_with_what_the_goal_then_asks():
    report = checked(MENDED["none, and never some"][0], thorough=False)
    (nearest,) = of_kind(report, "nearest-bound")
    assert nearest.sentence.endswith("The goal then reads: The commander may win at most 1 trick.")
