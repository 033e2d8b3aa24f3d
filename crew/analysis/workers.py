"""Work shared among processes, in order and in flat memory, that leaves no worker behind."""

import os
import signal
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import Any, Final, NamedTuple, TypeVar

_Job = TypeVar("_Job")
_Result = TypeVar("_Result")

_QUEUED_PER_WORKER: Final = 16
_MOST_ON_WINDOWS: Final = 61
_TRIES: Final = 3


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def in_parallel(
    work: Callable[[_Job], _Result], jobs: Iterable[_Job], workers: int | None = None
) -> Generator[_Result, None, None]:
    """Like `map`, on all cores by default. One worker, or one job, needs no other process.

    Workers are spawned, never forked, so `work` must be importable and the jobs picklable.
    A job whose worker dies is done again, and one that keeps killing it raises `ChildProcessError`.
    Closing the generator, or an exception inside it, kills the workers at once.
    """
    workers, jobs = workers or cores(), iter(jobs)
    if sys.platform == "win32":
        workers = min(workers, _MOST_ON_WINDOWS)
    first = list(islice(jobs, workers))
    if len(first) < 2:
        yield from map(work, chain(first, jobs))
        return

    from concurrent.futures import Future, ThreadPoolExecutor

    started, idle = list[_Worker](), deque[_Worker]()

    def delegated(job: _Job) -> _Result:
        worker = idle.pop()
        try:
            return worker.do(work, job)
        finally:
            idle.append(worker)

    threads, queue = ThreadPoolExecutor(len(first)), deque[Future[_Result]]()
    try:
        with _no_interrupts():
            started.extend(_Worker() for _ in first)
        idle += started
        for job in chain(first, jobs):
            queue.append(threads.submit(delegated, job))
            if len(queue) > _QUEUED_PER_WORKER * workers:
                yield queue.popleft().result()
        while queue:
            yield queue.popleft().result()
    finally:
        for worker in started:
            worker.dismiss()
        threads.shutdown(cancel_futures=True)


class _Worker:
    """A process with a pipe of its own, so that its death costs one job and harms no other.

    In a `ProcessPoolExecutor` one death ends all, and one in the middle of a reply hangs the pool.
    """

    def __init__(self) -> None:
        self._lock, self._dismissed = threading.Lock(), False
        self._start()

    def do(self, work: Callable[[_Job], _Result], job: _Job) -> _Result:
        for _ in range(_TRIES):
            with self._lock:
                if self._pipe.closed and not self._dismissed:
                    self._end()
                    self._start()
            try:
                self._pipe.send((work, job))
                outcome: _Result | _Raised = self._pipe.recv()
            except (EOFError, OSError):
                self._pipe.close()
                continue
            if isinstance(outcome, _Raised):
                raise outcome.error
            return outcome
        raise ChildProcessError(
            f"a worker process died {_TRIES} times at the same job. "
            "If memory is short, try fewer --jobs"
        )

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            self._end()

    def _end(self) -> None:
        self._process.kill()
        self._process.join()

    def _start(self) -> None:
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_serve, args=(theirs,), daemon=True)
            process.start()
        self._pipe, self._process = pipe, process


class _Raised(NamedTuple):
    error: BaseException


def _serve(pipe: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent does, however it ends."""
    import multiprocessing

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()

    def follow() -> None:
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            work, job = pipe.recv()
            try:
                pipe.send(work(job))
            except BaseException as error:
                if not isinstance(error, MemoryError):
                    error.add_note(f"In a worker:\n{traceback.format_exc()}")
                pipe.send(_Raised(error.with_traceback(None)))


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
