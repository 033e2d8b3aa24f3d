"""`crew rulings`."""

from dataclasses import replace
from typing import Any

import click

from crew import engine, files
from crew.cli._options import json_option
from crew.files import Node
from crew.files.rulings import Ruling, described_rulings, presets
from crew.files.separating import separating_game
from crew.model.rulings import READINGS
from crew.model.wording import listed
from crew.render.account import account, verdict_line
from crew.render.verdicts import outcome_data
from crew.terminal.output import emit, paragraph


@click.command("rulings", epilog="Example: crew rulings mission-17-end")
@click.argument(
    "names",
    metavar="[RULING]...",
    nargs=-1,
    shell_complete=lambda _ctx, _param, typed: [n for n in READINGS if n.startswith(typed)],
)
@json_option
def command(names: tuple[str, ...], as_json: bool) -> None:
    """List the points on which sources disagree.

    Each comes with a short game, and with what each of its readings makes of that game. Choose a
    reading in other commands with --ruling NAME=VALUE.
    """
    rulings = described_rulings()
    chosen = [rulings[Node(name).word(rulings, "ruling")] for name in names or rulings]
    for ruling in chosen:
        if as_json:
            emit(_data(ruling))
        else:
            _show(ruling)
    if not as_json:
        for name, preset in presets().items():
            if changes := [f"{ruling}={value}" for ruling, value in preset.departures().items()]:
                paragraph(f"The preset {name} is the defaults with {listed(changes)}.")


def _data(ruling: Ruling) -> dict[str, Any]:
    readings = {}
    for reading, sentence in ruling.readings.items():
        outcome = outcome_data(engine.replay(separating_game(ruling.name, reading)))
        judged = {key: outcome[key] for key in ("result", "trick", "rule", "reason", "move")}
        readings[reading] = {"sentence": sentence, **judged}
    return {
        "ruling": ruling.name,
        "question": ruling.question,
        "why": ruling.why,
        "clauses": ruling.clauses,
        "default": READINGS[ruling.name][0],
        "presets": {name: preset[ruling.name] for name, preset in presets().items()},
        "readings": readings,
        "game": files.record_data(separating_game(ruling.name)),
    }


def _show(ruling: Ruling) -> None:
    games = {reading: separating_game(ruling.name, reading) for reading in ruling.readings}
    outcomes = {reading: engine.replay(game) for reading, game in games.items()}
    click.secho(f"{ruling.name}: {ruling.question}", bold=True)
    paragraph(ruling.why, "  ")
    for reading, sentence in ruling.readings.items():
        held_by = [name for name, preset in presets().items() if preset[ruling.name] == reading]
        label = f"{reading} ({', '.join(held_by)})" if held_by else reading
        paragraph(sentence, f"  {label}: ", " " * 6)
    click.echo()
    legal = next(game for reading, game in games.items() if not outcomes[reading].illegal)
    paragraph(legal.labels["note"], "  ")
    for line in account(replace(legal, labels={})):
        click.echo(f"    {line}")
    for reading, outcome in outcomes.items():
        if outcome.illegal:
            judged = f"Illegal: {outcome.illegal}"
        elif outcome.state.verdict.result == "open":
            judged = "Legal, and the attempt goes on."
        else:
            judged = click.unstyle(verdict_line(outcome.state))
        paragraph(judged, f"  Under {reading}: ", " " * 6)
    click.echo()
