"""When to stop asking about something that keeps hanging or crashing the engine."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from crew.model.wording import listed

_WAITS: Final = ("hang", "unflushed")
_RESTARTS: Final = (*_WAITS, "crash", "garbled", "wrong-id", "flood")
_RESTARTS_BORNE: Final = 3
_SECONDS_BORNE: Final = 12
_SECONDS_A_WAIT: Final = 5
"""A wait counts for no more than this, so that a long timeout does not end the run at once."""


class Patience:
    """Each question has topics, the narrowest first: its mission and its crew, or illegal moves.

    The narrowest is given up after one wait, and any when it costs a restart more often than not.
    The whole run is given up when no crew is left, or when restarts have taken too long.
    """

    def __init__(self, crews: Sequence[str]) -> None:
        self._crews = crews
        self._restarts, self._answers = Counter[str](), Counter[str]()
        self._given_up: dict[str, None] = {}
        self._seconds_lost = 0.0
        self._restarting = False

    @property
    def spent(self) -> bool:
        no_crew = all(crew in self._given_up for crew in self._crews)
        return no_crew or self._seconds_lost > _SECONDS_BORNE

    def bears(self, topics: Sequence[str]) -> bool:
        return not any(topic in self._given_up for topic in topics)

    def note(self, topics: Sequence[str], found: str | None, seconds: float) -> None:
        """Count one question, the kind of finding that it led to, and the time that it took."""
        if self._restarting or found in _RESTARTS:
            self._seconds_lost += min(seconds, _SECONDS_A_WAIT)
        self._restarting = found in _RESTARTS
        (self._restarts if self._restarting else self._answers).update(topics)
        for topic in topics if self._restarting else ():
            often = self._restarts[topic] >= max(_RESTARTS_BORNE, self._answers[topic])
            if often or (found in _WAITS and topic == topics[0]):
                self._given_up[topic] = None

    def skipped(self) -> list[str]:
        if self.spent:
            return ["the rest of the run, after too much trouble"]
        return [f"the rest of {listed(self._given_up)}, after trouble"] if self._given_up else []
