"""Time the exact search from a sample of Wordle's openers, beside alex1770/wordle.

It takes the folder of that program, built, whose tables have the right total for every opener. The
sample is evenly spaced in each table, so it has good, poor and impossible ones. Times are CPU
seconds of whole processes, on one thread. The other program is stopped once it is far behind.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
from functools import partial
from math import ceil
from pathlib import Path

ANSWERS, GUESSES = "wordlist_nyt20230701_hidden", "wordlist_nyt20220830_all"
ROW = "{:<8}{:<8}{:>12}{:>10}{:>10}{:>8}"


def run(command: list[str], folder: Path, seconds: float) -> tuple[float, str | None]:
    """Return a command's CPU time, and its output unless it ran out of time."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (ceil(seconds), ceil(seconds)))
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, preexec_fn=limit)
    output = None if done.returncode < 0 else done.stdout + done.stderr
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, output


def compare(
    folder: Path, mode: str, opener: str, total: str, seconds: float, lead: float
) -> float | None:
    """Print one opener's row, and return how many times as fast pegwise was, if it finished."""
    options = f"--answers {ANSWERS} --guesses {GUESSES} --mode {mode} --opener {opener} --json"
    exact = "--strategy optimal --max-guesses 6 --threads 1"
    pegwise = [sys.executable, "-m", "pegwise", "tree", *f"{options} {exact}".split()]
    ours, output = run(pegwise, folder, seconds)
    if output is not None:
        found = "impossible" if "no strategy" in output else str(json.loads(output)["total"])
        if found != total:
            sys.exit(f"{opener} in {mode} mode: found {found}, but the table has {total}")
    peer = f"./wordle -h {ANSWERS} -a {GUESSES} -g 6 -w {opener}{' -H' * (mode == 'hard')}"
    theirs, their_output = run(peer.split(), folder, min(seconds, lead * ours))
    over, they_over = ">" * (output is None), ">" * (their_output is None)
    ratio = "" if over else f"{they_over}{theirs / ours:.1f}"
    times = f"{over}{ours:.2f}", f"{they_over}{theirs:.2f}"
    print(ROW.format(mode, opener, total, *times, ratio), flush=True)
    return None if over else theirs / ours


def main() -> None:
    """Run the sample."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", type=int, default=15, help="openers in each mode")
    parser.add_argument("--seconds", type=float, default=600, help="to wait for one search")
    parser.add_argument("--lead", type=float, default=12, help="the ratio to stop the other at")
    options = parser.parse_args()
    print(ROW.format("mode", "opener", "total", "pegwise", "peer", "ratio"))
    ratios = []
    for mode, table in (("normal", "easy"), ("hard", "hard")):
        lines = (options.folder / f"results_{table}_nyt20230701").read_text().splitlines()
        for number in range(options.each):
            opener, average, total = lines[number * len(lines) // options.each].split()
            total = "impossible" if average == "Infinity" else total
            ratios.append(
                compare(options.folder, mode, opener, total, options.seconds, options.lead) or 0
            )
    print(f"median ratio, at least: {statistics.median(ratios):.1f}")


if __name__ == "__main__":
    main()
