"""Each "no" names the theorems behind it, and no others."""

import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import crew
from crew import files
from crew.analysis.solve import deciding, solve, why_unwinnable
from crew.cli import main
from crew.logic import Unknown
from crew.shortcuts.copied_tricks import CopiedTricks
from crew.shortcuts.counting import CountingArgument
from crew.shortcuts.grounds import THEOREMS, rests_on
from proofs import theorems
from tests.analysis.test_check import checked, of_kind, tricks
from tests.analysis.test_compare import IDLE, compared, ranked
from tests.analysis.test_solve import HOPELESS, OPEN, first_unwinnable, record_of

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
FAIR_SHARES = str(EXAMPLES / "missions" / "fair-shares.toml")
ONE_SLIP = str(EXAMPLES / "games" / "one-slip.toml")

SEARCH = {"constraints", "playing on", "one winner"}
KNOWN_DEAL = SEARCH | {"copied tricks"}
OF_TASKS = KNOWN_DEAL | {"task cards"}
ANY_DEAL = SEARCH | {"leftover card", "any deal", "demands"}
COUNTED = SEARCH | {"one owner", "any deal", "demands", "counting"}


@pytest.fixture
def without_counting(monkeypatch):
    monkeypatch.setattr(CountingArgument, "turn", lambda *_: Unknown())


def test_every_name_is_a_theorem_and_every_theorem_of_a_shortcut_is_cited():
    cited = set(rests_on(frozenset(THEOREMS)))
    assert all(THEOREMS.values())
    assert cited - {each.name for each in theorems()} == set()
    assert {each.name for each in theorems() if each.part == "shortcuts"} - cited == set()


@pytest.mark.parametrize("ground", THEOREMS)
def test_what_a_cited_theorem_takes_from_another_is_cited_too(ground):
    named = {each.name: each for each in theorems()}
    cited = set(rests_on(frozenset([ground, "constraints", "playing on"])))
    for theorem in map(named.get, cited):
        taken = set(re.findall(r"`(\w+)`", theorem.remark)) & named.keys()
        assert taken | {each.name for each in getattr(theorem, "assuming", ())} <= cited


def test_a_yes_rests_on_no_theorem():
    ruled = crew.check(17, 4)
    assert (ruled.rests_on, [f.rests_on for f in ruled.findings]) == ([], [[]])
    assert crew.solve(OPEN).rests_on == []
    incomparable = crew.compare(9, 16, 4)
    assert (incomparable.relation, incomparable.rests_on) == ("incomparable", [])


def test_an_unknown_rests_on_no_theorem():
    assert crew.solve(HOPELESS, time_limit=1e-9).rests_on == []
    assert crew.check(FAIR_SHARES, 4, time_limit=1e-9).rests_on == []
    assert crew.compare(44, 13, 4, time_limit=1e-9).rests_on == []


def test_what_the_reference_says_itself_rests_on_no_theorem():
    lost = crew.solve(ONE_SLIP, explain=False)
    assert (lost.verdict, lost.rests_on) == ("unwinnable", [])
    unfit = crew.check({"tasks": {"count": 30}}, 3, variant="challenge")
    assert (unfit.verdict, unfit.rests_on) == ("impossible", [])


def test_an_unwinnable_deal_rests_on_the_copies_and_on_the_owners_only_if_they_are_open():
    assert crew.solve(HOPELESS, explain=False).rests_on == rests_on(KNOWN_DEAL)
    drafted = {"mission": {"tasks": {"count": 1}, **files.mission_data(files.logbook_mission(5))}}
    record = record_of(HOPELESS | drafted | {"tasks": ["P5"]})
    assert solve(record).grounds == KNOWN_DEAL | {"one owner"}


def test_the_last_trick_needs_no_copy():
    game = crew.Game.deal({"goals": {"g": {"count": "tricks", "at_least": 10}}}, 4, seed=1)
    while len(game.tricks) < 9 or not game.view(0).trick:
        game = game.play(game.legal_cards[0])
    formula = CopiedTricks(record_of(game.to_dict()))
    formula.state_counts()
    assert formula.grounds(only_legal=True) == SEARCH | {"leftover card"}


