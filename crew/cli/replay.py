"""`crew replay`."""

import click

from crew import engine
from crew.cli._options import SOURCE, json_option, ruling_option
from crew.files.games import refusal
from crew.model.errors import InputError
from crew.render.account import account, verdict_line
from crew.render.verdicts import outcome_data
from crew.terminal.output import FINDING, UNUSABLE, complain, emit, games_in


@click.command("replay", epilog="Example: crew replay docs/examples/games/evening.toml")
@click.argument("sources", metavar="FILE...", nargs=-1, required=True, type=SOURCE)
@ruling_option
@json_option
@click.pass_context
def command(
    ctx: click.Context, sources: tuple[str, ...], readings: dict[str, str], as_json: bool
) -> None:
    """Judge a game, trick by trick.

    FILE is a game in JSON or TOML, many games in JSON Lines, or - for standard input. An illegal
    move exits with 1. A line that is not a game is reported, the rest still run, and the exit
    status is 2.
    """
    status, first = 0, True
    for source in sources:
        for game in games_in(source, readings):
            if isinstance(game, InputError):
                complain(game)
                status = UNUSABLE
                continue
            document, record = game
            outcome = engine.replay(record)
            if as_json:
                emit({"id": record.labels.get("id"), **outcome_data(outcome)})
            else:
                click.echo("\n" * (not first) + "\n".join(account(record, outcome.made)))
                if outcome.illegal:
                    click.echo(refusal(document, record, outcome.made, outcome.illegal))
                else:
                    click.echo(verdict_line(outcome.state))
            status, first = max(status, FINDING if outcome.illegal else 0), False
    ctx.exit(status)
