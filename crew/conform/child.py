"""An engine in a child process. Whatever it does, no call here waits without a limit."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO, Final, Self

import psutil

from crew.conform.findings import Data, Trouble, TroubleKind
from crew.files import as_line, limits
from crew.files.node import quoted
from crew.files.positions import deepest
from crew.model.errors import InputError

_FLOOD: Final = 2**20
"""More bytes than this for one request are a flood."""
_FLOOD_LINES: Final = 1000
_STDERR_KEPT: Final = 2000
_GRACE: Final = 1.0
"""Seconds for an engine to end, or to show what it held back, once its input is closed."""
_GLANCE: Final = 0.1


class _Process:
    """One run of the command. Threads serve its three pipes, so that none can block the caller."""

    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        self._popen = subprocess.Popen(
            command, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
        )
        self._requests = SimpleQueue[bytes]()
        self._chunks = SimpleQueue[bytes]()
        self._descendants: set[psutil.Process] = set()
        self._stderr = b""
        self.unread = b""
        self._output = self._errors = 0
        """Bytes written to each stream since the last request."""
        self.ended = False
        self._threads = [
            threading.Thread(target=serve, args=[stream], daemon=True)
            for serve, stream in (
                (self._write, self._popen.stdin),
                (self._read, self._popen.stdout),
                (self._keep_stderr, self._popen.stderr),
            )
        ]
        for thread in self._threads:
            thread.start()

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            for request in iter(self._requests.get, b""):
                while request:
                    request = request[stream.write(request) :]

    def _read(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while self._output <= _FLOOD and (chunk := stream.read(2**16)):
                self._output += len(chunk)
                self._chunks.put(chunk)
        self._chunks.put(b"")

    def _keep_stderr(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while chunk := stream.read(2**16):
                self._errors += len(chunk)
                self._stderr = (self._stderr + chunk)[-_STDERR_KEPT:]

    def send(self, request: Data) -> None:
        self._output, self._errors = len(self.unread), 0
        self._requests.put(as_line(request).encode() + b"\n")

    @property
    def flooded(self) -> bool:
        return max(self._output, self._errors) > _FLOOD or self.unread.count(b"\n") > _FLOOD_LINES

    def close_input(self) -> None:
        self._requests.put(b"")

    def line(self, seconds: float) -> bytes | None:
        """The next line that is not blank. None if the time is up, or the output has ended."""
        deadline = time.monotonic() + seconds
        while True:
            line, newline, rest = self.unread.lstrip().partition(b"\n")
            if newline:
                self.unread = rest
                return line
            if not self.receive(deadline):
                return None

    def receive(self, deadline: float) -> bool:
        """Wait for more output, and say whether any came."""
        while not self.ended and (left := deadline - time.monotonic()) > 0:
            try:
                chunk = self._chunks.get(timeout=min(left, _GLANCE))
            except Empty:
                if self._popen.poll():  # Dead, but a child of its own keeps the pipe open.
                    deadline = min(deadline, time.monotonic() + _GLANCE)
                continue
            self.unread += chunk
            self.ended = not chunk
            return bool(chunk)
        return False

    def status(self, seconds: float = 0) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(seconds)
        return self._popen.returncode

    def note_descendants(self) -> None:
        """Remember them now: once their parent is gone they cannot be traced."""
        if self._popen.poll() is None:
            with suppress(psutil.Error):
                self._descendants.update(psutil.Process(self._popen.pid).children(recursive=True))

    def survivors(self) -> int:
        count = 0
        for process in self._descendants:
            with suppress(psutil.Error):
                count += process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return count

    def kill(self) -> str:
        """End the process and all that it started, and give the end of its standard error."""
        self.note_descendants()
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._popen.pid, signal.SIGKILL)
        for process in self._descendants:
            with suppress(psutil.Error):
                process.kill()
        self._popen.kill()
        self._popen.wait()
        self.close_input()
        for thread in self._threads:
            thread.join(_GLANCE)
        return self._stderr.decode(errors="replace").strip()


class Child:
    """A command that speaks the protocol. After trouble it is started again for the next game."""

    def __init__(self, command: Sequence[str], seconds: float) -> None:
        self._command, self._seconds = command, seconds
        self._process: _Process | None = None
        self._id = 0
        self.left_running = 0
        """How many processes were still there after the engine had been told to end."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if process := self._process:
            try:
                if not error:
                    process.note_descendants()
                    process.close_input()
                    self.left_running = (process.status(_GRACE) is None) + process.survivors()
            finally:
                process.kill()

    def hello(self) -> Data:
        """Start the engine, which has twice the usual time for its greeting."""
        program, *arguments = self._command
        try:
            self._process = _Process([shutil.which(program) or program, *arguments])
        except (OSError, ValueError) as error:
            cause = str(getattr(error, "strerror", None) or error).lower()
            advice = " Give the program and its arguments as separate words." * (" " in program)
            raise InputError(f"cannot run {quoted(program)}: {cause}.{advice}") from None
        self._id = 0
        greeting = self._exchange(self._process, {"op": "hello"}, 2 * self._seconds)
        self._process.note_descendants()
        return greeting

    def ask(self, request: Data) -> Data:
        if not self._process:
            self.hello()
        assert self._process
        self._id += 1
        return self._exchange(self._process, request, self._seconds)

    def _exchange(self, process: _Process, request: Data, seconds: float) -> Data:
        process.send({"id": self._id, **request})
        if (line := process.line(seconds)) is None:
            raise self._trouble(process, *_silence(process, seconds))
        reply = _decoded(line)
        if reply is not None and reply.get("id") == self._id:
            return reply
        deadline = time.monotonic() + _GRACE
        while not process.flooded and process.receive(min(deadline, time.monotonic() + _GLANCE)):
            pass
        shown = quoted(line.decode(errors="replace").strip())
        if reply is None:
            what = f"The engine wrote a line that is not a JSON object: {shown}."
            raise self._trouble(process, "garbled", f"{what} Logging belongs on standard error.")
        what = f"The reply to request {self._id} has another id, or none: {shown}."
        raise self._trouble(
            process, "wrong-id", f"{what} Each request gets one reply, which repeats its id."
        )

    def _trouble(self, process: _Process, kind: TroubleKind, what: str) -> Trouble:
        if process.flooded:
            kind, what = (
                "flood",
                "The engine flooded its output: over 1 MB or 1,000 lines, and no reply.",
            )
        stderr, self._process = process.kill(), None
        return Trouble(kind, what, stderr)


def _decoded(line: bytes) -> Data | None:
    try:
        text = line.decode("utf-8-sig")
        if text.count("[") + text.count("{") > limits.NESTING < deepest(text, limits.NESTING):
            return None
        reply = json.loads(text, parse_constant=str)
    except ValueError:
        return None
    return reply if isinstance(reply, dict) else None


def _silence(process: _Process, seconds: float) -> tuple[TroubleKind, str]:
    """Why no line came. Closing the engine's input tells a held-back reply from a hang."""
    status = process.status(_GRACE if process.ended else 0)
    if status is not None:
        how = f"exited with status {status}" if status >= 0 else f"was killed by signal {-status}"
        return "crash", f"The engine crashed: it {how} before it replied."
    if process.ended:
        return "crash", "The engine closed its output before it replied."
    if process.unread.strip():
        return "unflushed", "The reply has no line end. End it with a newline, and flush."
    process.note_descendants()
    process.close_input()
    if process.line(_GRACE) or process.unread.strip():
        what = f"The reply came only after {seconds:g} s, when the engine's input was closed."
        return "unflushed", f"{what} Answer each line as it comes, and flush after each reply."
    return "hang", f"The engine hangs: no reply within the timeout of {seconds:g} s."
