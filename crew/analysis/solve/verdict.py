"""The verdict on one game: a few guesses first, and then the constraints."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias

from crew import engine
from crew.analysis.solve.deciding import Clock, Decider, uncollected
from crew.analysis.solve.draws import drawn_by_lot
from crew.constraints import Impossible, Unknown
from crew.engine import State
from crew.generate.dealing import set_up_by_lot
from crew.generate.greedy import guesses
from crew.generate.witness import confirmed
from crew.model.cards import Card, Seat
from crew.model.errors import IllegalMove
from crew.model.moves import Assign, Draw, Move, Play, Take
from crew.model.record import Record
from crew.shortcuts.copied_tricks import Unrolled

Winnable: TypeAlias = Literal["winnable", "unwinnable", "unknown"]

_PLAY_OUTS: Final = 22


class Solution(NamedTuple):
    """Whether some play wins, if everyone sees every card."""

    verdict: Winnable
    game: Record | None = None
    """The input played on to a win, which the reference has replayed."""
    lucky: bool = False
    """The win counts on cards that are still to be drawn at random."""


def solve(record: Record, *, distress: bool = False, seconds: float | None = None) -> Solution:
    """Make every choice that is still open. An illegal move in the record raises `IllegalMove`.

    With `distress` the signal is sent if no win is found without it. `seconds` is processor time.
    """
    return solve_within(record, distress, Clock(seconds))


def solve_within(record: Record, distress: bool, clock: Clock) -> Solution:
    """Like `solve`, for several questions that share one limit."""
    solution = decide(record, False, clock)
    if distress and solution.verdict == "unwinnable":
        return decide(record, True, clock)
    return solution


def decide(record: Record, distress: bool, clock: Clock, lot: Sequence[Card] = ()) -> Solution:
    """One question. Without a `lot` for the exchange, its draws may fall in any way."""
    state, _, illegal = engine.replay(record)
    if illegal:
        raise illegal
    if state.verdict.result != "open":
        won = state.verdict.result == "won"
        return Solution("winnable", record) if won else Solution("unwinnable")
    if not distress and (line := guessed_win(state)):
        return Solution("winnable", replace(record, moves=(*record.moves, *line)))
    with uncollected():
        moves = _winning_moves(record, distress, clock, lot)
    if isinstance(moves, Impossible | Unknown):
        return Solution("unwinnable" if isinstance(moves, Impossible) else "unknown")
    end = confirmed(replace(record, moves=tuple(moves)), "won")
    line = _up_to_trick(moves, end.verdict.trick or 0, end.table.seats)
    lucky = any(isinstance(move, Draw) for move in line[len(record.moves) :])
    return Solution("winnable", replace(record, moves=tuple(line)), lucky)


def _winning_moves(
    record: Record, distress: bool, clock: Clock, lot: Sequence[Card]
) -> list[Move] | Impossible[object] | Unknown:
    formula = Unrolled(record, distress=distress)
    formula.require([formula.outcome.won, *(drawn_by_lot(formula.head, lot) if lot else ())])
    answer: set[int] | Impossible[object] | Unknown = Decider(formula, clock).check({})
    return formula.moves(answer) if isinstance(answer, set) else answer


def guessed_win(state: State) -> list[Move] | None:
    """Moves that the reference says win, if the scout finds some. It knows only tasks."""
    if state.trick or state.table.goals or state.table.mission.exchange_after:
        return None
    chance = Random(0)
    ready, set_up = set_up_by_lot(state, chance)
    free = [task.card for task in state.tasks if task.owner is None]
    for cards, owners in guesses(ready, free, chance, _PLAY_OUTS):
        if _wins(state, line := [*_giving(set_up, owners), *map(Play, cards)]):
            return line
    return None


def _giving(set_up: Iterable[Move], owners: Mapping[Card, Seat]) -> Iterator[Move]:
    """The same set-up, with as many tasks for each seat, but with these owners."""
    to_give = dict(owners)
    for move in set_up:
        if isinstance(move, Take):
            card = next(card for card, owner in to_give.items() if owner == move.seat)
            yield Take(to_give.pop(card), card)
        elif isinstance(move, Assign) and move.card:
            yield replace(move, owner=owners[move.card])
        else:
            yield move


def _wins(state: State, moves: Iterable[Move]) -> bool:
    try:
        for move in moves:
            state = engine.apply(state, move)
    except IllegalMove:
        return False
    return state.verdict.result == "won"


def _up_to_trick(moves: list[Move], trick: int, seats: int) -> list[Move]:
    cards = [place for place, move in enumerate(moves) if isinstance(move, Play)]
    return moves[: cards[trick * seats - 1] + 1]
