"""`crew page`."""

import re
from functools import partial
from pathlib import Path

import click

from crew import files
from crew.analysis.workers import in_parallel
from crew.api.mission import file_of, load_all
from crew.cli._options import (
    SOURCE,
    force_option,
    json_option,
    output_option,
    ruling_option,
    time_limit_option,
)
from crew.files.decoding import source_name
from crew.model.rulings import Rulings
from crew.model.wording import plain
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
    readings: dict[str, str],
    seconds: float,
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Make a web page of missions, as one file to share.

    MISSION is a logbook number or a mission file. Each gets its rules, a game that wins and one
    that loses to step through, its formulas, its checks and its share of winnable deals. The page
    is named after the first mission unless you say otherwise. It is written even if a mission is
    impossible or undecided, and the exit status is then 1.
    """
    from crew.pages.page import Entry, page, shares_of
    from crew.pages.study import study

    sources = list(map(file_of, load_all(names)))
    stems = [_stem(source.label) for source in sources]
    output = output or Path(f"{stems[0]}.html")
    files.check_writable(output, overwrite=force)
    checker = partial(study, rulings=Rulings().updated(readings), seconds=seconds)
    studies = list(in_parallel(checker, [source.mission for source in sources]))
    entries = []
    for stem, source, found in zip(stems, sources, studies, strict=True):
        if deals and found.shown.win:
            click.echo(f"Rating {plain(mission_name(source.mission))}", err=True)
        entries.append(Entry(stem, found, shares_of(found, deals)))
    files.save_text(output, page(entries), overwrite=force)

    reports = [
        (s, each) for s, found in zip(sources, studies, strict=True) for each in found.reports
    ]
    for source, report in reports:
        players, variant = report.table.players, report.table.variant
        if as_json:
            crew = {"mission": source.label, "players": players, "variant": variant}
            emit({**crew, "verdict": report.verdict, "page": str(output)})
        elif report.verdict != "consistent":
            title = plain(mission_name(source.mission))
            click.echo(f"{title}, {crew_name(players, variant)}: {report.verdict}.")
    if not as_json:
        click.echo(f"Saved {source_name(output)}")
    ctx.exit(FINDING if any(report.verdict != "consistent" for _, report in reports) else 0)


def _stem(label: int | str) -> str:
    """A mission's name for files."""
    if isinstance(label, int):
        return f"mission-{label:02}"
    return re.sub(r"[^\w.]+", "-", Path(label).stem).strip("-") or "mission"
