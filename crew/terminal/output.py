"""What every command prints with: exit statuses, JSON lines, paragraphs and saved games."""

import errno
import hashlib
import io
import os
import sys
import tempfile
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final, Never

import click

from crew import files
from crew.api.game import Game
from crew.files import Node
from crew.files.decoding import source_name
from crew.model.errors import Disagreement, IllegalMove, InputError
from crew.model.record import Record
from crew.model.wording import plain
from crew.render.paragraphs import wrapped

if TYPE_CHECKING:
    from tqdm import tqdm

FINDING: Final = 1
UNUSABLE: Final = 2
OUR_FAULT: Final = 3
SYSTEM_FAILED: Final = 4
INTERRUPTED: Final = 130
PIPE_CLOSED: Final = 141

_NO_MEMORY: Final = ("out of memory", "failed to map segment", "can't start new thread")
"""How Z3, the loader of libraries and Python's threads say it."""


class CleanCommand(click.Command):
    """A program with a `clean_ending`, also of its help and of its complaints about flags.

    Click makes status 1 of a closed pipe and of Ctrl-C, so its inner steps are guarded too.
    """

    def main(self, *args: Any, **keys: Any) -> Any:
        with clean_ending():
            _prepare_streams()
            return super().main(*args, **keys)

    def make_context(self, *args: Any, **keys: Any) -> click.Context:
        with clean_ending():
            return super().make_context(*args, **keys)

    def invoke(self, ctx: click.Context) -> Any:
        with clean_ending():
            return super().invoke(ctx)


def _prepare_streams() -> None:
    """Writing to a closed output fails, where Python would drop it. No character fails."""
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    in_code_page = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if in_code_page and not stream.isatty() else None
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


@contextmanager
def clean_ending() -> Iterator[None]:
    """A user's mistake, a disagreement, Ctrl-C and a failure of the system need no traceback."""
    try:
        try:
            yield
        except (InputError, IllegalMove) as error:
            complain(error)
            sys.exit(UNUSABLE if isinstance(error, InputError) else FINDING)
        except Disagreement as disagreement:
            _own_up(disagreement)
            sys.exit(OUR_FAULT)
        finally:
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if not (cause := _system_failure(error)):
            raise
        traceback.clear_frames(error.__traceback__)  # They may hold all the memory.
        if not _is_closed_pipe(error):
            with suppress(OSError):
                complain(f"crew cannot go on: {plain(cause)}.")
        _drop_unwritten()
        sys.exit(PIPE_CLOSED if _is_closed_pipe(error) else SYSTEM_FAILED)


def _system_failure(error: Exception) -> str | None:
    """The cause of an error that is neither the input's nor ours."""
    if isinstance(error, OSError):
        if error.errno == errno.EBADF and sys.__stdout__ is None:
            return "standard output is closed"
        cause = error.strerror[0].lower() + error.strerror[1:] if error.strerror else str(error)
        return f"{error.filename}: {cause}" if error.filename else cause
    if isinstance(error, MemoryError) or any(words in str(error) for words in _NO_MEMORY):
        return "out of memory"
    return None


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls writing to one an invalid argument, as it does a file's bad name."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return not error.filename
    return isinstance(error, BrokenPipeError)


def _drop_unwritten() -> None:
    """Python would try again at its exit, complain, and change the status."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _own_up(disagreement: Disagreement) -> None:
    complain("This is a fault in crew, not in your input: its two readings of the rules disagree.")
    complain(plain(str(disagreement)))
    if path := _kept(files.as_json(disagreement.game)):
        complain(f"Please report it with {plain(str(path))}, which crew replay opens.")
    else:
        complain("Please report it with this game, which could not be saved:")
        complain(files.as_line(disagreement.game))


def _kept(game: str) -> Path | None:
    """A file with this text and named after it: here, or else in a temporary folder."""
    content = game.encode()
    name = f"crew-disagreement-{hashlib.sha256(content).hexdigest()[:8]}.json"
    for here in True, False:
        with suppress(InputError, OSError):
            path = Path("" if here else tempfile.mkdtemp(prefix="crew-"), name)
            if not (path.is_file() and path.read_bytes() == content):
                files.save_text(path, game)
            return path
    return None


def emit(data: object) -> None:
    """One object of `--json` output."""
    click.echo(files.as_line(data))


def complain(error: object) -> None:
    click.echo(str(error), err=True)


def progress_bar(unit: str, total: int | None = None, initial: int = 0) -> "tqdm[Never]":
    """A bar on standard error, if that is a terminal: even one that does not know its size."""
    from tqdm import tqdm

    size: dict[str, Any] = {}
    with suppress(OSError, ValueError):
        if not all(os.get_terminal_size(sys.stderr.fileno())):
            size = {"ncols": 80, "nrows": 24}
    return tqdm(total=total, initial=initial, unit=unit, leave=False, disable=None, **size)


def paragraph(text: str, first: str = "", rest: str | None = None) -> None:
    click.echo(wrapped(text, first, rest))


def deliver(record: Record, output: Path | None, force: bool, as_json: bool) -> None:
    """Save a game, or else print it: on one line, or laid out for people."""
    if output:
        files.save_record(output, record, overwrite=force)
    elif as_json:
        emit(files.record_data(record))
    else:
        click.echo(files.as_json(files.record_data(record)), nl=False)


def save_games(folder: Path, games: Mapping[str, Game], force: bool) -> None:
    """Save all the games under their names, or none if that would overwrite a file unasked."""
    paths = {folder / f"{name}.json": game for name, game in games.items()}
    files.make_folder(folder)
    files.check_writable(*paths, overwrite=force)
    for path, game in paths.items():
        game.save(path, overwrite=force)
        click.echo(f"Saved {source_name(path)}", err=True)


def games_in(
    source: str, readings: Mapping[str, str]
) -> Iterator[tuple[Node, Record] | InputError]:
    """A file's games. The first in which nothing is asked of the crew gets a note."""
    noted = False
    for game in files.read_records(source, readings):
        if not (noted or isinstance(game, InputError)):
            document, record = game
            if noted := not (record.start.tasks or record.start.table.goals):
                lacks = "no goal" if document.find("mission") else "no mission"
                complain(f"{document.place}: there is {lacks} and no task, so trick 1 wins.")
        yield game
