"""How both programs end: one line on stderr and an exit code, never a traceback."""

import errno
import io
import os
import sys
import warnings
from collections.abc import Callable
from typing import NoReturn

from .errors import PegwiseError, PegwiseWarning


def say(message: object) -> None:
    """Write a line on stderr, if there is one."""
    if sys.stderr is not None:
        print(message, file=sys.stderr, flush=True)


def run(program: str, body: Callable[[], int]) -> NoReturn:
    """Run a program's body, and exit with its code or with the one that its error calls for."""

    def report(message: object) -> None:
        say(f"{program}: {message}")

    if sys.stdout is None:
        report("stdout is closed")
        sys.exit(1)
    warnings.simplefilter("always", PegwiseWarning)
    warnings.showwarning = lambda message, *_, **__: report(f"warning: {message}")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Other programs read what goes down a pipe, so it must not depend on the locale.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        try:
            code = body()
        finally:
            sys.stdout.flush()
    except PegwiseError as error:
        report(error)
        code = error.exit_code
    except KeyboardInterrupt:
        code = 130
    except MemoryError:
        report("out of memory; try a smaller game, or a lower --memory")
        code = 2
    except OSError as error:
        # Python flushes stdout once more as it exits, and would report that failure too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        # On Windows a write to a closed pipe may fail with EINVAL.
        closed = isinstance(error, BrokenPipeError) or (
            sys.platform == "win32" and error.errno == errno.EINVAL
        )
        report("the output was closed early" if closed else error.strerror or error)
        code = 1 if closed else 2
    sys.exit(code)
