"""The engine's work, in other processes at low priority, so that it holds up no player's move."""

import _thread
import asyncio
import multiprocessing
import os
import signal
import sys
import warnings
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from threading import Thread, Timer
from typing import Any, TypeVar

from ..errors import LimitError
from ..games.game import Game, rules_of
from ..play.advice import Advice, assist, hint
from ..play.review import Move
from ..play.reviewer import review_match
from ..positions.situation import Situation
from ..resources import thread_count
from .errors import BusyError
from .store import game_from, rules_json

MAX_SECONDS = 30
MAX_WAITING = 32
MAX_PROCESSES = 4

Result = TypeVar("Result")

if sys.platform == "win32":
    _TIME_IS_UP = signal.SIGBREAK
else:
    _TIME_IS_UP = signal.SIGALRM


class Thinker:
    """A pool of engine processes, with a limit on the queue and on each job's time."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._waiting = 0

    async def assist(self, game: Game, rows: list[tuple[str, str]], *, top: int) -> Advice:
        """See `pegwise.assist`."""
        return await self._run(assist, game, rows=rows, top=top)

    async def hint(self, game: Game, rows: list[tuple[str, str]], allowed: int, top: int) -> Advice:
        """Advise in one of the server's own games, which allows so many rows."""
        return await self._run(hint, game, rows=rows, max_guesses=allowed, top=top)

    async def review(self, game: Game, secret: str, guesses: list[str], allowed: int) -> list[Move]:
        """Grade one of the server's own games."""
        return await self._run(_review, game, secret=secret, guesses=guesses, max_guesses=allowed)

    def close(self) -> None:
        """Drop the jobs that wait. The processes end with this one."""
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            for process in multiprocessing.active_children():
                process.kill()

    async def _run(self, function: Callable[..., Result], game: Game, **arguments: Any) -> Result:
        if self._waiting >= MAX_WAITING:
            raise BusyError("the engine is busy; try again in a moment")
        if self._pool is None:
            count = max(1, min(MAX_PROCESSES, thread_count(None) - 1))
            self._pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _set_up)
        self._waiting += 1
        try:
            job = self._pool.submit(_call, function, rules_json(game), arguments, MAX_SECONDS)
            return await asyncio.wrap_future(job)
        except BrokenProcessPool:
            self._pool = None
            raise BusyError("the engine had to restart; try again") from None
        finally:
            self._waiting -= 1


def _set_up() -> None:
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(0)

    def time_is_up(*_: object) -> None:
        raise LimitError(f"that takes the engine more than its limit of {MAX_SECONDS} seconds")

    warnings.simplefilter("ignore")
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(_TIME_IS_UP, time_is_up)
    if sys.platform != "win32":
        os.nice(15)
    Thread(target=end_with_parent, daemon=True).start()


def _call(
    function: Callable[..., Result], rules: str, arguments: dict[str, Any], seconds: float
) -> Result:
    timer = Timer(seconds, _thread.interrupt_main, [_TIME_IS_UP])
    timer.start()
    try:
        return function(game_from(rules), **arguments)
    finally:
        timer.cancel()


def _review(game: Game, secret: str, guesses: list[str], max_guesses: int) -> list[Move]:
    """Return a plain list, which goes back to the server without the game's rules."""
    return list(review_match(Situation(rules_of(game)), secret, guesses, max_guesses))
