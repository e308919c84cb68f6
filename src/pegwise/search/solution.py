"""Setting up a search, and reading its results."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from math import inf
from typing import NamedTuple

from ..engine.interface import NEVER, Engine, Nodes, SearchSettings, State
from ..errors import LimitError, PegwiseWarning
from ..games.rules import MAX_GUESSES
from ..jobs.job import LONGEST_JOB, Pool
from ..jobs.scheduler import run
from ..jobs.store import Store
from ..jobs.threads import Threads
from ..positions.memory import spare_memory
from ..positions.situation import Situation
from ..resources import require_memory
from .divided import DividedSearch, Report, key_of
from .growth import grow, grow_greedily
from .jobs import Searches
from .plan import Openers, Plan, Progress, ignore
from .portion import Portion

MAX_SEARCHED_GUESSES = 1 << 20
DAUNTING_PAIRS = 1 << 29
"""Secrets times guesses. Past this an exact search may take very long. 5x7 is within it."""
LONG_SEARCH_PAIRS = 1 << 25
LARGEST_TABLE = 64 << 20


class Solution:
    """A finished search from a position, with or without a fixed first guess."""

    def __init__(
        self, search: DividedSearch, start: Situation, openers: Openers, report: Report
    ) -> None:
        self._search, self._start, self._state, self._openers = search, start, start.state, openers
        self.total = run(search.pool, search.solve_root(start.state, openers, report))
        """From the position on; NEVER if no tree was found within the cap."""
        search.work.finish()

    def guess(self) -> int:
        """Return the first guess of a search without an opener."""
        return self._search.best_guess(self._state)

    def nodes(self) -> Nodes:
        """Return the tree."""
        return run(self._search.pool, grow(self._start, self._openers, self._search.decide))

    def certificate(self, first_line: int, *, scans: int) -> Iterator[str]:
        """Find the claims that no tree has a lower total, and return an iterator of their text."""
        from .certificate import Certifier

        opener = next(iter(self._openers), None)
        return Certifier(self._search, scans).claims(self._state, opener, self.total, first_line)


class Solutions(NamedTuple):
    """The search that found a tree, and the last one that showed a cap to be too low."""

    found: Solution | None
    refuted: Solution | None


class _Meter:
    """Passes on a search's progress, with the figures that rise between its steps."""

    def __init__(self, report: Report) -> None:
        self._report, self._last, self._work = report, Progress(0, 1), Portion()

    def restarted(self) -> Portion:
        """Return the work of a new search."""
        self._work = Portion()
        return self._work

    def show(self, progress: Progress) -> None:
        self._last = progress._replace(tried=self._last.tried)
        self.count(self._last.tried)

    def count(self, tried: int) -> None:
        self._last = self._last._replace(tried=tried, share=min(self._work.done, 1) or None)
        self._report(self._last)


@contextmanager
def searching(
    start: Situation, plan: Plan, openers: Openers
) -> Iterator[tuple[Callable[[int | None], DividedSearch], Report]]:
    """Set up a plan's store and pool. Yield the search for any cap, and where it is to report."""
    engine, state, any_tree = start.engine, start.state, plan.objective == "worst"
    _require_reach(engine, state, plan)
    plan, settings = _fitted(start, plan, any_tree)
    with ExitStack() as stack:
        store = Store()
        if plan.checkpoint is not None:
            from ..jobs.checkpoint import opened

            identity = _identity(engine, state, plan, openers)
            store = stack.enter_context(
                opened(plan.checkpoint, identity, weighted=bool(engine.weights))
            )
        meter = _Meter(plan.progress)
        pool = _pool(engine, plan, meter, stack)
        report = _reporter(start, plan, openers, any_tree, meter)

        def search_within(cap: int | None) -> DividedSearch:
            return DividedSearch(engine, settings._replace(cap=cap), pool, store, meter.restarted())

        yield search_within, report


@contextmanager
def solving(start: Situation, plan: Plan, openers: Openers) -> Iterator[Solutions]:
    """Search for a plan's objective. For the least worst case, it tries one cap after another."""
    caps: Iterable[int | None] = [plan.max_guesses]
    if plan.objective == "worst":
        caps = range(len(start.rows) + 1, (plan.max_guesses or MAX_GUESSES) + 1)
    with searching(start, plan, openers) as (search_within, report):
        found = refuted = None
        for cap in caps:
            if (solution := Solution(search_within(cap), start, openers, report)).total < NEVER:
                found = solution
                break
            refuted = solution
        yield Solutions(found, refuted)


