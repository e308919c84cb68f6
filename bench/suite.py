"""Time the exact search on many kinds of job, beside other installed versions.

Times are CPU seconds on one thread, the least of several runs. "Tried" counts the guesses tried in
all the positions that the search visited. It does not depend on the machine, so it tells less
search from quicker search. A ratio above 1 means that the other version is slower.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from fnmatch import fnmatch
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

import pegwise

LISTS = os.environ.get("PEGWISE_WORDLE_LISTS")


class Job(NamedTuple):
    """The least total of a game, which is as `pegwise.game` takes it, after some rows."""

    game: str
    total: int
    rows: str = ""
    rules: dict[str, str] = {}  # noqa: RUF012  It is never changed.
    options: dict[str, Any] = {}  # noqa: RUF012
    is_long: bool = False
    """It runs only if it is asked for by its whole name."""


JOBS = {
    "2x16": Job("2x16", 1862),
    "3x12": Job("3x12", 10076),
    "3x14": Job("3x14", 17544),
    "3x16": Job("3x16", 28479),
    "4x7": Job("4x7", 11228),
    "4x8": Job("4x8", 20471),
    "5x5": Job("5x5", 13496),
    "6x4": Job("6x4", 17281),
    "7x3": Job("7x3", 8715),
    "bulls-and-cows": Job("bulls-and-cows", 26274),
    "5x7-no-repeats": Job("5x7", 12305, rules={"repeats": "none"}),
    "4x9-strict": Job("4x9", 35426, rules={"mode": "strict"}),
    "5x6-strict": Job("5x6", 36920, rules={"mode": "strict"}),
    "4x8-within-6": Job("4x8", 20473, options={"max_guesses": 6}),
    "5x7-of-640": Job("5x7", 3062, "12345=2b0w"),
    "5x7-of-912": Job("5x7", 4465, "11223=2b1w"),
    "5x8-of-386": Job("5x8", 1843, "11223=3b0w"),
    "5x8-of-510": Job("5x8", 2479, "12345=2b2w"),
    "5x8-of-1344": Job("5x8", 6865, "11223=2b1w", is_long=True),
    "5x8-of-2400": Job("5x8", 12741, "11223=1b2w", is_long=True),
    "5x8-of-3125": Job("5x8", 16621, "11223=0b0w"),
    "4x6-weighted": Job("4x6", 8563, options={"weights": "by repeats"}),
    "4x4-blacks": Job("4x4", 1301, rules={"feedback": "black"}),
    "3x7-blacks": Job("3x7", 2293, rules={"feedback": "black"}),
    "3x7-table": Job("3x7", 1474, rules={"as": "table"}),
    "wordle": Job("words", 7926, options={"opener": "trace", "max_guesses": 6}),
    "wordle-hard": Job("words", 8122, "", {"mode": "hard"}, {"opener": "salet", "max_guesses": 6}),
}


def perform(job: Job) -> dict[str, float]:
    """Run a job in this process. The total is that of the weighted secrets, if there are any."""
    rules: dict[str, Any] = {name: value for name, value in job.rules.items() if name != "as"}
    if job.game == "words":
        rules |= {"answers": f"{LISTS}/answers-2315.txt", "guesses": f"{LISTS}/guesses-12972.txt"}
    game = pegwise.game(None if job.game == "words" else job.game, **rules)
    if "as" in job.rules:
        game = pegwise.Custom(game.secrets, game.score)
    options, seen = dict(job.options), list[pegwise.Progress]()
    if "weights" in options:
        options["weights"] = {s: 3 if len(set(s)) == len(s) else 1 for s in game.secrets}
    rows = [(guess, feedback) for guess, _, feedback in [job.rows.partition("=")] if guess]
    pegwise.build(pegwise.Pegs(2, 3), "optimal", threads=1)  # This loads the search's modules.
    position, started = pegwise.Position(game, rows), time.process_time()
    tree = pegwise.build(position, "optimal", threads=1, progress=seen.append, **options)
    seconds, total = time.process_time() - started, tree.total
    if "weights" in options:
        total = sum(weight * len(tree.play(s)) for s, weight in options["weights"].items())
    tried = max((getattr(progress, "tried", 0) for progress in seen), default=0)
    return {"total": total, "seconds": seconds, "tried": tried}


def timed(python: Path, name: str, limit: float) -> dict[str, float] | None:
    """Run a job in a process of its own. A version that cannot do it in time gives None."""
    command = [str(python), __file__, "--perform", name]
    try:
        done = subprocess.run(command, capture_output=True, timeout=limit, check=True)
    except subprocess.SubprocessError:
        return None
    result: dict[str, float] = json.loads(done.stdout)
    return result


def compared(
    name: str, pythons: list[Path], runs: int, limit: float
) -> list[dict[str, float] | None]:
    """Return each version's fastest run. They take turns, so that noise falls on all alike."""
    best = [timed(python, name, limit) for python in pythons]
    for _ in range(runs - 1):
        again = [
            old and timed(python, name, limit) for python, old in zip(pythons, best, strict=True)
        ]
        best = [
            new if new and old and new["seconds"] < old["seconds"] else old
            for old, new in zip(best, again, strict=True)
        ]
    return best


def main() -> int:
    """Print a line for each job, and fail if a total is wrong."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("patterns", nargs="*", default=["*"], help="jobs to run, such as '3x*'")
    parser.add_argument("--release", type=Path, action="append", default=[], metavar="VENV")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--limit", type=float, default=60, metavar="SECONDS")
    parser.add_argument("--perform", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.perform:
        print(json.dumps(perform(JOBS[options.perform])))
        return 0
    pythons = [Path(sys.executable), *(venv / "bin" / "python" for venv in options.release)]
    ratios: list[list[float]] = [[] for _ in options.release]
    names = "".join(f"{venv.name:>10}{'ratio':>7}" for venv in options.release)
    print(f"{'job':<20}{'total':>8}{'tried':>14}{'seconds':>9}{names}")
    is_right = True
    for name, job in JOBS.items():
        matches = [
            p for p in options.patterns if p == name or (fnmatch(name, p) and not job.is_long)
        ]
        if not matches or (job.game == "words" and not LISTS):
            continue
        ours, *others = compared(name, pythons, options.runs, options.limit)
        if not ours or ours["total"] != job.total:
            print(f"{name}: the total should be {job.total}, but it gave {ours}")
            is_right = False
        if ours:
            line = f"{name:<20}{ours['total']:>8}{ours['tried']:>14,}{ours['seconds']:>9.3f}"
            for other, own in zip(others, ratios, strict=True):
                own += [other["seconds"] / ours["seconds"]] if other else []
                line += f"{other['seconds']:>10.3f}{own[-1]:>7.2f}" if other else f"{'-':>10}{'':7}"
            print(line, flush=True)
    means = "".join(f"{geometric_mean(own):>17.2f}" if own else f"{'':17}" for own in ratios)
    print(f"{'geometric mean, of the jobs that both finished':<51}{means}" if ratios else "")
    return 0 if is_right else 1


if __name__ == "__main__":
    sys.exit(main())
