"""The best set of guesses that the work allows: first a good one, and then a search of all."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import NamedTuple

from ..engine.budget import SECOND, Budget, OverBudgetError
from ..engine.interface import Poll
from .exhaustive import Exhaustive
from .improving import attempts, filled, improved
from .separating import last_two
from .splits import Codes, Split, Splitter

EXACT_WORK, IMPROVING_WORK = 15 * SECOND, 25 * SECOND
REFUTING_WORK = 90 * SECOND
"""To show that fewer guesses cannot tell all secrets apart."""
MOST_ATTEMPTS, FEW_ATTEMPTS = 400, 40
"""Fresh starts for the best set; and for one that tells all apart, before a search of all."""


class Effort(NamedTuple):
    """What a search may spend, and whom it tells how far it is."""

    threads: int
    memory: int
    poll: Poll
    report: Callable[[float], None]
    is_unlimited: bool
    is_plain: bool
    """See `Exhaustive`."""

    def budget(self, work: float) -> Budget:
        """Return a budget of so much work."""
        return Budget(work, self.memory, self.poll)

    def exact_budget(self, work: float) -> Budget:
        """Return the budget of a search of all sets."""
        return self.budget(float("inf") if self.is_unlimited else work)


def best_set(splitter: Splitter, kept: Split, count: int, effort: Effort) -> tuple[Split, bool]:
    """Return `count` guesses that start with those kept, and whether none are better."""
    first = len(kept.guesses)
    best = improved(splitter, first, filled(splitter, kept, count, effort.poll), effort.poll)
    if count - first < 2 or not best.parts:
        return best, True

    def finish(split: Split, guesses: Codes, limit: int, budget: Budget) -> Split | None:
        found, _ = splitter.scan(split, guesses, limit, budget)
        return splitter.after(split, int(found[0])) if len(found) else None

    budget = effort.exact_budget(EXACT_WORK)
    search = Exhaustive(splitter, best.cost - splitter.tie, budget, is_plain=effort.is_plain)
    with suppress(OverBudgetError):
        for better, share in search.found(kept, count, 1, finish, effort.threads):
            effort.report(share)
            if not (best := better or best).parts:
                break
        return best, True
    *_, best = best, *_attempts(splitter, first, best, effort, MOST_ATTEMPTS)
    return best, not best.parts


def fewest_set(splitter: Splitter, kept: Split, effort: Effort) -> tuple[Split, bool]:
    """Return few guesses that tell all secrets apart, and whether no fewer do."""
    best, first = kept, len(kept.guesses)
    while best.parts:
        best = filled(splitter, best, len(best.guesses) + 1, effort.poll)
    while (count := len(best.guesses) - 1) > first:
        fewer = improved(splitter, first, splitter.of(best.guesses[:count]), effort.poll)
        if fewer.parts and count - first > 2:
            *_, fewer = fewer, *_attempts(splitter, first, fewer, effort, FEW_ATTEMPTS)
        try:
            found = _separating(splitter, kept, count, effort) if fewer.parts else fewer
        except OverBudgetError:
            return best, False
        if not found:
            break
        best = found
    return best, True


def _separating(splitter: Splitter, kept: Split, count: int, effort: Effort) -> Split | None:
    """Search all sets of so many guesses for one that leaves no part."""
    if count - len(kept.guesses) == 1:
        return splitter.best_addition(kept, 1, effort.poll)
    search = Exhaustive(splitter, 1, effort.exact_budget(REFUTING_WORK), is_plain=effort.is_plain)
    finish = partial(last_two, splitter)
    for found, share in search.found(
        kept, count, 2, lambda split, guesses, _, own: finish(split, guesses, own), effort.threads
    ):
        effort.report(share)
        if found:
            return found
    return None


def _attempts(
    splitter: Splitter, kept: int, split: Split, effort: Effort, most: int
) -> Iterator[Split]:
    budget = effort.budget(IMPROVING_WORK)
    with suppress(OverBudgetError):
        for best in islice(attempts(splitter, kept, split, budget), most):
            effort.report(budget.spent / budget.work)
            yield best
            if not best.parts:
                return
