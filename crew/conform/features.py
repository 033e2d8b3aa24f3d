"""The protocol's features: what an engine must declare before it is sent a game."""

from typing import Final

from crew.files import logbook_mission
from crew.model.moves import Distress, Draw, Move, Pass, Play, Radio
from crew.model.record import Record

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


def features_needed(record: Record) -> frozenset[str]:
    """The features without which an engine cannot be asked to judge this game.

    `rulings` is never among them: whether it is needed depends on the engine's own readings.
    """
    start, table, mission = record.start, record.start.table, record.start.table.mission
    unsettled = (
        any(task.owner is None for task in start.tasks)
        or any(role.name not in dict(start.roles) for role in mission.roles)
        or mission.bids is not None
    )
    needs = {
        "setup": unsettled,
        "exchange": mission.exchange_after is not None,
        "custom": not mission.number or mission != logbook_mission(mission.number),
        table.variant: table.variant != "standard",
    }
    of_moves = filter(None, map(feature_of, record.moves))
    return frozenset([*(feature for feature, needed in needs.items() if needed), *of_moves])
