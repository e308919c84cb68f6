"""Timing whole processes."""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from typing import NamedTuple


class Command(NamedTuple):
    """A program to time."""

    words: Sequence[str]
    stdin: str = ""


class Timing(NamedTuple):
    """One run of a program."""

    seconds: float
    """Wall time of the whole process."""
    own_seconds: float | None
    """What the program says that its work took, without starting up."""
    peak_bytes: int
    total: int | None
    note: str = ""


def measure(command: Command) -> Timing:
    """Run a command once. It must succeed."""
    with tempfile.TemporaryFile("w+") as stdin, tempfile.TemporaryFile("w+") as stdout:
        stdin.write(command.stdin)
        stdin.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command.words, stdin=stdin, stdout=stdout)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            sys.exit(f"{' '.join(command.words)} failed with exit code {process.returncode}")
        stdout.seek(0)
        output = stdout.read()
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    if output.startswith("{"):
        result = json.loads(output)
        figures = ("average", "standard_error", "slowest_move_seconds") if "games" in result else ()
        note = ", ".join(f"{name} {result[name]:.3f}" for name in figures)
        return Timing(seconds, result.get("seconds"), peak, result.get("total"), note)
    totals = re.findall(r"total\D{0,3}(\d+)", output, re.IGNORECASE)
    return Timing(seconds, None, peak, int(totals[-1]) if totals else None)


def fastest(commands: Sequence[Command], runs: int) -> list[Timing]:
    """Return each command's fastest run. They take turns, so that noise falls on all alike."""
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    return [
        min(timings, key=lambda timing: timing.seconds) for timings in zip(*rounds, strict=True)
    ]
