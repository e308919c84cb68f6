"""What this process may use: cores and memory."""

import os
import sys
from functools import cache

from .arguments import whole_number
from .errors import LimitError, OptionError, quoted

LEAST_MEMORY, DEFAULT_MEMORY, ALL_MEMORY = 1 << 20, 2 << 30, 1 << 62
BROWSER_MEMORY = 1 << 30
MAX_THREADS = 1024
_UNITS = "KMGTPE"


def checked_threads(threads: int | None) -> int | None:
    """Return the threads that a user asked for, if any."""
    return None if threads is None else whole_number("threads", threads, 1, MAX_THREADS)


def checked_memory(memory: int | str | None) -> int | None:
    """Return the bytes that a user asked for, if any, as a number or as text such as `2G`."""
    if memory is None:
        return None
    wanted = _parse_size(memory) if isinstance(memory, str) else memory
    return whole_number("memory in bytes", wanted, LEAST_MEMORY, ALL_MEMORY)


def thread_count(asked: int | None) -> int:
    """Return the threads asked for, by default as many as the cores that this process may use."""
    if threads := checked_threads(asked):
        return threads
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _granted()[0])


def memory_budget(asked: int | None) -> int:
    """Return the bytes that a job may use."""
    most = machine_memory()
    return min(DEFAULT_MEMORY, most // 2) if asked is None else min(asked, most)


def machine_memory() -> int:
    """Return the bytes of memory that the machine, its container and its ulimit allow."""
    most = _granted()[1]
    if sys.platform not in ("win32", "emscripten"):
        import resource

        if (ulimit := resource.getrlimit(resource.RLIMIT_AS)[0]) > 0:
            most = min(most, ulimit)
    return most


@cache
def _granted() -> tuple[int, int]:
    """Return the cores and bytes that the machine, and any cgroup above this process, allow.

    The import takes longer than a classic game, so what needs under LEAST_MEMORY does not ask.
    """
    if sys.platform == "emscripten":
        return 1, BROWSER_MEMORY
    if sys.platform != "linux":
        import psutil

        return MAX_THREADS, psutil.virtual_memory().total

    from math import ceil

    import proclimits

    budget = proclimits.get_memory_budget()
    memory = budget.limit if budget else proclimits.get_machine_memory_bytes()
    return ceil(proclimits.get_cpu_limit() or MAX_THREADS), memory or ALL_MEMORY


def require_memory(job: str, needed: int, budget: int) -> None:
    """Refuse a job that would not fit, and say how big it is."""
    if needed > budget:
        advice = "; raise it with --memory" if needed <= machine_memory() else ""
        raise LimitError(
            f"{job} needs about {format_size(needed)} of memory,"
            f" and the limit is {format_size(budget)}{advice}"
        )


def format_size(size: int) -> str:
    """Write a number of bytes for people."""
    power = min(max((size.bit_length() - 1) // 10, 1), len(_UNITS))
    return f"{size / 1024**power:,.1f} {_UNITS[power - 1]}B"


def _parse_size(text: str) -> int:
    number = text.strip().upper().removesuffix("B").removesuffix("I")
    power = _UNITS.find(number[-1]) + 1 if number else 0
    try:
        return int(float(number[:-1] if power else number) * 1024**power)
    except (ValueError, OverflowError):
        raise OptionError(f"memory must be a size such as 500M or 2G, not {quoted(text)}") from None
