"""Train one small agent on 3x3 with each reward. Usage: train.py [GAMES]

The agent is a table: for the rows so far, the mean return of each guess. It plays the best guess of
its table, or now and then a random one. It needs the extra `envs`.
"""

import random
import sys
from collections import defaultdict

import gymnasium
import numpy as np
from numpy.typing import NDArray

import pegwise.envs

GAME, ROWS, EXPLORING, SEEDS = pegwise.Pegs(3, 3), 6, 0.2, 3
UNTRIED = -100.0
"""Below any return, so that no reward is favored by where its scale begins."""
Table = defaultdict[bytes, NDArray[np.float64]]


def mean_guesses(values: Table) -> float:
    """Play the table against every secret. A lost game counts one guess more than the rows."""
    env = gymnasium.make("pegwise/Codebreaker-v0", game=GAME, rows=ROWS, reward="guesses")
    total = 0.0
    for secret in GAME.secrets:
        (rows, _), is_over = env.reset(options={"secret": secret}), False
        while not is_over:
            rows, reward, is_over, _, _ = env.step(int(values[rows.tobytes()].argmax()))
            total -= float(reward)
    return total / len(GAME.secrets)


def trained(reward: str, games: int, seed: int) -> list[float]:
    """Return the mean guesses after a tenth of the games, and after all."""
    env = gymnasium.make("pegwise/Codebreaker-v0", game=GAME, rows=ROWS, reward=reward)
    rng, actions, means = random.Random(seed), len(GAME.guesses), []
    values: Table = defaultdict(lambda: np.full(actions, UNTRIED))
    visits: Table = defaultdict(lambda: np.zeros(actions))
    env.reset(seed=seed)
    for game in range(1, games + 1):
        (rows, _), is_over, played = env.reset(), False, []
        while not is_over:
            state = rows.tobytes()
            explores = rng.random() < EXPLORING or not visits[state].any()
            action = rng.randrange(actions) if explores else int(values[state].argmax())
            rows, gained, is_over, _, _ = env.step(action)
            played.append((state, action, float(gained)))
        later = 0.0
        for state, action, gained in reversed(played):
            # A regret already counts the best play after it, so it needs no sum.
            later = gained if reward == "regret" else later + gained
            visits[state][action] += 1
            values[state][action] += (later - values[state][action]) / visits[state][action]
        if game in (games // 10, games):
            means.append(mean_guesses(values))
    return means


def main(games: int) -> None:
    """Print the mean of a few runs for each reward."""
    print(f"The best play takes {pegwise.build(GAME, 'optimal').average:.2f} guesses.")
    print(f"{'reward':<10}{f'after {games // 10:,}':>14}{f'after {games:,}':>14} games")
    for reward in ("win", "guesses", "regret"):
        early, late = np.mean([trained(reward, games, seed) for seed in range(SEEDS)], axis=0)
        print(f"{reward:<10}{early:>14.2f}{late:>14.2f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 5_000)
