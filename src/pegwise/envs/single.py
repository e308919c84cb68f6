"""The environments of one game at a time: with indices, and in words."""

import string
from typing import Any, ClassVar, Generic, TypeVar

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..arguments import as_text, whole_number
from ..errors import IllegalGuessError, LimitError, OptionError, PegwiseError, quoted
from ..games.rules import Row
from ..play.grading import Grade
from ..play.replies import guess_in
from ..positions.boards import Boards
from ..positions.codemakers import chosen_secrets
from ..positions.memory import MAX_LISTED
from .episode import Episode, Setting

Observation = TypeVar("Observation")
Action = TypeVar("Action")
Info = dict[str, Any]
Rows = NDArray[np.int64]

NOTHING = -1
LISTED_CODES = 300
"""The rules name the codes of a game that has no symbols, if they are no more than this."""


def index_spaces(setting: Setting) -> tuple[spaces.Space[Any], spaces.Space[Any]]:
    """Return the spaces of the observations and of the actions that are indices."""
    rules = setting.rules
    if rules.guesses.size > MAX_LISTED:
        raise LimitError(f"{rules} has over {MAX_LISTED:,} actions; use CodebreakerText-v0")
    highest = np.tile([rules.guesses.size - 1, rules.win], (setting.rows, 1))
    return spaces.Box(NOTHING, highest, dtype=np.int64), spaces.Discrete(rules.guesses.size)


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


class _Environment(gymnasium.Env[Observation, Action], Generic[Observation, Action]):
    metadata: ClassVar[Info] = {"render_modes": []}  # type: ignore[misc]

    def __init__(self, **options: Any) -> None:
        self._setting = Setting(**options)
        self.game, self.rows = self._setting.game, self._setting.rows
        self._episode: Episode | None = None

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

    def _play(self, guess: int | None) -> tuple[Episode, float, Info]:
        self._episode, reward, grade = self._going_on().after(guess)
        episode = self._episode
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


class Codebreaker(_Environment[Rows, Any]):
    """An action is an index into `game.guesses`. A row shows it, and its feedback's index."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.observation_space, self.action_space = index_spaces(self._setting)
        self._shown = np.full((self.rows, 2), NOTHING, np.int64)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Rows, Info]:
        episode = self._begin(seed, options)
        self._shown[:] = NOTHING
        return self._shown.copy(), self._info(episode, None)

    def step(self, action: Any) -> tuple[Rows, float, bool, bool, Info]:
        guesses = self._setting.rules.guesses
        index = whole_number("an action", action, 0, len(guesses) - 1)
        episode, reward, info = self._play(guesses[index])
        row = episode.moves[-1]
        self._shown[len(episode.moves) - 1] = index, row[1] if row else NOTHING
        return self._shown.copy(), reward, episode.is_over, False, info

    def _info(self, episode: Episode, grade: Grade | None) -> Info:
        is_free = self._setting.rules.mode == "normal"
        mask = np.full(len(self.game.guesses), is_free, np.int8)
        if not is_free:
            mask[episode.legal()] = 1
        return super()._info(episode, grade) | {"action_mask": mask}

    def _action(self, guess: int) -> int:
        return self._setting.rules.guesses.index(guess)


class CodebreakerText(_Environment[str, str]):
    """The first observation is the rules. An action is any reply, in which the guess is found."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        rules = self._setting.rules
        self._rules_text = self._described()
        names = () if rules.symbols() else (*self.game.guesses, *map(str, rules.feedbacks))
        spelled = map(rules.decode, rules.guesses) if rules.has_word_lists else names
        letters = frozenset(string.printable).union(self._rules_text, *spelled)
        longest = len(self._rules_text) + 2000
        self.observation_space = spaces.Text(longest, charset=letters)
        self.action_space = spaces.Text(1 << 16, min_length=0, charset=letters)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[str, Info]:
        return self._rules_text, self._info(self._begin(seed, options), None)

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        rules, rows = self._setting.rules, self._going_on().boards.rows
        guess, why = self._read(guess_in(rules, as_text(action)), rows)
        episode, reward, info = self._play(guess)
        if row := episode.moves[-1]:
            said = f"{rules.decode(row[0])} gets {rules.feedbacks[row[1]]}."
        else:
            said = f"{why} That used a row."
        left = self.rows - len(episode.moves)
        if episode.is_over:
            ending = "You win!" if episode.is_won else f"You lose. The secret was {info['secret']}."
        else:
            ending = f"You have {left} guess{'es' * (left > 1)} left."
        return f"{said} {ending}", reward, episode.is_over, False, info

    def _read(self, text: str, rows: tuple[Row, ...]) -> tuple[int | None, str]:
        """Return a guess, or else why not. That repeats nothing of the reply."""
        rules = self._setting.rules
        try:
            guess = rules.encode_guess(text)
        except PegwiseError:
            if rules.is_well_formed(text):
                return None, "That guess is not in this game's list."
            return (
                None,
                f"Your reply has no legal guess. End it with one, as in [{rules.example()}].",
            )
        try:
            rules.require_legal(rows, guess)
        except IllegalGuessError as error:
            return None, f"{error}."
        return guess, ""

    def _action(self, guess: int) -> str:
        return f"[{self._setting.rules.decode(guess)}]"

    def _described(self) -> str:
        rules = self._setting.rules
        if symbols := "".join(rules.symbols()):
            codes = f"A guess is {rules.length} of the symbols {symbols}"
            codes += ", and must be in the game's list." if rules.has_word_lists else "."
        elif rules.guesses.size <= LISTED_CODES:
            codes = f"A guess is one of: {', '.join(self.game.guesses)}."
        else:
            codes = "A guess is the name of one of them."
        modes = {
            "hard": "A green letter must stay in place, and a yellow one must be used again.",
            "strict": "Each guess must agree with all the feedback so far.",
        }
        lines = (
            f"Find the secret within {self.rows} guesses. The game is {rules}.",
            codes,
            f"Each guess gets feedback, such as {rules.feedbacks[rules.win // 3]}.",
            rules.feedback_help,
            modes.get(rules.mode),
            f"End each reply with one guess in brackets, as in [{rules.example()}]."
            " A reply with no legal guess uses a row, and tells you nothing.",
        )
        return "\n".join(filter(None, lines))
