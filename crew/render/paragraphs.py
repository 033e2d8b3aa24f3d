"""Long sentences, wrapped to the terminal."""

import shutil
import textwrap


def wrapped(text: str, first: str = "", rest: str | None = None) -> str:
    """A paragraph, after a prefix for its first line and one for the rest."""
    width = max(40, min(shutil.get_terminal_size((100, 24)).columns, 100))
    rest = " " * len(first) if rest is None else rest
    return textwrap.fill(
        text, width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
