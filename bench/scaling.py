"""Estimate what a large cluster would give, from a run on one core.

The real search runs on a simulated cluster. Each job is timed on its worker's own cache, and a
virtual clock decides the order in which jobs end. So the estimate includes work that is repeated,
given up or started in vain. It leaves out the network's bandwidth.
"""

import argparse
import heapq
import statistics
import time
from collections.abc import Callable
from typing import Any

import pegwise
from pegwise.api.position import situation_of
from pegwise.engine.interface import SearchSettings, keep_going
from pegwise.games.rules import Rules
from pegwise.jobs.cluster import seconds_allowed
from pegwise.jobs.job import LONGEST_JOB, Job, Worker, perform
from pegwise.jobs.store import Store
from pegwise.search.divided import DividedSearch
from pegwise.search.jobs import Searches
from pegwise.search.plan import ignore
from pegwise.search.portion import Portion
from pegwise.search.solution import Solution

ROUND_TRIP = 0.01
"""Seconds that a job spends on its way, and of those, the ones that no other job can share."""
SCHEDULING = 0.002
ROW = "{:>8}{:>8}{:>12}{:>11}{:>11}{:>12}{:>10}"


class SimulatedCluster:
    """A `Pool`. With a `stretch`, each job is taken to last that many times as long as it does."""

    def __init__(self, rules: Rules, capacity: int, stretch: float) -> None:
        self.capacity, self.pending, self.clock = capacity, 0, 0.0
        self.sizes: list[float] = []
        self.longest_job, self._stretch = LONGEST_JOB, stretch
        self._idle = [Worker(keep_going, Searches(rules)) for _ in range(capacity)]
        self._running: list[tuple[float, int, Worker, Callable[[], None]]] = []

    def start(self, job: Job, then: Callable[[Any], None]) -> None:
        self.pending += 1
        seconds = seconds_allowed(self.pending, self.capacity, self.clock) / self._stretch
        worker, started = self._idle.pop(), time.process_time()
        result = perform(job, worker, lambda: seconds)
        # Only a search grows with the board. The jobs that list and scan guesses hardly do.
        self.sizes.append((time.process_time() - started) * (self._stretch if job.divisible else 1))
        self.clock += SCHEDULING
        end = self.clock + ROUND_TRIP + self.sizes[-1]
        heapq.heappush(self._running, (end, len(self.sizes), worker, lambda: then(result)))

    def step(self) -> None:
        end, _, worker, then = heapq.heappop(self._running)
        self.clock = max(self.clock, end)
        self.pending -= 1
        self._idle.append(worker)
        then()


def main() -> None:
    """Print the estimates."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("rows", nargs="*", metavar="GUESS=FEEDBACK")
    parser.add_argument("--cores", type=int, nargs="+", default=[1, 64, 1000])
    parser.add_argument("--stretch", type=float, default=1, help="to stand in for a longer search")
    options = parser.parse_args()
    rows = [row.partition("=")[::2] for row in options.rows]
    start = situation_of(pegwise.Position(pegwise.game(options.game), rows))
    settings = SearchSettings(None, None, False, 256 << 20, 64 << 20)
    print(ROW.format("cores", "jobs", "median s", "CPU s", "wall s", "speed-up", "total"))
    first = None
    for cores in options.cores:
        pool = SimulatedCluster(start.rules, cores, options.stretch)
        search = DividedSearch(start.engine, settings, pool, Store(), Portion())
        total = Solution(search, start, (), ignore).total
        first = first or pool.clock
        figures = statistics.median(pool.sizes), sum(pool.sizes), pool.clock, first / pool.clock
        print(ROW.format(cores, len(pool.sizes), *(f"{x:.2f}" for x in figures), total), flush=True)


if __name__ == "__main__":
    main()
