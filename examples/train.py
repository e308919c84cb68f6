"""Train a small neural policy on 3x3 with each reward, in NumPy alone.

Usage: train.py [UPDATES [CHART]]. It needs the extra `envs`, and for a chart Matplotlib.
"""

import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

import pegwise.envs

GAME, ROWS, GAMES, SEEDS = pegwise.Pegs(3, 3), 6, 108, 5
HIDDEN, PACE, DISCOUNT, CHECKS = 64, 0.01, 0.9, 20
REWARDS = ("win", "guesses", "regret")

Floats = NDArray[np.float64]


class Policy:
    """One hidden layer, trained by the policy gradient and RMSProp."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        self._layers = [
            rng.normal(0, 0.2, (inputs + 1, HIDDEN)),
            np.zeros((HIDDEN, len(GAME.guesses))),
        ]
        self._scales = [np.zeros_like(layer) for layer in self._layers]

    def forward(self, seen: Floats) -> tuple[Floats, Floats, Floats]:
        """Return the inputs with a bias, the hidden layer, and the chance of each action."""
        inputs = np.column_stack((seen.reshape(len(seen), -1), np.ones(len(seen))))
        scores = (hidden := np.tanh(inputs @ self._layers[0])) @ self._layers[1]
        odds = np.exp(scores - scores.max(1, keepdims=True))
        return inputs, hidden, odds / odds.sum(1, keepdims=True)

    def learn(self, seen: Floats, actions: NDArray[np.intp], advantages: Floats) -> None:
        """Make the actions likelier that did better than others."""
        inputs, hidden, chances = self.forward(seen)
        outer = (np.eye(chances.shape[1])[actions] - chances) * advantages[:, None]
        inner = outer @ self._layers[1].T * (1 - hidden**2)
        slopes = inputs.T @ inner, hidden.T @ outer
        for layer, scale, slope in zip(self._layers, self._scales, slopes, strict=True):
            scale += (slope**2 - scale) / 20
            layer += PACE * slope / (np.sqrt(scale) + 1e-8)


def mean_guesses(policy: Policy, observation: str) -> float:
    """Play the likeliest actions against every secret. A lost game counts one guess more."""
    count = len(GAME.secrets)
    env = pegwise.envs.make_vec(
        count, game=GAME, rows=ROWS, reward="guesses", observation=observation
    )
    (seen, _), is_on, total = env.reset(options={"secret": range(count)}), np.ones(count, bool), 0.0
    for _ in range(ROWS):
        seen, rewards, is_over, _, _ = env.step(policy.forward(seen)[2].argmax(1))
        total, is_on = total - rewards[is_on].sum(), is_on & ~is_over
    return total / count


def curve(reward: str, observation: str, updates: int, seed: int) -> Iterator[float]:
    """Yield the mean guesses as a policy learns."""
    env = pegwise.envs.make_vec(GAMES, game=GAME, rows=ROWS, reward=reward, observation=observation)
    rng = np.random.default_rng(seed)
    policy = Policy(env.reset(seed=seed)[0][0].size, rng)
    for update in range(1, updates + 1):
        (seen, _), is_on, steps = env.reset(), np.ones(GAMES, bool), []
        for _ in range(ROWS):
            actions = (policy.forward(seen)[2].cumsum(1)[:, :-1] < rng.random((GAMES, 1))).sum(1)
            later, rewards, is_over, _, _ = env.step(actions)
            steps.append((seen, actions, rewards * is_on, is_on))
            seen, is_on = later, is_on & ~is_over
        seen, actions, returns, is_on = map(np.array, zip(*steps, strict=True))
        # A regret already counts the best play after it, so it needs no sum.
        for row in reversed(range(ROWS - 1)) if reward != "regret" else ():
            returns[row] += DISCOUNT * returns[row + 1]
        returns -= returns.sum(1, keepdims=True) / np.maximum(is_on.sum(1, keepdims=True), 1)
        policy.learn(seen[is_on], actions[is_on], returns[is_on])
        if update % (updates // CHECKS) == 0:
            yield mean_guesses(policy, observation)


def draw(curves: dict[str, dict[str, Floats]], games: int, best: float, path: str) -> None:
    """Draw the mean and the range of the seeds."""
    from matplotlib import pyplot

    pyplot.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "pegwise", "font.size": 9})
    figure, panels = pyplot.subplots(1, len(curves), figsize=(8, 3), sharey=True, layout="tight")
    played = np.linspace(games / CHECKS, games, CHECKS)
    for panel, (observation, by_reward) in zip(panels, curves.items(), strict=True):
        for reward, runs in by_reward.items():
            panel.plot(played, runs.mean(0), label=reward)
            panel.fill_between(played, runs.min(0), runs.max(0), alpha=0.2)
        panel.axhline(best, color="grey", linestyle=":", label="the best play")
        panel.set(title=f'observation="{observation}"', xlabel="games")
    panels[0].set_ylabel("mean guesses")
    panels[-1].legend(frameon=False)
    figure.savefig(path, metadata={"Date": None, "Creator": None})


def main(updates: int, chart: str | None) -> None:
    """Print where each reward ends, over some seeds."""
    print(f"The best play takes {(best := pegwise.build(GAME, 'optimal').average):.2f} guesses.")
    curves: dict[str, dict[str, Floats]] = {"one-hot": {}, "secrets": {}}
    for observation, by_reward in curves.items():
        for reward in REWARDS:
            runs = np.array([list(curve(reward, observation, updates, n)) for n in range(SEEDS)])
            by_reward[reward], last = runs, runs[:, -1]
            spread = f"({last.min():.2f} to {last.max():.2f})"
            print(f"{observation:<9}{reward:<9}{last.mean():.2f} {spread}")
    if chart:
        draw(curves, updates * GAMES, best, chart)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 240, sys.argv[2] if sys.argv[2:] else None)
