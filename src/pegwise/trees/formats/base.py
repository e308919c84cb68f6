"""What a format of tree files provides."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...games.game import Game
from ..outline import Outline


class Unverified(NamedTuple):
    """What a file says. `history` and `root` are nested as in a JSON strategy, and may be wrong."""

    game: Game
    history: object
    root: object
    excluded: object = ()


class Format(NamedTuple):
    """A way to write a tree, and perhaps to read it back."""

    write: Callable[[Outline], Iterator[str]]
    read: Callable[[str], Unverified] | None = None
    read_for: Callable[[str, Game], Unverified] | None = None
    """Takes the place of `read` in a format that does not hold the rules."""
    sign: str | None = None
    """A regular expression that finds the format near the start of a text, under any name."""
