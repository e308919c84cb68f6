"""Choosing a guess in one position: from a cheap answer up to the exact one, while work is left."""

from collections.abc import Iterable, Iterator
from itertools import islice

from ..engine.budget import SECOND, Budget
from ..engine.interface import Poll
from ..errors import NoStrategyError
from ..positions.situation import Situation
from .means import OUT_OF_MEANS, Means
from .methods import (
    EXACT,
    GREEDY,
    LOOKAHEAD,
    RULES_BY_STRENGTH,
    SAMPLE,
    Choice,
    GreedyPlay,
    Method,
    Searching,
    greedy_work,
    likeliest,
    scan_work,
)

MOVE_WORK = 0.6 * SECOND
"""For the searches of one move."""
GREEDY_WORK = MOVE_WORK / 3
"""For greedy play besides, if none of them is exact."""
LONG_WORK = 20 * SECOND
"""For each way of keeping a demand that one move's work could not, and for an exact value."""
WIDTHS = (2, 4, 8)
NARROWEST = LOOKAHEAD._replace(width=WIDTHS[0])
GROWTH = 2
"""Each width takes at least this many times the work of the one before."""
DEMAND_WIDTHS = (4, 16, 64, 256, None)


class Climb:
    """The choice in one position of a game that is small enough to list."""

    def __init__(self, means: Means, situation: Situation, poll: Poll) -> None:
        aim, engine = means.aim, means.engine
        self._means, self._aim, self._poll = means, aim, poll
        self._cap, self._left = aim.cap(situation), aim.rows_left(situation)
        self._rule, self._allowed = aim.greedy_rule(situation), aim.suggestable(situation)
        self._state = state = aim.narrowed(situation).state
        self._scan_work = scan_work(engine, state)

    def best(self, *, is_settled: bool, is_quick: bool = False) -> Choice:
        """Return the best guess that is found. See `Evaluator.best`."""
        count, left = len(self._state.secrets), self._left
        if count <= (2 if left is None else min(2, left)) or (left == 1 and not self._is_demand):
            guess = likeliest(self._means.engine, self._state, self._allowed)
            return Choice(guess, EXACT, self._aim)
        if is_settled and self._aim.familiar is None:
            shared = self._means.shared_search(self._cap)
            if exact := self._search(EXACT, self._budget(LONG_WORK), shared):
                return exact
        found = list(islice(self._searches(), 1 if is_quick else None))
        if found and (is_quick or found[-1].method == EXACT):
            return found[-1]
        found += self._greedy_play(GREEDY_WORK)
        if found:
            return min(found, key=lambda choice: choice.score or ())
        return self._keeping_demand() if self._is_demand else self._unplayed()

    @property
    def _is_demand(self) -> bool:
        return self._aim.is_demand and self._cap is not None

    def _searches(self) -> Iterator[Choice]:
        """Yield what ever wider searches find. One that is exact is the last."""
        budget, needed = self._budget(MOVE_WORK), 0
        # Most positions are small, and need no other search than this first one.
        # With two rows left, one scan gives the best chance, and that is worth waiting for.
        is_last = self._left == 2 and not self._is_demand
        first = self._budget(8 * MOVE_WORK) if is_last else budget.part(MOVE_WORK / 16)
        if exact := self._search(EXACT, first):
            yield exact
            return
        # Unless the cap is a demand, enough must be left for a guess that needs no search.
        reserve = 0 if self._is_demand else self._scan_work
        for width in WIDTHS:
            part = budget.part(budget.left - reserve)
            if needed < part.work and (
                found := self._search(LOOKAHEAD._replace(width=width), part)
            ):
                reserve = 0
                yield found
            needed = GROWTH * part.spent or needed
        if needed < budget.left and (exact := self._search(EXACT, budget)):
            yield exact

    def _search(
        self, method: Method, budget: Budget, search: Searching | None = None
    ) -> Choice | None:
        """Return the choice of a search, unless it runs out of means or breaks a demand."""
        if budget.left < GROWTH * self._scan_work:
            return None
        try:
            search = search or self._means.search(method.width, self._cap)
            if found := search.best(self._state, self._allowed, budget, self._budget(budget.work)):
                return self._choice(method, *found)
            if method == EXACT:
                raise NoStrategyError(f"no strategy {self._aim.goal}")
        except OUT_OF_MEANS:
            pass
        return None

    def _greedy_play(self, work: float) -> Iterator[Choice]:
        """Yield the choices of the greedy rules that can be played to the end with so much work."""
        budget, engine = self._budget(work), self._means.engine
        needed = greedy_work(engine, self._state)
        try:
            for rule in RULES_BY_STRENGTH:
                if needed > budget.left:
                    return
                method, part = GREEDY._replace(rule=rule), budget.part(work)
                player = GreedyPlay(engine, rule, self._cap, self._means.penalty(self._cap))
                if found := player.best(self._state, self._allowed, part):
                    yield self._choice(method, *found)
                needed = part.spent
        except OUT_OF_MEANS:
            return

    def _keeping_demand(self) -> Choice:
        """Return the first guess of any tree within the cap. Later moves find theirs alike."""
        if found := list(self._greedy_play(LONG_WORK)):
            return min(found, key=lambda choice: choice.score or ())
        is_hopeful = True
        for width in DEMAND_WIDTHS:
            if is_hopeful or width is None:
                budget, method = self._budget(LONG_WORK), LOOKAHEAD if width else EXACT
                search = self._means.search(width, self._cap, any_tree=True)
                if choice := self._search(method, budget, search):
                    return Choice(choice.guess)  # Of any tree, and not of the best.
                is_hopeful = GROWTH * budget.spent < LONG_WORK
        raise NoStrategyError(
            f"auto gave up looking for a strategy that {self._aim.goal},"
            " though there may be one; try --strategy lookahead with a large --width,"
            " or --strategy optimal"
        )

    def _unplayed(self) -> Choice:
        """Return the guess that looks best after one scan, or failing that, on a sample."""
        engine, state = self._means.engine, self._state
        found: Iterable[int] = ()
        try:
            if self._scan_work < MOVE_WORK:
                search = self._means.search(WIDTHS[-1], self._cap)
                found = search.promising(state, self._budget(1.5 * MOVE_WORK))
        except OUT_OF_MEANS:
            pass
        try:
            if not found and greedy_work(engine, state) < MOVE_WORK:
                found = [engine.greedy_guess(self._rule, state, self._budget(MOVE_WORK / 2))]
        except OUT_OF_MEANS:
            pass
        if not found:
            from ..positions.shortlist import shortlist

            found = shortlist(engine, state, self._poll)
        allowed = (guess for guess in found if guess in self._allowed)
        return Choice(next(allowed, likeliest(engine, state, self._allowed)), SAMPLE, self._aim)

    def _choice(self, method: Method, guess: int, total: int) -> Choice:
        return Choice(guess, method, self._aim, self._means.score(total, self._cap, self._state))

    def _budget(self, work: float) -> Budget:
        return self._means.budget(work, self._poll)
