"""A program at a real pseudo-terminal."""

import os
import select
import subprocess

import pytest

pty = pytest.importorskip("pty")


class Terminal:
    def __init__(self, *command, **environment):
        self._master, slave = pty.openpty()
        self.process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env={**os.environ, "TERM": "xterm-256color", "COLUMNS": "100", **environment},
        )
        os.close(slave)
        self._seen = b""
        self._cursor = 0

    @property
    def text(self):
        return self._seen.decode(errors="replace")

    def expect(self, text):
        """Waits for text, and returns what came since the last text that was waited for."""
        while (found := self._seen.find(text.encode(), self._cursor)) < 0:
            assert self._read(), f"never saw {text!r} in:\n{self.text}"
        start, self._cursor = self._cursor, found + len(text.encode())
        return self._seen[start : self._cursor].decode(errors="replace")

    def type(self, text):
        os.write(self._master, text.encode())

    def finish(self):
        while self._read():
            pass
        assert "Traceback" not in self.text
        return self.process.wait(60)

    def _read(self):
        if not select.select([self._master], [], [], 60)[0]:
            return False
        try:
            chunk = os.read(self._master, 65536)
        except OSError:
            return False
        self._seen += chunk
        return bool(chunk)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._master)
