"""The one keyboard and screen that everybody shares, or a pipe in their place."""

import io
import sys
from collections.abc import Iterable
from typing import Final

import click

from crew.files.decoding import lines_of
from crew.model.errors import InputError
from crew.model.wording import plain
from crew.render.paragraphs import wrapped

_CLEAR_SCREEN: Final = "\033[H\033[2J"
_CLEAR_SCROLLBACK: Final = "\033[3J"
_LONGEST_LINE: Final = 200


class Terminal:
    """`live` is whether somebody is typing. Otherwise the input is a script, and is echoed."""

    def __init__(self) -> None:
        if sys.stdin is None:
            raise InputError("standard input is closed, so no move can be read.")
        self.live = sys.stdin.isatty()
        self._piped = lines_of("-")
        self._unread: str | None = None
        if self.live and isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def new_page(self, *, secret: bool) -> None:
        """Start on an empty screen. After a `secret` one, scrolling back must not show it."""
        if self.live and sys.stdout.isatty():
            click.echo(_CLEAR_SCREEN + _CLEAR_SCROLLBACK * secret, nl=False, color=True)
        else:
            click.echo()

    def say(self, lines: Iterable[str]) -> None:
        """Print lines. A long one is wrapped between words, whatever their colours."""
        for line in lines:
            click.echo(wrapped(line, rest="  "))

    def ask(self, prompt: str) -> str:
        """The next line of input, or `EOFError`."""
        click.echo(prompt, nl=False)
        line = sys.stdin.readline() if self.live else self.peek()
        self._unread = None
        if not line:
            raise EOFError
        line = line.strip()[:_LONGEST_LINE]
        if not self.live:
            click.echo(plain(line))
        return line

    def peek(self) -> str:
        """The line of a script that `ask` will give next. It is empty only at the end."""
        if self._unread is None:
            self._unread = next(self._piped, "")
        return self._unread

    def forget_typing(self) -> None:
        """Drop what was typed while nothing was asked, so a stray Enter uncovers no hand."""
        if self.live and sys.platform != "win32":
            import termios

            termios.tcflush(sys.stdin, termios.TCIFLUSH)
