"""Branch and bound over several boards together.

A *total* is the guesses from here on, summed over every combination of the boards' secrets by the
product of their weights. A game that is lost counts the rows that it had, and a penalty that is
more than all the guesses of all the games. So the least total has the best chance, and of those
the fewest guesses.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, product
from math import inf, prod
from typing import NamedTuple

from ..engine.interface import CodeArray, State
from ..evaluation.means import Means
from .sets import STEP, WON, Boards, Pool, Sets

Outcomes = list[tuple[Boards, int]]
"""The boards that may follow, each with the weight of the secrets that were found on the way."""


class Terms(NamedTuple):
    """What the searches of one move have in common."""

    sets: Sets
    means: Means
    legal: "CodeArray | None"
    """The guesses for a board that is left alone, unless all are."""
    rows: int | None
    """Those of the whole game."""
    penalty: int


class JointSearch:
    """With a `width`, it tries that many of the pool's guesses in a position, and else all.

    A position is its boards, and the rows played. The last open board goes to the engine's search.
    """

    def __init__(self, terms: Terms, pool: Pool, width: int | None) -> None:
        self._terms, self._sets, self._pool, self._width = terms, terms.sets, pool, width
        self._rows, self._penalty = terms.rows or inf, terms.penalty
        self._totals: dict[tuple[Boards, int], int] = {}
        self._floors: dict[Boards, tuple[int, int, int]] = {}

    def total_after(self, boards: Boards, played: int, guess: int, limit: float = inf) -> int:
        """Return the total of a guess if that is under `limit`, and else a bound that is not."""
        return self._total_of(boards, played, 1, self._outcomes(boards, [guess]), limit)

    def distinct(self, boards: Boards, guesses: Iterable[int]) -> Iterator[int]:
        """Yield the guesses that win or split some board, and of those with the same parts one."""
        parts, unlike = self._sets.parts, sorted(set(boards))
        seen: set[object] = {tuple(((board, 1),) for board in unlike)}
        for guess in guesses:
            self._sets.budget.charge(2 * STEP)
            self._sets.budget()
            if (split := tuple([parts(board, guess) for board in unlike])) not in seen:
                seen.add(split)
                yield guess

    def known(self, boards: Boards) -> list[int]:
        """Return the secrets of the boards that have only one left.

        To play them at once is best. Any strategy plays each of them at some time, and to move
        that guess to the front lengthens no game.
        """
        secrets = self._sets.secrets
        return [secrets[board][0] for board in dict.fromkeys(boards) if len(secrets[board]) == 1]

    def floor(self, boards: Boards, played: int, *, is_wasted: bool = False) -> int:
        """Return a lower bound on the total, or on that of a guess that can win no board.

        Each different secret takes a guess of its own, and the next guess comes on top of those
        unless it is one of them. If no row is to spare, that loses the game. A lost game counts
        more than any won one, so the rows do not break the bound.
        """
        weight, guesses, missed = self._floors.get(boards) or self._measure(boards)
        missed = weight if is_wasted else missed
        left, needed = self._rows - played, len(set(boards))
        if needed > left:
            return weight * (int(left) + self._penalty)
        if needed == left:
            return weight * needed + missed * self._penalty
        return guesses + missed

    def _measure(self, boards: Boards) -> tuple[int, int, int]:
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

    def _total(self, boards: Boards, played: int) -> int:
        key = boards, played if self._penalty else 0
        if (total := self._totals.get(key)) is None:
            total = self._totals[key] = self._solve(boards, played)
        return total

    def _solve(self, boards: Boards, played: int) -> int:
        known, floor = self.known(boards), self.floor(boards, played)
        if len(known) == len(set(boards)) or len(set(boards)) > self._rows - played:
            return floor
        if known:
            return self._total_of(boards, played, len(known), self._outcomes(boards, known), inf)
        if len(boards) == 1:
            return self._of_one(boards[0], played)
        possible = {s for board in boards for s in self._sets.secrets[board]}
        wasted, best = self.floor(boards, played, is_wasted=True), inf
        ordered = (g for g in self._pool.by_promise(boards) if best > wasted or g in possible)
        for guess in islice(self.distinct(boards, ordered), self._width):
            best = min(best, self.total_after(boards, played, guess, best))
            if best == floor:
                break
        return int(best)

    def _of_one(self, board: int, played: int) -> int:
        sets, means, legal, rows, _ = self._terms
        state = State(sets.secrets[board], legal, played)
        total = means.shared_search(rows).total(state, None, sets.budget)
        sets.budget.charge(15 * STEP)
        lost, guesses = divmod(total, means.penalty(rows)) if rows else (0, total)
        return guesses + lost * self._penalty

    def _outcomes(self, boards: Boards, guesses: list[int]) -> Outcomes:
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
        self, boards: Boards, played: int, guesses: int, outcomes: Outcomes, limit: float
    ) -> int:
        """Raise the floors of the outcomes to their totals, until their sum reaches the limit."""
        floors = [self.floor(later, played + guesses) for later, _ in outcomes]
        total = guesses * prod(map(self._sets.weights.__getitem__, boards))
        total += sum(floor * factor for floor, (_, factor) in zip(floors, outcomes, strict=True))
        for floor, (later, factor) in zip(floors, outcomes, strict=True):
            if total >= limit:
                break
            total += factor * (self._total(later, played + guesses) - floor)
        return total
