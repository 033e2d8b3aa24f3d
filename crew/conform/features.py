"""The protocol's features: what an engine must declare before it is sent a game."""

from typing import Final

from crew.model.moves import Distress, Draw, Move, Pass, Play, Radio

FEATURES: Final = {
    "setup": "tasks without owners, roles still to fill, and the moves that settle them",
    "radio": "radio signals",
    "distress": "the distress signal and its passes",
    "exchange": "missions in which cards are drawn from a neighbour",
    "seats": "cards that name their player",
    "jarvis": "two players with JARVIS",
    "challenge": "the challenge for three",
    "custom": "missions from outside the logbook",
    "rulings": "games under other rulings than the engine's own",
    "moves": "the list of every legal move",
    "views": "what each seat may know",
}


def feature_of(move: Move) -> str | None:
    """The feature that a move belongs to. A bare card needs none."""
    match move:
        case Play():
            return None if move.seat is None else "seats"
        case Radio():
            return "radio"
        case Distress() | Pass():
            return "distress"
        case Draw():
            return "exchange"
        case _:
            return "setup"
