"""`crew conform`."""

import math
import signal
import sys
import tempfile
from functools import partial
from pathlib import Path

import click

from crew.cli._options import SOURCE, json_option
from crew.conform.features import FEATURES
from crew.files import check_writable, save_text
from crew.files.decoding import lines_of, source_name
from crew.model.errors import InputError
from crew.terminal.output import FINDING, UNUSABLE, complain, emit


def _seconds(_ctx: click.Context, _param: click.Parameter, value: float) -> float:
    if math.isnan(value):
        raise click.BadParameter("nan is not a number of seconds.")
    return value


@click.command(
    "conform",
    epilog="Example: crew conform -- node docs/tutorial/engine.js",
    context_settings={"allow_interspersed_args": False},
)
@click.argument("words", metavar="-- COMMAND...", nargs=-1, required=True)
@click.option(
    "--mission", "missions", type=click.IntRange(1, 50), multiple=True, help="Only this mission."
)
@click.option("--players", type=click.IntRange(2, 5), multiple=True, help="Only this crew size.")
@click.option(
    "--without",
    type=click.Choice(list(FEATURES), case_sensitive=False),
    metavar="FEATURE",
    multiple=True,
    help="Leave out a feature that the engine declares.",
)
@click.option("--seed", type=int, default=0, help="Another seed generates other games.")
@click.option(
    "--games",
    type=click.IntRange(0, 1_000_000),
    help="Generate this many games, however long it takes; 0 for the vectors alone.",
)
@click.option(
    "--timeout",
    type=click.FloatRange(0, 3600, min_open=True),
    default=5,
    show_default=True,
    callback=_seconds,
    metavar="SECONDS",
    help="How long a reply may take. The greeting gets twice as long.",
)
@click.option("--known-failures", type=SOURCE, help="A file of failures to expect, one a line.")
@click.option(
    "--output",
    "-o",
    type=click.Path(path_type=Path, file_okay=False),
    default="crew-failures",
    show_default=True,
    help="The folder for the games that fail.",
)
@click.option(
    "--junit", type=click.Path(path_type=Path, dir_okay=False), help="Write JUnit XML to this file."
)
@click.option("--force", is_flag=True, help="Overwrite the JUnit file.")
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    words: tuple[str, ...],
    missions: tuple[int, ...],
    players: tuple[int, ...],
    without: tuple[str, ...],
    seed: int,
    games: int | None,
    timeout: float,
    known_failures: str | None,
    output: Path,
    junit: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Find the bugs in an engine, written in any language.

    COMMAND starts an engine that answers the protocol on its standard input and output. It is
    asked about the fixed vectors and then about generated games. Each disagreement is shrunk,
    explained and saved, and the exit status is 1. The three filters can be repeated.
    """
    from hypothesis.configuration import set_hypothesis_home_dir

    from crew.conform import report
    from crew.conform.child import Child
    from crew.conform.known import known_from
    from crew.conform.plan import Filters
    from crew.conform.run import conform

    if junit:
        check_writable(junit, overwrite=force)
    known = (
        known_from(lines_of(known_failures), source_name(known_failures)) if known_failures else ()
    )
    filters = Filters(frozenset(missions), frozenset(players), frozenset(without))
    for name in ("SIGTERM", "SIGHUP"):  # Leave by an exception, so that the engine is stopped too.
        if hasattr(signal, name):
            number = getattr(signal, name)
            before = signal.signal(number, lambda caught, _: sys.exit(128 + caught))
            ctx.call_on_close(partial(signal.signal, number, before))
    with tempfile.TemporaryDirectory() as scratch, Child(words, timeout) as child:
        set_hypothesis_home_dir(scratch)
        ctx.call_on_close(lambda: set_hypothesis_home_dir(None))
        found = conform(child, filters, seed=seed, games=games, known=known)
    if child.left_running:
        found.notes.append(
            f"The engine left processes running when its input ended ({child.left_running}). "
            "They were stopped."
        )

    status, saved = 0 if found.passed else FINDING, {}
    try:
        saved = report.save_games(found, output)
    except InputError as error:
        complain(error)
        status = UNUSABLE
    if as_json:
        for data in report.as_data(found, saved):
            emit(data)
    else:
        click.echo("\n".join(report.as_text(found, saved)))
    if junit:
        save_text(junit, report.as_junit(found, saved), overwrite=force)
    ctx.exit(status)
