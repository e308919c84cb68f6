"""How several guesses split the secrets together, and what that costs under a greedy rule.

The cost is that of `pw_greedy_kind`, less what a perfect split would cost. It is a sum over the
parts, or under `knuth` their maximum, so the cost of one more guess is found a part at a time.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import reduce
from math import log2
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..engine.budget import spend
from ..engine.interface import (
    ENTROPY_UNIT,
    NEVER,
    WEIGHTED_ENTROPY_UNIT,
    CodeArray,
    Engine,
    Poll,
    weight_of,
)

Codes: TypeAlias = NDArray[np.uint64]
Costs: TypeAlias = NDArray[np.int64]

RULES = ("entropy", "most-parts", "expected-size", "knuth")
CALL_WORK, GUESS_WORK = 400_000, 400
"""Of one scan, and of each guess in it, besides its pairs."""
ENTROPY_TIE = 1e-9


class Split(NamedTuple):
    """Some guesses, and those of their parts that have several secrets, the largest first."""

    guesses: tuple[int, ...]
    parts: list[CodeArray]
    cost: int


class Splitter:
    """Splits one set of secrets, and gives costs under one rule."""

    def __init__(self, engine: Engine, secrets: CodeArray, rule: str) -> None:
        self.engine, self.secrets, self.rule = engine, secrets, rule
        self.guesses = np.frombuffer(engine.list_codes(secrets=False), np.uint64)
        whole = weight_of(engine, secrets)
        self.bit = WEIGHTED_ENTROPY_UNIT if engine.weights else ENTROPY_UNIT * whole
        """By how much one more bit of entropy lowers the cost."""
        self.tie = int(ENTROPY_TIE * self.bit) if rule == "entropy" else 0
        """Costs are rounded, so those that differ by no more than this are equal."""
        self._whole, self._least = whole, 0
        if rule == "knuth":
            self._least = max(map(engine.weights.of, secrets)) if engine.weights else 1
        self.start = self._priced((), [secrets])

    def after(self, split: Split, guess: int) -> Split:
        """Return the split with one more guess."""
        parts = (own for part in split.parts for own in self.engine.split(guess, part).values())
        return self._priced((*split.guesses, guess), parts)

    def of(self, guesses: Iterable[int]) -> Split:
        """Return the split of some guesses."""
        return reduce(self.after, guesses, self.start)

    def scan(self, split: Split, guesses: Codes, limit: int, poll: Poll) -> tuple[Codes, Costs]:
        """Return the guesses with which the split costs less than `limit`, the cheapest first.

        No part costs less than nothing, so a guess is dropped once those so far reach the limit.
        """
        costs, codes = np.full(len(guesses), self._least, np.int64), as_codes(guesses)
        for part in split.parts:
            if not codes:
                break
            spend(poll, CALL_WORK + len(codes) * (GUESS_WORK + len(part) * self.engine.pair_work))
            own = np.frombuffer(self.engine.greedy_costs(self.rule, codes, part), np.int64)
            if self.rule == "knuth":
                costs = np.maximum(costs, own)
            else:
                costs += self._beyond_perfect(own, part)
            if not (is_kept := costs < limit).all():
                guesses, costs = guesses[is_kept], costs[is_kept]
                codes = as_codes(guesses)
        order = np.lexsort((guesses, costs))[: np.count_nonzero(costs < limit)]
        return guesses[order], costs[order]

    def best_addition(self, split: Split, limit: int, poll: Poll) -> Split | None:
        """Return the split with the best further guess, if that costs less than `limit`."""
        others = self.guesses[~np.isin(self.guesses, np.array(split.guesses, np.uint64))]
        guesses, _ = self.scan(split, others, min(limit, NEVER), poll)
        return self.after(split, int(guesses[0])) if len(guesses) else None

    def _beyond_perfect(self, costs: Costs, part: CodeArray) -> Costs:
        if self.rule == "expected-size":
            return costs - weight_of(self.engine, part)
        if self.rule != "entropy" or not self.engine.weights:
            return costs
        # The engine gives a weighted entropy for each unit of the part's own weight.
        weights = list(map(self.engine.weights.of, part))
        perfect = sum(weight * log2(weight) for weight in weights) * self.bit
        return np.maximum((costs * float(sum(weights)) - perfect) / self._whole, 0).astype(np.int64)

    def _priced(self, guesses: tuple[int, ...], parts: Iterable[CodeArray]) -> Split:
        several = sorted((part for part in parts if len(part) > 1), key=len, reverse=True)
        costs = list(map(self._cost_whole, several))
        cost = max([self._least, *costs]) if self.rule == "knuth" else sum(costs)
        return Split(guesses, several, cost)

    def _cost_whole(self, part: Sequence[int]) -> int:
        """Return the cost of a part that is not split."""
        size, weight, odds = len(part), weight_of(self.engine, part), self.engine.weights
        if self.rule == "knuth":
            return weight
        if self.rule == "expected-size":
            return weight * (size - 1)
        if self.rule == "most-parts":
            return weight - (max(map(odds.of, part)) if odds else 1)
        own = sum(w * log2(w) for w in map(odds.of, part)) if odds else 0
        return round((weight * log2(weight) - own) * self.bit / self._whole)


def as_codes(guesses: Codes) -> CodeArray:
    """Return guesses as the engine takes them."""
    return array("Q", guesses.tobytes())
