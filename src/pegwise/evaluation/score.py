"""What some play leads to, and the one formula for regret.

A search adds up a *total*: the guesses from a position on, summed over the secrets by their
weights. Where the cap is a chance, a secret that is not found in time adds a penalty, which is more
than all the guesses of all the secrets. So the least total has the best chance, and of those the
fewest guesses.
"""

from typing import NamedTuple


class Score(NamedTuple):
    """Sums over the secrets. Of two scores of one position, the lesser is the better."""

    lost: float
    """The weight of the secrets that are not found in time."""
    guesses: float
    """A game that is lost counts as one guess more than the rows allow."""
    weight: int

    @classmethod
    def of(cls, total: int, penalty: int, weight: int) -> "Score":
        """Take a total apart. A penalty of 0 means that no secret may be lost."""
        lost, guesses = divmod(total, penalty) if penalty else (0, total)
        return cls(lost, guesses + lost, weight)

    def total(self, penalty: int) -> int:
        """Put a total together."""
        return int(self.guesses + self.lost * (penalty - 1))

    @property
    def mean(self) -> float:
        """The guesses that a game takes on average."""
        return self.guesses / self.weight

    @property
    def chance(self) -> float:
        """That to win in time."""
        return 1 - self.lost / self.weight

    def regret(self, best: "Score") -> float:
        """Return the guesses that this play costs on average. One that is only riskier costs 0."""
        return max(self.guesses - best.guesses, 0) / self.weight if self > best else 0.0
