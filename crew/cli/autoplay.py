"""`crew autoplay`."""

from functools import partial

import click

from crew.api.hidden import autoplay_record
from crew.cli._batch import Asked, Printed, answer_each, shown
from crew.cli._options import SOURCE, jobs_option, json_option, ruling_option, style_options
from crew.players.occasions import Style


def _answer(style: Style, as_json: bool, asked: Asked) -> Printed:
    played = autoplay_record(asked.record, style, brief=asked.one_of_many)
    return Printed(shown(played, asked, as_json))


@click.command("autoplay", epilog="Example: crew deal 22 --seed 1 | crew autoplay -")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=SOURCE)
@style_options
@jobs_option
@ruling_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    sources: tuple[str, ...],
    seed: int,
    effort: int,
    radio: bool,
    distress: bool,
    jobs: int | None,
    readings: dict[str, str],
    as_json: bool,
) -> None:
    """Let the computer play every seat to the verdict, with hidden hands.

    FILE is a deal or a game in JSON or TOML, many in JSON Lines, or - for standard input. Each
    seat decides from what it has seen. A lost game is no finding, and exits with 0.
    """
    answer = partial(_answer, Style(seed, effort, radio, distress), as_json)
    ctx.exit(answer_each(answer, sources, readings, jobs, as_json))
