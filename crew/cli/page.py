"""`crew page`."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import click

from crew import files
from crew.analysis.workers import in_parallel
from crew.api.campaign import parts_of
from crew.cli._options import (
    SOURCE,
    file_stem,
    force_option,
    json_option,
    output_option,
    ruling_option,
    time_limit_option,
)
from crew.files.campaigns import CampaignFile, rules_from
from crew.files.decoding import source_name
from crew.files.missions import MissionFile, mission_document
from crew.files.node import every
from crew.model.record import Record
from crew.model.rulings import Rulings
from crew.model.wording import counted, plain
from crew.render.missions import mission_name
from crew.render.names import crew_name
from crew.terminal.output import FINDING, emit


@click.command("page", epilog="Example: crew page docs/examples/missions/fair-shares.toml")
@click.argument("names", metavar="MISSION...", nargs=-1, required=True, type=SOURCE)
@click.option(
    "--deals",
    type=click.IntRange(0, 100_000),
    default=100,
    show_default=True,
    help="Rate each crew on so many deals. 0 leaves the rating out.",
)
@click.option("--cards", is_flag=True, help="Only the cards or the booklet, without any check.")
@ruling_option
@time_limit_option(30, "one mission, for one crew")
@output_option
@force_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    names: tuple[str, ...],
    deals: int,
    cards: bool,
    readings: dict[str, str],
    seconds: float,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Make a web page of missions, campaigns or games, as one file to share or to print.

    MISSION is a logbook number, a library name, or the file of a mission, a campaign or a game.
    A logbook stands for the campaign that it was started with.
    Each mission gets its rules, a game that wins and one that loses to step through, its formulas,
    its checks and its share of winnable deals. Printed, a mission is one card, a campaign a booklet
    with a sheet for the attempts, and a game its tricks. The page is named after the first of them
    unless you say otherwise. It is written even if a mission is impossible or undecided, and the
    exit status is then 1.
    """
    from crew.pages.page import Found, Subject, page, shares_of
    from crew.pages.study import study, tables_of

    read = every(map(files.Node, names), lambda node: _read(str(node.value), readings))
    subjects = [
        Subject(_stem(name), each)
        if isinstance(each, Record)
        else Subject(
            _stem(each.label), each.mission if isinstance(each, MissionFile) else each.campaign
        )
        for name, each in zip(names, read, strict=True)
    ]
    output = output or Path(f"{subjects[0].name}.html")
    files.check_writable(output, overwrite=force)
    parts = [part for each in read if not isinstance(each, Record) for part in parts_of(each)]
    missions = [] if cards else list(dict.fromkeys(part.file.mission for part in parts))
    if missions and any(part.place for part in parts):
        checking = f"Checking {counted(len(missions), 'mission')}."
        click.echo(f"{checking} For the booklet alone, at once, add --cards.", err=True)
    rulings, found = Rulings().updated(readings), {}
    crews = [tables_of(mission, rulings) for mission in missions]
    studies = list(in_parallel(partial(study, seconds=seconds), crews))
    for mission, studied in zip(missions, studies, strict=True):
        if deals and studied.shown.win:
            click.echo(f"Rating {plain(mission_name(mission))}", err=True)
        found[mission] = Found(studied, shares_of(studied, deals, seconds))
    files.save_text(output, page(subjects, rulings, found), overwrite=force)

    lines: list[dict[str, Any]] = []
    for part in parts:
        which = {"mission": part.file.label, **part.keys}
        lines += [which] * cards
        for report in () if cards else found[part.file.mission].study.reports:
            players, variant, verdict = report.table.players, report.table.variant, report.verdict
            lines.append(which | {"players": players, "variant": variant, "verdict": verdict})
            if verdict != "consistent" and not as_json:
                click.echo(f"{plain(part.name)}, {crew_name(players, variant)}: {verdict}.")
    lines += ({"game": n} for n, each in zip(names, read, strict=True) if isinstance(each, Record))
    for line in lines if as_json else ():
        emit(line | {"page": str(output)})
    if not as_json:
        click.echo(f"Saved {source_name(output)}")
    ctx.exit(FINDING if {line.get("verdict") for line in lines} - {None, "consistent"} else 0)


def _read(name: str, readings: dict[str, str]) -> CampaignFile | MissionFile | Record:
    if (document := mission_document(name)).find("hands"):
        return files.record_from(document, readings)
    return rules_from(document, name)


def _stem(label: int | str) -> str:
    """A name for the page and its downloads."""
    if isinstance(label, int):
        return f"mission-{label:02}"
    return re.sub(r"[^\w.]+", "-", file_stem(label)).strip("-") or "mission"
