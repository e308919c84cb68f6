"""The strategies that search: `optimal` and `lookahead`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from ..engine.interface import NEVER, Engine, Nodes, SearchSettings, State, branches
from ..errors import LimitError, NoStrategyError
from ..resources import require_memory
from .dividing import DividedSearch
from .growing import grow
from .plan import Plan, Progress, ignore
from .workers import Workers

MAX_SEARCHED_GUESSES = 1 << 20
MAX_EXACT_PAIRS = 1 << 29
"""Secrets times guesses. 5x7 is within this, and 5x8 is not."""
MAX_CAPPED_PAIRS = 1 << 30
"""The same, for whether a cap can be kept at all."""
LONG_SEARCH_PAIRS = 1 << 25
LARGEST_TABLE = 64 << 20


class Solver:
    """One search from a position, with or without a fixed first guess."""

    def __init__(
        self,
        engine: Engine,
        state: State,
        opener: int | None,
        divided: DividedSearch,
        workers: Workers,
    ) -> None:
        self._engine, self._state, self._opener = engine, state, opener
        self._divided, self._workers = divided, workers
        self.total = divided.solve(state, opener)
        """From the position on; NEVER if no tree was found within the cap."""

    def guess(self) -> int:
        """Return the first guess."""
        return self._divided.best_guess(self._state) if self._opener is None else self._opener

    def nodes(self) -> Nodes:
        """Return the tree."""
        return grow(
            self._engine,
            self._state,
            self._opener,
            choose=self._divided.best_guess,
            subtree=partial(self._divided.search.best_tree, poll=self._workers.poll),
            workers=self._workers,
            job_size=self._divided.largest_undivided(self._state),
            progress=ignore,
        )

    def certify(self, write: Callable[[str], object]) -> None:
        """Write the claims that no tree has a lower total, or that there is no tree."""
        search = self._divided.search
        if self._opener is None:
            search.certify(self._state, None, self.total, write)
            return
        children = branches(self._engine, self._state, self._opener)
        # The cache holds the total of each part, or else of one that breaks the cap.
        for feedback, child in sorted(children.items(), key=lambda item: -len(item[1].secrets)):
            least = search.solve(child, NEVER, self._workers.poll)
            if self.total < NEVER or least == NEVER:
                search.certify(child, (self._opener, feedback), least, write)
            if least == NEVER:
                return


@contextmanager
def solving(
    engine: Engine, state: State, plan: Plan, opener: int | None, *, any_tree: bool = False
) -> Iterator[Solver]:
    """Search by a plan. With `any_tree`, only whether its cap can be kept is of interest."""
    settings = _settings(engine, state, plan, any_tree)
    with Workers(plan.threads, plan.poll) as workers:
        report = _reporter(engine, state, plan, opener, any_tree, workers)
        yield Solver(
            engine, state, opener, DividedSearch(engine, settings, workers, report), workers
        )


def search_guess(engine: Engine, state: State, plan: Plan, opener: int | None) -> int:
    """Return the guess that a plan plays."""
    with solving(engine, state, plan, opener) as solver:
        _require_tree(engine, solver, plan, opener)
        return solver.guess()


def search_tree(engine: Engine, state: State, plan: Plan, opener: int | None) -> Nodes:
    """Return the tree that a plan plays."""
    with solving(engine, state, plan, opener) as solver:
        _require_tree(engine, solver, plan, opener)
        return solver.nodes()


def _require_tree(engine: Engine, solver: Solver, plan: Plan, opener: int | None) -> None:
    if solver.total < NEVER:
        return
    goal = f"finds every secret within {plan.max_guesses} guesses"
    if opener is not None:
        goal = f"plays {engine.game.decode(opener)} next and {goal}"
    if plan.width:
        raise NoStrategyError(
            f"lookahead found no strategy that {goal}; a larger --width or optimal may find one"
        )
    raise NoStrategyError(f"no strategy {goal}")


def _settings(engine: Engine, state: State, plan: Plan, any_tree: bool) -> SearchSettings:
    secrets, guesses = len(state.secrets), state.guess_count(engine.game)
    if guesses > MAX_SEARCHED_GUESSES:
        raise LimitError(
            f"{guesses:,} guesses are past the reach of optimal and lookahead, which is"
            f" {MAX_SEARCHED_GUESSES:,}; use --strategy auto or a greedy rule"
        )
    most = MAX_CAPPED_PAIRS if any_tree else MAX_EXACT_PAIRS
    if not plan.width and secrets * guesses > most:
        raise LimitError(
            f"{secrets:,} secrets by {guesses:,} guesses are past the reach of exact search, which"
            f" is {most:,} pairs; use --strategy lookahead"
        )
    # Half of the memory is the cache. In the other half each thread stacks a few tables.
    share = plan.memory // (2 * plan.threads)
    small_tables = 3 * min(secrets, 255) * guesses
    require_memory("this search", 2 * plan.threads * small_tables, plan.memory)
    table_bytes = min(LARGEST_TABLE, (share - small_tables) // 2)
    return SearchSettings(plan.max_guesses, plan.width, any_tree, plan.memory // 2, table_bytes)


def _reporter(
    engine: Engine, state: State, plan: Plan, opener: int | None, any_tree: bool, workers: Workers
) -> Callable[[Progress], None]:
    """Turn the search's bounds into ones for the whole game that are true of all strategies."""
    spent, greedy = state.played * len(state.secrets), NEVER
    size = len(state.secrets) * state.guess_count(engine.game)
    if plan.progress is not ignore and not (any_tree or plan.width) and size > LONG_SEARCH_PAIRS:
        # A greedy tree costs next to nothing here, and gives an upper bound to show from the start.
        nodes = grow(
            engine,
            state,
            opener,
            choose=partial(engine.greedy_guess, "most-parts", poll=workers.poll),
            subtree=partial(engine.greedy_tree, "most-parts", poll=workers.poll),
            workers=workers,
            progress=ignore,
        )
        if plan.max_guesses is None or max(nodes.depths) <= plan.max_guesses:
            greedy = sum(nodes.game_lengths())

    def report(progress: Progress) -> None:
        lower = NEVER if any_tree or plan.width else spent + (progress.lower or NEVER)
        upper = NEVER if any_tree else min(greedy, spent + (progress.upper or NEVER))
        known = [bound if bound < NEVER else None for bound in (lower, upper)]
        plan.progress(Progress(progress.done, progress.total, *known))

    return report
