"""The errors that a user of the package meets."""

from typing import Any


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
        return "\n".join(self.faults)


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
