"""When the reference does not confirm a solver's game, the user is told that the fault is ours."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from crew import CrewError, Disagreement, files
from crew.analysis.rate import Plan, cluster, fingerprint, sweep
from crew.analysis.solve import deciding, solve
from crew.cli import main
from crew.conform import child
from crew.generate import dealing
from crew.generate.witness import confirmed, decided
from crew.model.record import Record
from crew.model.table import Table
from tests.conform.engines import Terse
from tests.faults.engines import FAULTY_ENGINES

ROOT = Path(__file__).parents[2]
FAULT = "any-colour-wins"
TABLE = Table.of(files.logbook_mission(26), 4)
DEAL = Record(dealing.deal(TABLE, Random(1)))
FAULTY_CREW = f"""
from crew.cli import main
from tests.faults.engines import FAULTY_ENGINES

planted = FAULTY_ENGINES["{FAULT}"].installed()
planted.__enter__()
if __name__ == "__main__":
    main()
"""
"""A spawned worker imports its parent's script, and so has the fault too."""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    files.save_record("deal.json", DEAL)
    unremembered = fingerprint._computer_games.__wrapped__  # Or a fault's games would be kept.
    monkeypatch.setattr(fingerprint, "_computer_games", unremembered)


def faulty(command):
    with FAULTY_ENGINES[FAULT].installed():
        return CliRunner().invoke(main, command.split(), catch_exceptions=False)


def saved_game(status, said, solver):
    """The file that a proper ending names. The sound reference finds no fault in its game."""
    assert status == 3, said
    ours, claim, request = said.splitlines()[-3:]
    assert "a fault in crew, not in your input" in ours
    result = re.match(f"{solver} says that a game is (won|lost), but the reference says", claim)[1]
    assert "Traceback" not in said
    path = Path(re.search(r"\S*crew-disagreement-\w{8}\.json", request)[0])
    replayed = CliRunner().invoke(main, ["replay", str(path), "--json"])
    assert (replayed.exit_code, json.loads(replayed.stdout)["result"]) == (0, result)
    return path


@pytest.mark.parametrize(
    ("command", "solver"),
    [
        ("check 26 --players 4", "Z3"),
        ("solve deal.json", "MiniSat"),
        ("compare 26 9", "MiniSat"),
        ("rate 26 --deals 5 --jobs 1 --checkpoint sweep", "MiniSat"),
        ("page 26 --output page.html", "Z3"),
        (
            "play deal.json --open-hands --computer 0 --computer 1 --computer 2 --computer 3",
            "MiniSat",
        ),
    ],
)
def test_a_command_owns_up(command, solver):
    run = faulty(command)
    assert saved_game(run.exit_code, run.stderr, solver).parent == Path()


@pytest.mark.parametrize(
    ("command", "solver"),
    [
        ("check 26 --jobs 2", "Z3"),
        ("solve deal.json deal.json --jobs 2", "MiniSat"),
        ("rate 26 --deals 20 --jobs 2 --checkpoint sweep", "MiniSat"),
    ],
)
def test_a_disagreement_comes_back_from_a_worker(command, solver):
    Path("faulty.py").write_text(FAULTY_CREW)
    run = subprocess.run(
        [sys.executable, "faulty.py", *command.split()],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
    )
    saved_game(run.returncode, run.stderr, solver)


def test_a_disagreement_comes_back_from_dask():
    distributed = pytest.importorskip("distributed")
    local = distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, processes=False, protocol="tcp://", host="127.0.0.1",
        dashboard_address="127.0.0.1:0", scheduler_kwargs={"dashboard": False},
    )  # fmt: skip
    plan = Plan((TABLE,), 10, 1)
    with local, FAULTY_ENGINES[FAULT].installed(), pytest.raises(Disagreement) as raised:
        workers = partial(cluster.on_cluster, local.scheduler_address)
        list(sweep.sweep(plan, sweep.unrated(plan), workers))
    assert str(raised.value).startswith("MiniSat says")
    assert raised.value.game["mission"] == 26


def test_conform_owns_up_when_it_asks_whether_a_verdict_is_certain(monkeypatch):
    class Gloomy(Terse):
        def judge(self, game):
            return {"result": "lost"}

    monkeypatch.setattr(child, "Child", lambda *_: nullcontext(Gloomy(missions=[26])))
    run = faulty("conform --mission 26 -- gloomy")
    saved_game(run.exit_code, run.stderr, "MiniSat")


def test_the_second_solver_is_named_when_it_answered(monkeypatch):
    monkeypatch.setattr(deciding, "_CONFLICTS_A_ROUND", 1)
    run = faulty("solve deal.json")
    saved_game(run.exit_code, run.stderr, "Glucose")


def test_the_same_game_has_one_file_and_no_other_is_overwritten(tmp_path):
    def saved():
        run = faulty("solve deal.json")
        return saved_game(run.exit_code, run.stderr, "MiniSat")

    path = saved()
    assert saved() == path
    path.write_text("mine")
    assert saved().is_relative_to(tmp_path / "temp")
    assert path.read_text() == "mine"


def test_a_game_that_cannot_be_saved_is_printed(tmp_path):
    run = faulty("solve deal.json")
    path = saved_game(run.exit_code, run.stderr, "MiniSat")
    game = json.loads(path.read_text())
    path.write_text("mine")
    (tmp_path / "temp").rmdir()
    run = faulty("solve deal.json")
    assert (run.exit_code, json.loads(run.stderr.splitlines()[-1])) == (3, game)


@pytest.mark.parametrize("replayed", [confirmed, decided])
def test_the_message_gives_both_answers(replayed):
    won = solve(DEAL).game
    first, second, *rest = won.start.hands
    misdealt = replace(won.start, hands=(first | second, frozenset(), *rest))
    for game, claim, seen in [
        (won, "lost", r"it is won in trick \d+\.$"),
        (replace(won, moves=won.moves[:-1]), "won", "it is still open"),
        (replace(won, moves=won.moves[:1] * 2), "won", r"move 2 is illegal: .*\[.+\]$"),
        (replace(won, start=misdealt), "won", r"it is no game: .*\[deal.hands\]$"),
    ]:
        said = f"^CaDiCaL says that a game is {claim}, but the reference says that {seen}"
        with pytest.raises(Disagreement, match=said) as raised:
            replayed(game, claim, "CaDiCaL")
        assert raised.value.game == files.record_data(game)
        assert not isinstance(raised.value, CrewError)
