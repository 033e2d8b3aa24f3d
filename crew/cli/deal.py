"""`crew deal`."""

from pathlib import Path
from random import Random

import click

from crew.api.mission import table_of
from crew.cli._options import (
    SOURCE,
    force_option,
    json_option,
    output_option,
    players_option,
    ruling_option,
    variant_option,
)
from crew.generate import dealing
from crew.model.record import Record
from crew.model.table import Variant
from crew.terminal.output import deliver


@click.command("deal", epilog="Example: crew deal 22 --players 4 --seed 1 --output game.json")
@click.argument("source", metavar="MISSION", type=SOURCE)
@players_option
@variant_option
@click.option("--seed", type=int, help="The same seed gives the same deal.")
@ruling_option
@output_option
@force_option
@json_option
def command(
    source: str,
    players: int | None,
    variant: Variant | None,
    seed: int | None,
    readings: dict[str, str],
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Shuffle and deal a game file to start from.

    MISSION is a logbook number or a mission file. There are four players unless you say
    otherwise. An output file whose name ends in .toml is written as TOML.
    """
    record = Record(dealing.deal(table_of(source, players, variant, readings), Random(seed)))
    deliver(record, output, force, as_json)
