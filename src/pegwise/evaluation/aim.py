"""What "best" means: the best chance to win within the rows, and then the fewest guesses."""

from array import array
from collections.abc import Container
from typing import TYPE_CHECKING, NamedTuple

from ..engine.interface import heaviest
from ..games.rules import Rules
from ..positions.situation import Situation

if TYPE_CHECKING:
    from ..games.weights import Weights

ANY_GUESS = range(1 << 64)
UNLIKELY = 100
"""A word of the dictionary is left out of a search if another is this many times as likely."""
ALL_BUT_CERTAIN = 10
"""An unfamiliar secret is suggested if it is this many times as likely as all the familiar ones."""


class Aim(NamedTuple):
    """A guess can be called best only for one of these."""

    rows: int | None
    """The guesses that a whole game may take."""
    is_demand: bool
    """If so, every secret must be found within the rows. If not, as many as can be."""
    weights: "Weights | None"
    familiar: frozenset[int] | None = None
    """The guesses that may be suggested, unless all may."""

    @property
    def goal(self) -> str:
        """What a strategy that keeps the demand does, for a message."""
        words = " with familiar words" if self.familiar else ""
        return f"finds every secret within {self.rows} guesses{words}"

    def rows_left(self, situation: Situation) -> int | None:
        """Return the guesses that remain. Once a chance is gone, play goes on with no limit."""
        if self.rows is None:
            return None
        left = self.rows - len(situation.rows)
        return left if left > 0 or self.is_demand else None

    def cap(self, situation: Situation) -> int | None:
        """Return the rows of the whole game, if they still matter."""
        return None if self.rows_left(situation) is None else self.rows

    def greedy_rule(self, situation: Situation) -> str:
        """Return the greedy rule that suits best.

        On the last row only a secret can win, and on the row before it the guess with the most
        parts has the best chance.
        """
        left = None if self.is_demand else self.rows_left(situation)
        return "first" if left == 1 else "most-parts" if left == 2 else "entropy"

    def searchable(self, rules: Rules) -> "Aim":
        """Return this aim or, if its weights are too fine for a search to add up, a rounded one."""
        if self.weights is None or self.rows is None or self.is_demand:
            return self
        from math import isqrt

        most = isqrt((1 << 56) // (self.rows + 1))  # See `penalty_for`.
        return self._replace(weights=self.weights.within(rules, most))

    def narrowed(self, situation: Situation) -> Situation:
        """Return what is searched: the familiar guesses, and of a dictionary the likely words."""
        if self.familiar is None:
            return situation
        state, weights = situation.state, self.weights
        secrets = state.secrets
        if weights and situation.prior.is_estimate and self.rows_left(situation) not in (1, 2):
            least = max(map(weights.of, secrets)) / UNLIKELY
            secrets = array("Q", [secret for secret in secrets if weights.of(secret) >= least])
        legal = self.familiar.intersection(state.guesses) if state.guesses else self.familiar
        state = state._replace(secrets=secrets, guesses=array("Q", sorted(legal.union(secrets))))
        return Situation(situation.rules, situation.rows, prior=situation.prior, state=state)

    def suggestable(self, situation: Situation) -> Container[int]:
        """Return the guesses that may be suggested if they are legal. One of them is a secret."""
        if self.familiar is None:
            return ANY_GUESS
        secrets, weight = situation.state.secrets, self.weights.of if self.weights else lambda _: 1
        likeliest = heaviest(situation.engine, secrets)
        rivals = sum(map(weight, self.familiar.intersection(secrets)))
        is_due = weight(likeliest) >= ALL_BUT_CERTAIN * rivals
        return self.familiar | {likeliest} if is_due else self.familiar
