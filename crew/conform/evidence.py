"""The few faults that explain all the failures of a run.

A situation is guilty as far as the games that have it fail and the others pass. The one that
explains the most failures, weighted by that share, takes them; then the next, of what is left.
"""

from collections import Counter
from collections.abc import Iterable
from typing import Final

from crew.conform import situations
from crew.conform.blame import Suspects
from crew.conform.situations import Situation
from crew.engine import History
from crew.model.record import Record

_DOUBT: Final = 3
"""So many passes are supposed for every situation, so that a few failures prove little."""
_LEAST_SHARE, _MOSTLY = 0.05, 0.7
_MOST_WAITING: Final = 10_000
"""More than the games of a default run."""


class Evidence:
    """Counts of games by their situations."""

    def __init__(self) -> None:
        self.passed = Counter[Situation]()
        self._failures = Counter[Suspects]()
        self._failed, self._explained = Counter[Situation](), Counter[Situation]()
        self._waiting: list[Record] = []

    def note_pass(self, shown: Iterable[Situation]) -> None:
        self.passed.update(shown)

    def note_passing_game(self, game: History) -> None:
        """What it shows matters only beside a failure, so until one comes it waits uncounted."""
        if self._failures or len(self._waiting) >= _MOST_WAITING:
            self.note_pass(situations.of_game(game))
        else:
            self._waiting.append(game.record)

    def note_failure(self, suspects: Suspects, game: History) -> None:
        """The leads before the failure, and those that would have gone wrong otherwise, pass."""
        self._failures[suspects] += 1
        self._failed.update(suspects.every)
        self.passed += Counter(situations.leads(game)) - Counter(suspects.every)

    def _share(self, situation: Situation, doubt: int = _DOUBT) -> float:
        return self._failed[situation] / (self._failed[situation] + self.passed[situation] + doubt)

    def _credible(self, suspects: Suspects) -> list[Situation]:
        """An unseen cause counts only if it fails clearly more often than what is seen.

        That is twice as often, or mostly. And a few failures are not enough, unless
        they are all that there are.
        """
        seen = max(self._share(situation, doubt=0) for situation in suspects.likely)
        bar = max(_LEAST_SHARE, min(2 * seen, max(seen, _MOSTLY)))
        enough = min(_DOUBT + 1, max(2, self._failed[suspects.likely[0]]))
        often = (each for each in suspects.possible if self._failed[each] >= enough)
        return [*suspects.likely, *(each for each in often if self._share(each) > bar)]

    def culprits(self) -> dict[Suspects, Situation]:
        """The situation that each failure is put down to."""
        while self._failures and self._waiting:
            self.note_pass(situations.of_game(History.of(self._waiting.pop())))
        left = {suspects: self._credible(suspects) for suspects in self._failures}
        culprits: dict[Suspects, Situation] = {}
        while left:
            explained = Counter[Situation]()
            for suspects, credible in left.items():
                explained.update(dict.fromkeys(credible, self._failures[suspects]))
            best = max(explained, key=lambda s: explained[s] ** 2 / self._tried(s, explained[s]))
            self._explained[best] = explained[best]
            culprits |= {suspects: best for suspects, credible in left.items() if best in credible}
            left = {suspects: each for suspects, each in left.items() if suspects not in culprits}
        return culprits

    def _tried(self, situation: Situation, failed: int) -> int:
        return failed + self.passed[situation] + _DOUBT

    def pattern(self, situation: Situation) -> str:
        """A sentence on a culprit that is a special case, if it mostly fails."""
        failed = self._explained[situation]
        if not situation.case or failed <= _MOSTLY * self._tried(situation, failed):
            return ""
        tried = failed + self.passed[situation]
        return f"It fails in {failed:,} of {tried:,} cases in which {situation.case}."
