"""`crew logbook`."""

from pathlib import Path

import click

from crew import files
from crew.api.arguments import one_crew
from crew.api.game import Game, record_of
from crew.api.logbook import Logbook, amend, log_of, mission_of, next_mission
from crew.cli._options import (
    SOURCE,
    force_option,
    json_option,
    output_option,
    players_option,
    ruling_option,
    variant_option,
)
from crew.files import limits, logbooks
from crew.files.decoding import source_name
from crew.files.node import find_word
from crew.model.errors import InputError
from crew.model.table import Variant
from crew.terminal.output import deliver, emit
from crew.terminal.standings import prospect, standing, standings, standings_data

_file_argument = click.argument("path", metavar="FILE", type=SOURCE)
_mission_option = click.option(
    "--mission",
    type=click.IntRange(1, limits.MISSIONS),
    metavar="N",
    help="The mission's number in the logbook, if the crew plays in any order.",
)


@click.group("logbook", epilog="Example: crew logbook start voyage.json --players 3")
def command() -> None:
    """Keep a crew's logbook of attempts, at a real table or for crew play."""


@command.command(epilog="Example: crew logbook start voyage.json --players 3 --order any")
@_file_argument
@click.argument("campaign", metavar="[CAMPAIGN|MISSION]", type=SOURCE, required=False)
@players_option
@variant_option
@click.option(
    "--order",
    type=click.Choice(logbooks.ORDERS, case_sensitive=False),
    default="story",
    help="Play the missions in story order (the default), or in any.",
)
@ruling_option
@json_option
def start(
    path: str,
    campaign: str | None,
    players: int | None,
    variant: Variant | None,
    order: str,
    readings: dict[str, str],
    as_json: bool,
) -> None:
    """Start a logbook in a new file.

    It is for the game's 50 missions, unless you name a campaign or one mission, by its file or its
    name in the library. The logbook keeps its own copy of those.
    """
    if campaign is None:
        players, variant = one_crew(players, variant)
        logbook = Logbook(players, variant=variant, order=order, rulings=readings)
    else:
        logbook = Logbook.start(campaign, players, variant=variant, order=order, rulings=readings)
    with logbooks.locked(path):
        if Path(path).is_file():
            cause = "already exists, and is left as it is. Name a new file first"
            raise InputError(f"{source_name(path)}: {cause}: crew logbook start FILE [CAMPAIGN]")
        logbooks.save_log(path, log_of(logbook), overwrite=False)
    _show(logbook, as_json)


@command.command(epilog="Example: crew logbook show voyage.json")
@_file_argument
@json_option
def show(path: str, as_json: bool) -> None:
    """Show each mission's attempts, and what comes next."""
    _show(Logbook.load(path), as_json)


@command.command(epilog="Example: crew logbook record voyage.json lost --distress")
@_file_argument
@click.argument("attempt", metavar="won|lost|GAME", type=SOURCE)
@_mission_option
@click.option("--distress", is_flag=True, help="The crew sent the distress signal.")
@json_option
def record(path: str, attempt: str, mission: int | None, distress: bool, as_json: bool) -> None:
    """Record an attempt, by its result or from a game file.

    A game file is judged by the reference, and counts once however often it is recorded.
    """
    if result := find_word(attempt, logbooks.ENDINGS):
        logbook, added = amend(
            path, lambda old: old.record(mission or _under_way(old), result, distress=distress)
        )
        mission = log_of(logbook).attempts[-1].mission
    elif attempt != "-" and not Path(attempt).exists():
        raise files.Node(attempt).unwanted('"won", "lost" or the name of a game file')
    elif mission or distress:
        raise click.UsageError("a game file has its own mission and distress signal.")
    else:
        game = Game.load(attempt)
        logbook, added = amend(path, lambda old: old.record_game(game))
        mission = mission_of(logbook, record_of(game))
    if as_json:
        emit({"recorded": added, **standings_data(logbook)})
    else:
        said = "Recorded." if added else "This game is already in the logbook."
        click.echo(f"{said} {standing(logbook, mission)}\n{prospect(logbook)}")


@command.command(epilog="Example: crew logbook deal voyage.json --output attempt.json")
@_file_argument
@_mission_option
@click.option("--seed", type=int, help="The same seed gives the same deal for the same attempt.")
@output_option
@force_option
@json_option
def deal(
    path: str,
    mission: int | None,
    seed: int | None,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Deal the next attempt as a game file. The logbook itself is not changed."""
    game = Logbook.load(path).deal(mission, seed=seed)
    if output and output.exists() and path != "-" and output.samefile(path):
        raise InputError("--output names the logbook itself, which is left as it is.")
    deliver(record_of(game), output, force, as_json)


def _under_way(logbook: Logbook) -> int:
    """The mission that a bare result is about, unless that would be a guess."""
    mission = next_mission(logbook)
    latest = [attempt.mission for attempt in log_of(logbook).attempts[-1:]]
    if len(logbook.open_missions) > 1 and mission not in latest:
        raise InputError("this crew plays in any order, so say which mission with --mission.")
    return mission


def _show(logbook: Logbook, as_json: bool) -> None:
    if as_json:
        emit(standings_data(logbook))
    else:
        click.echo("\n".join(standings(logbook)))
