"""Exact values in bulk, for a game in normal mode whose start was solved exactly.

Every later position is then cheap to solve, so no budget and no choice of method is needed. Those
take most of the time of a small position.
"""

from ..engine.interface import CodeArray, State, heaviest, keep_going, weight_of
from .aim import ANY_GUESS
from .means import Means
from .score import Score

KEPT = 1 << 17
"""Positions. Past so many, all are forgotten; the search's own cache keeps the costly ones."""


class Settled:
    """A position is its secrets and the rows left, which must be at least one."""

    def __init__(self, means: Means, rows: int) -> None:
        self._engine, self._rows = means.engine, rows
        self._search, self._penalty = means.shared_search(rows), means.penalty(rows)
        self._is_even = means.engine.weights is None
        self._totals: dict[tuple[bytes, int], int] = {}
        self._guesses: dict[tuple[bytes, int], int] = {}

    def best(self, secrets: CodeArray, left: int) -> int:
        """Return a best guess."""
        if len(secrets) <= 2 or left == 1:
            return heaviest(self._engine, secrets)
        if (guess := self._guesses.get(key := (secrets.tobytes(), left))) is None:
            state = State(secrets, None, self._rows - left)
            found = self._search.best(state, ANY_GUESS, keep_going, keep_going)
            assert found
            if len(self._guesses) >= KEPT:
                self._guesses.clear()
            guess = self._guesses[key] = found[0]
        return guess

    def regret(
        self, secrets: CodeArray, left: int, guess: int
    ) -> tuple[float, dict[int, CodeArray]]:
        """Return the guesses that a guess costs on average against the best, and its parts."""
        engine, total = self._engine, self._total
        (parts := engine.split(guess, secrets)).pop(engine.rules.win, None)
        played = weight = weight_of(engine, secrets)
        for part in parts.values():
            played += total(part, left - 1)
        own = Score.of(played, self._penalty, weight)
        return own.regret(Score.of(total(secrets, left), self._penalty, weight)), parts

    def expected(self, secrets: CodeArray, left: int) -> float:
        """Return the guesses that the best play needs on average."""
        weight = weight_of(self._engine, secrets)
        return Score.of(self._total(secrets, left), self._penalty, weight).mean

    def _total(self, secrets: CodeArray, left: int) -> int:
        if (count := len(secrets)) <= left:
            if count <= 2 and self._is_even:
                return 2 * count - 1
            left = count  # More rows than secrets are of no use.
        elif not left:
            return weight_of(self._engine, secrets) * self._penalty
        if (total := self._totals.get(key := (secrets.tobytes(), left))) is None:
            if len(self._totals) >= KEPT:
                self._totals.clear()
            state = State(secrets, None, self._rows - left)
            total = self._totals[key] = self._search.total(state, None, keep_going)
        return total
