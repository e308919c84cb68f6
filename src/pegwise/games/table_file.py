"""The game that a user's grid of feedback describes. Only one row is ever held as text."""

import warnings
from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import compress, count
from operator import not_

from ..arguments import as_text, one_of
from ..errors import PegwiseWarning, UnreadableError, quoted
from ..files import Path
from ..reading.columns import grid_in, naming
from ..resources import memory_budget, require_memory
from .listed import require_small
from .table import MAX_STORED_BYTES, TABLE_MODES, TableRules, checked_names, extended, filled


def from_grid(path: Path, mode: str, memory: int | None) -> TableRules:
    """Return the game in a file: secrets across the top, and guesses down the side."""
    one_of("the mode of a table", mode, TABLE_MODES)
    with naming(path):
        secrets, guesses, texts, cells = _read_grid(grid_in(path), memory_budget(memory))
        if mode == "strict" and len(guesses) > len(secrets):
            raise UnreadableError("in strict mode every guess needs a column too")
        places = {secret: index for index, secret in enumerate(secrets)}
        order = [guesses[name] for name in dict.fromkeys([*secrets, *guesses])]

        def column_of(_: list[str], secret: str) -> list[object]:
            column = cells[places[secret] :: len(secrets)]
            return [texts[column[row]] for row in order]

        return TableRules(
            *filled(
                checked_names(secrets, "secret"), checked_names(guesses, "guess"), column_of, mode
            )
        )


def _read_grid(
    rows: Iterator[tuple[int, list[str]]], memory: int
) -> tuple[list[str], dict[str, int], list[str], "array[int]"]:
    """Return the secrets, the row of each guess, the kinds of cell, and the kind of each."""
    line, (_, *header) = next(rows, (1, [""]))
    if not (header and all(header)):
        raise UnreadableError(f"line {line}: the first row must be a corner and the secrets")
    secrets = checked_names(header, "secret")
    guesses: dict[str, int] = {}
    numbers, cells = defaultdict[str, int](count().__next__), array("B")

    def require_room(height: int) -> None:
        what = f"a game of {len(secrets):,} secrets and {height:,} guesses or more"
        require_small(what, size := len(secrets) * height * cells.itemsize, MAX_STORED_BYTES)
        require_memory(what, 2 * size, memory)

    require_room(len(secrets))
    for line, (name, *row) in rows:
        if (guess := as_text(name)) in guesses:
            raise UnreadableError(f"line {line}: the guess {quoted(guess)} has a row already")
        if not guess or len(row) > len(secrets):
            raise UnreadableError(
                f"line {line}: a row must have a guess, and then a cell for each of the"
                f" {len(secrets):,} secrets"
            )
        row += [""] * (len(secrets) - len(row))
        for secret in (s for s in compress(secrets, map(not_, row)) if s != guess):
            raise UnreadableError(
                f"line {line}: {quoted(guess)} has no feedback under {quoted(secret)}"
            )
        guesses[guess] = len(guesses)
        cells = extended(cells, list(map(numbers.__getitem__, row)), len(numbers))
        require_room(len(guesses))
    for secret in (secret for secret in secrets if secret not in guesses):
        raise UnreadableError(f"the secret {quoted(secret)} has no row, so no guess could win")
    if len(lowered := {cell.casefold(): cell for cell in numbers}) < len(numbers):
        odd = next(cell for cell in numbers if lowered[cell.casefold()] != cell)
        twins = f"{quoted(odd)} and {quoted(lowered[odd.casefold()])}"
        warnings.warn(f"the table's {twins} count as different feedback", PegwiseWarning, 2)
    return secrets, guesses, list(numbers), cells
