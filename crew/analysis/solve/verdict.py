"""The verdict on one game: a few guesses first, and then the constraints."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias

from crew import engine
from crew.analysis.solve.deciding import Decider
from crew.analysis.solve.draws import drawn_in_order
from crew.engine import History, State
from crew.generate.dealing import random_set_up
from crew.generate.greedy import guesses
from crew.generate.witness import decided
from crew.logic import Impossible, Model, TimeLimit, Unknown, uncollected
from crew.model.cards import Card, Seat
from crew.model.moves import Assign, Draw, Move, Play, Take
from crew.model.record import Record
from crew.shortcuts.copied_tricks import CopiedTricks
from crew.shortcuts.grounds import Grounds

Winnable: TypeAlias = Literal["winnable", "unwinnable", "unknown"]

_PLAY_OUTS: Final = 16


class Solution(NamedTuple):
    """Whether some play wins, if everyone sees every card."""

    verdict: Winnable
    game: Record | None = None
    """The input played on to a win, which the reference has replayed."""
    lucky: bool = False
    """The win counts on cards that are still to be drawn at random."""
    grounds: Grounds = frozenset()
    """Why no play wins, or none without the distress signal that this one sends."""


def solve(record: Record, *, distress: bool = False, seconds: float | None = None) -> Solution:
    """Make every choice that is still open. An illegal move in the record raises `IllegalMove`.

    With `distress` the signal is sent if no win is found without it. `seconds` is processor time.
    """
    return solve_within(record, distress, TimeLimit(seconds))


def solve_within(record: Record, distress: bool, limit: TimeLimit) -> Solution:
    """Like `solve`, for several questions that share one limit."""
    solution = decide(record, False, limit)
    if distress and solution.verdict == "unwinnable":
        signalled = decide(record, True, limit)
        return signalled._replace(grounds=solution.grounds) if signalled.game else signalled
    return solution


def decide(
    record: Record, distress: bool, limit: TimeLimit, draw_order: Sequence[Card] = ()
) -> Solution:
    """One question. Without a `draw_order` for the exchange, its draws may fall in any way."""
    state, _, illegal = engine.replay(record)
    if illegal:
        raise illegal
    if state.verdict.result != "open":
        won = state.verdict.result == "won"
        return Solution("winnable", record) if won else Solution("unwinnable")
    if not distress and (line := guessed_win(state)):
        return Solution("winnable", replace(record, moves=(*record.moves, *line)))
    with uncollected(), limit.enforced():
        return _by_the_constraints(record, distress, limit, draw_order)
    return Solution("unknown")


def _by_the_constraints(
    record: Record, distress: bool, limit: TimeLimit, draw_order: Sequence[Card]
) -> Solution:
    formula = CopiedTricks(record, distress=distress)
    formula.require_a_win()
    formula.require(drawn_in_order(formula.head, draw_order))
    answer: Model | Impossible[object] | Unknown = Decider(formula, limit).check({})
    if isinstance(answer, Impossible):
        return Solution("unwinnable", grounds=formula.grounds())
    if isinstance(answer, Unknown):
        return Solution("unknown")
    game = decided(replace(record, moves=tuple(formula.moves(answer))), "won", answer.solver)
    lucky = any(isinstance(move, Draw) for move in game.moves[len(record.moves) :])
    return Solution("winnable", game, lucky)


def guessed_win(state: State) -> list[Move] | None:
    """Moves that the reference says win, if greedy play finds some. It knows only tasks."""
    if state.trick or state.table.goals or state.table.mission.exchange_after:
        return None
    chance = Random(0)
    ready, set_up = random_set_up(state, chance)
    free = [task.card for task in state.tasks if task.owner is None]
    for cards, owners in guesses(ready, free, chance, _PLAY_OUTS):
        line = [*_giving(set_up, owners), *map(Play, cards)]
        game = History((state,)).then(*line).to_verdict()
        if game.state.verdict.result == "won":
            return list(game.moves)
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
