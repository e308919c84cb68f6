"""An environment of one game at a time."""

from typing import Any, ClassVar, Generic, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..arguments import one_of, whole_number
from ..errors import IllegalGuessError, OptionError, quoted
from ..play.grading import Grade
from ..positions.boards import Boards
from ..positions.codemakers import chosen_secrets
from . import pictures
from .episode import Episode
from .observations import NOTHING, observations
from .setting import Setting

Observation = TypeVar("Observation")
Action = TypeVar("Action")
Info = dict[str, Any]
Shown = NDArray[Any]


def fixed_secret(setting: Setting, secret: object) -> int:
    """Return the code of a secret that is given as text, or as an index into `game.secrets`."""
    secrets = setting.game.secrets
    if not isinstance(secret, str | list | tuple):
        secret = secrets[whole_number("the secret's index", secret, 0, len(secrets) - 1)]
    start = Boards([setting.start])
    return chosen_secrets(start, None, secret).revealed(start)[0]


def secret_option(options: Info | None) -> Any:
    """Return the one option of `reset`."""
    for name in (options or {}).keys() - {"secret"}:
        raise OptionError(f"reset takes only the option secret, not {quoted(name)}")
    return (options or {}).get("secret")


class Environment(gymnasium.Env[Observation, Action], Generic[Observation, Action]):
    """What the environment of indices and that of words have in common."""

    metadata: ClassVar[Info] = {"render_modes": pictures.MODES, "render_fps": 2}  # type: ignore[misc]

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._setting = Setting(**options)
        self.game, self.rows = self._setting.game, self._setting.rows
        if render_mode is not None:
            self.render_mode = one_of("the render mode", render_mode, tuple(pictures.MODES))
        self._episode: Episode | None = None

    def give_up(self) -> float:
        """End a game that is cut short, and return the reward of losing it: 0 if it is over."""
        if self._episode is None or self._episode.is_over:
            return 0.0
        return self._taken(*self._episode.given_up())[1]

    def render(self) -> Any:
        rules, moves = self._setting.rules, self._episode.moves if self._episode else ()
        if self.render_mode == "rgb_array":
            return pictures.as_picture(rules, moves, self.rows)
        return self.render_mode and pictures.as_text(rules, moves)

    def _begin(self, seed: int | None, options: Info | None) -> Episode:
        super().reset(seed=seed)
        setting = self._setting
        if (given := secret_option(options)) is None:
            secret = setting.rules.secrets[int(setting.draw(self.np_random, 1)[0])]
        else:
            secret = fixed_secret(setting, given)
        self._episode = Episode.begun(setting, secret)
        return self._episode

    def _going_on(self) -> Episode:
        if self._episode is None or self._episode.is_over:
            raise IllegalGuessError("no game is going on; call reset")
        return self._episode

    def _taken(
        self, episode: Episode, reward: float, grade: Grade | None
    ) -> tuple[Episode, float, Info]:
        self._episode = episode
        info = self._info(episode, grade) | {"legal": episode.moves[-1] is not None}
        if episode.is_over:
            info |= {
                "won": episode.is_won,
                "secret": self._setting.rules.decode(*episode.maker.revealed(episode.boards)),
            }
        return episode, reward, info

    def _info(self, episode: Episode, grade: Grade | None) -> Info:
        info: Info = {"regret": grade.regret, "exact": grade.exact} if grade else {}
        return info | ({} if episode.best is None else {"best": self._action(episode.best)})

    def _action(self, guess: int) -> Action:
        raise NotImplementedError


class Codebreaker(Environment[Shown, Any]):
    """An action is an index into `game.guesses`. `observations.py` has what can be shown."""

    def __init__(self, observation: str = "indices", **options: Any) -> None:
        super().__init__(**options)
        self._seen = observations(observation, self._setting, 1)
        self.observation_space = self._seen.space
        self.action_space = spaces.Discrete(len(self.game.guesses))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Shown, Info]:
        episode = self._begin(seed, options)
        self._seen.clear(0)
        return self._seen.shown()[0], self._info(episode, None)

    def step(self, action: Any) -> tuple[Shown, float, bool, bool, Info]:
        guesses = self._setting.rules.guesses
        index = whole_number("an action", action, 0, len(guesses) - 1)
        episode, reward, info = self._taken(*self._going_on().after(guesses[index]))
        row = episode.moves[-1]
        self._seen.add(0, len(episode.moves) - 1, index, row[1] if row else NOTHING)
        return self._seen.shown()[0], reward, episode.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Return whether each action is legal, as MaskablePPO asks for it."""
        if self._episode is None or self._setting.rules.mode == "normal":
            return np.ones(len(self.game.guesses), np.bool_)
        mask = np.zeros(len(self.game.guesses), np.bool_)
        mask[self._episode.legal()] = True
        return mask

    def _info(self, episode: Episode, grade: Grade | None) -> Info:
        return super()._info(episode, grade) | {"action_mask": self.action_masks().view(np.int8)}

    def _action(self, guess: int) -> int:
        return self._setting.rules.guesses.index(guess)
