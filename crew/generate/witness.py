"""Games that a solver finds. The reference replays each one before anybody sees it."""

from collections.abc import Sequence
from dataclasses import replace

from crew import engine, files
from crew.constraints import Found, Search
from crew.engine import Replay, State
from crew.logic import Impossible, TimeLimit, Unknown
from crew.model.errors import CrewError, Disagreement, IllegalMove
from crew.model.moves import Move
from crew.model.record import Record, Result


def up_to_verdict(state: State, moves: Sequence[Move]) -> Replay:
    """Make the moves until there is a verdict, or one is refused."""
    for made, move in enumerate(moves):
        if state.verdict.result != "open":
            return Replay(state, made, None)
        try:
            state = engine.apply(state, move)
        except IllegalMove as illegal:
            return Replay(state, made, illegal)
    return Replay(state, len(moves), None)


def confirmed(record: Record, result: Result, solver: str) -> State:
    """Replay a game that this solver found, and insist that it is legal and ends as claimed."""
    end = engine.replay(_read_back(record, result, solver))
    _insist(record, result, solver, end)
    return end.state


def decided(record: Record, result: Result, solver: str) -> Record:
    """A game that was played past its verdict, cut off there and confirmed."""
    read = _read_back(record, result, solver)
    end = up_to_verdict(engine.begin(read.start), read.moves)
    _insist(record, result, solver, end)
    return replace(record, moves=record.moves[: end.made])


def ending(
    search: Search, result: Result, limit: TimeLimit | None = None
) -> Record | Impossible[str] | Unknown:
    """A confirmed game of this search that is won, or lost."""
    wanted = search.outcome.won if result == "won" else search.outcome.lost
    answer = search.find(wanted, limit=limit)
    if not isinstance(answer, Found):
        return answer
    confirmed(answer.record, result, answer.model.solver)
    return answer.record


def _read_back(record: Record, result: Result, solver: str) -> Record:
    """The game as its file gives it. The reader refuses a start that the rules do not allow."""
    try:
        return files.record_from(files.Node(files.record_data(record)))
    except CrewError as error:
        seen = f"it is no game: {str(error).splitlines()[0]}"
        raise _disagreement(record, result, solver, seen) from None


def _insist(record: Record, result: Result, solver: str, end: Replay) -> None:
    verdict = end.state.verdict
    if end.illegal:
        seen = f"move {end.made + 1} is illegal: {end.illegal}"
    elif verdict.result == result:
        return
    elif verdict.result == "open":
        seen = "it is still open."
    else:
        seen = f"it is {verdict.result} in trick {verdict.trick}."
    raise _disagreement(record, result, solver, seen)


def _disagreement(record: Record, result: Result, solver: str, seen: str) -> Disagreement:
    message = f"{solver} says that a game is {result}, but the reference says that {seen}"
    return Disagreement(message, files.record_data(record))
