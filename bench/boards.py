"""Play four boards of Wordle beside a simple rule, on the same games. Usage: boards.py [GAMES]

The rule opens with salet, and plays a secret once it is known. Else it plays the guess with the
most entropy, summed over the boards, plus 3 bits times its chance to win each.
"""

import os
import sys
from collections.abc import Sequence

import numpy as np

import pegwise
from pegwise.games.game import rules_of
from pegwise.games.setup import Setup
from pegwise.positions.boards import Boards
from pegwise.positions.codemakers import secret_drawer
from pegwise.positions.situation import Situation

BOARDS, ROWS = 4, 9


def by_the_rule(game: pegwise.Game, secrets: Sequence[str]) -> int:
    """Return the length of one game."""
    boards, guess, length = [(pegwise.Position(game), secret) for secret in secrets], "salet", 1
    while boards := [(at.after(guess, game.score(guess, s)), s) for at, s in boards if s != guess]:
        length += 1
        if known := [secret for at, secret in boards if at.count == 1]:
            guess = known[0]
            continue
        worth = np.zeros(len(game.guesses))
        for position, _ in boards:
            left, count = position.candidates(), position.count
            sizes = np.arange(count + 1)
            costs = sizes * np.log2(np.maximum(sizes, 1)) / count
            worth -= costs[pegwise.partition_counts(game, None, left)].sum(axis=1)
            worth[list(map(game.guesses.index, left))] += 3 / count
        guess = game.guesses[int(worth.argmax())]
    return length


def main(games: int) -> None:
    """Print the mean and the games lost of each."""
    folder = os.environ["PEGWISE_WORDLE_LISTS"]
    game = pegwise.Words(f"{folder}/answers-2315.txt", f"{folder}/guesses-12972.txt")
    ours = pegwise.simulate(game, games, boards=BOARDS, threads=1)
    print(
        f"pegwise   {ours.average:.3f} +- {ours.standard_error:.3f},"
        f" {sum(ours.distribution[ROWS:])} lost, {sum(ours.distribution[ROWS - 1 : ROWS])} won on"
        f" the last row; slowest move {ours.slowest_move_seconds:.2f} s",
        flush=True,
    )
    draw = secret_drawer(
        start := Boards.starting(Situation(rules := rules_of(game)), Setup(BOARDS))
    )
    secrets = (list(map(rules.decode, draw(0, number).revealed(start))) for number in range(games))
    lengths = np.array([by_the_rule(game, each) for each in secrets])
    print(
        f"the rule  {lengths.mean():.3f} +- {lengths.std() / games**0.5:.3f},"
        f" {(lengths > ROWS).sum()} lost, {(lengths == ROWS).sum()} won on the last row"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
