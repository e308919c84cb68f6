"""The figures of many graded games."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from ..games.rules import MAX_GUESSES
from .review import Review


@dataclass(frozen=True, kw_only=True)
class Summary:
    """How the games so far were played. A mean or a share is None if there is nothing to count."""

    excess_per_game: float | None
    """The guesses beyond the best play's mean. A game that was not won counts as lost."""
    games: int
    bad_games: int
    """Those that could not be graded at all. They count in no other figure."""
    moves: int
    bad_moves: int
    win_rate: float | None
    """The share of games that were won, within the rows if there is a limit."""
    regret_per_move: float | None
    regret_per_game: float | None
    """Of the games with a move that could be graded."""
    best_share: float | None
    """Of the moves, those that no guess was found to beat."""
    contradiction_share: float | None
    """Of the moves, those that contradict earlier feedback."""
    exact_share: float | None
    """Of the moves, those whose figures are not estimates."""


class Tally:
    """Counts games that allow so many rows. A lost one is one guess longer than the `longest`."""

    def __init__(self, rows: int | None, longest: int) -> None:
        self._lost = longest + 1
        self._rows, self._counts, self._regret = rows or MAX_GUESSES, Counter[str](), 0.0

    def add(self, review: Review | None) -> None:
        """Count a game, or with None one that could not be graded."""
        if review is None:
            self._counts["bad games"] += 1
            return
        self._regret += review.regret or 0
        tries = len(review)
        for move in review.bad_moves:  # As in an environment, each one before the win is a guess.
            tries += move.number <= tries
        self._counts.update(
            {
                "games": 1,
                "length": min(tries, self._lost) if review.won else self._lost,
                "graded games": bool(review),
                "wins": review.won and len(review) <= self._rows,
                "moves": len(review),
                "bad moves": len(review.bad_moves),
                "best": sum(move.best == move.guess for move in review),
                "contradictions": sum(not move.consistent for move in review),
                "exact": sum(move.exact for move in review),
            }
        )

    def summary(self, best_length: Callable[[], float]) -> Summary:
        """Return the figures of all the games so far."""
        counts = self._counts

        def mean(amount: float, unit: str) -> float | None:
            return amount / counts[unit] if counts[unit] else None

        length = mean(counts["length"], "games")
        return Summary(
            excess_per_game=length and length - best_length(),
            games=counts["games"],
            bad_games=counts["bad games"],
            moves=counts["moves"],
            bad_moves=counts["bad moves"],
            win_rate=mean(counts["wins"], "games"),
            regret_per_move=mean(self._regret, "moves"),
            regret_per_game=mean(self._regret, "graded games"),
            best_share=mean(counts["best"], "moves"),
            contradiction_share=mean(counts["contradictions"], "moves"),
            exact_share=mean(counts["exact"], "moves"),
        )
