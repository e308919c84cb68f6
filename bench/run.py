"""Time pegwise beside other programs, in one run. Keep the machine otherwise idle.

Each line is the fastest of several runs. Its ratio is its time over that of the job's first line,
so a ratio above 1 means that it is slower. "work" leaves out starting the process.
"""

import argparse
import platform
import re
import shlex
import sys
import tempfile
from fnmatch import fnmatch
from pathlib import Path

from jobs import BIN, Job, all_jobs
from measure import Command, fastest, measure

import pegwise

ROW = "{:<34}{:>9}{:>10}{:>9}{:>9}{:>9}{:>9}"


def main(scratch: Path) -> int:
    """Run the jobs that the arguments name, and fail if a total is wrong."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="jobs to run, such as 'knuth-*'")
    parser.add_argument("--list", action="store_true", help="name the jobs, and run none")
    parser.add_argument("--runs", type=int, help="runs of each command")
    parser.add_argument(
        "--yardsticks",
        type=Path,
        default=Path(__file__).resolve().parents[2] / "shared" / "yardsticks",
        help="the folder of the yardstick programs; without it they are left out",
    )
    parser.add_argument(
        "--release",
        type=Path,
        metavar="VENV",
        help="also time each job in this environment, which has another version of pegwise",
    )
    parser.add_argument("--alone", action="store_true", help="leave out each job's own comparisons")
    parser.add_argument(
        "--peer",
        nargs=2,
        action="append",
        default=[],
        metavar=("JOB", "COMMAND"),
        help="also time another program's command beside that job",
    )
    options = parser.parse_args()
    jobs = [
        job
        for job in all_jobs(options.yardsticks, scratch)
        if any(fnmatch(job.name, pattern) for pattern in options.patterns)
    ]
    if not jobs or {name for name, _ in options.peer} - {job.name for job in jobs}:
        parser.error("no such job; see --list")
    if options.list:
        print("\n".join(job.name for job in jobs))
        return 0

    print(f"{_processor()}, {pegwise.backend()}, Python {platform.python_version()}\n")
    print(ROW.format("job", "total", "process s", "ratio", "work s", "ratio", "peak MB"))
    right = True
    for job in jobs:
        peers = [shlex.split(command) for name, command in options.peer if name == job.name]
        named = {f"peer {n}: {Path(p[0]).name}": Command(p) for n, p in enumerate(peers, 1)}
        if options.release:
            words = [
                word.replace(str(BIN), str(options.release / "bin")) for word in job.command.words
            ]
            named["release"] = job.command._replace(words=words)
        others = named if options.alone else job.others | named
        right &= _report(job._replace(others=others, runs=options.runs or job.runs))
    return 0 if right else 1


def _report(job: Job) -> bool:
    if job.setup:
        measure(job.setup)
    timings = fastest([job.command, *job.others.values()], job.runs)
    ours = timings[0]
    for name, timing in zip([job.name, *(f"  {n}" for n in job.others)], timings, strict=True):
        work = timing.own_seconds or timing.seconds
        print(
            ROW.format(
                name,
                timing.total or "",
                f"{timing.seconds:.3f}",
                f"{timing.seconds / ours.seconds:.2f}",
                f"{work:.3f}" if ours.own_seconds else "",
                f"{work / ours.own_seconds:.2f}" if ours.own_seconds else "",
                f"{timing.peak_bytes / 2**20:.0f}",
            ),
            timing.note,
            flush=True,
        )
    if wrong := job.total is not None and ours.total != job.total:
        print(f"  WRONG: the total should be {job.total}")
    return not wrong


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    name = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return name[1] if name else platform.machine()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(main(Path(folder)))
