"""One game against a secret that the computer holds."""

import hashlib
import os
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import TYPE_CHECKING, Literal, NamedTuple

from ..api.position import Position, position_of, situation_of
from ..arguments import whole_number
from ..errors import IllegalGuessError, OptionError
from ..games.game import Game, rules_of
from ..games.rules import MAX_GUESSES, Feedback, Row, Rules
from ..positions.prior import NO_PRIOR
from ..positions.situation import Situation
from ..positions.start import start_of
from .review import Review
from .reviewer import review_match

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

DEFAULT_ROWS = 15

Status = Literal["playing", "won", "lost"]


def secret_drawer(start: Situation) -> Callable[[int, int], int]:
    """Return a function from a seed and a number to a secret, each as likely as its weight.

    What it gives must never change: people share seeds.
    """
    listed, weights = start.state.secrets if start.prior != NO_PRIOR else None, start.prior.weights
    ends = list(accumulate(map(weights.of, listed))) if listed and weights else None

    def draw(seed: int, number: int) -> int:
        seed = whole_number("the seed", seed, -(1 << 64), 1 << 64)
        digest = hashlib.sha256(f"pegwise {seed} {number}".encode()).digest()
        drawn = int.from_bytes(digest)
        if listed is None:
            return start.rules.secrets[drawn % start.rules.secrets.size]
        return listed[bisect_right(ends, drawn % ends[-1]) if ends else drawn % len(listed)]

    return draw


def choose_secret(start: Situation, seed: int | None, secret: str | None) -> int:
    """Return the secret that is given, or that of the seed, or else a random one."""
    if seed is not None and secret is not None:
        raise OptionError("give a seed or a secret, not both")
    if secret is None:
        return secret_drawer(start)(int.from_bytes(os.urandom(8)) if seed is None else seed, 0)
    if not start.fits(code := start.rules.encode_secret(secret)):
        raise IllegalGuessError(f"the secret {start.rules.decode(code)} is one of those excluded")
    return code


class Scoresheet(NamedTuple):
    """A match so far, and the rules of one."""

    rules: Rules
    secret: int
    allowed: int
    """The guesses that the breaker has."""
    guesses: tuple[int, ...] = ()
    given_up: bool = False

    @property
    def rows(self) -> list[Row]:
        """The guesses, each with its feedback."""
        return [(guess, self.rules.feedback_of(guess, self.secret)) for guess in self.guesses]

    @property
    def status(self) -> Status:
        """Whether the match is over, and how."""
        if self.guesses[-1:] == (self.secret,):
            return "won"
        return "lost" if self.given_up or len(self.guesses) >= self.allowed else "playing"

    @property
    def revealed(self) -> str | None:
        """The secret, if the breaker may see it."""
        return None if self.status == "playing" else self.rules.decode(self.secret)

    def after(self, guess: str) -> "Scoresheet":
        """Return the sheet with one more guess, if that may be played."""
        if self.status != "playing":
            raise IllegalGuessError("the game is over")
        self.rules.require_legal(self.rows, code := self.rules.encode_guess(guess))
        return self._replace(guesses=(*self.guesses, code))


class Match:
    """A secret, given or drawn at random or from a seed, and `rows` guesses to find it."""

    def __init__(
        self,
        game: Game,
        *,
        rows: int = DEFAULT_ROWS,
        seed: int | None = None,
        secret: str | None = None,
        weights: "WeightSource | None" = None,
        exclude: "CodeSource | None" = None,
    ) -> None:
        self.rows = whole_number("the number of rows", rows, 1, MAX_GUESSES - 1)
        self._start = start = start_of(rules_of(game), weights, exclude)
        self.position: Position = position_of(game, start, self.rows)
        """What the code breaker knows. Its `best()` is a hint."""
        self._sheet = Scoresheet(start.rules, choose_secret(start, seed, secret), self.rows)

    @property
    def status(self) -> str:
        """`playing`, `won` or `lost`."""
        return self._sheet.status

    @property
    def secret(self) -> str | None:
        """The secret, once the game is over."""
        return self._sheet.revealed

    def guess(self, text: str) -> Feedback:
        """Play a guess and return its feedback. A guess that is refused takes no row."""
        sheet = self._sheet.after(text)
        situation = situation_of(self.position).after(sheet.rows[-1], verify=False)
        self._sheet, self.position = sheet, position_of(self.position.game, situation, self.rows)
        return self.position.history[-1][1]

    def give_up(self) -> None:
        """End the game."""
        self._sheet = self._sheet._replace(given_up=True)

    def review(self) -> Review:
        """Grade the guesses of a game that is over."""
        if self.secret is None:
            raise IllegalGuessError("the game is not over yet")
        guesses = [guess for guess, _ in self.position.history]
        return review_match(self._start, self.secret, guesses, self.rows)
