"""`crew advise`."""

from functools import partial

import click

from crew.api.hidden import advise_record
from crew.cli._batch import Asked, Printed, answer_each, shown
from crew.cli._options import SOURCE, json_option, ruling_option, seat_option, style_options
from crew.players.occasions import Style


def _answer(seat: int | str | None, style: Style, as_json: bool, asked: Asked) -> Printed:
    return Printed(shown(advise_record(asked.record, seat, style), asked, as_json))


@click.command("advise", epilog="Example: crew advise docs/examples/games/halfway.toml --seat 1")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=SOURCE)
@seat_option
@style_options
@ruling_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    sources: tuple[str, ...],
    seat: int | str | None,
    seed: int,
    effort: int,
    radio: bool,
    distress: bool,
    readings: dict[str, str],
    as_json: bool,
) -> None:
    """Say what the computer would do in one seat, knowing only what that seat has seen.

    FILE is a game in JSON or TOML, many games in JSON Lines, or - for standard input.
    """
    answer = partial(_answer, seat, Style(seed, effort, radio, distress), as_json)
    ctx.exit(answer_each(answer, sources, readings, 1, as_json))
