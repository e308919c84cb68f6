"""Reading a strategy file."""

from collections.abc import Mapping
from typing import Any

from ..errors import CheckFailedError, LimitError, OptionError, UnreadableError
from ..files import Path, label, read_text
from ..games import catalog
from ..games.game import Game, rules_of
from ..resources import machine_memory
from .formats import format_for_reading
from .formats.base import Format
from .replay import verify
from .tree import Tree

MAX_FILE_BYTES = 1 << 30


def load(path: Path, game: Game | None = None) -> Tree:
    """Read a strategy, and verify that it finds every secret by legal guesses.

    A `.csv` or `.tree` file, under any name, does not hold its rules, so it needs `game`. A file
    that is not a strategy raises UnreadableError, and a wrong strategy CheckFailedError.
    """
    if game is not None:
        rules_of(game)
    tree = _verified(path, *_read(path), game)
    if game not in (None, tree.game):
        raise OptionError(f"{label(path)} is for {tree.game}, not for {game}")
    return tree


def load_for_flags(path: Path, flags: Mapping[str, Any]) -> Tree:
    """Read a strategy for a command, whose game options supply the rules or must match them."""
    text, chosen = _read(path)
    if chosen.read_for:
        return _verified(path, text, chosen, catalog.from_flags(flags))
    tree = _verified(path, text, chosen, None)
    catalog.require_same(flags, tree.game)
    return tree


def _read(path: Path) -> tuple[str, Format]:
    # Parsed JSON takes some twenty times the room of its text.
    text = read_text(path, min(MAX_FILE_BYTES, machine_memory() // 20))
    return text, format_for_reading(path, text)


def _verified(path: Path, text: str, chosen: Format, game: Game | None) -> Tree:
    if chosen.read_for and not (game and rules_of(game).has_word_lists):
        raise OptionError(
            f"{label(path)} does not hold its word lists;"
            " give them with --answers and --guesses, or with a --game such as wordle"
        )
    try:
        if chosen.read_for and game:
            found = chosen.read_for(text, game)
        else:
            assert chosen.read
            found = chosen.read(text)
        return Tree(found.game, verify(rules_of(found.game), *found[1:]))
    except (UnreadableError, CheckFailedError, LimitError) as error:
        raise type(error)(f"{label(path)}: {error}") from None
