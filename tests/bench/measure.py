"""Measuring a function or a command."""

import os
import subprocess
import sys
import time
import tracemalloc
from contextlib import suppress
from typing import NamedTuple

import psutil


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    baseline: str
    baseline_value: float

    def __str__(self):
        value, baseline = (
            f"{number:,.0f}" if number >= 100 else f"{number:.3g}"
            for number in (self.value, self.baseline_value)
        )
        ratio = f"{self.value / self.baseline_value:.2f}"
        cells = self.what, f"{value} {self.unit}", self.baseline, f"{baseline} {self.unit}", ratio
        return f"| {' | '.join(cells)} |"


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def cpu_seconds(work):
    """The best of three runs."""
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def peak_kilobytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1000


def python(*arguments, status=0, output=subprocess.DEVNULL):
    """What a Python command costs. Memory is the largest resident size of its main process."""
    started, before, peak = time.monotonic(), os.times(), 0
    quiet = {"stdout": output, "stderr": subprocess.DEVNULL}
    with psutil.Popen([sys.executable, *map(str, arguments)], **quiet) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
    if process.returncode != status:
        raise SystemExit(f"{arguments} exited with {process.returncode}")
    after = os.times()
    cpu = sum(after[2:4]) - sum(before[2:4])
    return Cost(time.monotonic() - started, cpu, peak / 1e6)


def crew(*arguments, **options):
    return python("-m", "crew", *arguments, **options)
