"""Grade a log of games, and print the moves a second.

Each game starts with one of a few openers, and goes on with random guesses, of which half fit the
feedback. A version without `Reviewer` grades the games one by one, on one thread.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pegwise


def log_of(game: pegwise.Game, games: int, openers: int, rows: int) -> Iterator[dict[str, Any]]:
    """Yield the same games each time."""
    rng = random.Random(0)
    firsts = rng.sample(list(game.secrets), openers)
    for _ in range(games):
        secret, guesses = rng.choice(game.secrets), [rng.choice(firsts)]
        position = pegwise.Position(game)
        while guesses[-1] != secret and len(guesses) < rows:
            position = position.after(guesses[-1], game.score(guesses[-1], secret))
            guesses.append(rng.choice(rng.choice([position.candidates(), game.secrets])))
        yield {"secret": secret, "guesses": guesses}


def _compare_quick(game: pegwise.Game, log: list[dict[str, Any]]) -> None:
    """Print CPU times and errors. The first game is not timed, as it also settles the start."""
    regrets, seconds = [], []
    for quick in (False, True):
        reviewer = pegwise.Reviewer(game, threads=1, quick=quick)
        reviewer.review(**log[0])
        started = time.process_time()
        regrets.append([move.regret for played in log[1:] for move in reviewer.review(**played)])
        seconds.append(time.process_time() - started)
    errors = [abs(full - rough) for full, rough in zip(*regrets, strict=True)]
    figures = {"mean error": sum(errors) / len(errors), "largest error": max(errors)}
    print(json.dumps({"times as fast": seconds[0] / seconds[1], **figures}))


def main() -> None:
    """Print the time, with the number of moves as the total."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="+", help="a name, or the files of answers and of guesses")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--openers", type=int, default=20)
    parser.add_argument("--rows", type=int, default=8)
    parser.add_argument("--threads", type=int)
    parser.add_argument("--quick", action="store_true", help="compare quick grading with full")
    options = parser.parse_args()
    if len(options.game) == 1:
        game = pegwise.game(*options.game)
    else:
        game = pegwise.Words(*(Path(name).read_text().split() for name in options.game))
    log = list(log_of(game, options.games, options.openers, options.rows))
    if options.quick:
        _compare_quick(game, log)
        return
    started = time.perf_counter()
    if hasattr(pegwise, "Reviewer"):
        reviews = list(pegwise.Reviewer(game, threads=options.threads).review_all(log))
    else:
        reviews = [pegwise.review(game, **played) for played in log]
    seconds = time.perf_counter() - started
    moves = sum(len(review) for review in reviews if isinstance(review, list))
    print(json.dumps({"total": moves, "seconds": seconds, "moves a second": moves / seconds}))


if __name__ == "__main__":
    main()
