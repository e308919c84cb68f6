"""The checker's verdict, in the package's own terms."""

from typing import NamedTuple

from ..errors import CheckFailedError, UnreadableError
from ..files import Path, label, reading
from ..games.base import Game
from ..games.catalog import from_json
from . import checker

FORMAT = "pegwise-proof"
VERSION = 1


class Claim(NamedTuple):
    """All that a proof states."""

    game: Game
    objective: str
    """`total` or `worst`."""
    max_guesses: int | None
    opener: str | None
    history: tuple[tuple[str, str], ...]
    value: int | None
    """The least total or the least worst case; None if no strategy keeps `max_guesses`."""
    total: int | None
    """Of the strategy in the proof."""
    worst: int | None

    @property
    def feasible(self) -> bool:
        """Whether some strategy keeps `max_guesses`."""
        return self.value is not None


def is_proof(path: Path) -> bool:
    """Say whether a file calls itself a proof in its first line."""
    with reading(path) as file:
        head = file.readline(checker.MAX_LINE_BYTES).strip() or file.readline(1 << 16)
    return f'"{FORMAT}"'.encode() in head


def check_proof(path: Path) -> Claim:
    """Verify a proof and return its claim.

    A file that is not a proof raises UnreadableError, and a wrong proof CheckFailedError.
    """
    try:
        with reading(path) as file:
            found = checker.check(file)
    except checker.InvalidError as error:
        raise CheckFailedError(f"{label(path)}, {error}") from None
    except checker.MalformedError as error:
        raise UnreadableError(f"{label(path)}, {error}") from None
    game = from_json(found["game"])
    if game.to_json() != found["game"]:  # Else the claim would be shown for other words.
        raise UnreadableError(
            f"{label(path)}, line 1: the words are not composed and in lower case"
        )
    history = tuple((guess, feedback) for guess, feedback in found["history"])
    return Claim(**{**found, "game": game, "history": history})
