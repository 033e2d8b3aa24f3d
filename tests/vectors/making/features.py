"""Which features of the protocol a game needs."""

from crew.conform.features import feature_of
from crew.files import logbook_mission


def features_needed(record):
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
