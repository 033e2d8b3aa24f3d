"""`crew conform`."""

import math
import signal
import sys
import tempfile
from functools import partial
from typing import Any

import click

from crew.cli._reports import Delivery, report_options
from crew.conform.features import FEATURES
from crew.files import Node
from crew.files.shipped import SHIPPED, shipped_key_from
from crew.terminal.output import progress_bar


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
    "--mission",
    "missions",
    multiple=True,
    metavar="MISSION",
    help="Only this mission: a logbook number or a library name.",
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
@click.option(
    "--time-limit",
    "seconds",
    type=click.FloatRange(0, min_open=True),
    default=math.inf,
    callback=_seconds,
    metavar="SECONDS",
    help="Ask no more after so long, not even vectors.",
)
@report_options(folder="crew-failures")
@click.pass_context
def command(
    ctx: click.Context,
    /,
    words: tuple[str, ...],
    missions: tuple[str, ...],
    players: tuple[int, ...],
    without: tuple[str, ...],
    seed: int,
    games: int | None,
    timeout: float,
    seconds: float,
    **reporting: Any,
) -> None:
    """Find the bugs in an engine or a solver, written in any language.

    COMMAND starts an engine that answers the protocol on its standard input and output. It is
    asked about the fixed vectors and then about generated games. Each disagreement is shrunk,
    explained and saved, and the exit status is 1. The three filters can be repeated. Ctrl-C reports
    on the games so far.
    """
    from hypothesis.configuration import set_hypothesis_home_dir

    from crew.conform import report
    from crew.conform.child import Child
    from crew.conform.plan import Filters
    from crew.conform.run import conform

    def watch(done: int, total: int, failed: int) -> None:
        bar.total = total
        bar.set_postfix_str(f"{failed} failed", refresh=False)
        bar.update(done - bar.n)

    delivery = Delivery(**reporting)
    keys = (shipped_key_from(Node(each, label="--mission"), SHIPPED) for each in missions)
    filters = Filters(frozenset(keys), frozenset(players), frozenset(without))
    for name in ("SIGTERM", "SIGHUP"):  # Leave by an exception, so that the engine is stopped too.
        if hasattr(signal, name):
            number = getattr(signal, name)
            before = signal.signal(number, lambda caught, _: sys.exit(128 + caught))
            ctx.call_on_close(partial(signal.signal, number, before))
    bar = progress_bar("game")
    with bar, tempfile.TemporaryDirectory() as scratch, Child(words, timeout) as child:
        set_hypothesis_home_dir(scratch)
        ctx.call_on_close(lambda: set_hypothesis_home_dir(None))
        found = conform(
            child,
            filters,
            seed=seed,
            games=games,
            seconds=seconds,
            known=delivery.known,
            watch=watch,
        )
    if child.left_running:
        found.notes.append(
            f"The engine left processes running when its input ended ({child.left_running}). "
            "They were stopped."
        )
    ctx.exit(delivery.deliver("conform", found, report.as_data))
