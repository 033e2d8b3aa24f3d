"""The verdict on one game."""

from dataclasses import replace
from typing import Literal, NamedTuple

from crew import engine
from crew.model.moves import Draw
from crew.model.record import Record
from crew.smt import Found, Impossible, Search
from crew.witness import confirmed


class Solution(NamedTuple):
    """Whether some play wins, if everyone sees every card."""

    verdict: Literal["winnable", "unwinnable", "unknown"]
    game: Record | None = None
    """The input played on to a win, which the reference has replayed."""
    lucky: bool = False
    """The win counts on cards that are still to be drawn at random."""


def solve(record: Record, *, distress: bool = False, seconds: float | None = None) -> Solution:
    """Make every choice that is still open. An illegal move in the record raises `IllegalMove`."""
    state, _, illegal = engine.replay(record)
    if illegal:
        raise illegal
    if state.verdict.result != "open":
        won = state.verdict.result == "won"
        return Solution("winnable", record) if won else Solution("unwinnable")
    search = Search.of(record, distress=distress, backend="cadical")
    answer = search.find(search.outcome.won, seconds=seconds)
    if not isinstance(answer, Found):
        return Solution("unwinnable" if isinstance(answer, Impossible) else "unknown")
    game = replace(record, moves=answer.record.moves)
    confirmed(game, "won")
    lucky = any(isinstance(move, Draw) for move in game.moves[len(record.moves) :])
    return Solution("winnable", game, lucky)
