"""A pool of this process's threads. They run side by side while the C releases the GIL."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from math import inf
from queue import Empty, SimpleQueue
from threading import Lock, stack_size
from time import monotonic
from typing import TYPE_CHECKING, Any, Self, TypeVar

from .job import Job, Worker, perform

if TYPE_CHECKING:
    from concurrent.futures import Future

PATIENCE = 0.005
"""Seconds that a resumable job may keep another thread waiting."""
PULSE = 0.5
READ_AHEAD = 64
"""Items for each thread but one. While one takes long, the other threads go on with these."""
STACK_BYTES = 4 << 20
"""The search recurses once a guess, with some kilobytes each time. musl gives a thread 128 KB."""
_STACK_SETTING = Lock()

Item = TypeVar("Item")
Result = TypeVar("Result")

_own_poll: ContextVar[Callable[[], None]] = ContextVar("own poll", default=lambda: None)


class _AbandonedError(Exception):
    """Unwinds a job whose result nobody waits for any more."""


@contextmanager
def _deep_stacks() -> Iterator[None]:
    """Give STACK_BYTES to the threads that start meanwhile. The setting is the whole process's."""
    with _STACK_SETTING:
        usual = stack_size(STACK_BYTES)
        try:
            yield
        finally:
            stack_size(usual)


class Threads:
    """See `Pool` for what each method does. One thread means the calling thread.

    `backlog` jobs may wait for each thread, so that it need not wait for the caller to hand it the
    next. While jobs run, it calls `pulse` on the calling thread about every PULSE seconds.
    Leaving the `with` block stops whatever is still running.
    """

    def __init__(
        self,
        threads: int,
        poll: Callable[[], None] = lambda: None,
        *,
        shared: object = None,
        longest_job: float = inf,
        backlog: int = 0,
        pulse: Callable[[], object] = lambda: None,
    ) -> None:
        self.pending, self.longest_job = 0, longest_job
        self.capacity = threads * (1 + backlog) if threads > 1 else 1
        self._threads, self._outer_poll = threads, poll
        self._pulse, self._next_pulse = pulse, monotonic() + PULSE
        self._worker = Worker(self._poll, shared)
        self._has_idle_thread = self._closed = False
        self._inline: deque[Callable[[], None]] = deque()
        self._finished: SimpleQueue[tuple[Future[Any], Callable[[Any], None]]] = SimpleQueue()
        self._executor = None
        if threads > 1:
            from concurrent.futures import ThreadPoolExecutor

            self._executor = ThreadPoolExecutor(threads, thread_name_prefix="pegwise")

    def start(self, job: Job, then: Callable[[Any], None]) -> None:
        def allowed() -> float:
            return PATIENCE if job.resumable and self._has_idle_thread else self.longest_job

        self.pending += 1
        call = partial(perform, job, self._worker, allowed)
        if self._executor is None:
            self._inline.append(lambda: then(call()))
        else:
            with _deep_stacks():
                future = self._executor.submit(call)
            future.add_done_callback(lambda done: self._finished.put((done, then)))

    def step(self) -> None:
        self._has_idle_thread = self.pending < self._threads
        self.pending -= 1
        if self._executor is None:
            self._inline.popleft()()
            return
        while True:
            self._beat()
            try:  # On Windows, Ctrl-C does not interrupt a wait without a timeout.
                done, then = self._finished.get(timeout=0.2)
            except Empty:
                continue
            self._has_idle_thread = False
            then(done.result())
            return

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._closed = True
        if self._executor is not None:
            self._executor.shutdown(cancel_futures=True)

    def _beat(self) -> None:
        if (now := monotonic()) >= self._next_pulse:
            self._next_pulse = now + PULSE
            self._pulse()

    def _poll(self) -> None:
        self._outer_poll()
        if self._executor is None:
            self._beat()
        if self._closed:
            raise _AbandonedError


def poll_own_job() -> None:
    """Poll for the call of `in_order` that this thread is working for, if there is one."""
    _own_poll.get()()


def in_order(
    function: Callable[[Item], Result], items: Iterable[Item], threads: int
) -> Iterator[Result]:
    """Do what `map` does, on several threads. A long function is to call `poll_own_job`."""

    def call(worker: Worker, item: Item) -> Result:
        token = _own_poll.set(worker.poll)
        try:
            return function(item)
        finally:
            _own_poll.reset(token)

    waiting: deque[list[Result]] = deque()
    with Threads(threads) as pool:

        def drain(kept: int) -> Iterator[Result]:
            while len(waiting) > kept:
                while not waiting[0]:
                    pool.step()
                yield waiting.popleft()[0]

        for item in items:
            waiting.append([])
            pool.start(Job(call, (item,)), waiting[-1].append)
            yield from drain(READ_AHEAD * (threads - 1))
        yield from drain(0)
