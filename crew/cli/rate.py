"""`crew rate`."""

from contextlib import closing
from functools import partial
from pathlib import Path

import click

from crew.api.campaign import crew_for, read_all
from crew.api.tools import MOST_DEALS, rating_data, rating_plan
from crew.cli._options import (
    SOURCE,
    effort_option,
    force_option,
    jobs_option,
    json_option,
    parts_for,
    players_option,
    ruling_option,
    time_limit_option,
    variant_option,
)
from crew.files.writing import save_bytes
from crew.model.errors import InputError
from crew.model.table import Variant
from crew.players.occasions import RATING_EFFORT
from crew.terminal.output import FINDING, complain, emit, progress_bar

_FILE = click.Path(path_type=Path)


@click.command("rate", epilog="Example: crew rate 22 49 --players 4 --deals 100")
@click.argument("sources", metavar="MISSION...", nargs=-1, required=True, type=SOURCE)
@players_option
@variant_option
@click.option(
    "--deals",
    type=click.IntRange(1, MOST_DEALS),
    default=200,
    show_default=True,
    help="How many deals to try for each mission and crew.",
)
@click.option(
    "--seed", type=int, default=1, show_default=True, help="The same seed gives the same deals."
)
@click.option(
    "--hands",
    type=click.Choice(["open", "hidden", "both"], case_sensitive=False),
    help="Perfect play with open hands, or the computer crew. By default both, or open with "
    "--json or --csv.",
)
@effort_option(RATING_EFFORT)
@click.option(
    "--setup",
    type=click.Choice(["best", "random", "both"], case_sensitive=False),
    help="With open hands, choose tasks and roles perfectly or at random. By default both, or "
    "best with --json.",
)
@click.option("--distress", is_flag=True, help="Also show what the distress signal adds.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV.")
@click.option("--plot", type=_FILE, metavar="FILE", help="Also draw a .png, .svg or .pdf.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address.")
@click.option(
    "--checkpoint",
    type=_FILE,
    metavar="FILE",
    help="Keep an unfinished sweep here, and not in the program's own folder.",
)
@time_limit_option(60, "one deal")
@jobs_option
@ruling_option
@force_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    sources: tuple[str, ...],
    players: int | None,
    variant: Variant | None,
    deals: int,
    seed: int,
    hands: str | None,
    effort: int,
    setup: str | None,
    distress: bool,
    as_csv: bool,
    plot: Path | None,
    scheduler: str | None,
    checkpoint: Path | None,
    seconds: float,
    jobs: int | None,
    readings: dict[str, str],
    force: bool,
    as_json: bool,
) -> None:
    """Estimate how hard a mission is, with hidden hands and with open ones.

    MISSION is a logbook number, a library name, or the file of a mission or a campaign. There are
    four players unless you say otherwise. With hidden hands the figure is the share of deals that
    the computer crew wins. With open hands it is the share that can be won: a ceiling for people.
    An interrupted sweep goes on where it stopped when you give the same command again. An
    undecided deal exits with 1.
    """
    from crew.analysis.rate import plot as plotting
    from crew.analysis.rate import report
    from crew.analysis.rate.checkpoint import Checkpoint
    from crew.analysis.rate.cluster import on_cluster
    from crew.analysis.rate.sweep import on_cores
    from crew.analysis.rate.trial import HIDDEN_HANDS, SET_UPS

    if as_json and as_csv:
        raise InputError("--json and --csv both print the result: choose one.")
    if scheduler is not None and jobs:
        raise InputError("--jobs counts this machine's processes, so not with --scheduler.")
    hands = hands or ("open" if as_json or as_csv else "both")
    if hands == "hidden" and setup:
        raise InputError("--setup is for open hands: the computer crew makes its own choices.")
    if hands == "open" and effort != RATING_EFFORT:
        raise InputError("--effort is for the computer crew: add --hands hidden.")
    if plot:
        plotting.check_plot(plot, overwrite=force)
    parts = [
        part
        for read in read_all(sources)
        for part in parts_for(read, crew_for(read, players, variant)[:1])
    ]
    missions, setup = [part.mission for part in parts], setup or ("best" if as_json else "both")
    kinds = [*HIDDEN_HANDS] * (hands != "open")
    kinds += [each for each in SET_UPS if setup in (each, "both") and hands != "hidden"]
    plan = rating_plan(
        missions, players, variant, readings, deals, seed, kinds, distress, seconds, effort
    )
    progress, total = Checkpoint(plan, checkpoint), deals * len(missions)
    if progress.deals:
        complain(f"Going on from an interrupted sweep: {progress.deals} of {total} deals are done.")
    workers = on_cores(jobs) if scheduler is None else partial(on_cluster, scheduler)
    with (
        progress_bar("deal", total, progress.deals) as bar,
        closing(progress.resume(workers)) as batches,
    ):
        for _ in batches:
            bar.set_postfix_str(report.so_far(plan, progress.ratings), refresh=False)
            bar.update(progress.deals - bar.n)

    ratings = progress.ratings
    if plot:
        save_bytes(plot, plotting.plot(plan, ratings, plot.suffix, complain), overwrite=force)
    if as_json:
        for data in rating_data(plan, ratings, parts):
            emit(data)
    elif as_csv:
        click.echo(report.as_csv(rating_data(plan, ratings, parts)), nl=False)
    else:
        click.echo("\n".join(report.rating_lines(plan, ratings)))
    progress.discard()
    undecided = any(share.unknown for rating in ratings for share in rating.shares.values())
    ctx.exit(FINDING if undecided else 0)
