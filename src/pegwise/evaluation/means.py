"""What an evaluator has to work with, and the player that each method makes of it."""

from ..engine import engine_for
from ..engine.budget import Budget, OverBudgetError
from ..engine.interface import Poll, SearchSettings
from ..games.rules import Rules
from ..positions.memory import is_huge, spare_memory
from .aim import Aim
from .methods import GreedyPlay, Method, Searching, penalty_for

LEAST_MEMORY, MOST_MEMORY = 3 << 20, 512 << 20
CACHE_BYTES = 32 << 20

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

    def __init__(self, rules: Rules, aim: Aim, memory: int, shared_bytes: int = 0) -> None:
        self.aim = aim.searchable(rules)
        self.engine = engine_for(rules, self.aim.weights)
        self._cache_bytes = min(CACHE_BYTES, memory // 4)
        self._scratch_bytes = memory - self._cache_bytes
        self._shared_bytes = max(shared_bytes, self._cache_bytes)
        self._shared: dict[int | None, Searching] = {}

    def budget(self, work: float, poll: Poll) -> Budget:
        """Return a budget of so much work, with one thread's memory."""
        return Budget(work, self._scratch_bytes, poll)

    def penalty(self, cap: int | None) -> int:
        """Return what a secret adds to a total if it misses the cap, or 0 if none may."""
        return 0 if self.aim.is_demand else penalty_for(self.engine, cap)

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

    def _search(self, width: int | None, cap: int | None, any_tree: bool, cache: int) -> Searching:
        tables, penalty = self._scratch_bytes // 4, self.penalty(cap)
        return Searching(self.engine, SearchSettings(cap, width, any_tree, cache, tables, penalty))
