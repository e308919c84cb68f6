"""Showing a person that slow work goes on, without loading Rich."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

QUIET_SECONDS = 2


@contextmanager
def slow_notice() -> Iterator[None]:
    """Keep a line on a terminal's stderr, from a few seconds into a block until its end."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield
        return
    from threading import Event, Thread

    def show() -> None:
        line = ""
        for seconds in count(QUIET_SECONDS):
            if is_done.wait(1 if line else QUIET_SECONDS):
                break
            line = f"still searching, {seconds} s; Ctrl-C stops"
            print(f"\r{line}", end="", file=sys.stderr, flush=True)
        print(f"\r{'':{len(line)}}\r" * bool(line), end="", file=sys.stderr, flush=True)

    is_done = Event()
    (thread := Thread(target=show, daemon=True)).start()
    try:
        yield
    finally:
        is_done.set()
        thread.join()
