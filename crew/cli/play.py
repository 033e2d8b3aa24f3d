"""`crew play`."""

import os
from dataclasses import replace
from pathlib import Path
from random import Random

import click

from crew import engine, files
from crew.api.arguments import one_crew
from crew.api.game import game_in, game_of, need_the_whole_game, record_of
from crew.api.logbook import Logbook, check_fresh, number_for, started
from crew.api.mission import file_of
from crew.cli._options import (
    SOURCE,
    effort_option,
    force_option,
    players_option,
    ruling_option,
    variant_option,
)
from crew.files.campaigns import CampaignFile, campaign_or_mission_from
from crew.files.decoding import source_name
from crew.files.missions import MissionFile, mission_document
from crew.files.rulings import are_alike
from crew.files.shipped import logbook_number
from crew.generate import dealing
from crew.model.errors import InputError
from crew.model.record import Record
from crew.model.rulings import Rulings
from crew.model.table import Table, Variant
from crew.players.occasions import EFFORT
from crew.render.names import crew_name
from crew.terminal.attempt import Computer
from crew.terminal.sitting import Sitting, free_name
from crew.terminal.terminal import Terminal


@click.command("play", epilog="Example: crew play 3 --players 3 --computer 1 --computer 2")
@click.argument("source", metavar="[MISSION|CAMPAIGN|GAME]", type=SOURCE, required=False)
@players_option
@variant_option
@click.option(
    "--computer",
    "computers",
    metavar="SEAT",
    type=click.IntRange(0, 4),
    multiple=True,
    help="Give this seat, counted from 0, to the computer. Repeatable.",
)
@click.option("--open-hands", is_flag=True, help="Let the computer see every card.")
@effort_option(EFFORT)
@click.option(
    "--logbook",
    "logbook_path",
    metavar="FILE",
    type=SOURCE,
    help="Record each attempt here. A new one is started for a campaign or a mission's file.",
)
@click.option("--seed", type=int, help="The same seed gives the same deal and the same draws.")
@ruling_option
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path),
    help="Save the game here, finished or not. Otherwise an unfinished one gets a new name.",
)
@force_option
def command(
    source: str | None,
    players: int | None,
    variant: Variant | None,
    computers: tuple[int, ...],
    open_hands: bool,
    effort: int,
    logbook_path: str | None,
    seed: int | None,
    readings: dict[str, str],
    output: Path | None,
    force: bool,
) -> None:
    """Play at one terminal, each person seeing only their own view.

    MISSION is a logbook number, a library name or a mission file, and GAME is a game file to go on
    with. A CAMPAIGN is played mission by mission, and gets a logbook. Type help while playing.
    Ctrl-C saves the game.
    """
    if "-" in (source, logbook_path):
        raise InputError("standard input is for the moves, so name a file instead of -.")
    if output:
        _check_output(output, force, logbook_path)
    saved = new = None
    if logbook_path and (source is None or logbook_number(source) is not None):
        mission = logbook_number(source) if source else None
        record = record_of(Logbook.load(logbook_path).deal(mission, seed=seed))
    elif source is None:
        raise click.UsageError("name a mission, a campaign, a game file or a --logbook.")
    elif (document := mission_document(source)).find("hands"):
        record, saved = _resumed(document, readings), Path(source)
    elif document.find("attempts"):
        raise document.fault("this is a logbook. Put --logbook in front of its name.")
    else:
        read = campaign_or_mission_from(document, source)
        if logbook_path and os.path.lexists(logbook_path):
            record = _attempt_at(read, logbook_path, seed)
        elif logbook_path or isinstance(read, CampaignFile):
            new = started(read, players, variant, "story", readings)
            record = record_of(new.deal(seed=seed))
        else:
            crew = one_crew(players, variant, read.mission.players)
            table = Table.of(read.mission, *crew, Rulings().updated(readings))
            record = Record(dealing.deal(table, Random(seed)))
    _check_options(record.start.table, players, variant, readings, logbook_path or source or "")
    if new:
        new.save(logbook_path := logbook_path or str(free_name(Path(), "logbook")))
        click.echo(f"Started the logbook {source_name(logbook_path)}.")
    elif logbook_path:
        _check_attempt(Logbook.load(logbook_path), record)
    computer = Computer(frozenset(computers), seed, effort, open_hands)
    sitting = Sitting(Terminal(), computer, logbook_path, output, force)
    sitting.play(record, saved if saved and saved.is_file() and not readings else None)


def _attempt_at(read: CampaignFile | MissionFile, logbook_path: str, seed: int | None) -> Record:
    """The next attempt at a campaign or a mission, if the logbook is one for it."""
    logbook = Logbook.load(logbook_path)
    if isinstance(read, MissionFile):
        return record_of(logbook.deal(number_for(logbook, read.mission), seed=seed))
    if [file_of(mission).mission for mission in logbook.missions] != [*read.campaign.missions]:
        cause = f"was started with other missions than {source_name(read.label)} has"
        advice = "To go on with the logbook's own, leave out the campaign."
        raise InputError(f"{source_name(logbook_path)} {cause}. {advice}")
    return record_of(logbook.deal(seed=seed))


def _check_output(output: Path, force: bool, logbook_path: str | None) -> None:
    """Say before the game, not after it, that it cannot be saved there."""
    if logbook_path and os.path.realpath(output) == os.path.realpath(logbook_path):
        raise InputError("--output names the logbook itself, which is left as it is.")
    files.check_writable(output, overwrite=force)


def _resumed(document: files.Node, readings: dict[str, str]) -> Record:
    """A saved game, without an expectation that further moves would make false."""
    record = need_the_whole_game(record_of(game_in(document, readings)))
    return replace(record, labels={k: v for k, v in record.labels.items() if k != "expect"})


def _check_options(
    table: Table, players: int | None, variant: Variant | None, readings: dict[str, str], name: str
) -> None:
    """A saved game and a logbook bring their own crew, and a logbook its own rulings."""
    if players not in (None, table.players) or variant not in (None, table.variant):
        crew = crew_name(table.players, table.variant)
        raise InputError(f"{source_name(name)} is for {crew}. Leave out --players and --variant.")
    if not are_alike(table.rulings.updated(readings), table.rulings):
        raise InputError(f"{source_name(name)} has its own rulings. Leave out --ruling.")


def _check_attempt(logbook: Logbook, record: Record) -> None:
    """Nobody should play a game to its end, only to learn that it cannot be recorded."""
    if engine.replay(record).state.verdict.result == "open":
        check_fresh(logbook, record)
    else:
        logbook.record_game(game_of(record))
