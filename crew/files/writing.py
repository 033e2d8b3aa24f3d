"""Saving files: whole or not at all, and never over another unless asked."""

import json
import os
import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from crew.files.decoding import Source, source_name
from crew.files.games import record_data
from crew.model.errors import InputError
from crew.model.record import Record

_WIDTH = 100


def as_line(data: object) -> str:
    """Data as one line of JSON, in ASCII, so that it is safe in any terminal and encoding."""
    return json.dumps(data)


def _laid_out(value: object, indent: str) -> str:
    line, inner = as_line(value), indent + "  "
    if len(indent + line) <= _WIDTH - 12 or not isinstance(value, list | Mapping):
        return line
    if isinstance(value, Mapping):
        rows = [f"{as_line(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
    elif any(isinstance(item, list | Mapping) for item in value):
        rows = [_laid_out(item, inner) for item in value]
    else:
        rows = []
        for item in map(as_line, value):
            if rows and len(inner + rows[-1] + item) + 3 <= _WIDTH:
                rows[-1] += f", {item}"
            else:
                rows.append(item)
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(rows) + f"\n{indent}{line[-1]}"


def as_json(data: Mapping[str, Any]) -> str:
    """Data as JSON for people to read and edit: a hand a line."""
    return _laid_out(data, "") + "\n"


def save_text(path: Source, text: str, *, overwrite: bool = False) -> None:
    """Write a file in one step, so that a crash leaves the old content or the new."""
    save_bytes(path, text.encode("utf-8"), overwrite=overwrite)


def save_bytes(path: Source, content: bytes, *, overwrite: bool = False) -> None:
    """Like `save_text`, for a picture."""
    check_writable(path, overwrite=overwrite)
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{target.name[:50]}.{secrets.token_hex(4)}.tmp"
    with _or_fault(path, "cannot be written"):
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            check_writable(path, overwrite=overwrite)
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def check_writable(*paths: Source, overwrite: bool) -> None:
    """Refuse, before any work is done, paths that cannot be written or must not be."""
    for path in paths:
        name, target = source_name(path), Path(path)
        with _or_fault(path, "cannot be written"):
            exists, is_file, has_folder = target.exists(), target.is_file(), target.parent.is_dir()
        if exists and not is_file:
            raise InputError(f"{name}: is not a file.")
        if exists and not overwrite:
            raise InputError(f"{name}: already exists. Use --force to overwrite it.")
        if not has_folder:
            raise InputError(f"{name}: cannot be written: there is no such folder.")


def make_folder(folder: Path) -> None:
    with _or_fault(folder, "cannot be a folder"):
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def _or_fault(path: Source, failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror or error
        raise InputError(f"{source_name(path)}: {failure}: {str(cause).lower()}.") from None


def save_record(path: Source, record: Record, *, overwrite: bool = False) -> None:
    """Write a game file: TOML or JSON Lines if the extension says so, and otherwise JSON."""
    data, suffix = record_data(record), Path(path).suffix.lower()
    if suffix == ".toml":
        import tomli_w

        try:
            text = tomli_w.dumps(data)
        except TypeError:
            cause = "a label holds a null, which TOML cannot. Save it as JSON."
            raise InputError(f"{source_name(path)}: {cause}") from None
    else:
        text = as_line(data) + "\n" if suffix == ".jsonl" else as_json(data)
    save_text(path, text, overwrite=overwrite)
