"""`crew check`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from crew import files
from crew.analysis.workers import in_parallel
from crew.cli._options import (
    SOURCE,
    crews,
    force_option,
    games_option,
    jobs_option,
    json_option,
    players_option,
    ruling_option,
    time_limit_option,
    variant_option,
)
from crew.model.record import Record
from crew.model.rulings import Rulings
from crew.model.table import CREW_SIZES, Table, Variant
from crew.model.wording import plain
from crew.render.missions import mission_name
from crew.terminal.output import FINDING, emit, paragraph, save_games

if TYPE_CHECKING:
    from crew.analysis.check import Report
    from crew.analysis.check.telling import Source

_T = TypeVar("_T")
_COLOURS = {"consistent": "green", "impossible": "red", "unknown": "yellow"}


def progress(results: Iterator[_T], total: int) -> Iterator[_T]:
    """The results, with a bar on a terminal and a line for each fifth of them in a log."""
    from tqdm import tqdm

    with tqdm(results, "Checking", total, leave=False, unit="crew", disable=None) as bar:
        for done, result in enumerate(bar, 1):
            if bar.disable and done % math.ceil(total / 5) == 0:
                click.echo(f"Checked {done} of {total}", err=True)
            yield result


@click.command("check", epilog="Example: crew check docs/examples/missions/fair-shares.toml")
@click.argument("names", metavar="[MISSION]...", nargs=-1, type=SOURCE)
@players_option
@variant_option
@ruling_option
@click.option("--findings", is_flag=True, help="Look for findings in the whole logbook too.")
@time_limit_option(30, "one mission, for one crew")
@jobs_option
@games_option
@force_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    names: tuple[str, ...],
    players: int | None,
    variant: Variant | None,
    readings: dict[str, str],
    findings: bool,
    seconds: float,
    jobs: int | None,
    folder: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Show that a mission can be won and lost, or why not.

    MISSION is a logbook number or a mission file. Without one, all 50 missions are checked. For
    each crew size a solver finds a whole game that wins and one that loses, on some deal and with
    open hands, and the reference replays both. A mission that is named is also searched for
    goals, roles and settings without effect, and for rulings that matter. The exit status is 1 if
    a mission is impossible or the time runs out.
    """
    from crew.analysis.check import check
    from crew.analysis.check.report import report_data
    from crew.analysis.check.telling import read_sources

    rulings, thorough = Rulings().updated(readings), findings or bool(names)
    work = [
        (source, Table.of(source.mission, *crew, rulings))
        for source in read_sources(names or map(str, files.LOGBOOK))
        for crew in crews(players, variant, source.mission.players or CREW_SIZES["standard"])
    ]
    checker = partial(check, seconds=seconds, thorough=thorough)
    done: list[tuple[Source, Report]] = []
    with closing(in_parallel(checker, [table for _, table in work], jobs)) as reports:
        for (source, _), report in zip(
            work, reports if names else progress(reports, len(work)), strict=True
        ):
            if as_json:
                emit({"mission": source.label, **report_data(report, source.lines)})
            elif names:
                _tell(source, report, done)
            done.append((source, report))
    if not (names or as_json):
        _tell_logbook(done)
    if folder:
        save_games(folder, dict(_named_games(done)), force)
    ctx.exit(FINDING if any(report.verdict != "consistent" for _, report in done) else 0)


def _tell(source: Source, report: Report, before: Sequence[tuple[Source, Report]]) -> None:
    """One crew's verdict and findings, under the mission's title if it is the first."""
    from crew.analysis.check.telling import crew_of, finding_lines, headline

    if not before or before[-1][0] is not source:
        click.secho("\n" * bool(before) + plain(mission_name(source.mission)), bold=True)
    verdict = click.style(report.verdict, fg=_COLOURS[report.verdict])
    click.echo(f"\n{crew_of(report)}: {verdict}.{headline(report)}")
    for finding in report.findings:
        sentence, places = finding_lines(finding, report, source)
        paragraph(sentence, "  - ")
        for place in places:
            paragraph(place, "      ", "        ")


def _tell_logbook(done: Sequence[tuple[Source, Report]]) -> None:
    from crew.analysis.check.telling import summary, table_lines

    click.echo("\n".join(table_lines(done)))
    noted = [each for each in done if each[1].findings]
    for place, (source, report) in enumerate(noted):
        click.echo("\n" * (not place), nl=False)
        _tell(source, report, noted[:place])
    click.echo()
    paragraph(summary([report for _, report in done]))


def _named_games(done: Sequence[tuple[Source, Report]]) -> Iterator[tuple[str, Record]]:
    """`fair-shares-3-win`. Missions whose files have the same name are told apart by a number."""
    stems: dict[str, str] = {}
    for source, report in done:
        stem = "mission" if source.argument == "-" else Path(source.argument).stem
        while source.argument not in stems and stem in stems.values():
            stem += f"-{len(stems) + 1}"
        variant = "" if report.table.variant == "standard" else f"-{report.table.variant}"
        crew = f"{stems.setdefault(source.argument, stem)}-{report.table.players}{variant}"
        games = {"win": report.win, "loss": report.loss}
        games |= {f"{f.kind}-{place}": f.game for place, f in enumerate(report.findings, 1)}
        yield from ((f"{crew}-{name}", game) for name, game in games.items() if game)
