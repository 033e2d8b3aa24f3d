"""Whether an early verdict is certain. That takes the solver, so the effort is rationed."""

from collections import Counter
from typing import Final

from crew.logic import TimeLimit
from crew.model.record import Record, Result

_SECONDS_A_QUESTION: Final = 2.0
_SECONDS_A_RUN: Final = 10.0


class Certainty:
    def __init__(self, distress: bool, questions_a_mission: int) -> None:
        self._distress, self._ration = distress, questions_a_mission
        self._asked = Counter[tuple[int | None, bool]]()
        self._seconds = 0.0
        self.unproved = 0
        """Early verdicts that the solver was not asked about, or could not decide."""

    def other_ending(self, record: Record, claimed: Result, borne_out: bool) -> Record | None:
        """A game that goes on from here and does not end as claimed, if the solver finds one.

        Claims that playing on has `borne_out` have a ration of their own.
        """
        from crew.constraints import Search, Unknown
        from crew.generate.solving import solved_game

        kind = record.start.table.mission.number, borne_out
        if self._asked[kind] >= self._ration or self._seconds > _SECONDS_A_RUN:
            self.unproved += 1
            return None
        self._asked[kind] += 1
        limit = TimeLimit(_SECONDS_A_QUESTION)
        search = Search.of(record, distress=self._distress)
        answer = solved_game(search, "lost" if claimed == "won" else "won", limit=limit)
        self._seconds += limit.spent
        self.unproved += isinstance(answer, Unknown)
        return answer if isinstance(answer, Record) else None
