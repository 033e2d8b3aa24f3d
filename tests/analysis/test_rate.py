"""Shares of winnable deals, and `crew rate`."""

import csv
import io
import json
import sys
import tracemalloc
from dataclasses import replace
from random import Random
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from crew import engine, files
from crew.analysis.rate import Plan, RatingTerms, Share, checkpoint, rate, sweep, trial
from crew.analysis.solve import solve
from crew.analysis.solve.draws import drawn_in_order
from crew.analysis.solve.verdict import Solution, decide
from crew.cli import main
from crew.constraints import Search
from crew.logic import Model, TimeLimit
from crew.model.mission import Mission, TaskRules
from crew.model.moves import Draw
from crew.model.record import Record
from crew.model.table import Table

BEST, RANDOM = RatingTerms("best"), RatingTerms("random")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(checkpoint.click, "get_app_dir", lambda _: str(tmp_path / "own"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "own" / "sweeps"


def crew(command):
    jobs = [] if "--jobs" in command or "--scheduler" in command else ["--jobs", "1"]
    return CliRunner().invoke(main, ["rate", *command.split(), *jobs], catch_exceptions=False)


def lines(command):
    return [json.loads(line) for line in crew(f"{command} --json").stdout.splitlines()]


def table(mission, players=4):
    return Table.of(files.logbook_mission(mission), players)


def test_the_interval_is_wilsons():
    """Newcombe's worked examples (Statistics in Medicine 17, 1998, table II)."""
    assert Share(263, 81).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Share(20, 0).interval == pytest.approx((0, 0.1611), abs=1e-4)
    assert Share(20, 20).interval == pytest.approx((0.8389, 1), abs=1e-4)


def test_the_interval_holds_however_the_unknown_deals_fall():
    assert Share(100, 60, 10).interval == (Share(100, 60).interval[0], Share(100, 70).interval[1])


@pytest.mark.parametrize(("tasks", "published"), [(3, 0.9898), (10, 0.6937), (15, 0.1998)])
def test_de_jongs_table_is_reproduced(tasks, published):
    mission = Mission(tasks=TaskRules(count=tasks, assign="random"))
    (rating,) = rate(Plan((Table.of(mission, 4),), deals=40, seed=1), jobs=1)
    low, high = rating.shares[BEST].interval
    assert low < published < high


def test_skipping_what_a_stricter_win_settles_changes_no_count():
    terms = (BEST, RANDOM, RatingTerms("best", distress=True), RatingTerms("random", distress=True))
    (together,) = rate(Plan((table(31, 5),), 8, 1, terms), jobs=1)
    deals = [trial.sample(table(31, 5), 1, number) for number in range(8)]
    for setup, distress in terms:
        wins = sum(bool(solve(getattr(deal, setup), distress=distress).game) for deal in deals)
        assert together.shares[RatingTerms(setup, distress)] == Share(8, wins)
    assert together.shares[RANDOM].winnable < together.shares[BEST].winnable
    assert together.shares[RANDOM].winnable < together.shares[terms[3]].winnable


def test_a_random_set_up_leaves_no_choice_and_favours_nobody():
    deals = [trial.sample(table(40, 5), 1, number) for number in range(100)]
    for deal in deals[:5]:
        kinds = {
            type(move).__name__ for move in engine.legal_moves(engine.begin(deal.random.start))
        }
        assert kinds == {"Distress", "Radio", "Play"}
        assert deal.random.start.hands == deal.best.start.hands
    states = [engine.begin(deal.random.start) for deal in deals]
    first_task = [(state.tasks[0].owner - state.commander) % 5 for state in states]
    assert all(4 <= first_task.count(place) <= 40 for place in range(5))


@pytest.mark.parametrize(("players", "preset"), [(2, "default"), (2, "bga"), (5, "default")])
def test_the_crew_does_not_choose_the_draws(players, preset):
    for number in range(3):
        at = replace(table(12, players), rulings=files.rulings_from(files.Node(preset)))
        deal = trial.sample(at, 1, number)
        game = decide(deal.best, False, TimeLimit(), deal.draw_order).game
        first = next(n for n, move in enumerate(game.moves) if isinstance(move, Draw))
        before = engine.replay(replace(game, moves=game.moves[:first])).state
        for draw in (move for move in game.moves if isinstance(move, Draw)):
            allowed = engine.legal_moves(before)
            assert draw.card == next(
                card for card in deal.draw_order if Draw(draw.seat, card) in allowed
            )


@pytest.mark.parametrize(("preset", "drawn"), [("default", 1), ("bga", 0)])
def test_the_card_under_the_played_one_is_in_the_lot_only_if_the_draws_come_first(preset, drawn):
    at = replace(table(12, 2), rulings=files.rulings_from(files.Node(preset)))
    start = trial.sample(at, 1, 0).best.start
    search, under = Search.of(Record(start), horizon=2), [down for _, down in start.columns]
    search.require(*drawn_in_order(search, under))
    search.require(search.tricks[0].plays[start.jarvis][start.columns[0].face_up])
    answers = (search.solver.check({card: search.draws[0][card]}) for card in under)
    assert [n for n, answer in enumerate(answers) if isinstance(answer, Model)] == [drawn]


def test_draws_by_lot_win_less_often_than_lucky_ones():
    (rating,) = rate(Plan((table(12, 5),), 12, 7, (RANDOM,)), jobs=1)
    lucky = sum(bool(solve(trial.sample(table(12, 5), 7, n).random).game) for n in range(12))
    assert rating.shares[RANDOM].winnable < lucky


def test_a_seed_gives_the_same_result_on_any_number_of_cores():
    command = "8 15 --players 5 --deals 25 --setup random"
    alone = lines(command)
    assert lines(f"{command} --jobs 2") == alone
    assert [line["winnable"] for line in lines(f"{command} --seed 2")] != [
        line["winnable"] for line in alone
    ]


def test_memory_is_flat_at_ten_times_the_deals(monkeypatch):
    monkeypatch.setattr(sweep, "run", lambda batch: {BEST: Share(len(batch.numbers))})

    def peak(deals):
        tracemalloc.start()
        assert rate(Plan((table(1),), deals, 1), jobs=1)[0].deals == deals
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(50_000) < peak(5_000) + 20_000


def test_json_is_for_the_best_set_up_and_people_see_both():
    (line,) = lines("8 --players 5 --deals 10 --seed 3")
    assert line | {"interval": None} == {
        "mission": 8,
        "title": "Mission 8",
        "players": 5,
        "variant": "standard",
        "seed": 3,
        "setup": "best",
        "deals": 10,
        "winnable": 10,
        "unknown": 0,
        "share": 1,
        "interval": None,
        "distress": None,
        "hands": "open",
    }
    assert line["interval"] == list(Share(10, 10).interval)
    shown = crew("8 --players 5 --deals 10 --distress --hands open").stdout
    for words in "Best set-up", "Random set-up", "with distress", "ceiling for people":
        assert words in shown


def test_the_table_says_what_it_takes_for_granted():
    assert "still face down" in crew("20 --deals 1").stdout
    assert "fall at random" in crew("12 --deals 1 --players 5").stdout
    assert not {"face", "lot"} & set(crew("1 --deals 1").stdout.split())


def test_an_undecided_deal_is_counted_apart_and_is_a_finding():
    run = crew("5 --deals 3 --time-limit 1e-9 --json")
    line = json.loads(run.stdout)
    assert (run.exit_code, line["winnable"], line["unknown"]) == (1, 0, 3)
    assert line["interval"] == [0, 1]


@pytest.fixture
def odd_title(tmp_path):
    (tmp_path / "odd.toml").write_text(
        'title = "=1+$\\\\x$ \\u001b[2J<b>"\n[tasks]\ncount = 1\n', encoding="utf-8"
    )


def test_csv_has_the_figures_of_json_and_no_formula(odd_title):
    command = "odd.toml 8 --players 5 --deals 6 --setup both --distress"
    text = crew(f"{command} --csv").stdout
    rows = list(csv.DictReader(io.StringIO(text)))
    assert rows[0]["title"].startswith("'=1+")
    assert "\x1b" not in text + crew("odd.toml --deals 1").stdout
    for row, line in zip(rows, lines(command), strict=True):
        assert (row["mission"], row["setup"]) == (str(line["mission"]), line["setup"])
        assert [float(row["low"]), float(row["high"])] == line["interval"]
        assert int(row["distress_winnable"]) == line["distress"]["winnable"] >= int(row["winnable"])


def test_a_plot_is_drawn_and_never_over_another_file_unasked(odd_title, tmp_path):
    assert crew("odd.toml 2 --deals 2 --plot shares.svg").exit_code == 0
    drawn = (tmp_path / "shares.svg").read_bytes()
    assert ElementTree.fromstring(drawn).tag.endswith("svg")
    assert b"Random set-up" in drawn
    assert crew("1 --deals 2 --plot shares.svg").exit_code == 2
    assert (tmp_path / "shares.svg").read_bytes() == drawn
    assert crew("1 --deals 2 --plot shares.svg --force").exit_code == 0
    assert (tmp_path / "shares.svg").read_bytes() != drawn


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("51", "51"),
        ("1 --deals 0", "--deals"),
        ("1 --csv --json", "choose one"),
        ("1 --plot shares.gif", ".png, .svg or .pdf"),
        ("1 --plot absent/shares.png", "no such folder"),
        ("1 --checkpoint absent/sweep.json", "cannot be written"),
        ("1 --variant challenge --players 4", "for 3 players"),
        ("many.toml --variant challenge", "many.toml: "),
        ("1 --jobs 2 --scheduler tcp://127.0.0.1:1", "not with --scheduler"),
    ],
)
def test_unusable_input_is_refused_before_any_deal(command, cause, tmp_path, monkeypatch):
    (tmp_path / "many.toml").write_text("[tasks]\ncount = 30\n")
    monkeypatch.setattr(sweep, "run", None)
    run = crew(command)
    assert (run.exit_code, run.stdout) == (2, "")
    assert cause in run.stderr


