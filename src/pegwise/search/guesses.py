"""The guesses of one position, as jobs try them."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from ..engine.interface import NEVER
from ..jobs.scheduler import Routine
from ..jobs.store import WHOLE, Finding
from .plan import Progress

Limit: TypeAlias = Callable[[], int]
"""Tells the total from which on a result is of no more use. It never rises."""

LARGEST_BATCH = 256
PIECES = 4


def efforts_of(guesses: list[int]) -> dict[int, float]:
    """Guess at the work of each. The first have the lowest bounds, so they are the hardest."""
    return {guess: 1 / (4 + place) for place, guess in enumerate(guesses)}


def in_batches(
    guesses: list[int],
    findings: Mapping[int, Finding],
    wanted: Callable[[int], bool],
    as_one_job: Callable[[list[int]], Routine[bool]],
    by_parts: Callable[[int], Routine[None]],
) -> Iterator[Routine[None]]:
    """Yield routines that deal with each guess that is still `wanted` when its turn comes.

    Guesses go many to a job. A batch for which `as_one_job` returns False took too long and is
    divided, down to a single guess, which goes `by_parts`. So does one that is known to be large.
    """
    queue, taken = deque(guesses), 0
    large = {guess for guess, finding in findings.items() if finding.large}

    def attempt(batch: list[int]) -> Routine[None]:
        if batch[0] not in large and (yield from as_one_job(batch)):
            return
        if len(batch) == 1:
            yield from by_parts(batch[0])
            return
        # The hardest guesses are likely the first, so each piece gets some of those.
        rest = list(filter(wanted, batch))
        pieces = (rest[start::PIECES] for start in range(min(PIECES, len(rest))))
        yield (attempt(piece) for piece in pieces if any(map(wanted, piece)))

    while queue:
        most = min(1 + taken // 2, LARGEST_BATCH)  # Small at first, where guesses are hardest.
        batch: list[int] = []
        while queue and len(batch) < most and not (batch and large & {batch[0], queue[0]}):
            taken += 1
            if wanted(guess := queue.popleft()):
                batch.append(guess)
        if batch:
            yield attempt(batch)


class GuessBounds:
    """A lower bound for each guess, and the best total that is known to be reached."""

    def __init__(
        self,
        options: tuple[dict[int, int], int],
        findings: Mapping[int, Finding],
        limit: Limit,
        *,
        any_tree: bool,
    ) -> None:
        self._bounds, self._skipped = options
        self._limit, self._any_tree = limit, any_tree
        self._floor = findings.get(WHOLE, Finding()).least
        self.best = NEVER
        self.learn({guess: finding for guess, finding in findings.items() if guess != WHOLE})

    def limit(self) -> int:
        """Return the total that a guess must beat."""
        return 0 if self._is_over else min(self._limit(), self.best)

    def wants(self, guess: int) -> bool:
        """Say whether a guess could still be of use."""
        return self._bounds[guess] < self.limit()

    def learn(self, findings: Mapping[int, Finding]) -> None:
        """Take in what is known of some guesses."""
        for guess, finding in findings.items():
            if guess in self._bounds:  # An earlier visit may have had more options.
                self._bounds[guess] = max(self._bounds[guess], finding.least)
            if finding.exact:
                self.best = min(self.best, finding.least)

    def result(self) -> Finding:
        """Return what follows for the position."""
        least = max(self._floor, min(self._skipped, min(self._bounds.values(), default=NEVER)))
        if self._is_over or least >= self.best < NEVER:
            return Finding(self.best, exact=True)
        return Finding(least)

    def progress(self) -> Progress:
        """Count the guesses that are done with, and give the bounds."""
        limit = self.limit()
        done = sum(bound >= limit for bound in self._bounds.values())
        upper = self.best if self.best < NEVER else None
        return Progress(done, len(self._bounds), self.result().least, upper)

    @property
    def _is_over(self) -> bool:
        return self.best < NEVER and (self._any_tree or self.best <= self._floor)
