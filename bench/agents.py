"""Time the batched environment on 4x6, beside a plain NumPy loop. Usage: agents.py [STEPS]

Half of the guesses fit the feedback, as in logs.py. Only the steps of the second half of a run are
timed, in CPU seconds. A step that only begins a new game is not counted.
"""

import resource
import sys
import time

import numpy as np

import pegwise
from pegwise.envs import make_vec

GAMES, ROWS = 1024, 8


def rates(reward: str, steps: int) -> tuple[float, float]:
    """Return the moves a second of the environment, and of a loop that keeps what still fits."""
    table, rng = pegwise.score_matrix(pegwise.Pegs()), np.random.default_rng(0)
    env, fits = make_vec(GAMES, rows=ROWS, reward=reward), np.ones((GAMES, len(table)), np.bool_)
    secrets, is_over = rng.integers(len(table), size=GAMES), np.zeros(GAMES, np.bool_)
    env.reset(seed=0)
    moves, ours, plain, batches = 0, 0.0, 0.0, steps // GAMES
    for batch in range(batches):
        if batch == batches // 2:
            moves, ours, plain = 0, 0.0, 0.0
        fitting = (fits * rng.integers(1, 256, fits.shape, np.uint8)).argmax(axis=1)
        actions = np.where(rng.random(GAMES) < 0.5, fitting, rng.integers(len(table), size=GAMES))
        started = time.process_time()
        shown, _, has_ended, _, _ = env.step(actions)
        stepped = time.process_time()
        _ = fits & (table[actions] == table[actions, secrets][:, None])
        ours, plain = ours + stepped - started, plain + time.process_time() - stepped
        last = shown[np.arange(GAMES), (shown[:, :, 0] >= 0).sum(axis=1) - 1, 1]
        fits &= table[actions] == last[:, None]
        fits[is_over], moves, is_over = True, moves + int((~is_over).sum()), has_ended
    return moves / ours, moves / plain


if __name__ == "__main__":
    for name in ("win", "regret"):
        rate, by_hand = rates(name, int(sys.argv[1]) if sys.argv[1:] else 200_000)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        print(f"{name:<8}{rate:>12,.0f} moves a second; plain loop {by_hand:,.0f}; peak {peak} MB")
