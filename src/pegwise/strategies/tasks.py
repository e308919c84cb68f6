"""Tasks: generators that describe work in jobs, so that a recursive search can use many threads.

A task yields a job and receives its result, or yields a list of tasks, which run side by side, and
receives the list of their results. Tasks themselves all run on the calling thread, so they need no
locks.
"""

from collections.abc import Callable, Generator
from functools import partial
from typing import Any, TypeAlias, TypeVar

from .workers import Workers

Result = TypeVar("Result")
Task: TypeAlias = Generator["Callable[[], Any] | list[Task[Any]]", Any, Result]


def job(function: Callable[..., Result], *arguments: object) -> Task[Result]:
    """Return a task that calls a function on a worker."""
    result: Result = yield partial(function, *arguments)
    return result


def together(tasks: list[Task[Result]]) -> Task[list[Result]]:
    """Return a task that runs these side by side."""
    results: list[Result] = (yield list(tasks)) if tasks else []
    return results


def run(workers: Workers, task: Task[Result]) -> Result:
    """Run a task to its end."""
    results: list[Result] = []
    _resume(workers, task, results.append, None)
    workers.finish()
    return results[0]


def _resume(workers: Workers, task: Task[Any], then: Callable[[Any], None], value: object) -> None:
    try:
        request = task.send(value)
    except StopIteration as stop:
        then(stop.value)
        return
    if not isinstance(request, list):
        workers.submit(request, partial(_resume, workers, task, then))
        return
    results: dict[int, object] = {}

    def collect(index: int, result: object) -> None:
        results[index] = result
        if len(results) == len(request):
            _resume(workers, task, then, [results[i] for i in range(len(request))])

    for index, child in enumerate(request):
        _resume(workers, child, partial(collect, index), None)
