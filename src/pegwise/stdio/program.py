"""Another program, run for one game, that can neither block the judge nor outlive it."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from shutil import which
from threading import Condition, Thread
from typing import IO, Self

import psutil

from ..errors import OptionError, quoted

MAX_STDOUT = 1 << 16
MAX_STDERR = 1 << 22
_MARK = "PEGWISE_JUDGE_RUN"


class FoulError(Exception):
    """The program broke the protocol. The message says how."""


class HungError(FoulError):
    """The program let the timeout pass."""


class Program:
    """A running program. Threads drain its output and wait for its exit."""

    def __init__(self, command: Sequence[str], mark: str) -> None:
        try:  # Popen alone does not find a .cmd or .bat file on Windows.
            self._process = subprocess.Popen(
                [which(command[0]) or command[0], *command[1:]],
                bufsize=0,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env={**os.environ, _MARK: mark, "PYTHONIOENCODING": "utf-8"},
                start_new_session=True,
            )
        except OSError as error:
            raise OptionError(f"cannot run {quoted(command[0], 200)}: {error.strerror}") from None
        self._mark = mark
        self._changed = Condition()
        self._stdout, self._stderr = bytearray(), bytearray()
        self._taken = 0
        self._open_pipes = 2
        self._status: int | None = None
        for target, arguments in (
            (self._drain, (self._process.stdout, self._stdout, MAX_STDOUT)),
            (self._drain, (self._process.stderr, self._stderr, MAX_STDERR)),
            (self._await_exit, ()),
        ):
            Thread(target=target, args=arguments, daemon=True).start()

    def read_line(self, timeout: float) -> str:
        """Return the next line of output, without its line end."""
        with self._changed:
            self._changed.wait_for(
                lambda: self._flooded() or self._ended() or b"\n" in self._unread(), timeout
            )
            self._refuse_flood()
            line, newline, _ = self._unread().partition(b"\n")
            if newline:
                self._taken += len(line) + 1
                return line.decode(errors="replace").removesuffix("\r")
            if self._status is not None:
                raise FoulError(f"{self._describe_exit()} before the game was won")
            hint = "its line has no end" if line else "does it flush its output?"
            raise HungError(f"timed out: no guess within {timeout:g} s ({hint})")

    def write_line(self, line: str) -> None:
        """Send a line. If the program has gone, the next read says so."""
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.write(f"{line}\n".encode())

    def expect_exit(self, timeout: float) -> None:
        """Wait for a clean exit. The input stays open, so that the win is what must end it."""
        with self._changed:
            self._changed.wait_for(lambda: self._flooded() or self._ended(), timeout)
            self._refuse_flood()
            if self._status is None:
                raise HungError(f"did not exit within {timeout:g} s of the winning reply")
            if self._status:
                raise FoulError(f"{self._describe_exit()} after the winning reply")
            if extra := self._unread().decode(errors="replace").strip():
                raise FoulError(f"printed {quoted(extra)} after the winning guess")

    def last_words(self) -> str:
        """Return the end of what the program wrote to stderr."""
        with self._changed:
            return self._stderr[-2000:].decode(errors="replace")

    def kill(self) -> None:
        """End the program and its process group."""
        with suppress(OSError):
            if sys.platform == "win32":
                self._process.kill()
            elif self._status is None:
                os.killpg(self._process.pid, signal.SIGKILL)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        with self._changed:
            self._changed.wait_for(lambda: self._status is not None)
        assert self._process.stdin is not None
        self._process.stdin.close()

    def _drain(self, pipe: IO[bytes], into: bytearray, most: int) -> None:
        with pipe:
            while chunk := pipe.read(1 << 16):
                with self._changed:
                    into += chunk
                    self._changed.notify_all()
                if len(into) > most:
                    break
        with self._changed:
            self._open_pipes -= 1
            self._changed.notify_all()

    def _await_exit(self) -> None:
        status = self._process.wait()
        self.kill()  # Its children may hold the pipes open.
        with self._changed:
            self._status = status
            self._changed.notify_all()
            drained = self._changed.wait_for(lambda: not self._open_pipes, 0.2)
        if not drained:
            kill_strays(self._mark)

    def _unread(self) -> bytearray:
        return self._stdout[self._taken :]

    def _ended(self) -> bool:
        return self._status is not None and not self._open_pipes

    def _flooded(self) -> bool:
        return len(self._stdout) > MAX_STDOUT or len(self._stderr) > MAX_STDERR

    def _refuse_flood(self) -> None:
        if len(self._stdout) > MAX_STDOUT:
            raise FoulError(f"flooded its output: more than {MAX_STDOUT:,} bytes on stdout")
        if len(self._stderr) > MAX_STDERR:
            raise FoulError(f"flooded its output: more than {MAX_STDERR:,} bytes on stderr")

    def _describe_exit(self) -> str:
        assert self._status is not None
        if self._status < 0:
            return f"crashed with signal {-self._status} ({signal.strsignal(-self._status)})"
        return f"crashed with exit code {self._status}" if self._status else "exited"


def kill_strays(mark: str) -> None:
    """End every process that descends from a program whose mark starts with `mark`.

    A process that left its group still carries the mark in its environment.
    """
    for _ in range(100):  # A stray may be starting others.
        strays = [each for each in psutil.process_iter() if _mark_of(each).startswith(mark)]
        if not strays:
            return
        for process in strays:
            with suppress(psutil.Error):
                process.kill()
        time.sleep(0.01)


def _mark_of(process: psutil.Process) -> str:
    try:
        return process.environ().get(_MARK, "")
    except (psutil.Error, OSError, SystemError):  # The last two come from other users' on macOS.
        return ""
