"""The last two guesses of a set that must tell all secrets apart.

Each guess gets a word with a bit for each of 64 pairs of secrets that are still alike, set if it
leaves them so. Two guesses can finish only if no bit is set in both. Few do, and those are tried
on further pairs, and at last in full.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import chain, islice, pairwise, zip_longest
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..engine.budget import Budget, spend
from ..engine.interface import CodeArray
from .splits import CALL_WORK, Codes, Split, Splitter, as_codes

Indices: TypeAlias = NDArray[np.intp]

BITS, WORDS = 64, 4
BLOCK = 1 << 18
"""The pairs of guesses that are tried in one step."""


def last_two(splitter: Splitter, split: Split, guesses: Codes, budget: Budget) -> Split | None:
    """Return the split with up to two more of these guesses, if it then has no part left."""
    if not split.parts:
        return split
    for ones, others in _disjoint(_alike(splitter, split, guesses, budget), budget):
        for part in split.parts:
            if not len(ones):
                break
            both = _table(splitter, guesses[np.concatenate((ones, others))], part, budget)
            joint = np.sort(both[: len(ones)].astype(np.uint32) << 16 | both[len(ones) :])
            is_kept = (joint[:, 1:] != joint[:, :-1]).all(1)
            ones, others = ones[is_kept], others[is_kept]
        if len(ones):
            added = dict.fromkeys((int(guesses[ones[0]]), int(guesses[others[0]])))
            return reduce(splitter.after, added, split)
    return None


def _table(splitter: Splitter, guesses: Codes, secrets: CodeArray, budget: Budget) -> NDArray[Any]:
    table = np.empty(
        (len(guesses), len(secrets)), "u1" if splitter.engine.rules.win < 256 else "u2"
    )
    splitter.engine.score_matrix(as_codes(guesses), secrets, table.reshape(-1).data)
    spend(budget, 2 * CALL_WORK + 20 * table.size)
    return table


def _alike(splitter: Splitter, split: Split, guesses: Codes, budget: Budget) -> NDArray[np.uint64]:
    """Return `WORDS` rows of words. Neighbors in a part are the hardest to tell apart."""
    by_part = zip_longest(*map(pairwise, split.parts[:BITS]))
    pairs = list(islice(filter(None, chain.from_iterable(by_part)), BITS * WORDS))
    ends = np.resize(np.array(pairs, np.uint64), (BITS * WORDS, 2))
    table = _table(splitter, guesses, as_codes(ends.T.ravel()), budget)
    is_alike = table[:, : len(ends)] == table[:, len(ends) :]
    return np.ascontiguousarray(np.packbits(is_alike, 1).view(np.uint64).T)


def _disjoint(words: NDArray[np.uint64], budget: Budget) -> Iterator[tuple[Indices, Indices]]:
    """Yield the pairs of guesses that have no bit in common. A guess may be paired with itself."""
    count = words.shape[1]
    for first in range(0, count, step := max(1, min(BLOCK // count, count // 4 + 1))):
        spend(budget, CALL_WORK + 12 * step * (count - first))
        common = words[0, first : first + step, None] & words[0, first:]
        ones, others = np.divmod(np.flatnonzero(common == 0), count - first)
        ones, others = ones + first, others + first
        for row in words[1:]:
            is_kept = (row[ones] & row[others]) == 0
            ones, others = ones[is_kept], others[is_kept]
        yield ones, others
