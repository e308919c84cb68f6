"""Branch and bound over several boards together.

A total is as in `score.py`, but summed over every combination of the boards' secrets, by the
product of their weights. Python adds those up, so they may be of any size.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, product
from math import inf, prod
from typing import NamedTuple

from ...engine.interface import CodeArray, State
from ..means import Means
from ..methods import Searching
from ..score import Score
from .sets import STEP, WON, Numbers, Pool, Sets

Outcomes = list[tuple[Numbers, int]]
"""The boards that may follow, each with the weight of the secrets that were found on the way."""


class Terms(NamedTuple):
    """What the searches of one move have in common."""

    sets: Sets
    means: Means
    alone: Searching
    """For a board that is left alone."""
    legal: "CodeArray | None"
    """Its guesses, unless all are."""
    rows: int | None
    """Those of the whole game."""
    weight: int
    """Of all the combinations at the start of the search."""


class JointSearch:
    """With a `width`, it tries that many of the pool's guesses in a position, and else all.

    A position is its boards, and the rows played. The last open board goes to the engine's search,
    unless its weights are too fine for that.
    """

    def __init__(self, terms: Terms, pool: Pool, width: int | None) -> None:
        self._terms, self._sets, self._pool, self._width = terms, terms.sets, pool, width
        self._rows = terms.rows or inf
        self.penalty = terms.weight * terms.rows + 1 if terms.rows else 0
        self._totals: dict[tuple[Numbers, int], int] = {}
        self._floors: dict[Numbers, tuple[int, int, int]] = {}

    def score(self, total: int) -> Score:
        """Return the score of a total at the start of the search."""
        return Score.of(total, self.penalty, self._terms.weight)

    def total(self, boards: Numbers, played: int) -> int:
        """Return the total of the best play."""
        key = boards, played if self.penalty else 0
        if (total := self._totals.get(key)) is None:
            total = self._totals[key] = self._solve(boards, played)
        return total

    def total_after(self, boards: Numbers, played: int, guess: int, limit: float = inf) -> int:
        """Return the total of a guess if that is under `limit`, and else a bound that is not."""
        return self._total_of(boards, played, 1, self._outcomes(boards, [guess]), limit)

    def improving(
        self, boards: Numbers, played: int, order: Iterable[int], count: int | None, best: float
    ) -> Iterator[tuple[int, int]]:
        """Try so many guesses, and yield each that beats the best total so far, with its own."""
        possible = {secret for board in boards for secret in self._sets.secrets[board]}
        floor, wasted = self._floor(boards, played), self._floor(boards, played, is_wasted=True)
        useful = (guess for guess in order if best > wasted or guess in possible)
        for guess in islice(self._sets.distinct(boards, useful), count):
            if (total := self.total_after(boards, played, guess, best)) < best:
                best = total
                yield guess, total
            if best == floor:
                return

    def _floor(self, boards: Numbers, played: int, *, is_wasted: bool = False) -> int:
        """Return a lower bound on the total, or on that of a guess that can win no board.

        Each different secret takes a guess of its own, and the next guess comes on top of those
        unless it is one of them. If no row is to spare, that loses the game. A lost game counts
        more than any won one, so the rows do not break the bound.
        """
        weight, guesses, missed = self._floors.get(boards) or self._measure(boards)
        missed = weight if is_wasted else missed
        left, needed = self._rows - played, len(set(boards))
        if needed > left:
            return weight * (int(left) + self.penalty)
        if needed == left:
            return weight * needed + missed * self.penalty
        return guesses + missed

    def _measure(self, boards: Numbers) -> tuple[int, int, int]:
        """Return the weight, the total of the different secrets, and the least weight to miss."""
        sets = self._sets
        weight, guesses, hit = prod(map(sets.weights.__getitem__, boards)), 0, 0
        for board, copies in Counter(boards).items() if boards else ():
            own = sets.weights[board]
            whole = own**copies
            # The combinations in which a secret is on one of these boards or more.
            hits = [whole - (own - w) ** copies for w in map(sets.weight_of, sets.secrets[board])]
            guesses += sum(hits) * weight // whole
            hit = max(hit, max(hits) * weight // whole)
        self._sets.budget.charge(STEP * (4 + 3 * len(boards)))
        return self._floors.setdefault(boards, (weight, guesses, weight - hit if boards else 0))

    def _solve(self, boards: Numbers, played: int) -> int:
        sets, means, alone, legal, rows, _ = self._terms
        known = sets.known(boards)
        if len(known) == len(set(boards)) or len(set(boards)) > self._rows - played:
            return self._floor(boards, played)
        if known:
            return self._total_of(boards, played, len(known), self._outcomes(boards, known), inf)
        if len(boards) == 1 and means.can_add(secrets := sets.secrets[boards[0]]):
            state = State(secrets, legal, played)
            sets.budget.charge(15 * STEP)
            total = alone.total(state, None, sets.budget)
            return means.score(total, rows, state).total(self.penalty)
        order = self._pool.by_promise(boards)
        return min(total for _, total in self.improving(boards, played, order, self._width, inf))

    def _outcomes(self, boards: Numbers, guesses: list[int]) -> Outcomes:
        """Return what may follow some guesses, which are played whatever their feedback."""
        parts, each = self._sets.parts, []
        for board in boards:
            own = parts(board, guesses[0])
            for guess in guesses[1:]:
                own = tuple(
                    later
                    for part in own
                    for later in ([part] if part[0] == WON else parts(part[0], guess))
                )
            each.append(own)
        self._sets.budget.charge(STEP * (5 + 3 * prod(map(len, each))))
        self._sets.budget()
        outcomes = []
        for combination in product(*each):
            numbers, factors = zip(*sorted(combination), strict=True)
            outcomes.append((numbers[numbers.count(WON) :], prod(factors)))
        return outcomes

    def _total_of(
        self, boards: Numbers, played: int, guesses: int, outcomes: Outcomes, limit: float
    ) -> int:
        """Raise the floors of the outcomes to their totals, until their sum reaches the limit."""
        floors = [self._floor(later, played + guesses) for later, _ in outcomes]
        total = guesses * prod(map(self._sets.weights.__getitem__, boards))
        total += sum(floor * factor for floor, (_, factor) in zip(floors, outcomes, strict=True))
        for floor, (later, factor) in zip(floors, outcomes, strict=True):
            if total >= limit:
                break
            total += factor * (self.total(later, played + guesses) - floor)
        return total
