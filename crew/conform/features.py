"""The protocol's features: what an engine must declare before it is sent a game."""

from collections.abc import Collection
from typing import Final

from crew.files.missions import mission_data, shipped_as
from crew.model.mission import Mission
from crew.model.moves import Distress, Draw, Move, Pass, Play, Radio, Take

FEATURES: Final = {
    "setup": "tasks without owners, roles still to fill, and the moves that settle them",
    "draft": "tasks without owners and their draft, but no other move of the set-up",
    "radio": "radio signals",
    "distress": "the distress signal and its passes",
    "exchange": "missions in which cards are drawn from a neighbour",
    "seats": "cards that name their player",
    "jarvis": "two players with JARVIS",
    "challenge": "the challenge for three",
    "jarvis-challenge": "the challenge for two players with JARVIS",
    "custom": "missions from outside the logbook",
    "format-2": "such missions in format 2: drafted roles, bids for roles, and wider goals",
    "library": "missions that are named from the library",
    "rulings": "games under other rulings than the engine's own",
    "moves": "the list of every legal move",
    "views": "what each seat may know",
    "solve": "whether a deal can be won",
    "judge": "games to judge, as every engine gets that does not declare solve",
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


def knows(features: Collection[str], move: Move) -> bool:
    """Whether an engine with these features may be sent a move."""
    return feature_of(move) in (None, *features) or (isinstance(move, Take) and "draft" in features)


def features_of(mission: Mission) -> set[str]:
    """The features that any game of a mission needs."""
    key = shipped_as(mission)
    needs = {
        "custom": key is None,
        "format-2": key is None and "format" in mission_data(mission),
        "library": isinstance(key, str),
        "exchange": mission.exchange_after is not None,
        "setup": bool(mission.bids or mission.role_bids),
    }
    return {feature for feature, needed in needs.items() if needed}
