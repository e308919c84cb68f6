"""Many games that step together. Feedback comes from one table, by NumPy."""

from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ..arguments import whole_number
from ..engine import engine_for
from ..engine.arrays import score_matrix
from ..engine.interface import CodeArray
from ..errors import IllegalGuessError, OptionError
from .episode import Episode, Setting
from .single import NOTHING, Info, Rows, fixed_secret, index_spaces, secret_option

MAX_GAMES, MAX_TABLE = 1 << 20, 1 << 28

Flags = NDArray[np.bool_]


class CodebreakerBatch(VectorEnv[Rows, Any, Any]):
    """`Codebreaker` for many games. The step after a game's end begins a new one in its place.

    A mode, a table that would be too big, or a regret that may be an estimate need an `Episode`
    for each game.
    """

    metadata: ClassVar[Info] = {"autoreset_mode": AutoresetMode.NEXT_STEP}  # type: ignore[misc]

    def __init__(self, num_envs: int, **options: Any) -> None:
        self.num_envs = count = whole_number("the number of games", num_envs, 1, MAX_GAMES)
        self._setting = setting = Setting(**options)
        self.game, self.rows, rules = setting.game, setting.rows, setting.rules
        self.single_observation_space, self.single_action_space = index_spaces(setting)
        self.observation_space = batch_space(self.single_observation_space, count)
        self.action_space = batch_space(self.single_action_space, count)
        is_plain = rules.mode == "normal" and not setting.start.belief.is_adversarial
        is_plain = is_plain and bool(not setting.is_graded or setting.grader(0).settled)
        fits = rules.guesses.size * rules.secrets.size <= MAX_TABLE
        self._table = score_matrix(self.game) if is_plain and fits else None
        self._guesses = engine_for(rules).list_codes(secrets=False)
        self._hidden = engine_for(rules).list_codes(secrets=True)
        self._indices = dict(zip(self._guesses, range(len(self._guesses)), strict=True))
        self._episodes: dict[int, Episode] = {}
        self._fitting: dict[int, CodeArray] = {}
        """With a table and regret: the secrets that each game has left."""
        self._secrets, self._played = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self._shown = np.full((count, self.rows, 2), NOTHING, np.int64)
        self._is_over: Flags | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Rows, Info]:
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
        return self._shown.copy(), self._info()

    def step(self, actions: Any) -> tuple[Rows, NDArray[np.float64], Flags, Flags, Info]:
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
        self._shown[live, self._played[live]] = np.column_stack((actions[live], feedbacks[live]))
        self._played += 1
        won, legal = feedbacks == self._setting.rules.win, (feedbacks != NOTHING) | self._is_over
        self._begin(ended, None)
        self._is_over = won | (self._played == self.rows)
        if self._table is not None and not self._setting.is_graded:
            rewards[live] = self._setting.plain_reward(won, self._is_over & ~won)[live]
        info = self._info() | {"won": won, "legal": legal}
        if self._setting.is_graded:
            info |= {"regret": 0.0 - rewards, "exact": exact}
        return self._shown.copy(), rewards, self._is_over.copy(), np.zeros(count, np.bool_), info

    def _begin(self, games: NDArray[np.intp], secrets: NDArray[np.int64] | None) -> None:
        drawn = self._setting.draw(self.np_random, len(games)) if secrets is None else secrets
        self._secrets[games], self._played[games], self._shown[games] = drawn, 0, NOTHING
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
        shape, episodes = (self.num_envs, len(self._guesses)), self._episodes
        if self._setting.rules.mode == "normal":
            info: Info = {"action_mask": np.broadcast_to(np.int8(1), shape)}
        else:
            info = {"action_mask": np.zeros(shape, np.int8)}
            for game, episode in episodes.items():
                info["action_mask"][game, episode.legal()] = 1
        if self._setting.is_graded:
            info["best"] = np.array(
                [NOTHING if g is None else self._indices[g] for g in self._best()]
            )
        return info
