"""When to give up."""

import math
import time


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

    @property
    def spent(self) -> float:
        return time.thread_time() - self._began

    @property
    def left(self) -> float:
        return self._allowed - self.spent

    @property
    def run_out(self) -> bool:
        return not self.left > 0
