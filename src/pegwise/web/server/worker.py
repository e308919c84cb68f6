"""An engine process, seen from both sides. It makes one call at a time, and is ended by force."""

import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, NamedTuple

from ...errors import PegwiseError
from ...games.game import with_setup
from ...games.setup import Setup
from ..service.context import game_from
from ..service.errors import BusyError


class Call(NamedTuple):
    """A function, whose first argument is the game that `rules` stands for in the database."""

    function: Callable[..., Any]
    rules: str
    setup: Setup
    arguments: dict[str, Any]


class Worker:
    """It runs at low priority, and in a process group of its own, which Ctrl-C does not reach."""

    def __init__(self) -> None:
        apart: dict[str, Any]
        if sys.platform == "win32":
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
            apart = {"creationflags": flags}
        else:
            apart = {"process_group": 0}
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", "pegwise.web.server"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                **apart,
            )
        except OSError as error:
            raise BusyError(f"the engine cannot start: {error.strerror}") from None

    @property
    def is_alive(self) -> bool:
        """Whether the process is still there."""
        return self._process.poll() is None

    def ask(self, call: Call) -> Any:
        """Make a call, and wait for its result."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests
        assert replies
        try:
            pickle.dump(call, requests)
            requests.flush()
            result = pickle.load(replies)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.end()
            raise BusyError("the engine had to restart; try again") from None
        if isinstance(result, PegwiseError):
            raise result
        return result

    def end(self) -> None:
        """End the process, and with it any call."""
        self._process.kill()
        with suppress(OSError):  # What was not yet sent to it is of no more use.
            self._process.__exit__(None, None, None)


def work() -> None:
    """Answer calls from stdin, as the process."""
    calls: SimpleQueue[Call] = SimpleQueue()

    def listen() -> None:
        """End with the server, even in the middle of a call."""
        try:
            while True:
                calls.put(pickle.load(sys.stdin.buffer))
        except (EOFError, pickle.UnpicklingError):
            os._exit(0)

    warnings.simplefilter("ignore")
    if sys.platform != "win32":
        os.nice(15)
    Thread(target=listen, daemon=True).start()
    while True:
        call = calls.get()
        try:
            result = call.function(with_setup(game_from(call.rules), call.setup), **call.arguments)
        except PegwiseError as error:
            result = error
        pickle.dump(result, sys.stdout.buffer)
        sys.stdout.buffer.flush()
