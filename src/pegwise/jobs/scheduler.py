"""The scheduler. It runs routines: generators that describe work as jobs, to any depth.

A routine yields a job and receives its result, or yields an iterator of routines and goes on when
they have all ended. Those run one after another, and side by side only while a worker would be
idle. Each is drawn at the last moment, so it starts from all that is known by then. Routines
themselves all run on the calling thread, and need no locks.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from typing import Any, TypeAlias, TypeVar

from .job import Job, Pool

Result = TypeVar("Result")
Routine: TypeAlias = Generator["Job | Iterator[Routine[None]]", Any, Result]


class Speculative(Iterator[Routine[None]]):
    """Routines of which one may make the others needless. Idle workers get these last."""

    def __init__(self, routines: Iterator[Routine[None]]) -> None:
        self._routines = routines

    def __next__(self) -> Routine[None]:
        return next(self._routines)


def run(pool: Pool, routine: Routine[Result]) -> Result:
    """Run a routine to its end."""
    results: list[Result] = []
    runner = _Runner(pool)
    runner.advance(routine, results.append, None)
    while not results:
        runner.step()
    return results[0]


def run_each(pool: Pool, jobs: Iterable[Job], then: Callable[[Any], None]) -> None:
    """Run jobs that do not depend on each other, and pass each result to `then` as it comes."""

    def one(job: Job) -> Routine[None]:
        then((yield job))

    def every() -> Routine[None]:
        yield map(one, jobs)

    run(pool, every())


class _Group:
    """The routines of one iterator, and what follows them."""

    def __init__(self, routines: Iterator[Routine[None]], then: Callable[[], None]) -> None:
        self.routines, self.then = routines, then
        self.running = 0


class _Runner:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._ready: deque[Callable[[], None]] = deque()
        self._open: dict[_Group, None] = {}
        """Groups that may have more routines. The oldest is nearest the root, so it goes first."""

    def step(self) -> None:
        if self._ready:
            self._ready.popleft()()
        elif self._open and self._pool.pending < self._pool.capacity:
            self._draw(min(self._open, key=lambda group: isinstance(group.routines, Speculative)))
        else:
            self._pool.step()

    def advance(self, routine: Routine[Any], then: Callable[[Any], None], value: object) -> None:
        try:
            request = routine.send(value)
        except StopIteration as stop:
            self._ready.append(partial(then, stop.value))
            return
        if isinstance(request, Job):
            self._pool.start(request, partial(self.advance, routine, then))
        else:
            group = _Group(request, partial(self.advance, routine, then, None))
            self._open[group] = None
            self._draw(group)

    def _draw(self, group: _Group) -> None:
        if (routine := next(group.routines, None)) is not None:
            group.running += 1
            self.advance(routine, partial(self._ended, group), None)
            return
        self._open.pop(group, None)
        if not group.running:
            self._ready.append(group.then)

    def _ended(self, group: _Group, _: None) -> None:
        group.running -= 1
        if not group.running:
            self._draw(group)
