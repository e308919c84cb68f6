"""The ways to find a guess and to value one, from the surest to the roughest.

Those that play a position out give a *total*, which `score.py` defines.
"""

from array import array
from collections.abc import Container
from functools import cached_property
from itertools import compress, islice
from typing import NamedTuple

from ..engine.interface import (
    NEVER,
    Engine,
    Poll,
    Search,
    SearchSettings,
    State,
    branches,
    heaviest,
    weight_of,
)
from .aim import Aim
from .score import Score

RULES_BY_STRENGTH = ("entropy", "most-parts", "expected-size", "knuth", "first")
ALTERNATIVES = 12
"""If the best guess may not be suggested, this many that may are tried."""


class Method(NamedTuple):
    """How a guess or a value was found."""

    name: str
    width: int | None = None
    """Of a lookahead, or of a joint search or a shortest win that is not exact."""
    rule: str = "entropy"
    """Of greedy play."""


BOOK, RECORD, EXACT, JOINT, SHORTEST, LOOKAHEAD, GREEDY, SAMPLE = map(
    Method, ("book", "record", "exact", "joint", "shortest", "lookahead", "greedy", "sample")
)
"""A guess that was stored is from the BOOK if it is optimal, and else only a RECORD."""


class Choice(NamedTuple):
    """A guess, how it was found, and for what aim."""

    guess: int
    method: Method | None = None
    aim: Aim | None = None
    score: Score | None = None
    """If the method played it out."""


def scan_work(engine: Engine, state: State) -> int:
    """Return the work of trying each guess on each secret once."""
    return len(state.secrets) * state.guess_count(engine.rules) * engine.pair_work


def greedy_work(engine: Engine, state: State) -> float:
    """Return about the work of a greedy tree, which scans once for each of its first few levels."""
    skips_most_guesses = engine.rules.can_sample and not engine.weights
    return scan_work(engine, state) * (1 / 16 if skips_most_guesses else 3)


def likeliest(engine: Engine, state: State, allowed: Container[int]) -> int:
    """Return the likeliest secret of those that may be suggested, or else of all."""
    return heaviest(engine, [s for s in state.secrets if s in allowed] or state.secrets)


class Searching:
    """Exact search, or with a width in its settings a lookahead. Threads may share it."""

    def __init__(self, engine: Engine, settings: SearchSettings) -> None:
        self._engine, self._settings = engine, settings
        # Without weights a strict cap prunes far better, and where it can be kept the totals agree.
        self._tries_strict = not (settings.penalty and engine.weights)

    def total(self, state: State, guess: int | None, poll: Poll) -> int:
        """Return the total of a guess or else of the best play: NEVER only without a penalty."""
        if len(state.secrets) == 1:
            return self._of_one(state, 1 if guess in (None, state.secrets[0]) else 2)
        if guess is None:
            return self._solve(state, poll)[1]
        if self._tries_strict:
            ((_, total),) = self._strict.among(state, array("Q", [guess]), NEVER, poll, each=True)
            if total < NEVER:
                return total
        parts = branches(self._engine, state, guess).values()
        rest = sum(self.total(part, None, poll) for part in parts)
        return min(NEVER, weight_of(self._engine, state.secrets) + rest)

    def best(
        self, state: State, allowed: Container[int], solving: Poll, poll: Poll
    ) -> tuple[int, int] | None:
        """Return the best of the allowed guesses with its total, if there is a tree.

        After `solving` the state, the cache holds nearly all that is needed to name the guess. So
        that has a poll of its own, and a search that ends at the end of its budget is not wasted.
        """
        search, total = self._solve(state, solving)
        if total == NEVER:
            return None
        if (guess := search.best_guess(state, poll)) in allowed:
            return guess, total
        options = search.options(state, NEVER, poll)[0] if len(state.secrets) > 2 else ()
        tried = [*islice((g for g in options if g in allowed), ALTERNATIVES)]
        tried.insert(0, likeliest(self._engine, state, allowed))
        totals = dict(search.among(state, array("Q", dict.fromkeys(tried)), NEVER, poll))
        if totals[guess := min(totals, key=totals.__getitem__)] < NEVER:
            return guess, totals[guess]
        return (guess, total) if (total := self.total(state, guess, poll)) < NEVER else None

    def promising(self, state: State, poll: Poll) -> list[int]:
        """Return the guesses that it would try, after one scan and with no search."""
        search = self._lenient if self._settings.penalty else self._strict
        return list(search.options(state, NEVER, poll)[0])

    def _of_one(self, state: State, needed: int) -> int:
        """Return the total of a single secret that takes so many guesses."""
        left, penalty = (self._settings.cap or NEVER) - state.played, self._settings.penalty
        cost = needed if needed <= left else left + (penalty or NEVER)
        return min(NEVER, cost * weight_of(self._engine, state.secrets))

    def _solve(self, state: State, poll: Poll) -> tuple[Search, int]:
        if self._tries_strict:
            total = self._strict.solve(state, NEVER, poll)
            if total < NEVER or not self._settings.penalty:
                return self._strict, total
        return self._lenient, self._lenient.solve(state, NEVER, poll)

    @cached_property
    def _strict(self) -> Search:
        return self._engine.new_search(self._settings._replace(penalty=0))

    @cached_property
    def _lenient(self) -> Search:
        return self._engine.new_search(self._settings)


class GreedyPlay:
    """One greedy rule, played to the end against every secret."""

    def __init__(self, engine: Engine, rule: str, cap: int | None, penalty: int) -> None:
        self._engine, self._rule, self._cap, self._penalty = engine, rule, cap or NEVER, penalty

    def total(self, state: State, guess: int | None, poll: Poll) -> int:
        """See `Searching.total`."""
        if guess is None:
            return self._play(state, poll)[1]
        parts = branches(self._engine, state, guess).values()
        rest = sum(self._play(part, poll)[1] for part in parts)
        return min(NEVER, weight_of(self._engine, state.secrets) + rest)

    def best(self, state: State, allowed: Container[int], poll: Poll) -> tuple[int, int] | None:
        """Return the rule's guess with its total, if the guess is allowed and keeps any demand."""
        guess, total = self._play(state, poll)
        return (guess, total) if guess in allowed and total < NEVER else None

    def _play(self, state: State, poll: Poll) -> tuple[int, int]:
        """Return the rule's guess, with the total of its tree."""
        tree, weights = self._engine.greedy_tree(self._rule, state, poll), self._engine.weights
        missed = self._cap + (self._penalty or NEVER)
        costs = [(n if n <= self._cap else missed) - state.played for n in tree.game_lengths()]
        if weights:
            found = compress(tree.guesses, tree.wins)
            costs = [cost * weights.of(secret) for cost, secret in zip(costs, found, strict=True)]
        return tree.guesses[0], min(NEVER, sum(costs))
