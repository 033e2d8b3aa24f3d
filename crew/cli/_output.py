"""What every command prints with: exit statuses, JSON lines, complaints and paragraphs."""

import shutil
import textwrap
from typing import Final

import click

from crew.files import as_line

FINDING: Final = 1
UNUSABLE: Final = 2


def emit(data: object) -> None:
    """One object of `--json` output."""
    click.echo(as_line(data))


def complain(error: object) -> None:
    click.echo(str(error), err=True)


def paragraph(text: str, first: str = "", rest: str | None = None) -> None:
    """Text wrapped to the terminal, after a prefix for its first line and one for the rest."""
    width = max(40, min(shutil.get_terminal_size((100, 24)).columns, 100))
    rest = " " * len(first) if rest is None else rest
    click.echo(
        textwrap.fill(
            text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
        )
    )
