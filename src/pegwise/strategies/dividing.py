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

WORTH_DIVIDING = 1 << 20
"""Secrets times guesses. A smaller position is one job."""
MANY_GUESSES = 48
"""From this many on, guesses run side by side. Fewer run one by one, each divided further."""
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
        self._chosen: dict[tuple[bytes, bytes, int], int] = {}

    def solve(self, state: State, opener: int | None) -> int:
        """Return the total of the best play from a state on, or NEVER."""
        if opener is None:
            return run(self._workers, self._solve(state, NEVER, self._progress))
        return run(self._workers, self._evaluate(state, opener, NEVER, self._progress))

    def best_guess(self, state: State) -> int:
        """Return a best guess, for a state that has a tree within the cap."""
        chosen = self._chosen.get(_key(state))
        return self.search.best_guess(state, self._workers.poll) if chosen is None else chosen

    def _solve(
        self, state: State, limit: int, report: Callable[[Progress], None] | None = None
    ) -> Task[int]:
        """Solve a position. Only the root has a `report`."""
        search, poll = self.search, self._workers.poll
        size = len(state.secrets) * len(state.guesses or self._engine.game.guesses)
        spreads = self._workers.threads > 1 and not self._settings.width
        if size < WORTH_DIVIDING or len(state.secrets) <= 2 or not (report or spreads):
            return (yield from job(search.solve, state, limit, poll))

        trial = _Trial(*(yield from job(search.options, state, limit, poll)), limit, report)
        first_is_enough = self._settings.any_tree

        def side_by_side() -> Task[None]:
            while not (first_is_enough and trial.found) and (
                batch := trial.take(trial.batch_size(self._workers.threads))
            ):
                guesses = array("Q", batch)
                trial.settle(
                    batch, *(yield from job(search.among, state, guesses, trial.best, poll))
                )

        # At the root, one guess goes first in any case, to give the others a limit.
        while report and (trial.waiting < MANY_GUESSES or not trial.taken):
            if (first_is_enough and trial.found) or not (batch := trial.take(1)):
                break
            guess = batch[0]
            total = yield from self._evaluate(state, guess, trial.best, partial(trial.lift, guess))
            trial.settle(batch, total, guess)
        yield from together([side_by_side() for _ in range(self._workers.threads)])

        if trial.found:
            self._chosen[_key(state)] = trial.guess
        search.remember(state, trial.least, exact=trial.found)
        return trial.least

    def _evaluate(
        self, state: State, guess: int, limit: int, report: Callable[[Progress], None]
    ) -> Task[int]:
        """Solve the parts of one guess at the root."""
        children = sorted(branches(self._engine, state, guess).values(), key=_size, reverse=True)
        bounds = yield from together(
            [job(self.search.solve, child, 0, self._workers.poll) for child in children]
        )
        unsolved = set(range(len(children)))

        def total() -> int:
            return min(NEVER, _size(state) + sum(bounds))

        def raise_bound(index: int, by: int) -> Task[None]:
            if total() >= limit:
                return
            wanted = NEVER if limit == NEVER else bounds[index] + min(by, limit - total())
            found = yield from self._solve(children[index], wanted)
            bounds[index] = max(bounds[index], found)
            if found < wanted:
                unsolved.remove(index)
            report(Progress(len(children) - len(unsolved), len(children), total(), None))

        if limit == NEVER or self._settings.width:
            waiting = deque(range(len(children)))

            def drain() -> Task[None]:
                while waiting:
                    yield from raise_bound(waiting.popleft(), NEVER)

            yield from together([drain() for _ in range(self._workers.threads)])
            return total()
        # As in pw_evaluate(): first a share of the gap from each part, and then all of it.
        secrets = sum(map(_size, children))
        for index, child in reversed(list(enumerate(children))):
            share = round(1.25 * (limit - total()) * _size(child) / secrets)
            secrets -= _size(child)
            if share > 0:
                yield from raise_bound(index, share)
        for index in sorted(unsolved, reverse=True):
            yield from raise_bound(index, NEVER)
        return total()


def _size(state: State) -> int:
    return len(state.secrets)


def _key(state: State) -> tuple[bytes, bytes, int]:
    return bytes(state.secrets), bytes(state.guesses or b""), state.played
