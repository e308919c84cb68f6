"""The forms in which the engine takes a game. Each has its counterpart in csrc/rules/."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from array import array


class PegBoard(NamedTuple):
    """Mastermind's feedback. A code is packed four bits a peg, the first peg highest."""

    pegs: int
    colors: int
    secrets_repeat: bool
    guesses_repeat: bool


class WordList(NamedTuple):
    """Wordle's feedback. A code is a word's index."""

    length: int
    letters: Sequence[int]
    """Of all the guesses in one row, numbered from 0."""


class Table(NamedTuple):
    """Any feedback. A code is a guess's index."""

    columns: Sequence[int]
    """The codes that can stand as the secret."""
    feedback: "array[int]"
    """For each of those in turn, what every guess gets: in bytes, or 16 bits past 256 kinds."""
    board: tuple[int, int, Sequence[int]] | None = None
    """If it counts the blacks of every code of a board: the pegs, the colors, and the codes."""


EngineForm: TypeAlias = PegBoard | WordList | Table
