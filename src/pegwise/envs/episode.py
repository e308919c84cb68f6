"""One game of an environment, with its rewards. It knows nothing of Gymnasium."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.arrays import guess_indices
from ..games.rules import Row
from ..play.grading import Grade, Step
from ..positions.boards import Boards
from ..positions.codemakers import Codemaker
from .setting import Setting

LOST = Grade(regret=0, expected=1, exact=True)


class Episode(NamedTuple):
    """A game so far. It is immutable, so a copy of an environment shares it."""

    setting: Setting
    maker: Codemaker
    moves: tuple[Row | None, ...]
    """None stands for a row that was wasted on a guess that could not be played."""
    boards: Boards
    step: Step | None
    """While a graded game goes on."""

    @classmethod
    def begun(cls, setting: Setting, secret: int) -> "Episode":
        """Return a game before its first row."""
        start = Boards([setting.start])
        step = setting.grader(0).step(start) if setting.is_graded else None
        return cls(setting, setting.codemaker(secret), (), start, step)

    def __deepcopy__(self, _: object) -> "Episode":
        return self

    @property
    def is_won(self) -> bool:
        """Whether the last guess was the secret."""
        return self.boards[0].solved

    @property
    def is_over(self) -> bool:
        """Whether it is won, or out of rows."""
        return self.is_won or len(self.moves) == self.setting.rows

    @property
    def best(self) -> int | None:
        """The best next guess, while a graded game goes on."""
        return self.step.choice.guess if self.step else None

    def legal(self) -> NDArray[np.intp]:
        """Return the indices of the guesses that the mode allows."""
        rules = self.setting.rules
        return guess_indices(
            rules, None if rules.mode == "normal" else self.boards[0].state.guesses
        )

    def after(self, guess: int | None) -> "tuple[Episode, float, Grade | None]":
        """Play a row, and return its reward, and its grade if that is the reward.

        None, or a guess that the mode forbids, uses the row and tells nothing. Its regret is that
        row, plus what best play needs with one row fewer, less what it needed. A lost game counts
        one guess more than its rows. So a game's regrets add up to at least its length less what
        best play expected, apart from luck, and no way to stall can gain.
        """
        setting, maker, moves, before, step = self
        if guess is not None and not self.allows(guess):
            guess = None
        boards = before if guess is None else maker.answer(before, guess)
        later = Episode(
            setting, maker, (*moves, None if guess is None else boards.rows[-1]), boards, None
        )
        if step is None:
            return (
                later,
                setting.plain_reward(later.is_won, later.is_over and not later.is_won),
                None,
            )
        grader = setting.grader(self._wasted)
        grade = grader.grade(step, step.choice.guess if guess is None else guess)
        if not later.is_over:
            grader = setting.grader(len(later.moves) - len(boards.rows))
            later = later._replace(step=grader.step(boards, step))
        if guess is None:
            left = grader.grade(later.step, later.step.choice.guess) if later.step else LOST
            regret = max(1 + left.expected - grade.expected, 0.0)
            grade = Grade(regret, grade.expected, grade.exact and left.exact)
        return later, 0.0 - grade.regret, grade

    def regret_of(self, guess: int | None) -> float:
        """Return the regret that `after` would give. It spares the work on the next position."""
        if self.step is None or guess is None or not self.allows(guess):
            return 0.0 - self.after(None)[1]
        return self.setting.grader(self._wasted).grade(self.step, guess).regret

    def given_up(self) -> "tuple[Episode, float, Grade | None]":
        """End the game as a lost one, for all the rows that are left and one more."""
        setting, left = self.setting, self.setting.rows - len(self.moves)
        later = self._replace(moves=(*self.moves, *[None] * left), step=None)
        if self.step is None:
            return later, setting.quitting_reward(left), None
        best = setting.grader(self._wasted).grade(self.step, self.step.choice.guess)
        regret = max(left + 1 - best.expected, 0.0)
        # Estimates need not add up to that, and quitting must not beat stalling.
        if not best.exact:
            episode, stalled = self, 0.0
            while not episode.is_over:
                episode, reward, _ = episode.after(None)
                stalled -= reward
            regret = max(regret, stalled)
        grade = best._replace(regret=regret)
        return later, 0.0 - grade.regret, grade

    def allows(self, guess: int) -> bool:
        """Say whether the mode allows a guess."""
        return not any(self.setting.rules.objection(row, guess) for row in self.boards.rows)

    @property
    def _wasted(self) -> int:
        return len(self.moves) - len(self.boards.rows)
