"""A logbook in words and as data."""

from collections.abc import Iterator
from typing import Any

import click

from crew.api.logbook import Logbook, campaign_of
from crew.files import LOGBOOK
from crew.model.wording import counted
from crew.render.names import crew_name, ruling_lines


def standing(logbook: Logbook, mission: int) -> str:
    """How one mission stands."""
    attempts, score = logbook.attempts(mission), logbook.score(mission)
    if logbook.is_won(mission):
        signal = f", which the distress signal makes {score}" * (score > attempts)
        return f"Mission {mission} is won in {counted(attempts, 'attempt')}{signal}."
    signal = " The distress signal stays active." * logbook.distress_active(mission)
    return f"Mission {mission} is not won after {counted(attempts, 'attempt')}.{signal}"


def prospect(logbook: Logbook) -> str:
    """What the crew may attempt next."""
    waiting = logbook.open_missions
    if not waiting:
        return f"Every mission is won, with a score of {logbook.score()}."
    if len(waiting) > 1:
        return f"Next: any of the {len(waiting)} missions that are not won."
    return f"Next: mission {waiting[0]}, attempt {logbook.attempts(waiting[0]) + 1}."


def standings(logbook: Logbook) -> Iterator[str]:
    """The whole logbook: a row for each mission that has been attempted."""
    campaign = campaign_of(logbook)
    crew = crew_name(campaign.players, campaign.variant)
    yield click.style(f"Logbook of {crew}, {campaign.order} order", bold=True)
    yield from ruling_lines(campaign.rulings)
    if campaign.attempts:
        yield "Mission  Attempts  Distress  Score  Won"
        for row in standings_data(logbook)["missions"]:
            signal = "active" if row["distress_active"] else "used" * row["distress"]
            counts = f"{row['mission']:7}  {row['attempts']:8}  {signal:8}  {row['score']:5}"
            yield f"{counts}  {'yes' if row['won'] else 'no'}"
        won = sum(map(logbook.is_won, LOGBOOK))
        yield f"  Total  {len(campaign.attempts):8}  {'':8}  {logbook.score():5}  {won}"
    yield prospect(logbook)


def standings_data(logbook: Logbook) -> dict[str, Any]:
    """The same, as `crew logbook` gives it with `--json`."""
    campaign = campaign_of(logbook)
    missions = [
        {
            "mission": mission,
            "attempts": logbook.attempts(mission),
            "distress": logbook.score(mission) > logbook.attempts(mission),
            "distress_active": logbook.distress_active(mission),
            "score": logbook.score(mission),
            "won": logbook.is_won(mission),
        }
        for mission in LOGBOOK
        if logbook.attempts(mission)
    ]
    return {
        "players": campaign.players,
        "variant": campaign.variant,
        "order": campaign.order,
        "rulings": campaign.rulings.departures(),
        "missions": missions,
        "score": logbook.score(),
        "open": list(logbook.open_missions),
    }
