"""`crew show`."""

import click

from crew import files
from crew.cli._options import (
    SOURCE,
    json_option,
    one_crew,
    players_option,
    ruling_option,
    variant_option,
)
from crew.files.rulings import described_rulings
from crew.generate.dealing import check_fit
from crew.model.rulings import Rulings
from crew.model.table import Table, Variant
from crew.model.wording import plain
from crew.render.missions import describe, mission_name, rulings_of
from crew.render.names import crew_name
from crew.terminal.output import emit, paragraph


@click.command("show", epilog="Example: crew show 22 --players 5")
@click.argument("source", metavar="MISSION", type=SOURCE)
@players_option
@variant_option
@ruling_option
@json_option
def command(
    source: str,
    players: int | None,
    variant: Variant | None,
    readings: dict[str, str],
    as_json: bool,
) -> None:
    """Tell a mission's rules in plain sentences.

    MISSION is a logbook number, from 1 to 50, or a mission file.
    """
    mission, rulings = files.read_mission(source), Rulings().updated(readings)
    title = plain(mission_name(mission))
    if players or variant:
        players, variant = one_crew(players, variant, mission.players)
        check_fit(Table.of(mission, players, variant, rulings))
        title += f", {crew_name(players, variant)}"
    sentences = describe(mission, players, variant, rulings)
    if as_json:
        emit(
            {
                "mission": mission.number or source,
                "title": mission.title,
                "sentences": sentences,
                "rulings": {name: rulings[name] for name in rulings_of(mission)},
                "data": files.mission_data(mission),
            }
        )
        return
    click.secho(title, bold=True)
    for sentence in sentences:
        paragraph(sentence, "  - ")
    for name in rulings_of(mission):
        ruling = described_rulings()[name]
        click.echo(f"\nRuling {name}={rulings[name]}")
        paragraph(f"{ruling.question} {ruling.readings[rulings[name]]}", "  ")
