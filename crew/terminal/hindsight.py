"""After a loss: the move that lost it, and whether its maker could have known better."""

from collections.abc import Iterator
from typing import Final

from crew.engine import History
from crew.engine.view import chooses
from crew.model.moves import Draw, as_listed
from crew.players.memory import memory_of
from crew.players.occasions import EFFORT, Style, occasion_of

_SECONDS: Final = 10
_CLEARLY_BETTER: Final = 0.1


def hindsight(history: History, style: Style) -> Iterator[str]:
    """The solver finds the move with open hands. The computer judges it by that seat's memory."""
    from crew.analysis.solve.reasons import first_slip, is_signalled
    from crew.analysis.solve.report import slip_lines
    from crew.logic import TimeLimit

    record = history.record
    signalled = is_signalled(record)
    if (found := first_slip(record, TimeLimit(_SECONDS), signalled)) is None:
        yield "The move that lost it was not found in time. crew solve can look for longer."
    elif found.slip is None:
        without = "" if signalled else ", short of the distress signal"
        yield f"No move is to blame: even with open hands there was no win{without}."
    else:
        yield from slip_lines(record, found.slip)
        yield from _foresight(history, found.slip.move, style)


def _foresight(history: History, made: int, style: Style) -> Iterator[str]:
    from crew.players.advice import spoken
    from crew.players.choosing import choose

    before, move = history.cut(made), as_listed(history.moves[made])
    state = before.state
    if isinstance(move, Draw):
        yield "Nobody could have known better."
        return
    around = (state.left_of(state.commander, places) for places in state.seats)
    seat = next(seat for seat in around if chooses(state, seat, move))
    style = style._replace(effort=max(style.effort, EFFORT), radio=True, distress=True)
    chances = choose(memory_of(before, seat), occasion_of(move), style, explained=True).chances
    if move not in chances:
        yield f"The computer cannot judge whether seat {seat} could have known better."
        return
    chance, best = chances[move], max(chances, key=chances.__getitem__)
    seen = f'From what it had seen, the computer gives "{spoken(move)}" a chance of {chance:.0%}'
    if chances[best] - chance >= _CLEARLY_BETTER:
        yield f"Seat {seat} could have known better."
        yield f'{seen}, and "{spoken(best)}" {chances[best]:.0%}.'
    else:
        yield f"Seat {seat} could hardly have known better."
        yield f"{seen}, and finds nothing clearly better."
