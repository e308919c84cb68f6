"""Showing a person that a slow move is still being searched for, without loading Rich."""

import sys
from time import monotonic

QUIET_SECONDS = 2


class SlowNotice:
    """A line on stderr, from a few seconds into a `with` block until its end."""

    def __init__(self) -> None:
        self.is_seen = sys.stderr is not None and sys.stderr.isatty()
        """Whether there is a terminal to show it on."""
        self._started, self._line = 0.0, ""

    def show(self, _: object) -> None:
        """Take a report of progress."""
        if (seconds := int(monotonic() - self._started)) >= QUIET_SECONDS:
            self._write(f"still searching, {seconds} s; Ctrl-C stops")

    def __enter__(self) -> None:
        self._started = monotonic()

    def __exit__(self, *_: object) -> None:
        self._write("")

    def _write(self, line: str) -> None:
        if line != self._line:
            print(f"\r{'':{len(self._line)}}\r{line}", end="", file=sys.stderr, flush=True)
            self._line = line
