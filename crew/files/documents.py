"""From lines of text to data: one JSON or TOML document, or a batch of JSON Lines."""

import json
import re
import tomllib
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain
from os import PathLike
from pathlib import PurePath
from typing import Any

from crew.files import limits
from crew.files.decoding import UNDECODABLE, Source, is_blank, lines_of, source_name
from crew.files.node import Node, Origin, Repeated
from crew.files.positions import deepest, with_plain_spaces, with_quoted_keys
from crew.model.errors import InputError
from crew.model.wording import plain


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) == len(pairs):
        return table
    repeated, seen = Repeated(table), set()
    for key, _ in pairs:
        if key in seen:
            repeated.key = key
        seen.add(key)
    return repeated


_YAML = re.compile(r"\s*(---|%YAML|- |[\"']?\w[\w -]{0,60}[\"']?:(\s|$))")
_JSON_START = re.compile(r"\s*+(\{|\[\s*+(\{|\[\s*+\"|\]|$))")
_JSON = json.JSONDecoder(object_pairs_hook=_table)


def parse(origin: Origin) -> Node:
    """The data in a text, or an error that says on which line it stops making sense."""
    text = origin.text

    def fault(cause: str, line: int | None = None) -> InputError:
        line = origin.batch_line or line
        return InputError(f"{origin.name}:{line}: {cause}" if line else f"{origin.name}: {cause}")

    if len(text.removesuffix("\n")) > limits.CHARACTERS:
        raise fault("this is longer than the limit of 1 MB for one game, mission or logbook.")
    if text.lstrip().startswith("{\\rtf"):
        raise fault("this is rich text (RTF). Save it as plain text, in TOML or JSON.")
    if UNDECODABLE in text or "\0" in text:
        line = text.count("\n", 0, max(text.find(UNDECODABLE), text.find("\0"))) + 1
        raise fault("this is not text in UTF-8 or UTF-16. Save the file as UTF-8.", line)
    could_be_deep = text.count("[") + text.count("{") + text.count(".") > limits.NESTING
    if could_be_deep and deepest(text, limits.NESTING) > limits.NESTING:
        raise fault(f"this nests more than {limits.NESTING} levels deep.")
    text = with_plain_spaces(text)
    try:
        return Node(
            _JSON.decode(text) if origin.is_json else tomllib.loads(with_quoted_keys(text)), origin
        )
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at').lower()} at column {error.colno}"
        advice = _advice(text, is_json=True) or _unclosed(text.split("\n")[error.lineno - 1])
        raise fault(f"this is not valid JSON: {cause}.{advice}", error.lineno) from None
    except tomllib.TOMLDecodeError as error:
        raise fault(*_toml_cause(text, str(error))) from None
    except ValueError:
        raise fault("a number here has far too many digits.") from None


def _advice(text: str, is_json: bool) -> str:
    """What to do about the commonest slips."""
    slips = {
        "```": " Remove the lines with ```, which are not part of the file.",
        "[“”]": ' Use straight quotes ("), not curly ones.',
    }
    json_slips = {
        r",\s*+[]}]": " JSON allows no comma before a closing bracket.",
        r"(?m)^[ \t]*+(//|#)": " JSON allows no comments.",
    }
    slips |= json_slips if is_json else {}
    return next((advice for slip, advice in slips.items() if re.search(slip, text)), "")


def _unclosed(line: str) -> str:
    """Advice for a line with an odd number of quotes."""
    bare = re.sub(r"\\.|#[^\"#]*+$", "", line)
    quote = '"' if '"' in bare else "'"
    return f" A quote ({quote}) is missing in this line." if bare.count(quote) % 2 else ""


def _toml_cause(text: str, message: str) -> tuple[str, int]:
    """The parser's complaint in plainer words, and its line."""
    lines = text.rstrip("\n").split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", message)
    line = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    cause = message[: place.start()] if place else message
    shown = plain(lines[line - 1].strip()[:60])
    if re.match("Cannot (overwrite|declare)|Duplicate", cause):
        return f"this key is given twice: {shown}", line
    if _YAML.match(lines[line - 1]):
        cause = "this looks like YAML, and a file is TOML or JSON."
        return f'{cause} In TOML, write key = "value" for key: value.', line
    advice = _advice(shown, is_json=False) or _unclosed(lines[line - 1])
    if not advice and re.fullmatch(r"\[[^\"']*\w\s+\w[^\"']*\]", shown):
        advice = ' A name with spaces needs quotes, as in [goals."no nines"].'
    if not advice and (cause == "Invalid value" or re.search(r"=\s*[0-9]+[-a-z]", shown)):
        advice = " Words need quotes around them, and true and false are in lower case."
    return f"this is not valid TOML ({plain(cause[:80].lower())}): {shown}.{advice}", line


def _is_json_object(line: str) -> bool:
    try:
        return line.lstrip().startswith("{") and bool(parse(Origin(text=line)))
    except InputError:
        return False


def _batch(name: str, lines: Iterable[str], first: int = 1) -> Iterator[Node | InputError]:
    for number, line in enumerate(lines, first):
        if not is_blank(line):
            try:
                yield parse(Origin(name, line, batch_line=number))
            except InputError as error:
                yield error


def read_documents(source: Source) -> Generator[Node | InputError, None, None]:
    """Each document of a source, read as it is needed. A bad one is an error in its place.

    The content tells the format. The extension matters only where the content is broken.
    """
    if not isinstance(source, str | PathLike):
        raise Node(source).unwanted("a file's path")
    name, suffix = source_name(source), PurePath(source).suffix.lower()
    with closing(lines_of(source)) as lines:
        blank, size, first = 0, 0, ""
        for first in lines:
            if not is_blank(first):
                break
            blank, size = blank + 1, size + len(first)
        if is_blank(first):
            raise InputError(f"{name}: there is nothing in it.")
        if _is_json_object(first):
            yield from _batch(name, chain([first], lines), blank + 1)
            return
        head = ["\n"] * min(blank, limits.CHARACTERS + 2)
        for line in chain([first], lines):
            head.append(line)
            size += len(line)
            if size > limits.CHARACTERS + 1:
                break
        text = "".join(head).ljust(size)  # Never shorter than what was read.
        is_json = bool(_JSON_START.match(text)) or (suffix.startswith(".json") and "=" not in first)
        is_json = is_json and not _YAML.match(first)
        try:
            document = parse(Origin(name, text, is_json))
        except InputError as error:
            games = (line for line in head if line.startswith("{") and '"hands"' in line.lower())
            if suffix in (".jsonl", ".ndjson") or any(map(_is_json_object, games)):
                yield from _batch(name, chain(head, lines))
            else:
                yield error
        else:
            is_list = isinstance(document.value, list) and document.value
            yield from document.items(most=limits.CHARACTERS) if is_list else [document]


def read_document(source: Source) -> Node:
    """The one document of a source."""
    with closing(read_documents(source)) as documents:
        document = next(documents, InputError(f"{source_name(source)}: there is nothing in it."))
        if isinstance(document, InputError):
            raise document
        if next(documents, None) is not None:
            raise InputError(f"{source_name(source)}: expected one entry, but more lines follow.")
        return document
