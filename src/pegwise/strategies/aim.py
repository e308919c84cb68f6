"""The one aim of all advice: the best chance to win within the rows left, then the fewest guesses.

Both go into one total. A secret that is not found in time costs a penalty, which is more than all
the guesses of all the secrets.
"""

from array import array
from collections.abc import Callable
from functools import cached_property
from itertools import islice
from math import isqrt
from typing import NamedTuple

from ..engine import engine_for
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

ALTERNATIVES = 12


def engine_with_room(engine: Engine, cap: int | None) -> Engine:
    """Return an engine whose weights are coarse enough for a total with penalties to fit."""
    if cap is None or engine.weights is None:
        return engine
    most = isqrt((1 << 56) // (cap + 1))
    return engine_for(engine.rules, engine.weights.within(engine.rules, most))


class Outcome(NamedTuple):
    """What some play leads to, summed over secrets by their weights."""

    guesses: float
    """A game that is lost counts as one guess more than the rows allow."""
    lost: float


class Aim:
    """A search from one state on. It has a penalty only if it `may_miss` the cap."""

    def __init__(
        self, engine: Engine, state: State, settings: SearchSettings, may_miss: bool
    ) -> None:
        self._engine, self._settings = engine, settings
        self.is_exact = settings.width is None
        self._penalty = 0
        if may_miss and settings.cap is not None:
            self._penalty = weight_of(engine, state.secrets) * (settings.cap - state.played) + 1

    def total(self, state: State, poll: Poll) -> int:
        """Return the total of the best play, which is NEVER only if there is no penalty."""
        return self._solve(state, poll)[1]

    def best_guess(self, state: State, allows: Callable[[int], bool], poll: Poll) -> int:
        """Return the best guess or, if that is not allowed, the best of a few that are."""
        search, _ = self._solve(state, poll)
        if allows(best := search.best_guess(state, poll)):
            return best
        guesses = islice(filter(allows, search.options(state, NEVER, poll)[0]), ALTERNATIVES)
        tried = array("Q", dict.fromkeys([*guesses, heaviest(self._engine, state.secrets)]))
        totals = dict(search.among(state, tried, NEVER, poll))
        return min(totals, key=totals.__getitem__)

    def promising(self, state: State, poll: Poll) -> list[int]:
        """Return the guesses that it would try, after one scan and with no search."""
        return list(
            (self._lenient if self._penalty else self._strict).options(state, NEVER, poll)[0]
        )

    def after(self, state: State, guess: int, poll: Poll) -> int:
        """Return the total of playing a guess, and then as well as possible."""
        if not (self._penalty and self._engine.weights):
            found = dict(self._strict.among(state, array("Q", [guess]), NEVER, poll, each=True))
            if found[guess] < NEVER:
                return found[guess]
        parts = branches(self._engine, state, guess).values()
        return weight_of(self._engine, state.secrets) + sum(
            self.total(part, poll) for part in parts
        )

    def outcome(self, total: int) -> Outcome:
        """Take a total apart."""
        lost, guesses = divmod(total, self._penalty) if self._penalty else (0, total)
        return Outcome(guesses + lost, lost)

    def _solve(self, state: State, poll: Poll) -> tuple[Search, int]:
        # Without weights a strict cap prunes far better, and where it can be kept the totals agree.
        if not (self._penalty and self._engine.weights):
            total = self._strict.solve(state, NEVER, poll)
            if total < NEVER or not self._penalty:
                return self._strict, total
        return self._lenient, self._lenient.solve(state, NEVER, poll)

    @cached_property
    def _strict(self) -> Search:
        return self._engine.new_search(self._settings)

    @cached_property
    def _lenient(self) -> Search:
        return self._engine.new_search(self._settings._replace(penalty=self._penalty))
