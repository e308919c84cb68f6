"""What an evaluator has to work with, and the player that each method makes of it."""

from collections.abc import Sequence
from functools import cached_property
from math import isqrt
from typing import TYPE_CHECKING

from ..engine import engine_for
from ..engine.budget import SECOND, Allowance, Budget, OverBudgetError
from ..engine.interface import Poll, SearchSettings, State, weight_of
from ..games.rules import Rules
from ..positions.memory import is_huge, spare_memory
from .aim import Aim
from .methods import GreedyPlay, Method, Searching
from .score import Score

if TYPE_CHECKING:
    from ..games.weights import Weights

LEAST_MEMORY, MOST_MEMORY = 3 << 20, 512 << 20
CACHE_BYTES = 32 << 20
LEAST_WORK = SECOND // 40
"""What a question still gets once an allowance is spent. It settles a small position."""
MOST_TOTAL = 1 << 56
"""The engine adds up no more than this."""

OUT_OF_MEANS = (OverBudgetError, MemoryError)


def thread_bytes(rules: Rules, memory: int) -> int:
    """Return one thread's share: a cache, and a few tables of 255 secrets by all the guesses.

    It does not depend on the number of threads, and so neither does any guess.
    """
    wanted = 48 << 20
    if is_huge(rules):
        return wanted
    wanted += 4 * min(rules.secrets.size, 255) * rules.guesses.size
    return max(LEAST_MEMORY, min(wanted, MOST_MEMORY, spare_memory(rules, memory)))


class Means:
    """An engine for an aim, `memory` bytes for each thread, and a cache that threads share."""

    def __init__(
        self, rules: Rules, weights: "Weights | None", aim: Aim, memory: int, shared_bytes: int = 0
    ) -> None:
        self.aim, self.engine, self._memory = aim, engine_for(rules, weights), memory
        self._cache_bytes = min(CACHE_BYTES, memory // 4)
        self._scratch_bytes = memory - self._cache_bytes
        self._shared_bytes = max(shared_bytes, self._cache_bytes)
        self._shared: dict[int | None, Searching] = {}

    def budget(self, work: float, poll: Poll) -> Budget:
        """Return a budget of so much work, with one thread's memory."""
        if isinstance(poll, Allowance):
            work = min(work, max(poll.left, LEAST_WORK))
        return Budget(work, self._scratch_bytes, poll)

    def penalty(self, cap: int | None) -> int:
        """Return what a secret adds to a total if it misses the cap, or 0 if none may."""
        whole = self.engine.whole_weight
        return 0 if self.aim.is_demand or not cap else min(whole * cap + 1, MOST_TOTAL // whole)

    def can_add(self, secrets: Sequence[int]) -> bool:
        """Say whether the penalty is more than all the guesses of these secrets, as it must be.

        With very fine weights it cannot be that large, and suffices only for the lighter secrets.
        """
        rows, penalty = self.aim.rows or 0, self.penalty(self.aim.rows)
        if not (penalty and self.engine.weights) or self.engine.whole_weight * rows < penalty:
            return True
        return weight_of(self.engine, secrets) * rows < penalty

    def suiting(self, secrets: Sequence[int]) -> "Means":
        """Return these means, or if they cannot add these secrets, ones with rounded weights."""
        return self if self.can_add(secrets) else self._rounded

    def score(self, total: int, cap: int | None, state: State) -> Score:
        """Return the score of a state that has this total."""
        return Score.of(total, self.penalty(cap), weight_of(self.engine, state.secrets))

    def player(self, method: Method, cap: int | None) -> Searching | GreedyPlay:
        """Return a player that has found nothing yet."""
        if method.name == "greedy":
            return GreedyPlay(self.engine, method.rule, cap, self.penalty(cap))
        return self.search(method.width, cap)

    def search(self, width: int | None, cap: int | None, *, any_tree: bool = False) -> Searching:
        """Return a search with an empty cache."""
        return self._search(width, cap, any_tree, self._cache_bytes)

    def shared_search(self, cap: int | None) -> Searching:
        """Return the exact search that keeps what it finds. It is for states with all guesses."""
        if cap not in self._shared:
            self._shared.setdefault(cap, self._search(None, cap, False, self._shared_bytes))
        return self._shared[cap]

    @cached_property
    def _rounded(self) -> "Means":
        rules, weights = self.engine.rules, self.engine.weights
        rounded = weights and weights.within(rules, isqrt(MOST_TOTAL // ((self.aim.rows or 0) + 1)))
        return Means(rules, rounded, self.aim, self._memory, self._shared_bytes)

    def _search(self, width: int | None, cap: int | None, any_tree: bool, cache: int) -> Searching:
        tables, penalty = self._scratch_bytes // 4, self.penalty(cap)
        return Searching(self.engine, SearchSettings(cap, width, any_tree, cache, tables, penalty))
