"""Dividing the top of a branch and bound search into jobs.

This repeats in Python what the engine does in one call, for the first two levels only: a position
tries its guesses, and a guess solves its parts. Results follow the contract of `Search`.
"""

from array import array
from collections import deque
from collections.abc import Callable
from functools import partial

from ..engine.interface import NEVER, Engine, Search, SearchSettings, State, branches
from .plan import Progress
from .tasks import Task, job, run, together
from .workers import Workers

ROOT_PAIRS = 1 << 21
"""Secrets times guesses. A root no larger than this is one job."""
PART_PAIRS = 1 << 24
"""The same for its parts, on two threads. More threads need smaller jobs."""
MANY_GUESSES = 48
"""From this many on, the root's guesses run in batches. Fewer are each divided into their parts."""
LARGEST_BATCH = 64


class _Trial:
    """The guesses of one position, as they are tried."""

    def __init__(
        self,
        bounds: dict[int, int],
        skipped: int,
        limit: int,
        report: Callable[[Progress], None] | None,
    ) -> None:
        self._bounds, self._queue = bounds, deque(bounds)
        self._limit, self._report = limit, report
        self.taken = 0
        self.best, self.guess = limit, 0
        self.least = skipped
        """The least result among the guesses that are done."""
        self._show()

    @property
    def found(self) -> bool:
        return self.best < self._limit

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def batch_size(self, threads: int) -> int:
        """Keep batches small at the start, where guesses are hardest, and at the end."""
        return min(1 + self.taken // 2, 1 + self.waiting // (2 * threads), LARGEST_BATCH)

    def take(self, most: int) -> list[int]:
        """Return the next guesses that could still be best."""
        batch: list[int] = []
        while self._queue and len(batch) < most:
            guess = self._queue.popleft()
            self.taken += 1
            if self._bounds[guess] < self.best:
                batch.append(guess)
            else:
                self.least = min(self.least, self._bounds.pop(guess))
        return batch

    def lift(self, guess: int, progress: Progress) -> None:
        """Note a better bound for a guess that is being tried."""
        self._bounds[guess] = max(self._bounds[guess], progress.lower or 0)
        self._show()

    def settle(self, batch: list[int], total: int, guess: int) -> None:
        """Note the result of some guesses."""
        if total < self.best:
            self.best, self.guess = total, guess
        self.least = min(self.least, total)
        for done in batch:
            del self._bounds[done]
        self._show()

    def _show(self) -> None:
        if self._report:
            count = self.taken + self.waiting
            lower = min(self.least, min(self._bounds.values(), default=NEVER))
            upper = self.best if self.found else None
            self._report(Progress(count - len(self._bounds), count, lower, upper))


class DividedSearch:
    """A search on workers, which reports its bounds as they close."""

    def __init__(
        self,
        engine: Engine,
        settings: SearchSettings,
        workers: Workers,
        progress: Callable[[Progress], None],
    ) -> None:
        self.search: Search = engine.new_search(settings)
        self._engine, self._settings, self._workers = engine, settings, workers
        self._progress = progress
        # A lookahead has too few guesses in a position to share them out.
        spreads = workers.threads > 1 and not settings.width
        self._part_pairs = 2 * PART_PAIRS // workers.threads if spreads else 1 << 62
        self._chosen: dict[tuple[bytes, bytes, int], int] = {}

    def solve(self, state: State, opener: int | None) -> int:
        """Return the total of the best play from a state on, or NEVER."""
        if self._settings.cap is not None and state.played >= self._settings.cap:
            return NEVER
        if opener is None:
            return run(self._workers, self._solve(state, NEVER, self._progress))
        return run(self._workers, self._evaluate(state, opener, NEVER, self._progress))

    def best_guess(self, state: State) -> int:
        """Return a best guess, for a state that has a tree within the cap."""
        chosen = self._chosen.get(_key(state))
        return self.search.best_guess(state, self._workers.poll) if chosen is None else chosen

    def largest_undivided(self, state: State) -> int:
        """Return the most secrets that a position below this root can have and be one job."""
        return min(len(state.secrets) - 1, self._part_pairs // state.guess_count(self._engine.game))

    def _solve(
        self, state: State, limit: int, report: Callable[[Progress], None] | None = None
    ) -> Task[int]:
        """Solve a position. Only the root has a `report`."""
        search, poll, threads = self.search, self._workers.poll, self._workers.threads
        most_pairs = ROOT_PAIRS if report else self._part_pairs
        if _size(state) <= 2 or _size(state) * state.guess_count(self._engine.game) <= most_pairs:
            return (yield from job(search.solve, state, limit, poll))
        trial = _Trial(*(yield from job(search.options, state, limit, poll)), limit, report)

        def take(most: int) -> list[int]:
            return [] if self._settings.any_tree and trial.found else trial.take(most)

        def by_parts(guess: int) -> Task[None]:
            total = yield from self._evaluate(state, guess, trial.best, partial(trial.lift, guess))
            trial.settle([guess], total, guess)

        def each_by_parts() -> Task[None]:
            while batch := take(1):
                yield from by_parts(batch[0])

        def in_batches() -> Task[None]:
            while batch := take(trial.batch_size(threads)):
                found = yield from job(search.among, state, array("Q", batch), trial.best, poll)
                trial.settle(batch, *found)

        if report and (first := take(1)):
            yield from by_parts(first[0])  # It gives the others a limit.
        if report and trial.waiting < MANY_GUESSES:
            # A second guess keeps the threads busy while the first waits for its last part.
            yield from together([each_by_parts() for _ in range(min(threads, 2))])
        else:
            yield from together([in_batches() for _ in range(threads)])

        if trial.found:
            self._chosen[_key(state)] = trial.guess
        search.remember(state, trial.least, exact=trial.found)
        return trial.least

    def _evaluate(
        self, state: State, guess: int, limit: int, report: Callable[[Progress], None]
    ) -> Task[int]:
        """Solve the parts of one guess at the root, in the stages of `pw_evaluate`."""
        children = sorted(branches(self._engine, state, guess).values(), key=_size)
        bounds = [2 * _size(child) - 1 for child in children]
        if limit < NEVER:
            bounds = yield from together(
                [job(self.search.solve, child, 0, self._workers.poll) for child in children]
            )
        unsolved = set(range(len(children)))
        promised = 0  # What the jobs under way were asked to add.

        def total() -> int:
            return min(NEVER, _size(state) + sum(bounds))

        def drain(queue: deque[int], *, shares: bool) -> Task[None]:
            nonlocal promised
            while queue and (gap := limit - total()) > 0:
                if shares:
                    weight = _size(children[queue[0]]) / sum(_size(children[i]) for i in queue)
                    gap = min(gap, max(1, round(1.25 * (gap - promised) * weight)))
                index = queue.popleft()
                wanted = NEVER if limit == NEVER else bounds[index] + gap
                promised += gap
                found = yield from self._solve(children[index], wanted)
                promised -= gap
                bounds[index] = max(bounds[index], found)
                if found < wanted:
                    unsolved.remove(index)
                report(Progress(len(children) - len(unsolved), len(children), total()))

        for shares in (False,) if limit == NEVER else (True, False):
            queue = deque(sorted(unsolved, reverse=limit == NEVER))
            yield from together([drain(queue, shares=shares) for _ in range(self._workers.threads)])
        return total()


def _size(state: State) -> int:
    return len(state.secrets)


def _key(state: State) -> tuple[bytes, bytes, int]:
    return bytes(state.secrets), bytes(state.guesses or b""), state.played