def test_without_dask_a_scheduler_is_refused_with_the_cure(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    run = crew("1 --scheduler tcp://127.0.0.1:1")
    assert run.exit_code == 2
    assert "[dask]" in run.stderr


@pytest.fixture
def quick_deals(monkeypatch):
    """Random verdicts, and Ctrl-C at the deal numbered `stop`."""

    class Deals:
        decided, stop = 0, None

    def decide(record, *_):
        if Deals.decided == Deals.stop:
            raise KeyboardInterrupt
        Deals.decided += 1
        won = Random(str(record.start.tasks)).random() < 0.5
        return Solution("winnable" if won else "unwinnable")

    monkeypatch.setattr(trial, "decide", decide)
    return Deals


@pytest.mark.parametrize("where", ["", "--checkpoint sweep.json"])
def test_an_interrupted_sweep_goes_on_where_it_stopped(where, quick_deals, tmp_path):
    command = f"1 2 --deals 25 --json {where}"
    whole = crew(command).stdout
    quick_deals.decided, quick_deals.stop = 0, 38
    assert crew(command).exit_code == 130
    quick_deals.decided, quick_deals.stop = 0, None
    resumed = crew(command)
    assert (resumed.stdout, quick_deals.decided) == (whole, 15)
    assert "35 of 50" in resumed.stderr
    assert not list(tmp_path.rglob("*.json"))


@pytest.mark.parametrize("other", ["--seed 2", "--players 3", "--ruling bga", "--setup random"])
def test_another_sweep_does_not_use_the_checkpoint(other, quick_deals):
    quick_deals.stop = 15
    crew("1 --deals 20 --json")
    quick_deals.decided, quick_deals.stop = 0, None
    crew(f"1 --deals 20 --json {other}")
    assert quick_deals.decided == 20


def test_a_damaged_checkpoint_of_our_own_is_started_afresh(quick_deals, own_folder):
    quick_deals.stop = 15
    crew("1 --deals 20 --json")
    (path,) = own_folder.iterdir()
    path.write_text(json.dumps(json.loads(path.read_text()) | {"counts": [[[10, 11, 0]]]}))
    quick_deals.decided, quick_deals.stop = 0, None
    assert lines("1 --deals 20")[0]["deals"] == quick_deals.decided == 20


def test_a_file_that_is_not_this_sweeps_checkpoint_is_left_alone(tmp_path):
    (tmp_path / "mine.txt").write_text("notes")
    assert crew("1 --deals 1 --checkpoint mine.txt").exit_code == 2
    assert (tmp_path / "mine.txt").read_text() == "notes"


def test_a_checkpoint_of_the_first_release_is_resumed(tmp_path):
    saved = {"sweep": "2aeeaa2d619fab8c86266adf", "counts": [[[4999, 4321, 0]]]}
    (tmp_path / "sweep.json").write_text(json.dumps(saved))
    assert lines("22 --deals 5000 --checkpoint sweep.json")[0]["winnable"] == 4322
