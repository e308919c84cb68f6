"""What "best" means: the best chance to win within the rows, and then the fewest guesses."""

from array import array
from collections.abc import Container
from typing import NamedTuple, TypeAlias

from ..arguments import whole_number
from ..engine.interface import heaviest
from ..errors import OptionError, n_guesses, quoted
from ..games.rules import MAX_GUESSES
from ..positions.situation import Situation

RowLimit: TypeAlias = int | str | None
"""The guesses that a game allows: a number, `usual` for the game's own, or None or `none`."""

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
    familiar: frozenset[int] | None = None
    """The guesses that may be suggested, unless all may."""

    @classmethod
    def of_advice(cls, start: Situation, rows: int | None, *, is_demand: bool = False) -> "Aim":
        """Return the aim of advice to a person, in a game of so many rows."""
        return cls(rows, is_demand, start.belief.familiar(start.rules))

    @property
    def goal(self) -> str:
        """What a strategy that keeps the demand does, for a message."""
        words = " with familiar words" if self.familiar else ""
        return f"finds every secret within {n_guesses(self.rows or MAX_GUESSES)}{words}"

    def rows_left(self, situation: Situation) -> int | None:
        """Return the guesses that remain. Once a chance is gone, play goes on with no limit."""
        if self.rows is None:
            return None
        left = self.rows - len(situation.rows)
        return left if left > 0 or self.is_demand else None

    def cap(self, *boards: Situation) -> int | None:
        """Return the rows of the whole game, if they still matter on these open boards.

        Boards with different rows have different secrets, and each of those takes a guess.
        """
        needed = len({board.rows for board in boards}) if boards[1:] else 1
        return self.rows if self.is_demand or (self.rows_left(boards[0]) or 0) >= needed else None

    def greedy_rule(self, situation: Situation) -> str:
        """Return the greedy rule that suits best.

        On the last row only a secret can win, and on the row before it the guess with the most
        parts has the best chance.
        """
        if situation.belief.is_adversarial:
            return "knuth"
        left = None if self.is_demand else self.rows_left(situation)
        return "first" if left == 1 else "most-parts" if left == 2 else "entropy"

    def narrowed(self, situation: Situation) -> Situation:
        """Return what is searched: the familiar guesses, and of a dictionary the likely words."""
        if self.familiar is None:
            return situation
        state, weights = situation.state, situation.belief.weights
        secrets = state.secrets
        if weights and situation.belief.is_estimate and self.rows_left(situation) not in (1, 2):
            least = max(map(weights.of, secrets)) / UNLIKELY
            secrets = array("Q", [secret for secret in secrets if weights.of(secret) >= least])
        legal = self.familiar.intersection(state.guesses) if state.guesses else self.familiar
        state = state._replace(secrets=secrets, guesses=array("Q", sorted(legal.union(secrets))))
        return Situation(situation.rules, situation.rows, belief=situation.belief, state=state)

    def suggestable(self, situation: Situation) -> Container[int]:
        """Return the guesses that may be suggested if they are legal. One of them is a secret."""
        if self.familiar is None:
            return ANY_GUESS
        secrets, weights = situation.state.secrets, situation.belief.weights
        weight = weights.of if weights else lambda _: 1
        likeliest = heaviest(situation.engine, secrets)
        rivals = sum(map(weight, self.familiar.intersection(secrets)))
        is_due = weight(likeliest) >= ALL_BUT_CERTAIN * rivals
        return self.familiar | {likeliest} if is_due else self.familiar


def rows_allowed(usual: int | None, rows: RowLimit) -> int | None:
    """Return the number of rows that a user gave, if there is a limit."""
    if isinstance(rows, str) and rows.lower() in ("usual", "none"):
        return usual if rows.lower() == "usual" else None
    if isinstance(rows, str) and not (rows.isdecimal() and len(rows) < 9):
        raise OptionError(f"max guesses must be a number or none, not {quoted(rows)}")
    number = int(rows) if isinstance(rows, str) else rows
    return None if number is None else whole_number("max guesses", number, 1, MAX_GUESSES)
