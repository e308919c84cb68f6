"""How `auto` chooses a guess: from a cheap answer up to the exact one, while a budget lasts.

Each rung is a search with an empty cache on one thread, and its work is counted and not timed. So a
position always gets the same guess.
"""

from contextlib import suppress

from ..engine.budget import SECOND, Budget, OverBudgetError
from ..engine.interface import NEVER, RULES, Engine, Poll, SearchSettings, State
from ..errors import NoStrategyError
from .base import Choice

MOVE_WORK = 0.6 * SECOND
WIDTHS = (2, 4, 8)
GROWTH = 2
"""Each width takes at least this many times the work of the one before."""
CAP_WIDTHS = (4, 16, 64, 256, None)
CAP_WORK = 20 * SECOND
"""For each way of keeping a cap that the work of one move could not."""
CACHE_BYTES = 32 << 20

OUT_OF_MEANS = (OverBudgetError, MemoryError)


class Ladder:
    """The choice of a guess in one position, with `memory` bytes for it."""

    def __init__(
        self, engine: Engine, state: State, cap: int | None, memory: int, poll: Poll
    ) -> None:
        self._engine, self._state, self._cap, self._poll = engine, state, cap, poll
        self._cache_bytes = min(CACHE_BYTES, memory // 4)
        self._memory = memory - self._cache_bytes
        self._scan_work = len(state.secrets) * state.guess_count(engine.rules) * engine.pair_work
        """Of trying each guess on each secret once."""
        self.budget = self._new_budget(MOVE_WORK)

    def climb(self) -> Choice:
        """Return the best guess that the budget finds. One that keeps the cap may take more."""
        state, budget = self._state, self.budget
        if len(state.secrets) <= min(2, (self._cap or NEVER) - state.played):
            return Choice(state.secrets[0], proven=True)
        # Most positions are small, and need no rung but the last.
        if (best := self._best_within(None, budget.part(MOVE_WORK / 16))) is not None:
            return Choice(best, proven=True)
        guess, needed = None, 0
        for width in WIDTHS:
            # Without a cap, enough must be left for a guess that needs no search.
            reserve = self._scan_work if guess is None and self._cap is None else 0
            rung = budget.part(budget.left - reserve)
            found = self._best_within(width, rung) if needed < rung.work else None
            guess, needed = guess if found is None else found, GROWTH * rung.spent or needed
        if needed < budget.left and (best := self._best_within(None, budget)) is not None:
            return Choice(best, proven=True)
        if guess is not None:
            return Choice(guess)
        return Choice(self._cheap_guess() if self._cap is None else self._keep_cap(self._cap))

    def _best_within(
        self, width: int | None, budget: Budget, *, any_tree: bool = False
    ) -> int | None:
        """Return the guess of a search, unless it runs out of means or misses the cap."""
        if budget.left < GROWTH * self._scan_work:
            return None
        settings = SearchSettings(self._cap, width, any_tree, self._cache_bytes, self._memory // 4)
        with suppress(*OUT_OF_MEANS):
            search = self._engine.new_search(settings)
            if search.solve(self._state, NEVER, budget) < NEVER:
                # The cache now holds nearly all that this needs, so the budget does not stop it.
                return search.best_guess(self._state, self._new_budget(budget.work))
            if width is None:
                raise NoStrategyError(f"no strategy finds every secret within {self._cap} guesses")
        return None

    def _cheap_guess(self) -> int:
        """Return the guess that looks best after one scan, or failing that, on a sample."""
        engine, state = self._engine, self._state
        if self._scan_work < MOVE_WORK:
            settings = SearchSettings(None, 1, False, 0, 0)
            with suppress(*OUT_OF_MEANS):
                once = self._new_budget(1.5 * MOVE_WORK)
                return next(iter(engine.new_search(settings).options(state, NEVER, once)[0]))
        # In a game that can be sampled, the greedy search skips most guesses.
        if engine.rules.can_sample and self._scan_work < 16 * MOVE_WORK:
            with suppress(*OUT_OF_MEANS):
                return engine.greedy_guess("entropy", state, self._new_budget(MOVE_WORK / 2))
        from ..positions.shortlist import shortlist

        return next(iter(shortlist(engine, state, self._poll)))

    def _keep_cap(self, cap: int) -> int:
        """Return the first guess of any tree within the cap. Later moves find theirs alike."""
        trees, budget = [], self._new_budget(CAP_WORK)
        with suppress(*OUT_OF_MEANS):
            for rule in RULES[1:]:
                tree = self._engine.greedy_tree(rule, self._state, budget)
                if max(tree.depths) <= cap:
                    trees.append((sum(tree.game_lengths()), tree.guesses[0]))
        if trees:
            return min(trees)[1]
        is_hopeful = True
        for width in CAP_WIDTHS:
            if is_hopeful or width is None:
                budget = self._new_budget(CAP_WORK)
                if (guess := self._best_within(width, budget, any_tree=True)) is not None:
                    return guess
                is_hopeful = GROWTH * budget.spent < CAP_WORK
        raise NoStrategyError(
            f"auto gave up looking for a strategy that finds every secret within {cap} guesses,"
            " though there may be one; try --strategy lookahead with a large --width,"
            " or --strategy optimal"
        )

    def _new_budget(self, work: float) -> Budget:
        return Budget(work, self._memory, self._poll)
