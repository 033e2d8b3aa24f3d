"""When to give up."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

_ENFORCED: ContextVar["TimeLimit | None"] = ContextVar("enforced", default=None)


class _OutOfTime(Exception):
    """Leaves the block in which a limit is enforced."""


def heed_limit() -> None:
    """A point at which building a formula may be abandoned, if an `enforced` limit has run out.

    So whatever outlives that block must be stored only when it is whole.
    """
    if (limit := _ENFORCED.get()) and limit.run_out:
        raise _OutOfTime


class TimeLimit:
    """So many seconds of processor time from now, so that a busy machine gives the same answers.

    Only the thread that makes the limit is charged, and only that thread may use it.
    """

    def __init__(self, seconds: float | None = None) -> None:
        self.seconds = math.inf if seconds is None else seconds
        self.restart()

    def restart(self) -> None:
        self._began, self._allowed = time.thread_time(), self.seconds

    def cut_to(self, seconds: float) -> None:
        """Leave at most so many seconds."""
        self._allowed = min(self._allowed, self.spent + seconds)

    @contextmanager
    def enforced(self) -> Iterator[None]:
        """Once the time has run out, skip the rest of the block from its next `heed_limit`."""
        outer = _ENFORCED.set(self)
        try:
            with suppress(_OutOfTime):
                yield
        finally:
            _ENFORCED.reset(outer)

    @property
    def spent(self) -> float:
        return time.thread_time() - self._began

    @property
    def left(self) -> float:
        return self._allowed - self.spent

    @property
    def run_out(self) -> bool:
        return not self.left > 0
