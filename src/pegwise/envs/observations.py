"""What an agent sees of some games that step together. One game is a batch of one."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ..arguments import one_of
from ..engine.arrays import score_matrix
from ..errors import LimitError
from ..games.game import Game, rules_of
from ..games.rules import Rules
from ..positions.memory import MAX_LISTED
from ..resources import machine_memory, require_memory
from .setting import Setting

Numbers: TypeAlias = Any
"""An array with an entry for each of some games, or a plain number for one game."""

NOTHING = -1
MOST_BITS = 1 << 27
"""Of a table of the secrets that fit each row."""


class Observations(ABC):
    """Those of so many games."""

    def __init__(self, setting: Setting, count: int) -> None:
        if setting.rules.guesses.size > MAX_LISTED:
            raise LimitError(
                f"{setting.rules} has over {MAX_LISTED:,} actions; use CodebreakerText-v0"
            )
        self._setting = setting
        self.space, self._blank = self._start()
        require_memory(
            f"a batch of {count:,}", 3 * count * int(np.prod(self.space.shape)), machine_memory()
        )
        self._kept = np.repeat(self._blank[None], count, 0)

    def shown(self) -> NDArray[Any]:
        """Return a new array with one for each game."""
        return self._kept.copy()

    def clear(self, games: Numbers) -> None:
        """Show some games before their first row."""
        self._kept[games] = self._blank

    @abstractmethod
    def add(self, games: Numbers, rows: Numbers, actions: Numbers, feedbacks: Numbers) -> None:
        """Show one more row of some games. A row that was wasted has the feedback NOTHING."""

    @abstractmethod
    def _start(self) -> tuple[spaces.Box, NDArray[Any]]:
        """Return the space, and what is kept of a game before its first row."""


class Indices(Observations):
    """For each row: the action, and the index of its feedback."""

    def add(self, games: Numbers, rows: Numbers, actions: Numbers, feedbacks: Numbers) -> None:
        self._kept[games, rows, 0], self._kept[games, rows, 1] = actions, feedbacks

    def _start(self) -> tuple[spaces.Box, NDArray[Any]]:
        rules, rows = self._setting.rules, self._setting.rows
        highest = np.tile([rules.guesses.size - 1, rules.win], (rows, 1))
        return spaces.Box(NOTHING, highest, dtype=np.int64), np.full((rows, 2), NOTHING, np.int64)


class OneHot(Observations):
    """For each row: the symbol in each place, and then the feedback or each of its tiles."""

    def add(self, games: Numbers, rows: Numbers, actions: Numbers, feedbacks: Numbers) -> None:
        of_guess, of_feedback, width = _places(self._setting.rules)
        starts = np.expand_dims((games * self._setting.rows + rows) * width, -1)
        flat = self._kept.reshape(-1)
        flat[starts + of_feedback[feedbacks]] = np.expand_dims(feedbacks != NOTHING, -1)
        flat[starts + of_guess[actions]] = 1

    def _start(self) -> tuple[spaces.Box, NDArray[Any]]:
        blank = np.zeros((self._setting.rows, _places(self._setting.rules)[2]), np.int8)
        return spaces.Box(0, 1, blank.shape, np.int8), blank


class Fitting(Observations):
    """A 1 for each secret that still fits. They are kept as bits."""

    def shown(self) -> NDArray[Any]:
        return np.unpackbits(self._kept, 1, self._setting.rules.secrets.size).view(np.int8)

    def add(self, games: Numbers, rows: Numbers, actions: Numbers, feedbacks: Numbers) -> None:
        fitting = _fitting(self._setting.game)(actions, feedbacks)
        self._kept[games] = self._kept.take(games, 0) & fitting

    def _start(self) -> tuple[spaces.Box, NDArray[Any]]:
        excluded = self._setting.start.belief.excluded
        fits = np.array([secret not in excluded for secret in self._setting.rules.secrets])
        return spaces.Box(0, 1, fits.shape, np.int8), np.packbits(fits)


KINDS: dict[str, type[Observations]] = {"indices": Indices, "one-hot": OneHot, "secrets": Fitting}


def observations(kind: str, setting: Setting, count: int) -> Observations:
    """Return those of so many games."""
    return KINDS[one_of("the observation", kind, tuple(KINDS))](setting, count)


@lru_cache(4)
def _fitting(game: Game) -> Callable[[Numbers, Numbers], NDArray[np.uint8]]:
    """Return a function from actions and their feedback to the secrets that fit them, as bits."""
    rules = rules_of(game)

    def bits(actions: Numbers, feedbacks: Numbers) -> NDArray[np.uint8]:
        given = np.reshape(feedbacks, (-1, 1))
        packed = np.packbits((score_matrix(game, actions) == given) | (given == NOTHING), 1)
        return packed.reshape(*np.shape(actions), packed.shape[1])

    if rules.guesses.size * len(rules.feedbacks) * rules.secrets.size > MOST_BITS:
        return bits
    every = np.arange(rules.guesses.size)
    table = np.concatenate([bits(every, own) for own in range(NOTHING, rules.win + 1)])
    return lambda actions, feedbacks: table.take((feedbacks - NOTHING) * len(every) + actions, 0)


@lru_cache(8)
def _places(rules: Rules) -> tuple[NDArray[np.intp], NDArray[np.intp], int]:
    """Return where the 1s of each guess stand in a row, those of each feedback, and its width."""
    if symbols := {symbol: number for number, symbol in enumerate(rules.symbols())}:
        spelled = np.array([list(map(symbols.get, rules.spelled(code))) for code in rules.guesses])
        of_guess, width = (
            spelled + len(symbols) * np.arange(rules.length),
            len(symbols) * rules.length,
        )
    else:
        of_guess, width = np.arange(rules.guesses.size)[:, None], rules.guesses.size
    if not (tiles := rules.column_marks()):
        return of_guess, width + np.arange(rules.win + 1)[:, None], width + rules.win + 1
    *starts, end = accumulate(map(len, tiles), initial=width)
    marks = ("g" * len(tiles) if each.won else str(each) for each in rules.feedbacks)
    return of_guess, starts + np.array([list(map(str.index, tiles, own)) for own in marks]), end
