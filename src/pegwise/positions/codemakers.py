"""Whoever answers a guess. No front end scores one itself."""

import os
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from hashlib import sha256
from itertools import accumulate, compress
from typing import Any, Literal, NamedTuple, TypeAlias

from ..arguments import as_list, whole_number
from ..engine.interface import CodeArray, Engine
from ..errors import IllegalGuessError, OptionError
from ..games.rules import Rules
from ..games.setup import MAX_BOARDS, SEPARATOR
from .belief import PLAIN
from .boards import Boards
from .situation import Situation

Status = Literal["playing", "won", "lost"]


class Secrets(NamedTuple):
    """A codemaker with a fixed secret for each board."""

    codes: tuple[int, ...]

    def answer(self, boards: Boards, guess: int) -> Boards:
        """Return the boards after a guess, in any position that these secrets led to."""
        pairs, score = zip(boards, self.codes, strict=True), boards.rules.feedback_of
        return boards.after(
            guess, [score(guess, code) for board, code in pairs if not board.solved]
        )

    def revealed(self, _: Boards) -> tuple[int, ...]:
        """Return the secret of each board, as it is shown when the game ends."""
        return self.codes


class Adversary:
    """A codemaker who hides nothing, and keeps the largest part after each guess."""

    def answer(self, boards: Boards, guess: int) -> Boards:
        """Return the board after a guess."""
        return boards.after(
            guess, [kept_feedback(b.engine, b.state.secrets, guess) for b in boards]
        )

    def revealed(self, boards: Boards) -> tuple[int, ...]:
        """Return a secret that would have given all the feedback."""
        return tuple(board.state.secrets[0] for board in boards)


Codemaker: TypeAlias = Secrets | Adversary


def kept_feedback(engine: Engine, secrets: CodeArray, guess: int) -> int:
    """Return the feedback of the largest part, and of equal ones the coldest."""
    ((feedbacks, sizes, _),) = engine.measure_parts(array("Q", [guess]), secrets)
    return min(compress(feedbacks, map(max(sizes).__eq__, sizes)), key=engine.rules.warmth)


class Scoresheet(NamedTuple):
    """A match so far, and the rules of one."""

    maker: Codemaker
    boards: Boards
    allowed: int
    """The guesses that the breaker has."""
    given_up: bool = False

    @property
    def status(self) -> Status:
        """Whether the match is over, and how."""
        if not self.boards.open:
            return "won"
        return "lost" if self.given_up or len(self.boards.rows) >= self.allowed else "playing"

    @property
    def secrets(self) -> list[str]:
        """That of each board."""
        return list(map(self.boards.rules.decode, self.maker.revealed(self.boards)))

    def after(self, guess: int) -> "Scoresheet":
        """Return the sheet with one more guess, if that may be played."""
        if self.status != "playing":
            raise IllegalGuessError("the game is over")
        self.boards.rules.require_legal(self.boards.rows, guess)
        return self.replayed([guess])

    def replayed(self, guesses: Iterable[int]) -> "Scoresheet":
        """Return the sheet after guesses that are known to be legal."""
        return self._replace(boards=reduce(self.maker.answer, guesses, self.boards))

    def positions(self) -> list[Boards]:
        """Return the boards at the start, and after each guess."""
        start = Boards([self.boards[0].restarted()] * len(self.boards))
        guesses = (guess for guess, _ in self.boards.rows)
        return list(accumulate(guesses, self.maker.answer, initial=start))


def secret_drawer(start: Boards) -> Callable[[int, int], Codemaker]:
    """Return a function from a seed and a game's number to secrets, each as likely as its weight.

    What it gives must never change: people share seeds.
    """
    board, count = start[0], len(start)
    if board.belief.is_adversarial:
        return lambda *_: Adversary()
    listed = board.state.secrets if board.belief != PLAIN else None
    weights = board.belief.weights
    ends = list(accumulate(map(weights.of, listed))) if listed and weights else None

    def draw(seed: int, number: int) -> int:
        seed = whole_number("the seed", seed, -(1 << 64), 1 << 64)
        drawn = int.from_bytes(sha256(f"pegwise {seed} {number}".encode()).digest())
        if listed is None:
            return start.rules.secrets[drawn % start.rules.secrets.size]
        return listed[bisect_right(ends, drawn % ends[-1]) if ends else drawn % len(listed)]

    return lambda seed, game: Secrets(tuple(draw(seed, game * count + n) for n in range(count)))


def each_secret(rules: Rules, secrets: str | Sequence[str], boards: int) -> list[str]:
    """Return a secret for each board. Several come as a sequence, or joined by slashes."""
    if boards == 1:
        return [secrets]  # type: ignore[list-item]  # A sequence is then one code.
    given: Any = secrets
    if isinstance(secrets, str) and len(given := secrets.split(SEPARATOR, 999)) > boards:
        pieces, given = given[1:], given[:1]
        for piece in pieces:  # A secret may itself hold a slash, as 48/8=6 does.
            is_whole = rules.is_well_formed(given[-1])
            given[-1:] = [given[-1], piece] if is_whole else [given[-1] + SEPARATOR + piece]
    if len(listed := as_list(given, MAX_BOARDS, "secrets")) != boards:
        raise OptionError(f"give {boards} secrets, one for each board, with {SEPARATOR} between")
    return listed


def chosen_secrets(start: Boards, seed: int | None, given: str | Sequence[str] | None) -> Codemaker:
    """Return the secrets that are given, or those of the seed, or else random ones."""
    if seed is not None and given is not None:
        raise OptionError("give a seed or a secret, not both")
    if given is None:
        return secret_drawer(start)(int.from_bytes(os.urandom(8)) if seed is None else seed, 0)
    if start[0].belief.is_adversarial:
        raise OptionError("--codemaker adversary hides no secret, so give none")
    return Secrets(
        tuple(_checked(start[0], text) for text in each_secret(start.rules, given, len(start)))
    )


def _checked(start: Situation, secret: str) -> int:
    if not start.fits(code := start.rules.encode_secret(secret)):
        raise IllegalGuessError(f"the secret {start.rules.decode(code)} is one of those excluded")
    return code
