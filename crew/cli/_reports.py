"""What `conform` and `audit` share: known failures, and the ways to deliver a report."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import click

from crew.cli._options import SOURCE, json_option
from crew.conform import report
from crew.conform.findings import Data
from crew.conform.known import Known, known_from
from crew.conform.outcome import Outcome
from crew.files import check_writable, save_text
from crew.files.decoding import lines_of, source_name
from crew.model.errors import InputError
from crew.terminal.output import FINDING, INTERRUPTED, UNUSABLE, complain, emit

_Command = TypeVar("_Command", bound=Callable[..., object])


def report_options(folder: str | None) -> Callable[[_Command], _Command]:
    """The fields of a `Delivery`. Failing games go to this folder by default."""
    options = (
        click.option(
            "--known-failures", type=SOURCE, help="A file of failures to expect, one a line."
        ),
        click.option(
            "--output",
            "-o",
            type=click.Path(path_type=Path, file_okay=False),
            default=folder,
            show_default=True,
            help="The folder for the shortest game of each failure.",
        ),
        click.option(
            "--junit",
            type=click.Path(path_type=Path, dir_okay=False),
            help="Write JUnit XML to this file.",
        ),
        click.option("--force", is_flag=True, help="Overwrite the JUnit file."),
        json_option,
    )

    def add(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


class Delivery:
    """Made before the work, so that a bad option ends the command at once."""

    def __init__(
        self,
        known_failures: str | None,
        output: Path | None,
        junit: Path | None,
        force: bool,
        as_json: bool,
    ) -> None:
        self._output, self._junit, self._force, self.as_json = output, junit, force, as_json
        if junit:
            check_writable(junit, overwrite=force)
        self.known: tuple[Known, ...] = ()
        if known_failures:
            self.known = known_from(lines_of(known_failures), source_name(known_failures))

    def deliver(
        self,
        command: str,
        outcome: Outcome,
        lines: Callable[[Outcome, report.Saved], Iterable[Data]] = lambda *_: (),
    ) -> int:
        """Save and print all that was asked for, and give the exit status."""
        status, saved = UNUSABLE if outcome.errors else 0 if outcome.passed else FINDING, {}
        try:
            saved = report.save_games(outcome, self._output) if self._output else {}
        except InputError as error:
            complain(error)
            status = UNUSABLE
        if self.as_json:
            for data in (*lines(outcome, saved), report.summary_data(outcome)):
                emit(data)
        else:
            click.echo("\n".join(report.as_text(outcome, saved)))
        if self._junit:
            save_text(self._junit, report.as_junit(command, outcome, saved), overwrite=self._force)
        return INTERRUPTED if outcome.interrupted else status
