"""The environment in words."""

import string
from collections.abc import Sequence
from typing import Any

from gymnasium import spaces
from gymnasium.vector.utils import read_from_shared_memory

from .single import Environment, Info
from .wording import as_reply, described, read_reply, rows_left, told


class CodebreakerText(Environment[str, str]):
    """The first observation is the rules. An action is any reply, in which the guess is found."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        rules = self._setting.rules
        self._rules_text = described(self._setting)
        names = () if rules.symbols() else (*self.game.guesses, *map(str, rules.feedbacks))
        spelled = map(rules.decode, rules.guesses) if rules.has_word_lists else names
        # As text, and not a set, the letters have one order in every process.
        letters = "".join(sorted(set(string.printable).union(self._rules_text, *spelled)))
        self.observation_space = _Text(len(self._rules_text) + 2000, charset=letters)
        self.action_space = spaces.Text(1 << 16, min_length=0, charset=letters)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        return self._rules_text, self._info(self._begin(seed, options), None)

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        guess, why = read_reply(self._going_on(), action)
        episode, reward, info = self._taken(*self._going_on().after(guess))
        row = episode.moves[-1]
        said = told(self._setting.rules, *row) if row else f"{why} That used a row."
        if episode.is_over:
            ending = "You win!" if episode.is_won else f"You lose. The secret was {info['secret']}."
        else:
            ending = rows_left(episode)
        return f"{said} {ending}", reward, episode.is_over, False, info

    def _action(self, guess: int) -> str:
        return as_reply(self._setting.rules, guess)


class _Text(spaces.Text):
    """`AsyncVectorEnv` reads its shared memory once, and expects a view that stays up to date.

    Strings cannot be such a view, so this space has a reader that gives one.
    """


class _SharedTexts(Sequence[str]):
    def __init__(self, space: _Text, shared_memory: Any, n: int = 1) -> None:
        self._arguments, self._count = (space, shared_memory, n), n

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: Any) -> Any:
        return self.__deepcopy__(None)[index]

    def __deepcopy__(self, _: object) -> tuple[str, ...]:
        return tuple(read_from_shared_memory.dispatch(spaces.Text)(*self._arguments))


read_from_shared_memory.register(_Text, _SharedTexts)  # type: ignore[arg-type]
