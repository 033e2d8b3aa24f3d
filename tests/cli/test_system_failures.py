"""Full disks, closed streams, dead workers, no memory, and the ways of Windows."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from crew.analysis import workers
from crew.cli import deal, main

ROOT = Path(__file__).parents[2]
FULL = "crew cannot go on: no space left on device.\n"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a shell and /dev/full")
@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("crew deal 1 --seed 1 > /dev/full", 4, FULL),
        ("crew --help > /dev/full", 4, FULL),
        ("crew deal 99 2> /dev/full", 4, ""),
        ("crew deal --no-such-flag 2> /dev/full", 4, ""),
        ("crew deal 1 --seed 1 >&-", 4, "crew cannot go on: standard output is closed.\n"),
        ("crew play 1 <&-", 2, "standard input is closed, so no move can be read.\n"),
        ("crew solve docs/examples/games/evening.toml <&- 2>&-", 0, ""),
        ("proofs --help > /dev/full", 4, FULL),
    ],
)
def test_a_stream_that_fails_gets_one_line_and_is_no_finding(command, status, said):
    shell = ["sh", "-c", f'unset PYTHONUNBUFFERED; "$0" -m {command}', sys.executable]
    run = subprocess.run(shell, cwd=ROOT, capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (status, said)


def test_help_into_a_closed_pipe_is_no_finding():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [sys.executable, "-m", "crew", "--help"]
        run = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE)
    assert (run.returncode, run.stderr) == (141, b"")


def ending_of(error, monkeypatch):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(deal.command, "callback", fail)
    result = CliRunner().invoke(main, ["deal", "1"], catch_exceptions=False)
    return result.exit_code, result.stderr


@pytest.mark.parametrize(
    ("error", "cause"),
    [
        (MemoryError(), "out of memory"),
        (Exception(b"out of memory"), "out of memory"),
        (OSError(errno.ENOSPC, "No space left", "spool\x1b"), "spool\\x1b: no space left"),
        (OSError(errno.EINVAL, "Invalid argument"), "invalid argument"),
        (ChildProcessError("a worker died"), "a worker died"),
    ],
)
def test_a_failure_of_the_system_is_named(error, cause, monkeypatch):
    monkeypatch.setattr(sys, "platform", "linux")
    assert ending_of(error, monkeypatch) == (4, f"crew cannot go on: {cause}.\n")


def test_a_bug_is_not_blamed_on_the_system(monkeypatch):
    with pytest.raises(ZeroDivisionError):
        ending_of(ZeroDivisionError(), monkeypatch)


def test_on_windows_a_closed_pipe_is_an_invalid_argument(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert ending_of(OSError(errno.EINVAL, "Invalid argument"), monkeypatch) == (141, "")
    assert ending_of(OSError(errno.EINVAL, "Invalid argument", "a?b"), monkeypatch)[0] == 4


@pytest.mark.parametrize(("asked", "expected"), [("", "é青".encode()), ("cp1252", b"\xe9\\u9752")])
def test_on_windows_redirected_output_is_utf_8(asked, expected, monkeypatch):
    redirected = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(deal.command, "callback", lambda **_: print("é青", end=""))
    monkeypatch.setenv("PYTHONIOENCODING", asked)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdout", redirected)
    main(["deal", "1"], standalone_mode=False)
    assert redirected.buffer.getvalue() == expected


@pytest.mark.parametrize(("platform", "most"), [("win32", 61), ("linux", 70)])
def test_windows_gets_at_most_61_workers(platform, most, monkeypatch):
    started = []

    class Counted:
        def __init__(self):
            started.append(self)

        def do(self, work, job):
            return work(job)

        def dismiss(self):
            pass

    monkeypatch.setattr(workers, "_Worker", Counted)
    monkeypatch.setattr(sys, "platform", platform)
    assert list(workers.in_parallel(abs, range(100), 70)) == list(range(100))
    assert len(started) == most


def test_a_dead_workers_job_is_done_again_and_no_other(tmp_path):
    """Job 3 kills its first two workers. Each try leaves a mark."""
    log = f"__import__('pathlib').Path({str(tmp_path)!r}, '%d')"
    mark = f"{log}.open('ab', 0).write(b'.')"
    jobs = [f"{mark % n} and {n}" for n in range(40)]
    jobs[3] = f"{mark % 3} and {log % 3}.stat().st_size < 3 and __import__('os')._exit(9) or 3"
    assert list(workers.in_parallel(eval, jobs, 2)) == list(range(40))
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        str(n): "..." if n == 3 else "." for n in range(40)
    }


def test_a_job_that_keeps_killing_its_worker_ends_the_work_after_the_earlier_results():
    results = workers.in_parallel(eval, ["0", "1", "__import__('os')._exit(9)", "3"], 2)
    assert [next(results), next(results)] == [0, 1]
    with pytest.raises(ChildProcessError, match="died 3 times"):
        next(results)


def test_an_error_in_a_worker_is_raised_and_the_busy_workers_are_stopped():
    with pytest.raises(MemoryError):
        list(workers.in_parallel(exec, ["raise MemoryError", "import time; time.sleep(600)"], 2))
