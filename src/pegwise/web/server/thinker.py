"""Sharing the engine's processes among players, so that no one holds up the rest.

Every call gets a short trial, in a lane that slow calls never stay in. One that outlasts its trial
moves to the slow lane if that has room. Else it is stopped, waits for room, and starts again.
The newest call has its trial first, so it does not wait for the trials of a burst before it.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any, TypeVar, cast

from ...errors import LimitError
from ...games.game import Game, setup_of
from ...resources import thread_count
from ..service.context import stored_rules
from ..service.errors import BusyError, StoppingError
from ..service.questions import warm_up
from .worker import Call, Worker

TRIAL_SECONDS, MAX_SECONDS = 0.3, 30
MAX_WAITING = 32
"""In each lane, with those that are running."""
QUICK_PROCESSES, MAX_SLOW_PROCESSES = 2, 4

Result = TypeVar("Result")


class _Lane:
    def __init__(self, width: int, *, newest_first: bool) -> None:
        self._width, self._next = width, -1 if newest_first else 0
        self._running = 0
        self._waiting: list[object] = []
        self._changed = asyncio.Event()

    def has_room(self) -> bool:
        return self._running + len(self._waiting) < self._width

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        if self._running + len(self._waiting) >= MAX_WAITING:
            raise BusyError("the engine is busy; try again in a moment")
        self._waiting.append(ticket := object())
        try:
            while self._running >= self._width or self._waiting[self._next] is not ticket:
                await self._changed.wait()
        finally:
            self._waiting.remove(ticket)
            self._wake()
        self._running += 1
        try:
            yield
        finally:
            self._running -= 1
            self._wake()

    def _wake(self) -> None:
        self._changed.set()
        self._changed.clear()


class Thinker:
    """The engine's processes. A call that is cancelled is dropped at once, even if it has begun."""

    def __init__(self) -> None:
        slow = max(2, min(MAX_SLOW_PROCESSES, thread_count(None) - 1))
        self._quick = _Lane(QUICK_PROCESSES, newest_first=True)
        self._slow = _Lane(slow, newest_first=False)
        self._threads = ThreadPoolExecutor(2 * (QUICK_PROCESSES + slow))
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._closed = False

    async def run(self, function: Callable[..., Result], game: Game, **arguments: Any) -> Result:
        """Return `function(game, **arguments)`."""
        call = Call(function, stored_rules(game)[1], setup_of(game), arguments)
        try:
            async with AsyncExitStack() as held:
                async with self._quick.place():
                    reply = await held.enter_async_context(self._started(call))
                    await asyncio.wait([reply], timeout=TRIAL_SECONDS)
                    if reply.done():
                        return cast("Result", reply.result())
                if self._slow.has_room():
                    await held.enter_async_context(self._slow.place())
                    return cast("Result", await _in_time(reply))
            async with self._slow.place(), self._started(call) as reply:
                return cast("Result", await _in_time(reply))
        except BusyError:
            self._require_open()
            raise

    def close(self) -> None:
        """End the processes. The calls that are under way fail."""
        self._closed = True
        for worker in [*self._idle, *self._busy]:
            worker.end()
        self._threads.shutdown()

    def _require_open(self) -> None:
        if self._closed:
            raise StoppingError("the server is stopping")

    @asynccontextmanager
    async def _started(self, call: Call) -> AsyncIterator[asyncio.Future[Any]]:
        """Yield the reply to come. If that has not come on leaving, the process is ended."""

        def ask(what: Call) -> asyncio.Future[Any]:
            self._require_open()
            return asyncio.get_running_loop().run_in_executor(self._threads, worker.ask, what)

        worker, reply = self._take(), None
        try:
            await ask(Call(warm_up, call.rules, call.setup, {}))  # Loading is no part of a trial.
            yield (reply := ask(call))
        finally:
            self._busy.remove(worker)
            if reply and not reply.cancel() and not reply.cancelled():
                reply.exception()  # A caller that was cancelled has not seen it.
                self._idle.append(worker)
            else:
                worker.end()

    def _take(self) -> Worker:
        """Return an idle process, and see that another is ready for the next call."""
        self._require_open()
        for dead in [worker for worker in self._idle if not worker.is_alive]:
            self._idle.remove(dead)
            dead.end()
        while len(self._idle) < 2:
            self._idle.insert(0, Worker())
        self._busy.add(worker := self._idle.pop())
        return worker


async def _in_time(reply: asyncio.Future[Any]) -> Any:
    try:
        return await asyncio.wait_for(reply, MAX_SECONDS)
    except TimeoutError:
        raise LimitError(
            f"that takes the engine more than its limit of {MAX_SECONDS} seconds"
        ) from None
