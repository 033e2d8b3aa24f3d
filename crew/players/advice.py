"""A seat's choice as advice, for programs and for people."""

from collections.abc import Iterator
from typing import Any

from crew.model.cards import Seat
from crew.model.moves import Bid, Move, Play
from crew.players.choosing import Choice
from crew.players.memory import Memory
from crew.render.paragraphs import aligned, wrapped

_MOST_SHOWN = 12


def advice_data(seat: Seat, choice: Choice) -> dict[str, Any]:
    """The line of `crew advise --json`, but for its `id`."""
    chances = {move: round(chance, 4) for move, chance in choice.chances.items()}
    return {
        "seat": seat,
        "move": choice.move and str(choice.move),
        "chance": chances.get(choice.move),
        "options": [{"move": str(move), "chance": chances[move]} for move in chances if move],
    }


def advice_lines(memory: Memory, choice: Choice) -> Iterator[str]:
    seat, result = memory.view.seat, memory.view.verdict.result
    if not choice.chances:
        why = "" if result == "open" else f": the game is {result}"
        yield f"Seat {seat} has nothing to choose now{why}."
        return
    yield f"From what seat {seat} has seen, the computer would choose: {spoken(choice.move)}."
    rows = [["", spoken(move), f"{chance:4.0%}"] for move, chance in choice.chances.items()]
    yield from aligned(rows[:_MOST_SHOWN])
    if rows[_MOST_SHOWN:]:
        yield f"  and {len(rows) - _MOST_SHOWN} more that look no better"
    yield wrapped("Each figure estimates the chance to win if the computer's habits play on.")
    if _bids_to_come(memory) > isinstance(choice.move, Bid):
        yield wrapped("Bids that are still to be made count as met, so the figures are too high.")
    if max(choice.chances.values()) - choice.chances[choice.move] >= 0.005:
        yield wrapped(
            "The choice was made more quickly than these figures, and leans on habit and on what "
            "was said. Another option may be better."
        )


def _bids_to_come(memory: Memory) -> int:
    mission, now = memory.table.mission, memory.view
    if mission.bids:
        return sum(seat.bid is None for seat in now.seats)
    return len(mission.role_bids) - len(now.bids)


def spoken(move: Move | None) -> str:
    """A move as it is typed at the table."""
    if move is None:
        return "wait"
    return f"play {move.card}" if isinstance(move, Play) else str(move).split(" ", 1)[1]
