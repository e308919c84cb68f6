"""Many games that step together. Feedback comes from one table, by NumPy."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..arguments import whole_number
from ..engine import engine_for
from ..engine.interface import CodeArray
from ..errors import IllegalGuessError, OptionError
from .episode import Episode
from .observations import NOTHING, observations
from .setting import Setting
from .single import Info, Shown, fixed_secret, secret_option

MAX_GAMES = 1 << 20

Flags = NDArray[np.bool_]


class _Actions(spaces.MultiDiscrete):
    """Its `sample` also takes the masks as one array, which is how `info` has them."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        return super().sample(tuple(mask) if isinstance(mask, np.ndarray) else mask, probability)


class CodebreakerBatch(VectorEnv[Shown, Any, Any]):
    """`Codebreaker` for many games. The step after a game's end begins a new one in its place.

    A mode, a table that would be too big, or a regret that may be an estimate need an `Episode`
    for each game.
    """

    metadata: ClassVar[Info] = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # type: ignore[misc]

    def __init__(
        self, num_envs: int, observation: str = "indices", render_mode: None = None, **options: Any
    ) -> None:
        if render_mode is not None:
            raise OptionError('a batch has no render_mode; use vectorization_mode="sync"')
        self.num_envs = count = whole_number("the number of games", num_envs, 1, MAX_GAMES)
        self._setting = setting = Setting(**options)
        self.game, self.rows, rules = setting.game, setting.rows, setting.rules
        self._seen = observations(observation, setting, count)
        self.single_observation_space = self._seen.space
        self.single_action_space = spaces.Discrete(rules.guesses.size)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = _Actions(np.full(count, rules.guesses.size))
        is_plain = rules.mode == "normal" and not setting.start.belief.is_adversarial
        is_plain = is_plain and bool(not setting.is_graded or setting.grader(0).settled)
        self._table = setting.table if is_plain else None
        self._guesses = engine_for(rules).list_codes(secrets=False)
        self._hidden = engine_for(rules).list_codes(secrets=True)
        self._indices = dict(zip(self._guesses, range(len(self._guesses)), strict=True))
        self._episodes: dict[int, Episode] = {}
        self._fitting: dict[int, CodeArray] = {}
        """With a table and regret: the secrets that each game has left."""
        self._secrets, self._played = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self._is_over: Flags | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Shown, Info]:
        super().reset(seed=seed)
        secrets = None
        if (given := secret_option(options)) is not None:
            given = [given] * self.num_envs if np.ndim(given) == 0 else given
            if len(given) != self.num_envs:
                raise OptionError(f"give one secret, or one for each of the {self.num_envs} games")
            index = self._setting.rules.secrets.index
            secrets = np.array([index(fixed_secret(self._setting, secret)) for secret in given])
        self._is_over = np.zeros(self.num_envs, np.bool_)
        self._begin(np.arange(self.num_envs), secrets)
        return self._seen.shown(), self._with_masks(self._info())

    def step(self, actions: Any) -> tuple[Shown, NDArray[np.float64], Flags, Flags, Info]:
        if self._is_over is None:
            raise IllegalGuessError("no game is going on; call reset")
        actions, count = np.asarray(actions), self.num_envs
        is_right = actions.shape == (count,) and actions.dtype.kind in "iu"
        if not (is_right and 0 <= actions.min() <= actions.max() < len(self._guesses)):
            raise OptionError(f"give {count} whole numbers from 0 to {len(self._guesses) - 1}")
        live, ended = np.flatnonzero(~self._is_over), np.flatnonzero(self._is_over)
        feedbacks, rewards = np.full(count, NOTHING), np.zeros(count)
        exact = np.ones(count, np.bool_)
        if self._table is None:
            feedbacks[live], rewards[live], exact[live] = self._one_by_one(live, actions[live])
        else:
            feedbacks[live] = self._table[actions[live], self._secrets[live]]
            if self._setting.is_graded:
                rewards[live] = self._by_regret(live, actions[live], feedbacks[live])
        self._seen.add(live, self._played[live], actions[live], feedbacks[live])
        self._played += 1
        won, legal = feedbacks == self._setting.rules.win, (feedbacks != NOTHING) | self._is_over
        self._begin(ended, None)
        self._is_over = won | (self._played == self.rows)
        if self._table is not None and not self._setting.is_graded:
            rewards[live] = self._setting.plain_reward(won, self._is_over & ~won)[live]
        info = self._info() | {"won": won, "legal": legal}
        if self._setting.is_graded:
            info |= {"regret": 0.0 - rewards, "exact": exact}
        shown, cut = self._seen.shown(), np.zeros(count, np.bool_)
        return shown, rewards, self._is_over.copy(), cut, self._with_masks(info)

    def action_masks(self) -> Flags:
        """Return whether each action is legal in each game."""
        shape = self.num_envs, len(self._guesses)
        if self._setting.rules.mode == "normal":
            return np.broadcast_to(np.True_, shape)
        masks = np.zeros(shape, np.bool_)
        for game, episode in self._episodes.items():
            masks[game, episode.legal()] = True
        return masks

    def give_up(self) -> NDArray[np.float64]:
        """End the games that go on, and return the rewards of losing them. The others get 0."""
        rewards, setting = np.zeros(self.num_envs), self._setting
        if self._is_over is None:
            return rewards
        for game in np.flatnonzero(~self._is_over).tolist():
            left = self.rows - int(self._played[game])
            if self._table is None:
                self._episodes[game], rewards[game], _ = self._episodes[game].given_up()
            elif setting.is_graded and (settled := setting.grader(0).settled):
                rewards[game] = settled.expected(self._fitting[game], left) - left - 1
            else:
                rewards[game] = setting.quitting_reward(left)
        self._is_over[:] = True
        return rewards

    def _with_masks(self, info: Info) -> Info:
        """Add what Gymnasium's wrappers read to know which games have each key."""
        return info | {f"_{name}": np.ones(self.num_envs, np.bool_) for name in info}

    def _begin(self, games: NDArray[np.intp], secrets: NDArray[np.int64] | None) -> None:
        drawn = self._setting.draw(self.np_random, len(games)) if secrets is None else secrets
        self._secrets[games], self._played[games] = drawn, 0
        self._seen.clear(games)
        if self._table is None and len(games):
            fresh = Episode.begun(self._setting, 0)
            for game, secret in zip(games.tolist(), drawn.tolist(), strict=True):
                self._episodes[game] = fresh._replace(
                    maker=self._setting.codemaker(self._hidden[secret])
                )
        elif self._setting.is_graded:
            self._fitting.update(dict.fromkeys(games.tolist(), self._setting.start.state.secrets))

    def _by_regret(
        self, games: NDArray[np.intp], actions: NDArray[np.int64], feedbacks: NDArray[np.int64]
    ) -> list[float]:
        settled, fitting, rewards = self._setting.grader(0).settled, self._fitting, []
        assert settled
        columns = games, self.rows - self._played[games], actions, feedbacks
        for game, left, action, feedback in np.column_stack(columns).tolist():
            regret, parts = settled.regret(fitting[game], left, self._guesses[action])
            fitting[game] = parts.get(feedback, fitting[game])
            rewards.append(0.0 - regret)
        return rewards

    def _best(self) -> Iterator[int | None]:
        """Yield the best guess of each game that goes on."""
        if self._table is None:
            yield from (episode.best for episode in self._episodes.values())
        elif (settled := self._setting.grader(0).settled) and self._is_over is not None:
            rows = np.where(self._is_over, 0, self.rows - self._played).tolist()
            for secrets, left in zip(self._fitting.values(), rows, strict=True):
                yield settled.best(secrets, left) if left else None

    def _one_by_one(
        self, games: NDArray[np.intp], actions: NDArray[np.int64]
    ) -> tuple[list[int], list[float], list[bool]]:
        feedbacks, rewards, exact = [], [], []
        for game, action in zip(games.tolist(), actions.tolist(), strict=True):
            self._episodes[game], reward, grade = self._episodes[game].after(self._guesses[action])
            row = self._episodes[game].moves[-1]
            feedbacks.append(row[1] if row else NOTHING)
            rewards.append(reward)
            exact.append(not grade or grade.exact)
        return feedbacks, rewards, exact

    def _info(self) -> Info:
        info: Info = {"action_mask": self.action_masks().view(np.int8)}
        if self._setting.is_graded:
            info["best"] = np.array(
                [NOTHING if g is None else self._indices[g] for g in self._best()]
            )
        return info
