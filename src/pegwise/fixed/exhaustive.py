"""Going through all sets of guesses, but for those that a bound or a symmetry rules out.

A set is met once, in its greedy order: each guess is, of the set's guesses from there on, the
cheapest to add. So once a guess has been tried, the later branches go without it.

- **Symmetry.** If a symmetry of the game maps the guesses so far onto themselves and the next guess
  to a lower one, the set's image is as good, and comes earlier.
- **Diminishing returns.** Under `entropy` and `expected-size`, a guess gains no more when it is
  added later. So the guesses to come gain at most what the best of them would gain now.
- **Fan.** A guess that makes at most F parts of all the secrets makes at most F of any part.
- **Shared traits.** What both of two guesses always tell, such as whether the secret has an e, is
  gained only once: their joint entropy is at most the sum of theirs, less that of the trait.
"""

from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from functools import reduce
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..engine.budget import Budget, spend
from ..engine.interface import NEVER, SearchSettings, State, keep_going, weight_of
from ..evaluation.sampling import entropy_of
from ..jobs.threads import in_order, poll_own_job
from .splits import CALL_WORK, Codes, Costs, Split, Splitter, as_codes

BATCH = 64
"""Branches that share one limit, so that the threads do not change what is found."""


class Branch(NamedTuple):
    """The sets that have a split's guesses and this one, and whose others are among `later`."""

    before: Split
    guess: int
    later: Codes
    share: float
    """Of the first guesses, those that came before it."""


Finish = Callable[[Split, Codes, int, Budget], Split | None]
"""Completes a split with the last of its guesses, from these, for less than a limit."""


class Exhaustive:
    """A search for sets that cost less than `limit`, which falls as they are found."""

    def __init__(self, splitter: Splitter, limit: int, budget: Budget, *, is_plain: bool) -> None:
        """Only a game that `is_plain`, with no weights and no exclusions, has its symmetries."""
        self._splitter, self.limit, self._budget = splitter, limit, budget
        self._search = splitter.engine.new_search(
            SearchSettings(None, None, False, 1 << 20, 1 << 20)
        )
        everything = State(splitter.secrets, None, 0)
        self._is_symmetric = is_plain and len(self._lowest(everything)) < len(splitter.guesses)
        parts = splitter.engine.measure_parts
        self._fan = max(
            len(own.sizes)
            for some in np.array_split(splitter.guesses, len(splitter.guesses) // 256 + 1)
            for own in parts(as_codes(some), splitter.secrets)
        )

    def found(
        self, start: Split, count: int, last: int, finish: Finish, threads: int
    ) -> Iterator[tuple[Split | None, float]]:
        """Yield any better set of `count` guesses, and how far it is. `finish` adds the `last`."""
        guesses = self._splitter.guesses
        others = guesses[~np.isin(guesses, np.array(start.guesses, np.uint64))]
        if count - len(start.guesses) <= last:
            yield finish(start, others, self.limit, self._budget), 1
            return
        branches = self._branches(start, others, count, last, None)

        def complete(job: tuple[Branch, int]) -> tuple[Split | None, int]:
            (before, guess, later, _), limit = job
            own = Budget(NEVER, self._budget.memory, poll_own_job)
            spend(own, CALL_WORK * (1 + len(before.parts) // 2))
            return finish(self._splitter.after(before, guess), later, limit, own), own.spent

        while batch := [(branch, self.limit) for branch in islice(branches, BATCH)]:
            for split, work in in_order(complete, batch, threads):
                is_better = split is not None and split.cost < self.limit
                if split and is_better:
                    self.limit = split.cost - self._splitter.tie
                yield split if is_better else None, batch[0][0].share
                spend(self._budget, work)

    def _branches(
        self, split: Split, guesses: Codes, count: int, last: int, share: float | None
    ) -> Iterator[Branch]:
        splitter, more = self._splitter, count - len(split.guesses) - 1
        if self._is_too_coarse(split, more + 1):
            return
        guesses, costs = splitter.scan(split, guesses, NEVER, self._budget)
        gains, is_lowest = split.cost - costs, self._distinct(split)
        is_pair = more == 1 and not split.guesses and splitter.rule == "entropy"
        traits = self._traits(guesses) if is_pair else {}
        for index, guess in enumerate(guesses[: len(guesses) - more].tolist()):
            later, own = guesses[index + 1 :], gains[index + 1 :]
            if splitter.rule in ("entropy", "expected-size"):
                # Costs are rounded, so a bound must be past the limit by more than that.
                slack = self.limit + splitter.tie // 2 - costs[index] + own[: more - 1].sum()
                if own[0] + slack <= 0:
                    return
                told = splitter.engine.rules.traits_told(guess) if traits else ()
                shared = reduce(np.maximum, (traits[t][index + 1 :] for t in told), 0 * own)
                later = later[own - shared + slack > 0]
            if is_lowest(guess) and len(later) >= more:
                done = index / len(guesses) if share is None else share
                if more == last:
                    yield Branch(split, guess, later, done)
                else:
                    yield from self._branches(
                        splitter.after(split, guess), later, count, last, done
                    )

    def _is_too_coarse(self, split: Split, more: int) -> bool:
        """Say whether the fan shows that so many more guesses cannot get under the limit."""
        pieces, engine, rule = int(self._fan**more), self._splitter.engine, self._splitter.rule
        if rule == "knuth":
            return -(-split.cost // pieces) >= self.limit
        if rule == "entropy" or engine.weights:
            return False
        return sum(max(len(part) - pieces, 0) for part in split.parts) >= self.limit

    def _distinct(self, split: Split) -> Callable[[int], bool]:
        """Return a test that fails a guess if a symmetry of these maps it to a lower one."""
        if not self._is_symmetric:
            return lambda _: True
        # All the other guesses have the same symmetries as these, and lack no color that matters.
        others = (guess for guess in self._splitter.guesses.tolist() if guess not in split.guesses)
        return self._lowest(State(array("Q", others), None, 0)).__contains__

    def _lowest(self, state: State) -> set[int]:
        return set(self._search.distinct(state, keep_going))

    def _traits(self, guesses: Codes) -> dict[Hashable, Costs]:
        """For each trait and each guess: its entropy as a cost, if the guess tells it."""
        splitter = self._splitter
        engine, holding, costs = splitter.engine, Counter[Hashable](), dict[Hashable, Costs]()
        for secret in splitter.secrets:
            holding.update(
                dict.fromkeys(engine.rules.traits_of(secret), weight_of(engine, [secret]))
            )
        whole = weight_of(engine, splitter.secrets)
        sides = {trait: list(filter(None, (n, whole - n))) for trait, n in holding.items()}
        bits = {trait: int(entropy_of(own) * splitter.bit) for trait, own in sides.items()}
        for place, guess in enumerate(guesses.tolist()):
            for trait in engine.rules.traits_told(guess):
                if trait not in costs:
                    costs[trait] = np.zeros(len(guesses), np.int64)
                costs[trait][place] = bits.get(trait, 0)
        return costs
