"""Why a game cannot be won: the move that threw it away, and the demands that clash."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from crew.analysis.solve.deciding import Decider
from crew.analysis.solve.verdict import Solution, solve_within
from crew.constraints import Part
from crew.generate.witness import decided
from crew.logic import Impossible, Model, TimeLimit, uncollected
from crew.model.moves import Distress, Draw, Move, Pass
from crew.model.record import Record
from crew.shortcuts.copied_tricks import CopiedTricks
from crew.shortcuts.grounds import Grounds


class Slip(NamedTuple):
    """The first move after which no win was left, by its index, and a win from just before it."""

    move: int
    instead: Move
    rescue: Solution


class Clash(NamedTuple):
    """Parts of the mission that no play meets together. If `smallest`, no fewer parts do that."""

    parts: tuple[Part, ...]
    smallest: bool
    grounds: Grounds


class Reasons(NamedTuple):
    """`position` is the game up to its slip, or its start if there was never a win."""

    position: Record
    slip: Slip | None
    clash: Clash | None
    """What cannot be met from that position. None if the time ran out."""
    grounds: Grounds
    """Why that position has no win, if it is not the whole game."""


def why_unwinnable(
    record: Record, *, distress: bool = False, seconds: float | None = None
) -> Reasons | None:
    """The reasons for a game that is known to be unwinnable, or None if the time runs out."""
    limit, distress = TimeLimit(seconds), distress or is_signalled(record)
    if (found := first_slip(record, limit, distress)) is None:
        return None
    with uncollected(), limit.enforced():
        return found._replace(clash=_smallest_clash(found.position, distress, limit))
    return found


def is_signalled(record: Record) -> bool:
    """Whether the crew sent the distress signal."""
    return any(isinstance(move, Distress) for move in record.moves)


def first_slip(record: Record, limit: TimeLimit, distress: bool) -> Reasons | None:
    """The reasons without their clash.

    A crew that did send the distress signal must be allowed `distress`, in every earlier position
    too. So no move can bring back a win, and bisection finds the first that left none.
    """
    slip, open_until, lost_from = None, -1, len(record.moves)
    grounds: Grounds = frozenset()
    while lost_from - open_until > 1:
        made = (open_until + lost_from) // 2
        solution = solve_within(replace(record, moves=record.moves[:made]), distress, limit)
        if solution.game:
            slip, open_until = _slip(made, record.moves[made], solution, solution.game), made
        elif solution.verdict == "unwinnable":
            lost_from, grounds = made, solution.grounds
        else:
            return None
    return Reasons(replace(record, moves=record.moves[:lost_from]), slip, None, grounds)


def _slip(made: int, played: Move, rescue: Solution, game: Record) -> Slip:
    """Seats pass and draw all at once, so the seat that slipped may go first in the rescue."""
    before, line = game.moves[:made], game.moves[made:]
    if isinstance(played, Pass | Draw):
        own = next(move for move in line if move.seat == played.seat)
        line = (own, *(move for move in line if move != own))
        game = decided(replace(game, moves=before + line), "won", "The search for a better move")
    return Slip(made, line[0], rescue._replace(game=game))


def _smallest_clash(record: Record, distress: bool, limit: TimeLimit) -> Clash | None:
    """Every clash has a part outside each set that can be met, so try the fewest that do."""
    from crew.logic.hitting import HittingSet

    formula = CopiedTricks(record, distress=distress)
    decider, terms = Decider(formula, limit), formula.outcome.parts
    clash: Sequence[Part] | None = None

    def met_with(parts: Collection[Part]) -> list[Part] | None:
        """The parts that some play meets along with these. A failure may give a smaller clash."""
        nonlocal clash
        answer = decider.check({part: terms[part] for part in parts})
        if isinstance(answer, Impossible) and (clash is None or len(answer.core) < len(clash)):
            clash = [part for part in terms if part in answer.core]
        return [p for p in terms if answer[terms[p]]] if isinstance(answer, Model) else None

    met_with(terms)
    fewest = HittingSet[Part]()
    while clash is not None and not limit.run_out:
        candidate = fewest.smallest()
        if len(candidate) >= len(clash):
            return Clash(tuple(clash), True, formula.grounds(only_legal=True))
        if (met := met_with(candidate)) is not None:
            for part in terms:
                met = met if part in met else met_with([*met, part]) or met
            fewest.hit([part for part in terms if part not in met])
    return None if clash is None else Clash(tuple(clash), False, formula.grounds())
