"""A graded game.

Let V be the expected number of guesses that best play still needs, and Q the same if it must start
with the move that was played. The move's regret is Q - V, which is skill alone. Its luck is what Q
expected to be left after it, less the V of what was. So a won game takes the V of its start, plus
all its regret, less all its luck. Best play is that of a hint, and a game that runs out of rows
counts as one guess more than it had.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from ..positions.boards import Boards


@dataclass(frozen=True, kw_only=True)
class Move:
    """One graded guess."""

    guess: str
    feedback: str
    """With several boards, that of each open one, with slashes between them."""
    before: int
    """The secrets that fit before it, as advice counts them."""
    after: int
    best: str
    """A best guess in its place, or only the best found if not `exact`. It may be the guess."""
    regret: float
    """The guesses that it costs on average against the best, with the best play afterwards."""
    luck: float
    """The guesses that its feedback saved against an average one."""
    exact: bool
    """False if the figures are estimates."""
    chance_lost: float = 0.0
    """How much lower it leaves the chance to win within the rows than the best guess does."""
    total: int | None = None
    """Its exact total, as `rank` gives it. None unless it is known for one board, with no
    weights and within the cap."""
    consistent: bool = True
    """Whether it agrees with all the feedback before it, on some board."""
    repeated: bool = False
    chance: float = 1.0
    """That of the best guess to win within the rows."""


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """A graded guess, in a player's terms."""

    left: list[list[str]]
    """For each board that is open after it, the likeliest few of the secrets that fit."""
    expected: float
    """The secrets that it leaves on average."""
    best_expected: float
    best_fits: bool
    """Whether the best guess could have won."""
    counts_exact: bool
    why: str
    """Why the best guess is better, or nothing if the guess is as good."""


@dataclass(frozen=True, kw_only=True)
class BadMove:
    """A guess of a log that could not be played. It got no feedback, and used no row."""

    number: int
    """Its place among the game's guesses, from 1."""
    guess: str
    error: str


class Regret(float):
    """The regret of one guess."""

    exact = True
    """False if it is an estimate."""


class Review(list[Move]):
    """The moves of a game, in order. Any that could not be played are in `bad_moves` instead."""

    def __init__(self, start: Boards, moves: Iterable[Move], won: bool) -> None:
        super().__init__(moves)
        self._rules, self._has_one_board = start.rules, not start[1:]
        self.bad_moves: list[BadMove] = []
        self.lessons: list[Lesson] = []
        """One for each move, unless the game is from a log."""
        self.best_game: list[tuple[str, str]] = []
        """Then also the rows that our advice would have played, if the secrets are known."""
        self.won = won
        """Whether every secret was found."""

    @property
    def regret(self) -> float | None:
        """Summed over the moves. With no move to grade there is none."""
        return sum(move.regret for move in self) if self else None

    @property
    def luck(self) -> float | None:
        """Summed over the moves, if there are any."""
        return sum(move.luck for move in self) if self else None

    @property
    def exact(self) -> bool:
        """Whether no figure is an estimate."""
        return all(move.exact for move in self)

    def __repr__(self) -> str:
        mark, bad = "" if self.exact else "~", len(self.bad_moves)
        figures = f", regret {mark}{self.regret:.2f}, luck {mark}{self.luck:+z.2f}" if self else ""
        return (
            f"<Review: {'won in' if self.won else 'not won after'} {len(self)}{figures}"
            f"{f', {bad} not played' if bad else ''}>"
        )

    def _repr_html_(self) -> str:
        from .. import notebook

        def cells(move: Move) -> list[object]:
            mark = "" if move.exact else "~"
            feedback = self._rules.read_feedback(move.feedback) if self._has_one_board else None
            figures = f"{mark}{move.regret:.2f}", f"{mark}{move.luck:+z.2f}"
            played, best = (
                notebook.code(self._rules, move.guess, feedback),
                notebook.code(self._rules, move.best),
            )
            return [played, move.feedback, move.before, move.after, best, *figures]

        head = ["guess", "feedback", "before", "after", "best" if self.exact else "best found"]
        return notebook.table(
            repr(self)[len("<Review: ") : -1], [*head, "regret", "luck"], map(cells, self)
        )
