"""`crew show`."""

import click

from crew.api.arguments import crews
from crew.api.library import shelf_named, shelves
from crew.cli._options import (
    SOURCE,
    json_option,
    players_option,
    ruling_option,
    variant_option,
)
from crew.files.campaigns import rules_from
from crew.files.missions import mission_document
from crew.files.node import Node, every
from crew.model.table import Variant
from crew.terminal.output import emit
from crew.terminal.showing import Showing, Shown


@click.command("show", epilog="Example: crew show 22 deep-sea/no-pink --players 5")
@click.argument("sources", metavar="[MISSION]...", type=SOURCE, nargs=-1)
@click.option("--library", is_flag=True, help="List the library, with what each mission asks.")
@players_option
@variant_option
@ruling_option
@json_option
def command(
    sources: tuple[str, ...],
    library: bool,
    players: int | None,
    variant: Variant | None,
    readings: dict[str, str],
    as_json: bool,
) -> None:
    """Tell missions' rules in plain sentences.

    MISSION is a logbook number from 1 to 50, a name from the library, or a mission file. A
    campaign's missions are told in order, from its file or from its logbook. A shelf of the
    library, such as deep-sea, is listed.
    """
    if not (sources or library):
        raise click.UsageError(
            "say what to show: a logbook number from 1 to 50, a mission or campaign file, or a "
            "name from the library. crew show --library lists those."
        )
    showing = Showing(players, variant, readings)

    def show(source: Node) -> Shown:
        if shelf := shelf_named(name := str(source.value)):
            return showing.shelf(shelf)
        return showing.file(rules_from(mission_document(name), name), is_alone=len(sources) == 1)

    crews(players, variant)  # A crew that cannot be is refused once, and not for each mission.
    shown = every(map(Node, sources), show) + [showing.shelf(s) for s in shelves() if library]
    if as_json:
        for data in (data for _, lines in shown for data in lines):
            emit(data)
    else:
        click.echo("\n\n".join(text for text, _ in shown))
