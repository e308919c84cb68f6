"""One game against several secrets that the computer holds."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from ..arguments import as_list, whole_number
from ..errors import IllegalGuessError, OptionError
from ..evaluation.outlook import Outlook
from ..games.game import Game
from ..games.rules import MAX_GUESSES, Feedback, Row, Rules
from ..play.match import Status, choose_secret, secret_drawer
from ..positions.situation import Situation
from .advice import BoardsAdvice, advise
from .rows import MAX_BOARDS, SEPARATOR


def choose_secrets(
    start: Situation, boards: int, seed: int | None, secrets: str | Sequence[str] | None
) -> tuple[int, ...]:
    """Return the secrets that are given, or those of the seed, or else random ones."""
    if secrets is None:
        draw, seed = secret_drawer(start), int.from_bytes(os.urandom(8)) if seed is None else seed
        return tuple(draw(seed, board) for board in range(boards))
    given = secrets.split(SEPARATOR) if isinstance(secrets, str) else secrets
    if len(given := as_list(given, MAX_BOARDS, "secrets")) != boards:
        raise OptionError(f"give a list of {boards} secrets, one for each board")
    return tuple(choose_secret(start, seed, secret) for secret in given)


class BoardsSheet(NamedTuple):
    """A match so far, for the terminal and the web. It needs no engine."""

    rules: Rules
    secrets: tuple[int, ...]
    allowed: int
    guesses: tuple[int, ...] = ()
    given_up: bool = False

    @property
    def rows(self) -> list[list[Row]]:
        """Those of each board, up to its win."""
        guesses, score = self.guesses, self.rules.feedback_of
        ends = (guesses.index(s) + 1 if s in guesses else None for s in self.secrets)
        return [
            [(guess, score(guess, secret)) for guess in guesses[:end]]
            for secret, end in zip(self.secrets, ends, strict=True)
        ]

    @property
    def status(self) -> Status:
        """Whether the match is over, and how."""
        if set(self.secrets) <= set(self.guesses):
            return "won"
        return "lost" if self.given_up or len(self.guesses) >= self.allowed else "playing"

    def after(self, guess: str) -> "BoardsSheet":
        """Return the sheet with one more guess, if that may be played."""
        if self.status != "playing":
            raise IllegalGuessError("the game is over")
        return self._replace(guesses=(*self.guesses, self.rules.encode_guess(guess)))


class BoardsMatch:
    """What `Match` gives for several boards."""

    def __init__(self, game: Game, start: Situation, secrets: tuple[int, ...], rows: int) -> None:
        self.game, self.rows = game, whole_number("the number of rows", rows, 1, MAX_GUESSES - 1)
        self._start, self._sheet = start, BoardsSheet(start.rules, secrets, self.rows)

    @property
    def status(self) -> str:
        """`playing`, `won` or `lost`."""
        return self._sheet.status

    @property
    def secrets(self) -> list[str] | None:
        """The secrets, once the game is over."""
        is_over = self.status != "playing"
        return list(map(self._start.rules.decode, self._sheet.secrets)) if is_over else None

    @property
    def histories(self) -> list[tuple[tuple[str, Feedback], ...]]:
        """The rows of each board, up to its win."""
        return list(map(self._start.rules.history, self._sheet.rows))

    def guess(self, text: str) -> list[Feedback]:
        """Play a guess, and return the feedback of each board that was still open."""
        self._sheet = self._sheet.after(text)
        return [own[-1][1] for own in self.histories if len(own) == len(self._sheet.guesses)]

    def hint(self, top: int = 1) -> BoardsAdvice:
        """Return advice that knows the rows of this match, and that its secrets are listed ones."""
        outlook = Outlook.own(self._start)
        return advise(outlook, self.histories, outlook.aim(self.rows), top, 0)

    def give_up(self) -> None:
        """End the game."""
        self._sheet = self._sheet._replace(given_up=True)
