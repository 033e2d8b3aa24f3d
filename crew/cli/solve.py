"""`crew solve`."""

from functools import partial

import click

from crew import files
from crew.api.results import styled
from crew.api.tools import solve_record
from crew.cli._batch import Asked, Printed, answer_each
from crew.cli._options import SOURCE, jobs_option, json_option, ruling_option, time_limit_option
from crew.terminal.output import FINDING


def _answer(
    distress: bool, explain: bool | None, seconds: float, as_json: bool, asked: Asked
) -> Printed:
    explain = not (as_json or asked.one_of_many) if explain is None else explain
    brief = asked.one_of_many and not explain
    found = solve_record(asked.record, distress, explain, seconds, brief=brief)
    if as_json:
        text = files.as_line(found.to_dict())
    else:
        text = f"{asked.name}: " * brief + styled(found) + "\n" * (asked.one_of_many and explain)
    return Printed(text, FINDING if found.verdict == "unknown" else 0)


@click.command("solve", epilog="Example: crew solve docs/examples/games/evening.toml")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=SOURCE)
@click.option("--distress", is_flag=True, help="Send the distress signal if nothing else wins.")
@click.option(
    "--explain/--no-explain",
    default=None,
    help="Say why a game is unwinnable. On by default for one game without --json.",
)
@time_limit_option(60, "one deal")
@jobs_option
@ruling_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    sources: tuple[str, ...],
    distress: bool,
    explain: bool | None,
    seconds: float,
    jobs: int | None,
    readings: dict[str, str],
    as_json: bool,
) -> None:
    """Say whether a deal or a game can still be won with open hands.

    FILE is a game in JSON or TOML, many games in JSON Lines, or - for standard input. Set-up
    choices that are still open are made as well as they can be. An illegal move or an undecided
    game exits with 1. A line that is not a game is reported, the rest still run, and the exit
    status is 2.
    """
    answer = partial(_answer, distress, explain, seconds, as_json)
    ctx.exit(answer_each(answer, sources, readings, jobs, as_json))
