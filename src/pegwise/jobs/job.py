"""A job, and the pool that runs it.

How long a job will take cannot be told beforehand. So one that could be divided is given up when
it takes too long, and whoever asked for it then asks for smaller ones.
"""

from collections.abc import Callable
from time import monotonic
from typing import Any, NamedTuple, Protocol

LONGEST_JOB = 60.0
"""Seconds, where results are saved or sent. This bounds what a crash can lose."""


class Worker(NamedTuple):
    """What a job gets from the thread that runs it."""

    poll: Callable[[], None]
    """To be called often. It raises when the job is to stop."""
    shared: Any
    """What the jobs of one process have in common, such as a cache."""


class Job(NamedTuple):
    """A call of `function(worker, *arguments)`. For a cluster, both must be fit to pickle."""

    function: Callable[..., Any]
    arguments: tuple[object, ...] = ()
    divisible: bool = False
    """If so, the result is None when the job takes too long."""
    resumable: bool = True
    """Whether most of its work outlives it, so that an idle thread is reason to give it up."""


class Pool(Protocol):
    """Where jobs run."""

    pending: int
    """Jobs that are started, and whose callback has not run yet."""
    longest_job: float
    """The seconds after which any divisible job is given up. It may be infinite."""

    @property
    def capacity(self) -> int:
        """How many jobs it should have at once, for now."""

    def start(self, job: Job, then: Callable[[Any], None]) -> None:
        """Queue a job."""

    def step(self) -> None:
        """Run the callback of a job, once one ends. It may return earlier."""


class OverdueError(Exception):
    """Unwinds a job that has taken too long. The job may catch it, to return what it has so far."""


def perform(job: Job, worker: Worker, allowed: Callable[[], float]) -> object:
    """Return a job's result. `allowed` tells the seconds that it may take, which can change."""
    started = monotonic()

    def watch() -> None:
        worker.poll()
        if monotonic() - started > allowed():
            raise OverdueError

    try:
        return job.function(
            Worker(watch, worker.shared) if job.divisible else worker, *job.arguments
        )
    except OverdueError:
        return None
