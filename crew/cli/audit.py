"""`crew audit`."""

from typing import Any

import click

from crew.cli._options import SOURCE, ruling_option, time_limit_option
from crew.cli._reports import Delivery, report_options
from crew.conform.audit import Audit, disagreement_data
from crew.conform.certainty import Certainty
from crew.conform.claims import Claims
from crew.conform.findings import Finding
from crew.files import read_records
from crew.files.decoding import source_name
from crew.terminal.output import complain, emit, progress_bar


@click.command("audit", epilog="Example: crew audit docs/examples/games/logged.json")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=SOURCE)
@click.option("--distress", is_flag=True, help="A solver's claims allow for the distress signal.")
@time_limit_option(60, "one claim")
@ruling_option
@report_options(folder=None)
@click.pass_context
def command(
    ctx: click.Context,
    /,
    sources: tuple[str, ...],
    distress: bool,
    seconds: float,
    readings: dict[str, str],
    **reporting: Any,
) -> None:
    """Find the bugs in an engine or a solver from its logs.

    FILE has games with an "expect" each, such as {"result": "won"} or {"verdict": "unwinnable"}:
    in JSON Lines, JSON or TOML, or - for standard input. Disagreements are grouped by clause, and
    the exit status is 1. A line that is not a game is reported, the rest still run, and the exit
    status is 2. Ctrl-C reports on the games so far.
    """

    def tell(finding: Finding) -> None:
        if delivery.as_json:
            emit(disagreement_data(finding))

    delivery = Delivery(**reporting)
    name = source_name(sources[0]) if len(sources) == 1 else f"{len(sources)} logs"
    games = (game for source in sources for game in read_records(source, readings))
    claims = Claims(Certainty(distress, seconds_each=seconds))
    with Audit(claims, name=name) as audit:
        with progress_bar("game") as bar, audit.until_ctrl_c():
            for game in games:
                if error := audit.read(game):
                    bar.clear()
                    complain(error)
                bar.set_postfix_str(f"{audit.disagreed} disagree", refresh=False)
                bar.update()
        audit.conclude(delivery.known, tell)
    if audit.errors and not audit.unreadable:
        complain(f"{name}: {audit.errors[0]}")
    ctx.exit(delivery.deliver("audit", audit))
