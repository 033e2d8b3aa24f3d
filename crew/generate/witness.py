"""Games that a solver finds. The reference replays each one before anybody sees it."""

from contextlib import suppress
from dataclasses import replace

from crew import engine, files
from crew.constraints import Found, Impossible, Search, Unknown
from crew.engine import State
from crew.model.errors import IllegalMove
from crew.model.record import Record, Result


class Disagreement(RuntimeError):
    """The constraints and the reference differ on a game: a fault of ours, never the user's."""


def confirmed(record: Record, result: Result) -> State:
    """Replay a game that a solver found, and insist that it is legal and ends as claimed."""
    game = files.record_data(record)
    state, _, illegal = engine.replay(files.record_from(files.Node(game)))
    if illegal or state.verdict.result != result:
        seen = illegal or state.verdict.result
        raise Disagreement(f"Z3 says {result}, the reference says {seen}: {files.as_line(game)}")
    return state


def decided(record: Record, result: Result) -> Record:
    """A game that was played past its verdict, cut off there and confirmed."""
    state, made = engine.begin(record.start), 0
    with suppress(IllegalMove):  # `confirmed` meets it again, and reports it.
        while state.verdict.result == "open" and made < len(record.moves):
            made += 1
            state = engine.apply(state, record.moves[made - 1])
    record = replace(record, moves=record.moves[:made])
    confirmed(record, result)
    return record


def ending(
    search: Search, result: Result, seconds: float | None
) -> Record | Impossible[str] | Unknown:
    """A confirmed game of this search that is won, or lost."""
    wanted = search.outcome.won if result == "won" else search.outcome.lost
    answer = search.find(wanted, seconds=seconds)
    if not isinstance(answer, Found):
        return answer
    confirmed(answer.record, result)
    return answer.record
