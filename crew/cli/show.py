"""`crew show`."""

import click

from crew.api.arguments import one_crew
from crew.api.mission import Mission, file_of
from crew.cli._options import (
    SOURCE,
    json_option,
    players_option,
    ruling_option,
    variant_option,
)
from crew.files.rulings import described_rulings
from crew.model.rulings import Rulings
from crew.model.table import Variant
from crew.model.wording import plain
from crew.render.missions import mission_name, rulings_of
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
    read, rulings = Mission(source), Rulings().updated(readings)
    mission, sentences = (
        file_of(read).mission,
        read.sentences(players, variant=variant, rulings=readings),
    )
    title = plain(mission_name(mission))
    if players or variant:
        title += f", {crew_name(*one_crew(players, variant, mission.players))}"
    if as_json:
        emit(
            {
                "mission": file_of(read).label,
                "title": mission.title,
                "sentences": sentences,
                "rulings": {name: rulings[name] for name in rulings_of(mission)},
                "data": read.to_dict(),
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
