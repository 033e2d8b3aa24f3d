"""`crew deduce`."""

from functools import partial

import click

from crew.api.hidden import deduce_record
from crew.cli._batch import Asked, Printed, answer_each, shown
from crew.cli._options import SOURCE, json_option, ruling_option, seat_option


def _answer(seat: int | str | None, as_json: bool, asked: Asked) -> Printed:
    return Printed(shown(deduce_record(asked.record, seat), asked, as_json))


@click.command("deduce", epilog="Example: crew deduce docs/examples/games/halfway.toml --seat 0")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=SOURCE)
@seat_option
@ruling_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    sources: tuple[str, ...],
    seat: int | str | None,
    readings: dict[str, str],
    as_json: bool,
) -> None:
    """Count how the cards may lie that one seat cannot see.

    FILE is a game in JSON or TOML, many games in JSON Lines, or - for standard input. The seat
    remembers all that it has seen, and reasons from the rules alone.
    """
    ctx.exit(answer_each(partial(_answer, seat, as_json), sources, readings, 1, as_json))