def test_the_counts_of_suits_are_named_only_once_they_are_stated(monkeypatch):
    record = first_unwinnable(31, 5)
    assert solve(record).grounds == OF_TASKS
    monkeypatch.setattr(deciding, "_CONFLICTS_A_ROUND", 1)
    assert solve(record).grounds == OF_TASKS | {"suit lengths"}


def test_a_win_that_needs_the_distress_signal_says_why_it_does():
    solution = solve(first_unwinnable(8, 5), distress=True)
    assert (solution.verdict, solution.grounds) == ("winnable", OF_TASKS)
    assert not solve(record_of({**OPEN, "mission": 17}), distress=True).grounds


def test_an_explanation_adds_its_own_grounds():
    reasons = why_unwinnable(files.read_record(ONE_SLIP))
    assert reasons.grounds == OF_TASKS
    assert crew.solve(ONE_SLIP).rests_on == rests_on(OF_TASKS | {"copied tricks are legal"})


def test_counting_is_named_if_it_gave_the_refutation_or_the_argument():
    conflict, nearest = checked(tricks("x", 'winner = "each", at_least = 3')).findings
    assert COUNTED <= conflict.grounds <= COUNTED | ANY_DEAL
    assert (nearest.kind, nearest.grounds) == ("nearest-bound", set())


def test_a_nearest_bound_rests_on_the_nearer_ones_that_fail():
    (mended,) = of_kind(checked(tricks("x", 'winner = "each", at_least = 3'), 5), "nearest-bound")
    assert mended.details["bounds"] == {"at_least": 1}
    assert mended.grounds in (COUNTED, ANY_DEAL)


@pytest.mark.parametrize(
    ("mission", "kind", "grounds"),
    [
        ((EXAMPLES / "missions" / "round-in-circles.toml").read_text(), "cycle", ANY_DEAL),
        (tricks("x", "at_least = 1"), "unlosable", ANY_DEAL),
        (tricks("x", "at_least = 1") + "tasks.count = 1", "redundant", ANY_DEAL | {"one owner"}),
        ('roles.cook = "crew-picks"\ntasks.count = 1', "idle-role", {"constraints"}),
        (
            'roles.a = "crew-picks"\n' + tricks("x", 'winner = "a", at_least = 0'),
            "idle-role",
            ANY_DEAL,
        ),
        (
            "radio.from_trick = 3\n" + tricks("x", 'winner = "commander", at = [1], exactly = 1'),
            "idle-radio",
            ANY_DEAL - {"demands"},
        ),
        ("radio.from_trick = 12\ntasks.count = 1", "idle-radio", set()),
        ('tasks = {count = 2, tokens = [">"]}', "idle-setup", {"constraints"}),
    ],
)
def test_each_finding_has_its_own_grounds(mission, kind, grounds, without_counting):
    report = checked(mission)
    (finding,) = of_kind(report, kind)
    assert finding.grounds == grounds <= report.grounds


def test_jarvis_has_a_fact_of_its_own(without_counting):
    report = checked(tricks("x", "at_least = 1"), 2, thorough=False)
    assert report.grounds == ANY_DEAL | {"leftover card of JARVIS"}


def test_a_comparison_rests_on_the_side_that_never_wins_alone(without_counting):
    harder, easier = crew.compare(44, 13, 4), crew.compare(13, 44, 4)
    assert harder.rests_on == easier.rests_on == rests_on(ANY_DEAL)
    impossible = compared(IDLE, 9)
    assert impossible.impossible == (0,) and impossible.grounds >= ANY_DEAL


def test_a_ranking_gives_each_group_the_grounds_of_what_it_implies(without_counting):
    graph = ranked(1, 2, 4, 9)
    grounds = dict(graph.nodes(data="grounds"))
    implying = ANY_DEAL | {"one owner"}
    assert grounds == {(1,): set(), (2,): implying, (4,): implying, (9,): set()}
    run = CliRunner().invoke(main, ["compare", "1", "2", "4", "--json"])
    lines = [json.loads(line) for line in run.stdout.splitlines()]
    assert [line["rests_on"] for line in lines] == [[], rests_on(implying), rests_on(implying)]


def test_people_are_shown_no_theorem():
    for result in crew.check(FAIR_SHARES, 4), crew.solve(ONE_SLIP), crew.compare(44, 13, 4):
        assert result.rests_on
        assert not any(name in str(result) for name in result.rests_on)
