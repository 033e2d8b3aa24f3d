"""Work shared among processes, in order and in flat memory, that leaves no worker behind."""

import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import TypeVar

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_QUEUED_PER_WORKER = 16


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _serve_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent does, however it ends."""
    import multiprocessing

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def follow() -> None:
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()


def in_parallel(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job], workers: int | None = None
) -> Generator[_Result, None, None]:
    """Like `map`, on all cores by default. One worker, or one job, needs no other process.

    Workers are spawned, never forked, so `work` must be importable and the jobs picklable.
    Closing the generator, or an exception inside it, kills the workers at once.
    """
    workers, jobs = workers or cores(), iter(jobs)
    first = list(islice(jobs, workers))
    if len(first) < 2:
        yield from map(work, chain(first, jobs))
        return

    import multiprocessing
    from concurrent.futures import Future, ProcessPoolExecutor

    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(len(first), multiprocessing.get_context("spawn"), _serve_parent)
    try:
        with _no_interrupts():
            queue: deque[Future[_Result]] = deque(pool.submit(work, job) for job in first)
        for job in jobs:
            queue.append(pool.submit(work, job))
            if len(queue) > _QUEUED_PER_WORKER * workers:
                yield queue.popleft().result()
        while queue:
            yield queue.popleft().result()
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _no_interrupts() -> Iterator[None]:
    """Workers started meanwhile inherit this, so Ctrl-C cannot reach one while it loads."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
