"""`crew compare`, and the harder-than graph."""

import json
import tomllib
from itertools import combinations
from xml.etree import ElementTree

import networkx as nx
import pytest
from click.testing import CliRunner

from crew import engine, files
from crew.analysis.compare.common_plays import CommonPlays
from crew.analysis.compare.graph import harder_than_graph
from crew.analysis.compare.pair import compare
from crew.analysis.compare.telling import graph_lines
from crew.cli import main
from crew.logic import Unknown
from crew.model.moves import Play
from crew.model.table import Table
from crew.render.ranking import graph_svg

QUIET = 'goals.g = {count = "tricks", winner = "chosen", exactly = 0}\n'
NO_CARDS = 'goals.g = {count = "cards", winner = "chosen", exactly = 0}\n'
AS_BID = 'goals.g = {count = "tricks", winner = "each", exactly = "bid"}\n'
OWNER_WINS = 'goals.g = {count = "tricks", winner = "commander", containing = "tasks", exactly = 1}'


IDLE = 'goals.g = {count = "tricks", winner = "commander", exactly = 0}\n'
EXCHANGE = "exchange.after_trick = 1\n"
PINK = 'tasks = {count = 1, from = "pink"}\n'
SOME_PINK = 'goals.g = {count = "cards", winner = "each-owner", of = "pink", at_least = 1}\n'
CROWD = """roles = {a = "commander-picks", b = "commander-picks", c = "commander-picks", \
chosen = "crew-picks"}
"""


def mission(which):
    if isinstance(which, int) or which in files.library_names():
        return files.shipped_mission(which)
    return files.mission_from(files.Node(tomllib.loads(which)))


def compared(first, second, players=4):
    return compare(Table.of(mission(first), players), Table.of(mission(second), players), 300)


def ranked(*missions, players=4):
    return harder_than_graph([Table.of(mission(each), players) for each in missions], 300)


def ending(game):
    state, _, illegal = engine.replay(files.record_from(files.Node(files.record_data(game))))
    return illegal or state.verdict.result


def run(*arguments):
    return CliRunner().invoke(main, ["compare", *map(str, arguments)])


@pytest.mark.parametrize(
    ("first", "second", "relation"),
    [
        (44, 13, "harder"),
        (9, 26, "easier"),
        (3, 2, "harder"),
        (3, 1, "harder"),
        (34, 29, "harder"),
        (16, 33, "incomparable"),
        (16, 46, "incomparable"),
        (PINK, "tasks.count = 1\n" + SOME_PINK, "equivalent"),
        (2, 20, "equivalent"),
        (23, 23, "equivalent"),
        (12, 7, "harder"),
        (33, 41, "incomparable"),
        (46, 1, "incomparable"),
        (5, 'roles.chosen = "crew-picks"\n' + NO_CARDS, "equivalent"),
        (5, 'roles.other = "crew-picks"\n' + QUIET.replace("chosen", "other"), "incomparable"),
        ('bids = "own"\n' + AS_BID, 'bids = "left-neighbour"\n' + AS_BID, "equivalent"),
        ('bids = "left-neighbour"\n' + AS_BID, 29, "incomparable"),
        (1, "tasks.count = 1\n" + OWNER_WINS, "equivalent"),
        ('tasks = {count = 1, from = "pink"}', 'tasks = {count = 2, from = "blue"}', "easier"),
        ("deep-sea/first-two-tricks", "deep-sea/first-trick", "harder"),
        ("deep-sea/open-bid", "deep-sea/secret-bid", "equivalent"),
        ("deep-sea/open-bid", "deep-sea/no-tricks", "incomparable"),
        ("deep-sea/only-rocket-1", "deep-sea/exactly-one-rocket", "harder"),
        ('roles.chosen = "draft-not-commander"\n' + QUIET, 1, "incomparable"),
    ],
)
def test_a_relation_comes_with_a_play_for_each_difference(first, second, relation):
    comparison = compared(first, second)
    sides = {"equivalent": [], "harder": [1], "easier": [0], "incomparable": [0, 1]}[relation]
    assert (comparison.relation, list(comparison.only_wins)) == (relation, sides)
    for difference in comparison.only_wins.values():
        won, lost = difference
        assert (ending(won), ending(lost), won.start.hands) == ("won", "lost", lost.start.hands)
        plays = [[m for m in game.moves if isinstance(m, Play)] for game in difference]
        assert all(one == other for one, other in zip(*plays, strict=False))
        tasks = zip(won.start.tasks, lost.start.tasks, strict=False)
        assert all(one[:2] == other[:2] for one, other in tasks)
        assert ending(difference.play) in ("won", "lost")


def test_the_leftover_card_can_change_a_relation():
    all_pink = 'goals.g = {count = "cards", of = "pink", exactly = "all"}'
    assert [compared(all_pink, "", n).relation for n in (2, 4)] == ["harder", "equivalent"]


def test_an_impossible_mission_is_harder_and_is_called_impossible():
    comparison = compared("goals.g = {max_lead = 0}", 29)
    assert (comparison.relation, comparison.impossible) == ("harder", (0,))


def test_a_mission_that_may_be_impossible_is_not_taken_to_be_possible(monkeypatch):
    both = IDLE, 'roles.cook = "crew-picks"\n' + IDLE
    assert compared(*both).relation == "equivalent"
    decide = CommonPlays.some_win
    monkeypatch.setattr(
        CommonPlays, "some_win", lambda plays, side: Unknown() if side else decide(plays, side)
    )
    assert (compared(*both).relation, compared(*both).impossible) == ("unknown", (0,))
    assert (len(ranked(*both).edges), len(ranked(*both).graph["unknown"])) == (0, 1)
    assert compared(IDLE, IDLE).relation == "equivalent"


