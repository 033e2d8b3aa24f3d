"""`crew new`."""

from importlib.resources import files as package_files
from pathlib import Path

import click

from crew import files
from crew.cli._options import force_option, json_option
from crew.files.decoding import source_name
from crew.terminal.output import emit


@click.command("new", epilog="Example: crew new my-mission.toml")
@click.argument(
    "path", metavar="[FILE]", default="my-mission.toml", type=click.Path(allow_dash=True)
)
@force_option
@json_option
def command(path: str, force: bool, as_json: bool) -> None:
    """Write a commented mission file to start from.

    FILE is my-mission.toml unless you name another, or - for standard output.
    """
    starter = package_files("crew.spec").joinpath("starter.toml").read_text(encoding="utf-8")
    if path == "-":
        click.echo(starter, nl=False)
        return
    if Path(path).suffix.lower() != ".toml":
        raise click.UsageError("a mission file's name ends in .toml.")
    files.save_text(path, starter, overwrite=force)
    if as_json:
        emit({"file": path})
    else:
        click.echo(f"Wrote {source_name(path)}. Edit it, then try crew show and crew check on it.")
