"""`crew rate` among real processes: a Dask cluster on loopback, and Ctrl-C."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from crew import InputError, files
from crew.analysis.rate import Plan, RatingTerms, cluster, rate, sweep
from crew.model.table import Table

ROOT = Path(__file__).parents[2]


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def dask(tmp_path):
    """A client of a real scheduler, and its two workers' processes by name."""
    distributed = pytest.importorskip("distributed")
    with ExitStack() as stack:
        local = distributed.LocalCluster(
            n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0", processes=True,
            scheduler_kwargs={"dashboard": False}, scheduler_port=0,
        )  # fmt: skip
        client = stack.enter_context(distributed.Client(stack.enter_context(local)))
        workers = {}
        for name in "doomed", "spared":
            options = f"--name {name} --nthreads 1 --no-nanny --no-dashboard --host 127.0.0.1"
            command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
            command += [*options.split(), "--dashboard-address", "127.0.0.1:0"]
            command += ["--local-directory", str(tmp_path)]
            workers[name] = stack.enter_context(
                subprocess.Popen(command, cwd=ROOT, stderr=subprocess.DEVNULL)
            )
            stack.callback(workers[name].kill)
        client.wait_for_workers(2, timeout=300)
        yield client, workers


@pytest.mark.slow
def test_a_sweep_on_dask_survives_the_death_of_a_worker(dask):
    client, workers = dask
    plan = Plan((Table.of(files.logbook_mission(6), 5),), 200, 1, (RatingTerms("random"),))
    on_dask = partial(cluster.on_cluster, client.scheduler.address)
    steps = sweep.sweep(plan, sweep.unrated(plan), on_dask)
    next(steps)
    info = client.scheduler_info(n_workers=2)["workers"]
    (doomed,) = (address for address in info if info[address]["name"] == "doomed")
    assert client.processing()[doomed] or client.has_what()[doomed]
    workers["doomed"].kill()
    *_, (_, rating) = steps
    assert doomed not in client.nthreads()
    assert [rating] == rate(plan, jobs=1)

    command = ["rate", "1", "--deals", "15", "--json", "--scheduler", client.scheduler.address]
    command += ["--checkpoint", str(Path(workers["spared"].args[-1], "sweep.json"))]
    run = subprocess.run([sys.executable, "-m", "crew", *command], cwd=ROOT, capture_output=True)
    assert (json.loads(run.stdout)["deals"], run.stderr) == (15, b"")


def test_an_address_without_a_scheduler_is_named(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(InputError, match=f"{address}: no Dask scheduler"):
            next(cluster.on_cluster(address, print, []))


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends Ctrl-C to a process group")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_ends_quietly_and_keeps_the_counts(jobs, tmp_path):
    path = tmp_path / "sweep.json"
    command = ["rate", "47", "--deals", "100000", "--jobs", jobs, "--checkpoint", str(path)]
    with subprocess.Popen(
        [sys.executable, "-m", "crew", *command],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.default_int_handler),
    ) as run:
        try:
            wait_for(lambda: path.exists() and json.loads(path.read_text())["counts"][0][0][0])
        finally:
            os.killpg(run.pid, signal.SIGINT)
        assert run.communicate(timeout=300) == (b"", b"")
    assert run.returncode == 130
    assert json.loads(path.read_text())["counts"][0][0][0] >= 10
