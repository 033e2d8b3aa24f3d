"""A logbook in words and as data."""

from collections.abc import Iterator
from typing import Any

import click

from crew.api.logbook import Logbook, for_this_crew, log_of, mission_at
from crew.model.wording import counted, plain
from crew.render.missions import mission_name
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
    title = f" ({_title(logbook, waiting[0])})" * bool(log_of(logbook).campaign)
    return f"Next: mission {waiting[0]}{title}, attempt {logbook.attempts(waiting[0]) + 1}."


def _title(logbook: Logbook, mission: int) -> str:
    return plain(mission_name(mission_at(log_of(logbook), mission)))


def standings(logbook: Logbook) -> Iterator[str]:
    """The whole logbook: a row for each mission that has been attempted, or all a campaign's."""
    log, rows = log_of(logbook), _rows(logbook)
    crew = crew_name(log.players, log.variant)
    title = f": {plain(log.campaign.title)}" if log.campaign and log.campaign.title else ""
    yield click.style(f"Logbook of {crew}, {log.order} order{title}", bold=True)
    yield from ruling_lines(log.rulings)
    if rows:
        yield "Mission  Attempts  Distress  Score  Won" + "  Title" * bool(log.campaign)
        for row in rows:
            signal = "active" if row["distress_active"] else "used" * row["distress"]
            counts = f"{row['mission']:7}  {row['attempts']:8}  {signal:8}  {row['score']:5}"
            title = _title(logbook, row["mission"]) if log.campaign else ""
            yield f"{counts}  {'yes' if row['won'] else 'no':3}  {title}".rstrip()
        won = sum(row["won"] for row in rows)
        yield f"  Total  {len(log.attempts):8}  {'':8}  {logbook.score():5}  {won}"
    if log.campaign and (others := len(log.campaign.missions) - len(rows)):
        yield f"Left out, as not for {log.players} players: {counted(others, 'mission')}."
    yield prospect(logbook)


def _rows(logbook: Logbook) -> list[dict[str, Any]]:
    log = log_of(logbook)
    return [
        {
            "mission": mission,
            "attempts": logbook.attempts(mission),
            "distress": logbook.score(mission) > logbook.attempts(mission),
            "distress_active": logbook.distress_active(mission),
            "score": logbook.score(mission),
            "won": logbook.is_won(mission),
            **({"title": mission_at(log, mission).title} if log.campaign else {}),
        }
        for mission in for_this_crew(log)
        if log.campaign or logbook.attempts(mission)
    ]


def standings_data(logbook: Logbook) -> dict[str, Any]:
    """The same, as `crew logbook` gives it with `--json`."""
    log = log_of(logbook)
    return {
        "players": log.players,
        "variant": log.variant,
        "order": log.order,
        "rulings": log.rulings.departures(),
        **({"campaign": log.campaign.title} if log.campaign else {}),
        "missions": _rows(logbook),
        "score": logbook.score(),
        "open": list(logbook.open_missions),
    }
