"""What this process may use: cores and memory."""

import os
import sys

from .arguments import whole_number
from .errors import LimitError, OptionError, quoted

DEFAULT_MEMORY = 2 << 30
MAX_THREADS = 1024
_UNITS = "KMGTPE"


def thread_count(threads: int | None) -> int:
    """Return the threads asked for, by default as many as the cores this process may run on."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    quota = _cgroup_numbers("cpu.max")
    return min(cores, -(-quota[0] // quota[1])) if len(quota) == 2 else cores


def machine_memory() -> int:
    """Return the bytes of memory that the machine, its container and its ulimit allow."""
    if sys.platform == "win32":
        import psutil

        return psutil.virtual_memory().total
    import resource

    limits = [
        os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"),
        resource.getrlimit(resource.RLIMIT_AS)[0],
        *_cgroup_numbers("memory.max"),
    ]
    return min(limit for limit in limits if limit > 0)


def memory_budget(memory: int | str | None) -> int:
    """Return the bytes that a job may use, given as a number or as text such as `2G`."""
    if memory is None:
        return min(DEFAULT_MEMORY, machine_memory() // 2)
    wanted = _parse_size(memory) if isinstance(memory, str) else memory
    return min(whole_number("memory in bytes", wanted, 1 << 20, 1 << 62), machine_memory())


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


def _cgroup_numbers(name: str) -> list[int]:
    try:
        with open(f"/sys/fs/cgroup/{name}", "rb") as file:
            return [int(word) for word in file.read().split()]
    except (OSError, ValueError):  # Not in a container, or the limit is "max".
        return []
