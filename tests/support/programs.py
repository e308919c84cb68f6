"""Two ways to run a command, which give the same `CompletedProcess`."""

import locale
import logging
import os
import signal
import subprocess
import sys
import tempfile
import warnings
from contextlib import ExitStack, chdir, contextmanager
from importlib.metadata import distribution
from unittest import mock

ENTRY_POINTS = {entry.name: entry for entry in distribution("pegwise").entry_points}
STREAMS = {
    "stdin": {"mode": "r"},
    "stdout": {"mode": "w"},
    "stderr": {"mode": "w", "buffering": 1, "errors": "backslashreplace"},
}


def as_a_process(words, stdin, folder, env):
    """Starts a real process."""
    done = subprocess.run(
        words, input=stdin, capture_output=True, cwd=folder, env=os.environ | env, timeout=200
    )
    return _decoded(words, done.returncode, done.stdout, done.stderr)


def in_this_process(words, stdin, folder, env):
    """Calls what the installed script calls, which spares the start of Python and the imports."""
    main = ENTRY_POINTS[words[0]].load()
    with ExitStack() as stack:
        files = [stack.enter_context(tempfile.TemporaryFile(buffering=0)) for _ in STREAMS]
        files[0].write(stdin)
        files[0].seek(0)
        with _streams_from(files), _settings_restored(), chdir(folder):
            stack.enter_context(mock.patch.dict(os.environ, env))
            stack.enter_context(mock.patch.object(sys, "argv", list(words)))
            try:
                code = main()
            except SystemExit as ending:
                code = ending.code
        for file in files:
            file.seek(0)
        return _decoded(words, code or 0, files[1].read(), files[2].read())


@contextmanager
def _streams_from(files):
    """Replaces the descriptors too, which the programs use and their children inherit."""
    with ExitStack() as stack:
        for number, (name, options) in enumerate(STREAMS.items()):
            stack.callback(os.close, usual := os.dup(number))
            stack.callback(os.dup2, usual, number)
            os.dup2(files[number].fileno(), number)
            stream = stack.enter_context(open(number, closefd=False, **options))
            stack.enter_context(mock.patch.object(sys, name, stream))
        yield


@contextmanager
def _settings_restored():
    """Undoes what a program changes because it takes the process for its own."""
    with ExitStack() as stack:
        stack.enter_context(warnings.catch_warnings())
        for number in (signal.SIGINT, signal.SIGTERM):
            stack.callback(signal.signal, number, signal.getsignal(number))
        stack.callback(logging.disable, logging.root.manager.disable)
        yield


def _decoded(words, code, stdout, stderr):
    texts = stdout.decode(), stderr.decode(locale.getpreferredencoding())
    done = subprocess.CompletedProcess(words, code, *(t.replace("\r\n", "\n") for t in texts))
    assert "Traceback" not in done.stderr, done.stderr
    return done
