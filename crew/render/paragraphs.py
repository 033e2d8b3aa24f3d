"""Text laid out for a terminal, whatever its colours: paragraphs and columns."""

import shutil
from collections.abc import Iterator, Sequence

import click

from crew.model.wording import plain


def wrapped(text: str, first: str = "", rest: str | None = None) -> str:
    """A paragraph, after a prefix for its first line and one for the rest."""
    width = max(40, min(shutil.get_terminal_size((100, 24)).columns, 100))
    word, *words = text.split(" ")
    rows = [first + word]
    for word in words:
        if _width(f"{rows[-1]} {word}") <= width or not rows[-1].strip():
            rows[-1] += f" {word}"
        else:
            rows.append((" " * len(first) if rest is None else rest) + word)
    return "\n".join(row.rstrip() for row in rows)


def story_lines(text: str) -> Iterator[str]:
    """Row by row, behind a bar, so that no story can pass for a rule."""
    for line in text.splitlines():
        yield from wrapped(plain(line.expandtabs(4)), "  | ", "  | ").split("\n")


def aligned(rows: Sequence[Sequence[str]], gap: str = "  ") -> Iterator[str]:
    """Rows of cells, in columns."""
    widths = [max(map(_width, cells)) for cells in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield gap.join(cell + " " * (width - _width(cell)) for cell, width in cells).rstrip()


def _width(text: str) -> int:
    return len(click.unstyle(text))
