"""The word jobs that call the Python API. Each prints its own time, and a checksum as its total.

Usage: words.py masks|numpy-masks|rank FILE, or words.py rank-random COUNT
"""

import json
import random
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pegwise

if TYPE_CHECKING:
    from numpy.typing import NDArray


def numpy_masks(words: list[str]) -> "NDArray[Any]":
    """Return all the masks by plain NumPy, for one guess at a time."""
    import numpy as np

    letters = np.frombuffer("".join(words).encode(), np.uint8).reshape(len(words), -1).T.copy()
    masks = np.zeros((len(words), len(words)), np.uint8)
    for row, guess in zip(masks, letters.T, strict=True):
        green = letters == guess[:, None]
        for place, letter in enumerate(guess):
            present = ((letters == letter) & ~green).sum(axis=0, dtype=np.uint8)
            taken = (~green[:place][guess[:place] == letter]).sum(axis=0, dtype=np.uint8)
            row *= 3
            row += np.where(green[place], np.uint8(2), present > taken)
    return masks


def random_words(count: int) -> list[str]:
    """Return distinct strings of five letters, the common letters likelier."""
    rng = random.Random(0)
    words: set[str] = set()
    while len(words) < count:
        words.add("".join(rng.choices("seaoriltnudypmchgbkfwvzjxq", range(30, 4, -1), k=5)))
    return sorted(words)


def main(job: str, source: str) -> None:
    """Run one job."""
    words = random_words(int(source)) if job == "rank-random" else Path(source).read_text().split()
    game = pegwise.Words(words)
    score_matrix = pegwise.score_matrix if job == "masks" else None  # Imports NumPy.
    started = time.perf_counter()
    if job.startswith("rank"):
        total = pegwise.Position(game).rank(top=None, strategy="knuth")[0].largest
        seconds = time.perf_counter() - started
    else:
        masks = score_matrix(game) if score_matrix else numpy_masks(words)
        seconds = time.perf_counter() - started
        total = int(masks[::97].sum())
    print(json.dumps({"seconds": seconds, "total": total}))


if __name__ == "__main__":
    main(*sys.argv[1:])
