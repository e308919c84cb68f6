"""One game against secrets that the computer holds."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from ..api.position import Position, position_of
from ..arguments import whole_number
from ..errors import IllegalGuessError, OptionError
from ..games.game import Game, rules_of, setup_of
from ..games.rules import MAX_GUESSES, Feedback
from ..games.setup import SEPARATOR, Setup
from ..positions.boards import Boards
from ..positions.codemakers import Scoresheet, chosen_secrets
from ..positions.situation import Situation
from ..positions.start import start_of
from .advice import Advice, hint
from .grading import review_match
from .review import Review

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource


def new_sheet(
    board: Situation,
    setup: Setup,
    rows: int | None,
    seed: int | None,
    secret: str | Sequence[str] | None,
) -> Scoresheet:
    """Return a match before its first row."""
    start = Boards.starting(board, setup)
    allowed = setup.match_rows(start.rules) if rows is None else rows
    allowed = whole_number("the number of rows", allowed, 1, MAX_GUESSES - 1)
    return Scoresheet(chosen_secrets(start, seed, secret), start, allowed)


class Match:
    """A secret for each board, given or drawn at random or from a seed, and `rows` to find them."""

    def __init__(
        self,
        game: Game,
        *,
        rows: int | None = None,
        seed: int | None = None,
        secret: str | Sequence[str] | None = None,
        weights: "WeightSource | None" = None,
        exclude: "CodeSource | None" = None,
        boards: int | None = None,
        codemaker: str | None = None,
    ) -> None:
        setup, start = setup_of(game, boards, codemaker), start_of(rules_of(game), weights, exclude)
        self._sheet = new_sheet(start, setup, rows, seed, secret)
        self.game, self.rows = game, self._sheet.allowed

    @property
    def status(self) -> str:
        """`playing`, `won` or `lost`."""
        return self._sheet.status

    @property
    def secrets(self) -> list[str] | None:
        """That of each board, once the game is over."""
        return None if self.status == "playing" else self._sheet.secrets

    @property
    def secret(self) -> str | None:
        """The secret, once the game is over. Those of several boards have slashes between them."""
        return SEPARATOR.join(self.secrets) if self.secrets else None

    @property
    def histories(self) -> list[tuple[tuple[str, Feedback], ...]]:
        """The rows of each board, up to its win."""
        return [board.rules.history(board.rows) for board in self._sheet.boards]

    @property
    def position(self) -> Position:
        """What the code breaker knows, in a game of one board."""
        board, *others = self._sheet.boards
        if others:
            raise OptionError("a position is of one board; for several, use histories and hint()")
        return position_of(self.game, board, self.rows)

    def guess(self, text: str) -> Any:
        """Play a guess, and return its feedback: with several boards, a list for the open ones.

        A guess that is refused takes no row.
        """
        self._sheet = self._sheet.after(self._sheet.boards.rules.encode_guess(text))
        boards = self._sheet.boards
        feedbacks = [boards.rules.feedbacks[each] for each in boards.feedbacks]
        return feedbacks if boards[1:] else feedbacks[0]

    def hint(self, top: int = 1) -> Advice:
        """Return advice that knows the rows of this match, and that its secrets are listed ones."""
        return hint(self._sheet.boards, self.rows, top)

    def give_up(self) -> None:
        """End the game."""
        self._sheet = self._sheet._replace(given_up=True)

    def review(self) -> Review:
        """Grade the guesses of a game that is over."""
        if self.status == "playing":
            raise IllegalGuessError("the game is not over yet")
        return review_match(self._sheet)
