"""How `auto` chooses a guess: from a cheap answer up to the exact one, while a budget lasts.

Each rung is a search with an empty cache on one thread, and its work is counted and not timed. So a
position always gets the same guess.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress

from ..engine.budget import SECOND, Budget, OverBudgetError
from ..engine.interface import NEVER, RULES, Engine, Poll, SearchSettings, State, heaviest, total_of
from ..errors import NoStrategyError
from .aim import Aim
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
    """The choice of a guess in one position, with `memory` bytes for it.

    If it `may_miss` the cap, it plays for the best chance. It chooses only a guess that it
    `allows`, which must include the likeliest secret.
    """

    def __init__(
        self,
        engine: Engine,
        state: State,
        cap: int | None,
        memory: int,
        poll: Poll,
        *,
        may_miss: bool = False,
        allows: Callable[[int], bool] = lambda _: True,
    ) -> None:
        self.engine, self._state, self._cap, self._poll = engine, state, cap, poll
        self._may_miss, self._allows = may_miss, allows
        self.aim: Aim | None = None
        """The search of the highest rung that was reached, with all that it has found."""
        self._cache_bytes = min(CACHE_BYTES, memory // 4)
        self._memory = memory - self._cache_bytes
        self._scan_work = len(state.secrets) * state.guess_count(engine.rules) * engine.pair_work
        """Of trying each guess on each secret once."""

    def climb(self) -> Choice:
        """Return the best guess that the budget finds. One that keeps the cap may take more."""
        state, budget = self._state, self.new_budget(MOVE_WORK)
        left = (self._cap or NEVER) - state.played
        if len(state.secrets) <= min(2, left) or (self._may_miss and left == 1):
            self.aim = self._new_aim(None)
            return Choice(heaviest(self.engine, state.secrets), proven=True)
        # Most positions are small, and need no rung but the last.
        # With two rows left, one scan gives the best chance, and that is worth waiting for.
        is_last = self._may_miss and left == 2
        first = self.new_budget(8 * MOVE_WORK) if is_last else budget.part(MOVE_WORK / 16)
        if (best := self._best_within(None, first)) is not None:
            return Choice(best, proven=True)
        guess, needed, is_demand = None, 0, self._cap is not None and not self._may_miss
        for width in WIDTHS:
            # Unless the cap is a demand, enough must be left for a guess that needs no search.
            reserve = self._scan_work if guess is None and not is_demand else 0
            rung = budget.part(budget.left - reserve)
            found = self._best_within(width, rung) if needed < rung.work else None
            guess, needed = guess if found is None else found, GROWTH * rung.spent or needed
        if needed < budget.left and (best := self._best_within(None, budget)) is not None:
            return Choice(best, proven=True)
        if guess is not None:
            return Choice(guess)
        return Choice(self._keep_cap(self._cap or 0) if is_demand else self._cheap_guess())

    def _best_within(
        self, width: int | None, budget: Budget, *, any_tree: bool = False
    ) -> int | None:
        """Return the guess of a search, unless it runs out of means or misses the cap."""
        if budget.left < GROWTH * self._scan_work:
            return None
        with suppress(*OUT_OF_MEANS):
            aim = self._new_aim(width, any_tree=any_tree)
            if aim.total(self._state, budget) < NEVER:
                # The cache now holds nearly all that this needs, so it gets a budget of its own.
                best = aim.best_guess(self._state, self._allows, self.new_budget(budget.work))
                self.aim = aim
                return best
            if width is None:
                raise NoStrategyError(f"no strategy finds every secret within {self._cap} guesses")
        return None

    def _cheap_guess(self) -> int:
        """Return the guess that looks best after one scan, or failing that, on a sample."""
        engine, state = self.engine, self._state
        found: Iterable[int] = ()
        with suppress(*OUT_OF_MEANS):
            if self._scan_work < MOVE_WORK:
                found = self._new_aim(WIDTHS[-1]).promising(state, self.new_budget(1.5 * MOVE_WORK))
        # Where a game can be sampled and has no weights, the greedy search skips most guesses.
        is_quick = engine.rules.can_sample and not engine.weights
        with suppress(*OUT_OF_MEANS):
            if not found and is_quick and self._scan_work < 16 * MOVE_WORK:
                found = [engine.greedy_guess("entropy", state, self.new_budget(MOVE_WORK / 2))]
        if not found:
            from ..positions.shortlist import shortlist

            found = shortlist(engine, state, self._poll)
        return next(filter(self._allows, found), heaviest(engine, state.secrets))

    def _new_aim(self, width: int | None, *, any_tree: bool = False) -> Aim:
        settings = SearchSettings(self._cap, width, any_tree, self._cache_bytes, self._memory // 4)
        return Aim(self.engine, self._state, settings, self._may_miss)

    def _keep_cap(self, cap: int) -> int:
        """Return the first guess of any tree within the cap. Later moves find theirs alike."""
        trees, budget = [], self.new_budget(CAP_WORK)
        with suppress(*OUT_OF_MEANS):
            for rule in RULES[1:]:
                tree = self.engine.greedy_tree(rule, self._state, budget)
                if max(tree.depths) <= cap:
                    trees.append((total_of(self.engine, tree), tree.guesses[0]))
        if trees:
            return min(trees)[1]
        is_hopeful = True
        for width in CAP_WIDTHS:
            if is_hopeful or width is None:
                budget = self.new_budget(CAP_WORK)
                if (guess := self._best_within(width, budget, any_tree=True)) is not None:
                    return guess
                is_hopeful = GROWTH * budget.spent < CAP_WORK
        raise NoStrategyError(
            f"auto gave up looking for a strategy that finds every secret within {cap} guesses,"
            " though there may be one; try --strategy lookahead with a large --width,"
            " or --strategy optimal"
        )

    def new_budget(self, work: float) -> Budget:
        """Return a budget of its own, with this ladder's memory."""
        return Budget(work, self._memory, self._poll)
