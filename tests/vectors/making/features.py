"""Which features of the protocol a game needs."""

from crew.conform.features import feature_of, features_of


def features_needed(record):
    """The features without which an engine cannot be asked to judge this game.

    `rulings` is never among them: whether it is needed depends on the engine's own readings.
    """
    start, table, mission = record.start, record.start.table, record.start.table.mission
    unowned = any(task.owner is None for task in start.tasks)
    needs = {
        "setup": unowned or any(role.name not in dict(start.roles) for role in mission.roles),
        table.variant: table.variant != "standard",
    }
    of_moves = filter(None, map(feature_of, record.moves))
    return frozenset([*filter(needs.get, needs), *features_of(mission), *of_moves])
