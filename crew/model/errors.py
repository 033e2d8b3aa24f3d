"""The errors that a user of the package meets."""

import re
from typing import Any, Final

_PARTICULARS: Final = re.compile(r'^.*?: |"[^"]*"| Did you mean .*|[PBGYR]?[0-9]+')
"""What sets faults of one cause apart: their places, words, cards and numbers."""
_ALIKE, _MOST_LINES = 3, 20


class CrewError(ValueError):
    """The base of every error that this package raises over what it is given."""


class InputError(CrewError):
    """Something is not a game, a mission, a move or a logbook.

    `faults` has one message for each thing that is wrong, each with its place and cause.
    """

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        """The faults, but of many with one cause only the first few."""
        kinds: dict[str, list[str]] = {}
        for fault in self.faults:
            kinds.setdefault(_PARTICULARS.sub("", fault), []).append(fault)
        many = [alike for alike in kinds.values() if len(alike) > _ALIKE + 2]
        more = {alike[_ALIKE - 1]: len(alike) - _ALIKE for alike in many}
        unsaid = {fault for alike in many for fault in alike[_ALIKE:]}
        lines = [
            fault + (f" (And {more[fault]} more like this.)" if fault in more else "")
            for fault in self.faults
            if fault not in unsaid
        ]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = ["There are more faults than these."]
        return "\n".join(lines)


class IllegalMove(CrewError):
    """A well-formed move that the rules forbid now. `rule` is the id of the clause.

    The reference sees every card, so a refusal can tell a player more than their `View` does.
    """

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} [{self.rule}]"


class Disagreement(RuntimeError):
    """The constraints and the reference differ on a game: a fault of ours, never the user's.

    The message names the solver and both answers. `game` is the data of the game's file.
    """

    def __init__(self, message: str, game: dict[str, Any]) -> None:
        super().__init__(message, game)
        self.game = game

    def __str__(self) -> str:
        return str(self.args[0])