def _require_reach(engine: Engine, state: State, plan: Plan) -> None:
    secrets, guesses = len(state.secrets), state.guess_count(engine.rules)
    if guesses > MAX_SEARCHED_GUESSES:
        raise LimitError(
            f"{guesses:,} guesses are past the reach of optimal and lookahead, which is"
            f" {MAX_SEARCHED_GUESSES:,}; use --strategy auto or a greedy rule"
        )
    if not plan.width and not plan.is_long and secrets * guesses > DAUNTING_PAIRS:
        warnings.warn(
            f"an exact search of {secrets:,} secrets by {guesses:,} guesses may take from minutes"
            " to weeks; --checkpoint FILE would save its work, and --strategy lookahead is quick",
            PegwiseWarning,
            stacklevel=2,
        )


def _fitted(start: Situation, plan: Plan, any_tree: bool) -> tuple[Plan, SearchSettings]:
    """Share out the memory: half is the cache, and in the rest each thread stacks a few tables.

    A thread that writes a certificate may spend as much on its claims as on a table.
    """
    tables = 3 * min(len(start.state.secrets), 255) * start.state.guess_count(start.rules)
    require_memory("this search", 2 * tables, plan.memory)
    memory = max(2 * tables, spare_memory(start.rules, plan.memory))
    plan = plan.fitting(memory // (2 * tables + (2 << 20)))
    threads = 1 if plan.scheduler not in (None, "local") else plan.threads
    table_bytes = min(LARGEST_TABLE, (memory // (2 * threads) - tables) // 3)
    caches = (threads if plan.scheduler else 1) * (2 if any_tree else 1)
    return plan, SearchSettings(None, plan.width, any_tree, memory // (2 * caches), table_bytes)


def _identity(engine: Engine, state: State, plan: Plan, openers: Openers) -> dict[str, object]:
    """Return all that the facts in a checkpoint assume."""
    from ..jobs.checkpoint import digest

    weighed = {"weights": list(engine.weights.values)} if engine.weights else {}
    return {
        "game": engine.rules.folded().to_json() | weighed,
        "history": digest(key_of(state, None)).hex(),
        "strategy": "lookahead" if plan.width else "optimal",
        "width": plan.width,
        "objective": plan.objective,
        "cap": plan.max_guesses,
        "opener": " ".join(map(engine.rules.folded().decode, openers)) or None,
    }


def _pool(engine: Engine, plan: Plan, meter: _Meter, stack: ExitStack) -> Pool:
    if plan.scheduler is None:
        shared = stack.enter_context(closing(Searches(engine.rules, engine.weights)))
        threads = Threads(
            plan.threads,
            plan.poll,
            shared=shared,
            longest_job=LONGEST_JOB if plan.is_long else inf,
            pulse=lambda: meter.count(shared.tried()),
        )
        stack.callback(lambda: meter.count(shared.tried()))
        return stack.enter_context(threads)
    from ..jobs.cluster import connected

    make_shared = partial(Searches, engine.rules, engine.weights)
    return stack.enter_context(connected(plan.scheduler, make_shared, plan.threads, plan.poll))


def _reporter(
    start: Situation, plan: Plan, openers: Openers, any_tree: bool, meter: _Meter
) -> Report:
    """Turn the search's bounds into ones for the whole game that are true of all strategies."""
    engine, state = start.engine, start.state
    spent, greedy = state.played * len(state.secrets), NEVER
    is_plain = not (any_tree or engine.weights)  # Only then are the bounds totals that users know.
    size = len(state.secrets) * state.guess_count(engine.rules)
    is_long = plan.objective == "total" and not plan.width and size > LONG_SEARCH_PAIRS
    if plan.progress is not ignore and is_plain and is_long:
        # A greedy tree costs next to nothing here, and gives an upper bound to show from the start.
        nodes = grow_greedily(start, openers, plan._replace(progress=ignore), "most-parts")
        if max(nodes.depths) <= (plan.max_guesses or NEVER):
            greedy = sum(nodes.game_lengths())

    def report(progress: Progress) -> None:
        lower = NEVER if not is_plain or plan.width else spent + (progress.lower or NEVER)
        upper = NEVER if not is_plain else min(greedy, spent + (progress.upper or NEVER))
        least, most = (bound if bound < NEVER else None for bound in (lower, upper))
        meter.show(Progress(progress.done, progress.total, least, most))

    return report
