"""`crew solve`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from itertools import chain, islice
from typing import NamedTuple

import click

from crew import engine, files
from crew.api.results import styled
from crew.api.tools import solve_record
from crew.cli._options import SOURCE, jobs_option, json_option, ruling_option, time_limit_option
from crew.files.games import move_nodes
from crew.model.errors import InputError
from crew.model.record import Record
from crew.model.wording import plain
from crew.terminal.output import FINDING, UNUSABLE, complain, games_in


class _Printed(NamedTuple):
    """What one line of the input leads to: an answer or a complaint, and an exit status."""

    text: str
    status: int
    is_complaint: bool = False


class _Asked(NamedTuple):
    """How each game is solved and shown. `answer` runs in the workers."""

    distress: bool
    seconds: float
    explain: bool
    as_json: bool
    in_batch: bool

    def answer(self, game: tuple[str, Record] | _Printed) -> _Printed:
        if isinstance(game, _Printed):
            return game
        name, record = game
        brief = self.in_batch and not self.explain
        found = solve_record(record, self.distress, self.explain, self.seconds, brief=brief)
        if self.as_json:
            text = files.as_line(found.to_dict())
        else:
            text = f"{name}: {styled(found)}" if brief else styled(found) + "\n" * self.in_batch
        return _Printed(text, FINDING if found.verdict == "unknown" else 0)


def _games(
    sources: Sequence[str], readings: Mapping[str, str]
) -> Iterator[tuple[str, Record] | _Printed]:
    """Each legal game with its name, and a complaint in the place of anything else."""
    for source in sources:
        for game in games_in(source, readings):
            if isinstance(game, InputError):
                yield _Printed(str(game), UNUSABLE, is_complaint=True)
                continue
            document, record = game
            _, made, illegal = engine.replay(record)
            if illegal:
                place = move_nodes(document)[made].place
                yield _Printed(f"{place}: {illegal}", FINDING, is_complaint=True)
            else:
                yield plain(str(record.labels.get("id", document.place))), record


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
    from crew.analysis.workers import in_parallel

    games = _games(sources, readings)
    first = [] if as_json else list(islice(games, 2))
    explain = len(first) == 1 if explain is None else explain
    asked, status = _Asked(distress, seconds, explain, as_json, len(first) > 1), 0
    with closing(in_parallel(asked.answer, chain(first, games), jobs)) as answers:
        for printed in answers:
            (complain if printed.is_complaint else click.echo)(printed.text)
            status = max(status, printed.status)
    ctx.exit(status)
