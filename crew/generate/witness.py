"""Games that a solver finds. The reference replays each one before anybody sees it."""

from dataclasses import replace
from typing import Literal, TypeAlias

from crew import files
from crew.engine import History
from crew.model.errors import CrewError, Disagreement
from crew.model.record import Record, Result

Claimed: TypeAlias = Result | Literal["legal"]


def confirmed(
    record: Record, claimed: Claimed, solver: str, *, to_verdict: bool = False
) -> History:
    """Replay a game that this solver found, and insist that it is legal and ends as claimed.

    It is replayed as its file gives it: the reader refuses a start that the rules do not allow.
    """
    data = files.record_data(record)
    try:
        history = History.of(files.record_from(files.Node(data)))
    except CrewError as error:
        seen = f"it is no game: {str(error).splitlines()[0]}"
    else:
        history = history.to_verdict() if to_verdict else history
        result, trick = history.state.verdict[:2]
        if history.illegal:
            seen = f"move {len(history.moves) + 1} is illegal: {history.illegal}"
        elif claimed in ("legal", result):
            return history
        else:
            seen = "it is still open." if result == "open" else f"it is {result} in trick {trick}."
    message = f"{solver} says that a game is {claimed}, but the reference says that {seen}"
    raise Disagreement(message, data)


def decided(record: Record, result: Result, solver: str) -> Record:
    """A game that may be played past its verdict, confirmed and cut off there."""
    return replace(record, moves=confirmed(record, result, solver, to_verdict=True).moves)
