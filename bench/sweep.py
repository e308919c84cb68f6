"""Play one game with `auto` in every kind of game, and show the slowest moves and the most memory.

It covers each board with each --repeats and mode, and each dictionary at each length. A game runs
in a process of its own, on one thread. Times are CPU seconds, without loading the game.
"""

import argparse
import resource
import sys
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from fnmatch import fnmatch
from itertools import product
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import pegwise

DICTIONARIES = Path("/usr/share/dict")
SHOWN = 12


class Result(NamedTuple):
    """One game."""

    name: str
    seconds: float
    """Of its slowest move."""
    row: int
    secrets: int
    """That fitted before that move."""
    megabytes: float


def all_games() -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each game's name and options."""
    boards = product(range(1, 13), range(2, 17), ("any", "guesses", "none"), ("normal", "strict"))
    for pegs, colors, repeats, mode in boards:
        if repeats == "any" or pegs <= colors:
            board = f"{pegs}x{colors}"
            yield f"{board} {repeats} {mode}", {"name": board, "repeats": repeats, "mode": mode}
    lists = sorted(
        {path.resolve() for path in DICTIONARIES.glob("*") if path.stat().st_size > 1 << 16}
    )
    for path, length, mode in product(lists, range(2, 11), ("normal", "hard", "strict")):
        yield f"{path.name} {length} {mode}", {"answers": path, "length": length, "mode": mode}


def play(name: str, options: dict[str, Any]) -> Result:
    """Play against a secret that depends only on the game's name."""
    warnings.simplefilter("ignore", pegwise.PegwiseWarning)
    game = pegwise.game(**options)
    secret, position = Random(name).choice(game.secrets), pegwise.Position(game)
    moves = []
    while not position.solved:
        started, before = time.process_time(), position
        guess = position.best()
        position = position.after(guess, game.score(guess, secret))
        moves.append((time.process_time() - started, len(position.history), before.count))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Result(name, *max(moves), peak / 2 ** (20 if sys.platform == "darwin" else 10))


def main() -> None:
    """Run the games that the arguments name."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "patterns", nargs="*", default=["*"], help="such as '5x* any *' or 'french *'"
    )
    parser.add_argument("--every", type=int, default=1, metavar="N", help="play only each Nth game")
    parser.add_argument("--processes", type=int, default=1)
    options = parser.parse_args()
    games = [game for game in all_games() if any(fnmatch(game[0], p) for p in options.patterns)]
    with ProcessPoolExecutor(options.processes, max_tasks_per_child=1) as pool:
        results = list(pool.map(play, *zip(*games[:: options.every], strict=True)))
    for title, figure in (("slowest moves", "seconds"), ("most memory", "megabytes")):
        print(f"\nThe {title}, of {len(results)} games")
        for each in sorted(results, key=lambda result: -getattr(result, figure))[:SHOWN]:
            print(
                f"{each.name:<36}{each.seconds:6.2f} s in row {each.row:>2},"
                f" with {each.secrets:>19,} left {each.megabytes:5.0f} MB"
            )


if __name__ == "__main__":
    main()
