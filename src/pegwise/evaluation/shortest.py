"""The shortest win against the adversary, who keeps the largest part after each guess.

The adversary's replies are known in advance, so a game is one line of play and not a tree. Greedy
play finds a line, and a search then looks for a shorter one until there is none.

It rests on one bound. If no legal guess splits the secrets into more than F parts, none does so for
a subset, since legal guesses only get fewer. A guess then keeps at least 1/F of the secrets, and k
guesses cannot leave a single one of more than F^k.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import compress

from ..engine import engine_for
from ..engine.budget import Budget, spend
from ..engine.interface import Poll, State, advance, keep_going, legal_guesses
from ..games.rules import Rules
from ..positions.codemakers import kept_feedback
from .means import OUT_OF_MEANS
from .methods import scan_work
from .score import Score

GUESS_WORK = 2000
"""Of a scan, for each guess, besides its pairs."""


class ShortestWin:
    """Finds lines of play. Its `poll` may be a budget, and be changed between questions."""

    def __init__(self, rules: Rules, poll: Poll) -> None:
        self._engine, self.poll = engine_for(rules), poll
        self._too_few: dict[tuple[bytes, bytes], int] = {}
        """For a state, the most guesses that were shown not to win it."""

    def best(self, state: State, budget: Budget) -> tuple[int, int, bool]:
        """Return a line's first guess and length, and whether the budget proved it the shortest."""
        guess, length = next(lines := self._ever_shorter(state))
        self.poll = budget
        with suppress(*OUT_OF_MEANS):
            while shorter := next(lines, None):
                guess, length = shorter
            return guess, length, True
        return guess, length, False

    def length(self, state: State, guess: int | None, *, is_exact: bool) -> int:
        """Return the guesses that win, from this one on, or else from the best."""
        if guess is not None:
            later = self._after(state, guess)
            return 1 + (self.length(later, None, is_exact=is_exact) if later else 0)
        lines = self._ever_shorter(state)
        return min(length for _, length in lines) if is_exact else next(lines)[1]

    def _ever_shorter(self, state: State) -> Iterator[tuple[int, int]]:
        line: list[int] = []
        here: State | None = state
        while here:
            line.append(self._ordered(here, len(here.secrets))[0])
            here = self._after(here, line[-1])
        guess: int | None = line[0]
        for length in range(len(line), 0, -1):
            if guess is None:
                return
            yield guess, length
            guess = self._within(state, length - 1)

    def _within(self, state: State, left: int) -> int | None:
        """Return a guess that wins within so many, if there is one."""
        count = len(state.secrets)
        if left < 2 or count == 1:
            return state.secrets[0] if left and count == 1 else None
        key = bytes(state.secrets), bytes(state.guesses or b"")
        if self._too_few.get(key, 0) >= left:
            return None
        fan = count - min(self._costs("most-parts", state)) if left > 2 else 1
        for guess in self._ordered(state, fan ** (left - 2)):
            later = self._after(state, guess)
            if not later or self._within(later, left - 1) is not None:
                return guess
        self._too_few[key] = left
        return None

    def _ordered(self, state: State, most: int) -> list[int]:
        """Return the guesses that tell something and keep `most` at most, the best first."""
        if len(state.secrets) == 1:
            return list(state.secrets)
        sizes, secrets = self._costs("knuth", state), set(state.secrets)
        most, guesses = min(most, len(secrets) - 1), legal_guesses(self._engine, state)
        few = compress(zip(sizes, guesses, strict=True), map(most.__ge__, sizes))
        return [g for *_, g in sorted((size, g not in secrets, g) for size, g in few)]

    def _costs(self, rule: str, state: State) -> list[int]:
        guesses = legal_guesses(self._engine, state)
        spend(self.poll, scan_work(self._engine, state) + GUESS_WORK * len(guesses))
        return self._engine.greedy_costs(rule, guesses, state.secrets).tolist()

    def _after(self, state: State, guess: int) -> State | None:
        """Return what the adversary keeps, unless the guess wins."""
        spend(self.poll, GUESS_WORK * (100 + len(state.secrets)))
        feedback = kept_feedback(self._engine, state.secrets, guess)
        is_won = feedback == self._engine.rules.win
        return None if is_won else advance(self._engine, state, (guess, feedback))


def score_of(length: int, left: int | None) -> Score:
    """Return the score of a line of play, with so many rows left."""
    return Score(1, left + 1, 1) if left is not None and length > left else Score(0, length, 1)


def scorer(
    rules: Rules, state: State, left: int | None, *, is_exact: bool
) -> Callable[[int | None, Budget], Score]:
    """Return a function that values a guess, or the best play."""
    search = ShortestWin(rules, keep_going)

    def score(guess: int | None, budget: Budget) -> Score:
        search.poll = budget
        return score_of(search.length(state, guess, is_exact=is_exact), left)

    return score
