"""Time the batched environment on 4x6, with each observation. Usage: agents.py [STEPS]

Half of the guesses fit the feedback, as in logs.py. Only the steps of the second half of a run are
timed, in CPU seconds. A step that only begins a new game is not counted.
"""

import resource
import sys
import time

import numpy as np

from pegwise.envs import make_vec

GAMES, ROWS = 1024, 8


def rate(reward: str, observation: str, steps: int) -> float:
    """Return the moves a second. A twin with the same seed tells which secrets fit."""
    env = make_vec(GAMES, rows=ROWS, reward=reward, observation=observation)
    twin, rng = make_vec(GAMES, rows=ROWS, observation="secrets"), np.random.default_rng(0)
    env.reset(seed=0)
    (fits, _), is_over = twin.reset(seed=0), np.zeros(GAMES, np.bool_)
    moves, seconds, batches = 0, 0.0, steps // GAMES
    for batch in range(batches):
        if batch == batches // 2:
            moves, seconds = 0, 0.0
        fitting = (fits * rng.integers(1, 128, fits.shape, np.int8)).argmax(axis=1)
        actions = np.where(rng.random(GAMES) < 0.5, fitting, rng.integers(len(fits.T), size=GAMES))
        started = time.process_time()
        env.step(actions)
        moves, seconds = moves + int((~is_over).sum()), seconds + time.process_time() - started
        fits, _, is_over, _, _ = twin.step(actions)
    return moves / seconds


if __name__ == "__main__":
    for name in ("win", "regret"):
        for shown in ("indices", "one-hot", "secrets"):
            speed = rate(name, shown, int(sys.argv[1]) if sys.argv[1:] else 200_000)
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
            print(f"{name:<8}{shown:<9}{speed:>12,.0f} moves a second; peak {peak} MB")
