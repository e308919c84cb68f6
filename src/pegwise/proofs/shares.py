"""Running the checker in C on several threads. checker/checker.h tells how they share the work."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import tee
from threading import Lock
from typing import IO, TYPE_CHECKING, Any, cast

from ..jobs.job import Job, Worker
from ..jobs.scheduler import run_each
from ..jobs.threads import Threads
from . import _fast
from .checker import InvalidError, MalformedError

if TYPE_CHECKING:
    from io import BufferedIOBase

CHUNK = 1 << 16
"""The bytes that the checker asks for at a time."""


class _OvertakenError(Exception):
    """Unwinds a run that has got past the fault that another has found."""


def check(
    file: IO[bytes], threads: int, memory: int, report: Callable[[int, int], object]
) -> dict[str, Any]:
    """Do what `checker.check` does. Raise MemoryError if a thread's share of `memory` is too small.

    `report` gets the lowest line that is in hand, and the number of guesses tried.
    """
    team, lock = _fast.Team(), Lock()
    lines, tried = [0] * threads, [0] * threads
    faults: list[tuple[int, str, Exception]] = []
    verdicts: list[dict[str, Any]] = []

    def share(worker: Worker, number: int, chunks: Iterator[bytes]) -> None:
        def read() -> bytes:
            with lock:
                return next(chunks, b"")

        def poll(line: int, guesses: int) -> None:
            lines[number], tried[number] = line, guesses
            worker.poll()
            if any(line > fault[0] for fault in faults):
                raise _OvertakenError

        try:
            verdicts.append(_fast.check(read, poll, memory // threads, team))
        except (InvalidError, MalformedError) as error:
            line, _, reason = str(error).removeprefix("line ").partition(":")
            faults.append((int(line), reason, error))
        except _OvertakenError:
            pass

    # The file is read once, so that all the runs are sure to see the same bytes.
    copies = enumerate(tee(iter(partial(cast("BufferedIOBase", file).read1, CHUNK), b""), threads))
    with Threads(threads, pulse=lambda: report(min(lines), sum(tried))) as pool:
        run_each(pool, [Job(share, copy) for copy in copies], lambda _: None)
    if faults:
        # A run that left a false last claim to another says "the claims end", which sorts last.
        raise min(faults, key=lambda fault: fault[:2])[2]
    if len(verdicts) < threads:
        raise RuntimeError("a run of the checker ended without a verdict")
    return verdicts[0]