@pytest.mark.slow
def test_the_graph_is_reduced_and_agrees_with_each_pair():
    numbers = [1, 2, 3, 20, 6, 16]
    graph = ranked(*numbers)
    assert sorted(graph.edges) == [((2, 20), (1,)), ((3,), (2, 20)), ((6,), (3,))]
    assert graph.graph["unknown"] == []
    group = {number: node for node in graph for number in node}
    for first, second in combinations(numbers[2:], 2):
        wins = [
            nx.has_path(graph, group[a], group[b]) for a, b in ((first, second), (second, first))
        ]
        relation = ["incomparable", "easier", "harder", "equivalent"][2 * wins[0] + wins[1]]
        assert compared(first, second).relation == relation


def test_a_mission_is_won_under_its_own_exchange_and_roles():
    comparison = compared(EXCHANGE + IDLE, 9)
    assert (comparison.relation, comparison.impossible) == ("incomparable", ())
    assert comparison.only_wins[0].won.start.table.mission == mission(EXCHANGE + IDLE)
    comparison = compared(EXCHANGE + IDLE, IDLE)
    assert (comparison.relation, comparison.impossible) == ("easier", (1,))
    assert compared(CROWD + QUIET, 5).impossible == (0,)


def test_the_play_that_wins_a_mission_has_owners_that_it_could_give():
    won = compared(20, 3).only_wins[0].won
    assert len({task.owner for task in won.start.tasks}) == 1
    won = compared(46, 1).only_wins[0].won
    holder = next(seat for seat, hand in enumerate(won.start.hands) if "P9" in hand)
    assert won.start.roles == (("collector", (holder + 1) % 4),)


@pytest.mark.slow
def test_a_pairs_relation_does_not_depend_on_what_else_is_ranked():
    texts = [PINK, PINK + SOME_PINK, "tasks.count = 2\n", EXCHANGE + IDLE, IDLE, CROWD + QUIET]
    texts.append('roles.chosen = "crew-picks"\n' + QUIET)
    texts = [f'title = "{name}"\n{text}' for name, text in zip("abcdefg", texts, strict=True)]
    graph = ranked(*texts)
    group = {label: node for node in graph for label in node}
    besides = {(a, b): relation for a, relation, b in graph.graph["besides"]}
    for (a, first), (b, second) in combinations(zip("abcdefg", texts, strict=True), 2):
        down, up = (nx.has_path(graph, group[x], group[y]) for x, y in ((a, b), (b, a)))
        shown = ["incomparable", "easier", "harder", "equivalent"][2 * down + up]
        shown = besides.get((a, b), "easier" if (b, a) in besides else shown)
        assert compared(first, second).relation == shown, (a, b)
    assert (group["a"], besides["c", "a"]) == (("a", "b"), "harder")
    assert "c is harder than a" in graph_svg(graph)
    assert any(line.startswith("c is harder than a. ") for line in graph_lines(graph))


def test_titles_stay_text_in_the_picture_and_apart_in_the_graph():
    title = 'title = "<b>&\\u0007"\n'
    graph = ranked(title + "tasks.count = 1", title, players=5)
    texts = ElementTree.fromstring(graph_svg(graph)).findall(".//{*}text")
    assert [text.text for text in texts] == ["<b>&\\x07 (1)", "<b>&\\x07 (2)"]


def test_other_differences_are_listed_beside_the_relation(tmp_path):
    line = json.loads(run(21, 18, "--json", "--games", tmp_path).stdout)
    assert (line["relation"], [game["wins"] for game in line["games"]]) == ("harder", ["B"])
    differences = [(each["only"], each["sentence"].split(":")[0]) for each in line["differences"]]
    assert differences == [("A", "Dead zone"), ("B", "Disruption")]
    assert json.loads((tmp_path / "only-B-lost.json").read_text()) == line["games"][0]["lost"]
    told = run(21, 18).stdout
    assert all(part in told for part in ("A is harder than B", "Only B: Disruption", "A: Lost in"))


def test_a_ranking_is_listed_and_drawn(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "LOGBOOK", [9, 26, 16])
    picture = tmp_path / "harder.svg"
    result = run("--logbook", "--draw", picture)
    assert (result.exit_code, "26 is harder than 9" in result.stdout) == (0, True)
    assert len(ElementTree.parse(picture).findall(".//{*}polyline")) == 1
    assert run("--logbook", "--draw", picture).exit_code == 2


def test_running_out_of_time_is_unknown():
    pair, ranking = (run(*names, "--time-limit", "1e-9", "--json") for names in ([1, 2], [1, 2, 3]))
    assert (pair.exit_code, json.loads(pair.stdout)["relation"]) == (1, "unknown")
    first = json.loads(ranking.stdout.splitlines()[0])
    assert (ranking.exit_code, first["harder_than"], len(first["unknown"])) == (1, [], 2)


@pytest.mark.parametrize("arguments", [[1], [1, 51], [1, 2, "--draw", "x.png"]])
def test_unusable_input_exits_with_2(arguments):
    assert run(*arguments).exit_code == 2


def test_roles_of_different_names_are_named_as_a_cause(tmp_path):
    (tmp_path / "mine.toml").write_text('include = ["deep-sea/no-pink"]')
    said = " ".join(run(tmp_path / "mine.toml", "deep-sea/no-pink").output.split())
    assert 'incomparable: each is won by a play that loses the other. A has "no-pink-owner"' in said


def test_a_comparison_says_that_it_holds_the_tokens_still():
    def said(*missions):
        return CliRunner().invoke(main, ["compare", *missions]).stdout

    assert "no token is moved" in said("23", "3")
    assert "no token is moved" in said("23", "3", "1")
    assert "token" not in said("2", "1").partition("A play that")[0] + said("4", "2", "1")
