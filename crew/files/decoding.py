"""From a path or standard input to lines of text, whatever the encoding and the line ends."""

import codecs
import io
import os
import sys
from collections.abc import Generator
from contextlib import ExitStack
from pathlib import Path
from typing import Final, TypeAlias, cast

from crew.files import limits
from crew.model.errors import InputError
from crew.model.wording import plain

Source: TypeAlias = str | os.PathLike[str]
"""A file's path, or `-` for standard input."""

UNDECODABLE: Final = "\udc80"
"""Stands in for bytes that are not text, so that one bad line does not end a batch."""

codecs.register_error(
    "crew-undecodable", lambda error: (UNDECODABLE, cast(UnicodeDecodeError, error).end)
)


def source_name(source: Source) -> str:
    """What messages call a source."""
    return "standard input" if source == "-" else plain(os.fspath(source))


def _encoding(head: bytes) -> str:
    """Tell the encoding from a byte-order mark, or from where the zero bytes fall."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if len(head) > 1 and (head[0] == 0) != (head[1] == 0):
        return "utf-16-be" if head[0] == 0 else "utf-16-le"
    return "utf-8"


def is_blank(line: str) -> bool:
    """A line that was cut is not, whatever is left of it."""
    return len(line) <= limits.CHARACTERS and not line.strip()


def lines_of(source: Source, *, of_a_program: bool = False) -> Generator[str, None, None]:
    """The lines of a source. One that is over the limit is cut just above it.

    Those `of_a_program` are in UTF-8 and end at a line feed, so that no bad one harms the next.
    """
    if source == "-" and sys.stdin is None:
        raise InputError("standard input: cannot be read: it is closed.")
    try:
        with ExitStack() as stack:
            raw = (
                sys.stdin.buffer if source == "-" else stack.enter_context(Path(source).open("rb"))
            )
            buffered = io.BufferedReader(cast(io.RawIOBase, raw)) if _cannot_peek(raw) else raw
            head = b"" if of_a_program else cast(io.BufferedReader, buffered).peek(4)[:4]
            newline = "\n" if of_a_program else None
            text = io.TextIOWrapper(buffered, _encoding(head), "crew-undecodable", newline)
            stack.callback(text.detach)
            while line := text.readline(limits.CHARACTERS + 2):
                yield line.removeprefix("\ufeff")
                while line and not line.endswith("\n"):
                    line = text.readline(limits.CHARACTERS)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        raise InputError(f"{source_name(source)}: cannot be read: {cause.lower()}.") from None


def _cannot_peek(stream: object) -> bool:
    return not hasattr(stream, "peek")
