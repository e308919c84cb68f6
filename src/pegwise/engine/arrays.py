"""Feedback and partition sizes as NumPy arrays."""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..arguments import whole_number
from ..errors import LimitError, UnreadableError
from ..games.game import Game, rules_of
from ..games.rules import Rules
from ..resources import machine_memory, require_memory
from . import engine_for
from .interface import CodeArray

Selection: TypeAlias = Iterable[str | int] | str | int | None
"""Codes as text, or as indices into `game.guesses` or `game.secrets`. None means all of them."""


def score_matrix(
    game: Game, guesses: Selection = None, secrets: Selection = None
) -> NDArray[np.unsignedinteger[Any]]:
    """Return the feedback of each guess (rows) from each secret (columns).

    Feedback is an index into `game.feedbacks`: `uint8` up to 256 kinds, else `uint16`.
    """
    rows, columns = _Chosen(game, guesses, secrets=False), _Chosen(game, secrets, secrets=True)
    dtype = np.uint8 if len(game.feedbacks) <= 256 else np.uint16
    out = _allocate(rows.count, columns.count, dtype, rows.count + columns.count)
    if out.size:
        engine_for(rules_of(game)).score_matrix(rows.codes(), columns.codes(), out.reshape(-1).data)
    return out


def partition_counts(
    game: Game, guesses: Selection = None, secrets: Selection = None
) -> NDArray[np.unsignedinteger[Any]]:
    """Return how many secrets give each guess (rows) each of `game.feedbacks` (columns)."""
    rows, counted = _Chosen(game, guesses, secrets=False), _Chosen(game, secrets, secrets=True)
    words = rows.count + counted.count * (1 + game.length)
    out = _allocate(rows.count, len(game.feedbacks), np.uint32, words)
    if counted.count >> 32:
        raise LimitError(f"{counted.count:,} secrets are more than 32-bit counts can hold")
    if out.size:
        engine_for(rules_of(game)).partition_counts(
            rows.codes(), counted.codes(), out.reshape(-1).data
        )
    return out


def guess_indices(rules: Rules, codes: "CodeArray | None") -> NDArray[np.intp]:
    """Return the indices of some of a game's guesses, or of all."""
    if codes is None:
        count = rules.guesses.size
        require_memory(f"an array of {count:,}", 8 * count, machine_memory())
        return np.arange(count)
    return np.searchsorted(_all_guesses(rules), np.frombuffer(codes, np.uint64))


@lru_cache(2)
def _all_guesses(rules: Rules) -> NDArray[np.uint64]:
    return np.frombuffer(engine_for(rules).list_codes(secrets=False), np.uint64)


def _allocate(
    rows: int, columns: int, dtype: type[np.unsignedinteger[Any]], scratch_words: int
) -> NDArray[np.unsignedinteger[Any]]:
    needed = rows * columns * np.dtype(dtype).itemsize + 8 * scratch_words
    require_memory(f"an array of {rows:,} x {columns:,}", needed, machine_memory())
    return np.zeros((rows, columns), dtype)


class _Chosen:
    """A selection whose size is known before its codes are listed."""

    def __init__(self, game: Game, selection: Selection, *, secrets: bool) -> None:
        self._rules, self._secrets = rules_of(game), secrets
        self._all = self._rules.secrets if secrets else self._rules.guesses
        self._items: range | list[Any] | None
        if selection is None or isinstance(selection, range):
            self._items = selection
        elif isinstance(selection, np.ndarray):
            self._items = np.atleast_1d(selection).tolist()
        elif isinstance(selection, bytes):
            raise UnreadableError("codes must be text or indices, not bytes")
        elif isinstance(selection, str) or not isinstance(selection, Iterable):
            self._items = [selection]
        else:
            whole = game.secrets if secrets else game.guesses
            self._items = None if selection is whole else list(selection)
        self.count = len(self._all if self._items is None else self._items)

    def codes(self) -> CodeArray:
        if self._items is None:
            return engine_for(self._rules).list_codes(secrets=self._secrets)
        encode = self._rules.encode_secret if self._secrets else self._rules.encode_guess
        size = len(self._all)
        # Listing a code in C is some hundred times cheaper than computing one in Python.
        listed = size <= 100 * self.count
        codes = engine_for(self._rules).list_codes(secrets=self._secrets) if listed else self._all
        return array(
            "Q",
            (
                encode(item)
                if isinstance(item, str)
                else codes[whole_number("an index", item, -size, size - 1) % size]
                for item in self._items
            ),
        )
