"""Engines that give no usable reply."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from crew.cli import main
from crew.conform import child
from crew.conform.patience import Patience

RUDE = [sys.executable, "-S", str(Path(__file__).with_name("rude.py"))]


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def conform(*words, timeout=60):
    options = ["conform", "--json", "--games", "0", "--timeout", str(timeout), "--"]
    result = CliRunner().invoke(main, [*options, *RUDE, *words], catch_exceptions=False)
    *failures, summary = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    return [failure for failure in failures if not failure["rule"]], summary


def gone(pid):
    try:
        for _ in range(600):
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return True
            time.sleep(0.05)
    except psutil.NoSuchProcess:
        return True
    return False


def spawned():
    return [int(pid) for pid in Path("pids").read_text().split()]


@pytest.mark.parametrize(
    ("habit", "kind"),
    [
        ("hang", "hang"),
        ("crash", "crash"),
        ("unflushed", "unflushed"),
        ("no-newline", "unflushed"),
        ("garbled", "garbled"),
        ("deep", "garbled"),
        ("wrong-id", "wrong-id"),
        ("flood", "flood"),
        ("flood-lines", "flood"),
        ("error", "error"),
        ("bad-reply", "bad-reply"),
    ],
)
def test_each_trouble_has_its_own_report_and_the_run_goes_on(habit, kind, monkeypatch):
    monkeypatch.setattr(child, "_GLANCE", 2 if habit == "flood-lines" else 0.1)
    [trouble], summary = conform(habit, "2", timeout=3 if kind in ("hang", "unflushed") else 60)
    assert (trouble["kind"], trouble["missions"], trouble["game"]["mission"]) == (kind, [2], 2)
    assert "\x1b" not in trouble["message"]
    assert kind in ("error", "bad-reply") or "dear" in trouble["stderr"]
    assert summary["vectors"] > 3 * trouble["count"] or kind in ("error", "bad-reply")


def test_trouble_on_every_request_ends_the_run():
    [trouble], summary = conform("crash", "always")
    assert "status 3" in trouble["message"]
    assert summary["requests"] < 10
    assert "the rest of the run, after too much trouble" in summary["skipped"]


def test_three_waits_end_a_run_however_long_the_timeout():
    patience = Patience(["3 players", "4 players"])
    for mission, crew in (1, 3), (2, 4), (3, 3):
        assert not patience.spent
        patience.note([f"mission {mission}", f"{crew} players"], "hang", 600)
        assert not patience.bears([f"mission {mission}"])
    assert patience.spent


@pytest.mark.parametrize("habit", ["crash", "garbled", "bad-reply"])
def test_a_failed_greeting_is_the_only_finding(habit):
    [trouble], summary = conform(habit, "hello")
    assert (trouble["kind"], trouble["game"], summary["vectors"]) == (habit, None, 0)


def test_the_engine_s_words_cannot_drive_the_terminal():
    result = CliRunner().invoke(main, ["conform", "--", *RUDE, "garbled", "hello"], color=True)
    assert "dear" in result.output
    assert "\x1b[2J" not in result.output


@pytest.mark.parametrize("program", ["no-such-engine", "node engine.js", "."])
def test_a_command_that_cannot_run_is_unusable_input(program):
    result = CliRunner().invoke(main, ["conform", "--", program])
    assert result.exit_code == 2
    assert f'cannot run "{program}"' in result.stderr


def test_the_engine_s_children_are_stopped_after_a_crash_and_at_the_end():
    [trouble], summary = conform("crash", "2", "spawn")
    assert trouble["kind"] == "crash"
    assert "left processes running" in summary["notes"][0]
    assert len(spawned()) > 2
    assert all(map(gone, spawned()))


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_of_unknown_size_shows_progress():
    ours, theirs = os.openpty()
    command = [sys.executable, "-m", "crew", "conform", "--games", "0", "--", *RUDE, "crash", "1"]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        assert re.search(rb"\d+/\d+ .* failed", terminal.read(4096))


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_is_quiet_and_leaves_nothing(number):
    command = ["conform", "--timeout", "600", "--", *RUDE, "hang", "hello", "spawn"]
    with subprocess.Popen(
        [sys.executable, "-m", "crew", *command],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while run.poll() is None and not (Path("pids").exists() and len(spawned()) == 2):
            time.sleep(0.05)
        [engine] = psutil.Process(run.pid).children()
        run.send_signal(number)
        assert (run.stderr.read(), run.wait()) == (b"", 128 + number)
    assert all(map(gone, [engine.pid, *spawned()]))
