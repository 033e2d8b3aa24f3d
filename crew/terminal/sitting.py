"""A sitting: one attempt, or a campaign of them, and saving whatever is left unfinished."""

import shlex
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import click

from crew import files
from crew.api.game import game_of, record_of
from crew.api.logbook import Logbook, amend, log_of, mission_of, next_mission
from crew.files.node import folded
from crew.model.errors import CrewError, InputError
from crew.model.record import Record
from crew.model.wording import plain
from crew.players.occasions import EFFORT
from crew.render.account import account, verdict_line
from crew.terminal.attempt import Attempt, Computer
from crew.terminal.dialogue import QUIT, Dialogue
from crew.terminal.hindsight import hindsight
from crew.terminal.screen import computer_label
from crew.terminal.standings import prospect, standing
from crew.terminal.terminal import Terminal


@dataclass
class Sitting:
    """`output` is written over only with `overwrite`, or once this sitting has written it."""

    terminal: Terminal
    computer: Computer
    logbook: str | None
    output: Path | None
    overwrite: bool

    def play(self, record: Record, source: Path | None) -> None:
        """Play from a record, which is the content of `source` if that is given."""
        while logbook := self._attempt(record, source):
            if not (following := self._next(logbook)):
                if log_of(logbook).campaign:
                    self._say_how_to_go_on(logbook)
                return
            record, source = following, None

    def _attempt(self, record: Record, source: Path | None) -> Logbook | None:
        """Play to the verdict and give the logbook with it, or else save the game."""
        attempt = Attempt(record, self.computer, may_undo=not self.logbook)
        dialogue, logbook = Dialogue(attempt, self.terminal), None
        try:
            with _signals(signal.default_int_handler, "SIGTERM", "SIGHUP"):
                dialogue.run()
                if self.logbook:
                    game = game_of(attempt.record)
                    logbook, added = amend(self.logbook, lambda old: old.record_game(game))
        except BaseException as stop:
            with _signals(signal.SIG_IGN, "SIGINT", "SIGHUP"):
                with suppress(OSError):
                    self._clear(dialogue)
                unchanged = source if attempt.record == record and not self.output else None
                path = unchanged or self._save(attempt.record)
                with suppress(OSError):
                    click.echo(f"The game is saved in {plain(str(path))}. To go on:")
                    click.echo(f"  {self._command_to_resume(path)}")
            if isinstance(stop, EOFError):
                return None
            raise
        self._clear(dialogue)
        saved = self._save(attempt.record) if self.output else None
        self.terminal.say(account(attempt.record))
        self.terminal.say([computer_label(attempt.computer)] * bool(attempt.computer.seats))
        self.terminal.say([verdict_line(attempt.history.state)])
        if saved:
            click.echo(f"The game is saved in {plain(str(saved))}.")
        if logbook:
            said = "Recorded." if added else "This game is already in the logbook."
            self.terminal.say([f"{said} {standing(logbook, mission_of(logbook, record))}"])
        if attempt.history.state.verdict.result == "lost":
            self.terminal.say(hindsight(attempt.history, attempt.computer.style))
        return logbook

    def _say_how_to_go_on(self, logbook: Logbook) -> None:
        click.echo(f"The logbook is in {plain(str(self.logbook))}.", nl=False)
        command = f" To go on:\n  {self._command_to_resume(None)}"
        click.echo(command if logbook.open_missions else "")

    def _clear(self, dialogue: Dialogue) -> None:
        if dialogue.secret:
            self.terminal.new_page(secret=True)
        else:
            click.echo()

    def _next(self, logbook: Logbook) -> Record | None:
        """The next attempt of a campaign, if the crew wants one."""
        self.terminal.say([prospect(logbook)])
        if not logbook.open_missions or self.logbook is None:
            return None
        choice = ", a number picks another" * (len(logbook.open_missions) > 1)
        while True:
            self.terminal.say(
                [f'Enter deals mission {next_mission(logbook)}{choice}, "quit" stops.']
            )
            try:
                typed = folded(self.terminal.ask("> "))
            except EOFError:
                click.echo()
                return None
            if typed in QUIT:
                return None
            logbook = Logbook.load(self.logbook)
            try:
                mission = files.Node(typed).number(1, len(logbook.missions)) if typed else None
                return record_of(logbook.deal(mission, seed=self.computer.seed))
            except CrewError as error:
                self.terminal.say([str(error)])

    def _save(self, record: Record) -> Path:
        """Save where that was asked for. Failing that, take a new name, here or else elsewhere."""
        if self.output:
            try:
                files.save_record(self.output, record, overwrite=self.overwrite)
            except InputError as error:
                click.echo(error, err=True)
            else:
                self.overwrite = True
                return self.output
        try:
            return _save_in(Path(), record)
        except InputError:
            return _save_in(Path(tempfile.mkdtemp(prefix="crew-")), record)

    def _command_to_resume(self, path: Path | None) -> str:
        words = ["crew", "play"]
        words += [f"./{path}" if _needs_a_dot(path) else str(path)] if path else []
        words += ["--logbook", self.logbook] if self.logbook else []
        seats, seed, effort, open_hands = self.computer
        words += [word for seat in sorted(seats) for word in ("--computer", str(seat))]
        words += ["--open-hands"] * open_hands + ["--effort", str(effort)] * (effort != EFFORT)
        words += [] if seed is None else ["--seed", str(seed)]
        return plain(shlex.join(words))


def _needs_a_dot(path: Path) -> bool:
    """Whether a file's bare name would be taken for an option or a mission's number."""
    return str(path).startswith("-") or str(path).isdecimal()


def free_name(folder: Path, kind: str) -> Path:
    """The first of `crew-game-1.json`, `crew-game-2.json` and so on that is not taken."""
    names = (folder / f"crew-{kind}-{number}.json" for number in count(1))
    return next(name for name in names if not name.exists() and not name.is_symlink())


def _save_in(folder: Path, record: Record) -> Path:
    files.save_record(path := free_name(folder, "game"), record)
    return path


@contextmanager
def _signals(handler: "signal._HANDLER", *names: str) -> Iterator[None]:
    """Handle those of some signals that this system has and does not ignore."""
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {n: signal.getsignal(n) for n in numbers if signal.getsignal(n) != signal.SIG_IGN}
    for number in before:
        signal.signal(number, handler)
    try:
        yield
    finally:
        for number, previous in before.items():
            signal.signal(number, previous)
