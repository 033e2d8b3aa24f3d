"""The options and arguments that several commands share."""

import re
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import TypeVar

import click
from click.shell_completion import CompletionItem

from crew.api.arguments import as_seconds
from crew.api.campaign import Part, parts_of
from crew.files import Node
from crew.files.campaigns import CampaignFile
from crew.files.decoding import source_name
from crew.files.missions import MissionFile
from crew.files.node import Origin
from crew.files.rulings import presets, readings_from
from crew.model.errors import InputError
from crew.model.rulings import READINGS
from crew.model.table import CREW_SIZES
from crew.model.wording import listed
from crew.players.occasions import EFFORT, MOST_EFFORT

_Command = TypeVar("_Command", bound=Callable[..., object])

SOURCE = click.Path(allow_dash=True, readable=False)
"""A file or a logbook number. Click completes it, and our reader says what is wrong with it."""


def parts_for(read: CampaignFile | MissionFile, sizes: Collection[int]) -> list[Part]:
    """`parts_of` an argument, with a note on the missions that it leaves out."""
    parts = parts_of(read, sizes)
    kept = {part.place for part in parts}
    if others := [part.place for part in parts_of(read) if part.place not in kept]:
        which = f"mission{'s' * (len(others) > 1)} {listed(others)}"
        note = (
            f"Left out of {source_name(str(read.label))}, as not for {listed(sizes, 'or')} players"
        )
        click.echo(f"{note}: {which}.", err=True)
    return parts


def file_stem(label: int | str) -> str:
    """A name for the files of a mission or a campaign: `no-pink`, or `voyage-3` for its third."""
    name, place, *_ = *re.split(r"(#\d+)$", str(label)), ""
    return ("mission" if name == "-" else Path(name).stem) + place.replace("#", "-")


def _readings(
    _ctx: click.Context, _param: click.Parameter, values: Sequence[str]
) -> dict[str, str]:
    readings: dict[str, str] = {}
    for value in values:
        name, is_pair, reading = value.partition("=")
        node = Node({name: reading} if is_pair else value, Origin("--ruling"))
        if is_pair:
            readings |= readings_from(node)
        elif name in READINGS:
            raise node.fault(f"write {listed((f'{name}={v}' for v in READINGS[name]), 'or')}.")
        else:
            preset = presets()[node.word(presets(), "preset")]
            readings |= {ruling: preset[ruling] for ruling in READINGS}
    return readings


def _complete_reading(
    _ctx: click.Context, _param: click.Parameter, typed: str
) -> list[CompletionItem]:
    words = [*presets(), *(f"{name}={v}" for name, values in READINGS.items() for v in values)]
    return [CompletionItem(word) for word in words if word.startswith(typed)]


ruling_option = click.option(
    "--ruling",
    "--rulings",
    "readings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_readings,
    shell_complete=_complete_reading,
    help="Read an open point this way, or name a preset such as bga. Repeatable; see crew rulings.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
players_option = click.option(
    "--players", type=click.IntRange(2, 5), help="The number of people; 2 play with JARVIS."
)
seat_option = click.option(
    "--seat", metavar="SEAT", help="A seat from 0, or a name.  [default: whoever is to move]"
)
variant_option = click.option(
    "--variant",
    type=click.Choice(list(CREW_SIZES), case_sensitive=False),
    help="The challenge is for 3 players, and jarvis and jarvis-challenge are for 2.",
)
force_option = click.option("--force", is_flag=True, help="Overwrite what is already there.")
output_option = click.option(
    "--output", "-o", type=click.Path(path_type=Path), help="Write to this file."
)
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 1024), help="Use so many cores.  [default: all]"
)
games_option = click.option(
    "--games",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save the games that were found in this folder, for crew replay.",
)


def effort_option(default: int) -> Callable[[_Command], _Command]:
    return click.option(
        "--effort",
        type=click.IntRange(0, MOST_EFFORT),
        default=default,
        show_default=True,
        help="How long the computer thinks: more is slower and stronger, and 0 plays by habit.",
    )


def style_options(command: _Command) -> _Command:
    """The fields of a computer crew's `Style`."""
    options = (
        click.option(
            "--seed", default=1, show_default=True, help="The same seed gives the same moves."
        ),
        effort_option(EFFORT),
        click.option("--radio/--no-radio", default=True, help="Use the radio, or do without."),
        click.option(
            "--distress", is_flag=True, help="Send the distress signal if it seems to help."
        ),
    )
    for option in reversed(options):
        command = option(command)
    return command


def _seconds(_ctx: click.Context, _param: click.Parameter, seconds: float) -> float:
    try:
        return as_seconds(seconds)
    except InputError:
        raise click.BadParameter("give a number of seconds above 0.") from None


def time_limit_option(default: int, spent_on: str) -> Callable[[_Command], _Command]:
    return click.option(
        "--time-limit",
        "seconds",
        type=float,
        default=default,
        show_default=True,
        metavar="SECONDS",
        callback=_seconds,
        help=f'Say "unknown" after so much processor time on {spent_on}.',
    )
