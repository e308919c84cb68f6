"""One game of an environment, with its rewards. It knows nothing of Gymnasium."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..arguments import as_flag, one_of, whole_number
from ..engine.arrays import guess_indices
from ..errors import OptionError, quoted
from ..games import catalog
from ..games.game import Game, rules_of, setup_of
from ..games.rules import MAX_GUESSES, Row, Rules
from ..play.grading import Grade, Grader, Step
from ..positions.belief import PLAIN, Belief
from ..positions.boards import Boards
from ..positions.codemakers import Adversary, Codemaker, Secrets
from ..positions.situation import Situation
from ..positions.start import start_of
from ..search.plan import make_plan

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

REWARDS = ("win", "guesses", "regret")
LOST = Grade(regret=0, expected=1, exact=True)


class Setting:
    """What the games of an environment have in common. It never changes."""

    def __init__(
        self,
        game: Game | str = "4x6",
        rows: int | None = None,
        reward: str = "win",
        quick: bool = True,
        weights: "WeightSource | None" = None,
        exclude: "CodeSource | None" = None,
        codemaker: str | None = None,
        boards: int | None = None,
        **others: object,
    ) -> None:
        for name in (name for name in others if (name, others[name]) != ("render_mode", None)):
            raise OptionError(f"an environment of one board has no option {quoted(name)}")
        self.game = _named(game) if isinstance(game, str) else game
        self.rules = rules = rules_of(self.game)
        setup = setup_of(self.game, boards, codemaker)
        if setup.boards > 1:
            raise OptionError(
                f"an environment has one board, and this game has {setup.boards} boards"
            )
        usual = setup.match_rows(rules)
        self.rows = whole_number("the rows", usual if rows is None else rows, 1, MAX_GUESSES - 2)
        self.reward, self._quick = one_of("the reward", reward, REWARDS), as_flag("quick", quick)
        self._belief = Boards.starting(start_of(rules, weights, exclude), setup)[0].belief
        self.is_graded = reward == "regret"

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not hasattr(Setting, name)}

    @cached_property
    def start(self) -> Situation:
        """The position before the first row."""
        return Situation(self.rules, belief=self._belief)

    def draw(self, rng: np.random.Generator, count: int) -> NDArray[np.int64]:
        """Return the indices of random secrets, each as likely as its weight."""
        if self._belief == PLAIN:
            return rng.integers(self.rules.secrets.size, size=count)
        indices, ends = self._odds
        return indices[np.searchsorted(ends, rng.integers(ends[-1], size=count), side="right")]

    def codemaker(self, secret: int) -> Codemaker:
        """Return who answers in a game with this secret, which the adversary has no use for."""
        return Adversary() if self._belief.is_adversarial else Secrets((secret,))

    def plain_reward(self, won: Any, lost: Any) -> Any:
        """Return a row's reward, or those of arrays. A lost game counts one guess more."""
        return 1.0 * won if self.reward == "win" else -1.0 - lost

    def grader(self, wasted: int) -> Grader:
        """Return the grader of games that have wasted so many rows."""
        if (grader := self._graders.get(wasted)) is None:
            belief = self._belief._replace(numbers=None)
            grader = self._graders[wasted] = _grader(
                self.rules, belief, self.rows - wasted, self._quick
            )
        return grader

    @cached_property
    def _graders(self) -> dict[int, Grader]:
        return {}

    @cached_property
    def _odds(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        secrets, weights = self.start.state.secrets, self._belief.weights
        ends = np.cumsum([weights.of(secret) if weights else 1 for secret in secrets])
        return np.array(list(map(self.rules.secrets.index, secrets))), ends


_named = lru_cache(8)(catalog.game)


@lru_cache(16)
def _grader(rules: Rules, belief: Belief, rows: int, quick: bool) -> Grader:
    """Environments of one game share what is found."""
    start = Boards([Situation(rules, belief=belief)])
    return Grader(start, make_plan(max_guesses=rows), "quick" if quick else "thorough")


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
        one guess more than its rows. So a game's regrets add up to its length less what best play
        expected, apart from luck, and no way to stall can gain.
        """
        setting, maker, moves, before, step = self
        if guess is not None and any(setting.rules.objection(row, guess) for row in before.rows):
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
        grader = setting.grader(len(moves) - len(before.rows))
        grade = grader.grade(step, step.choice.guess if guess is None else guess)
        if not later.is_over:
            grader = setting.grader(len(later.moves) - len(boards.rows))
            later = later._replace(step=grader.step(boards, step))
        if guess is None:
            left = grader.grade(later.step, later.step.choice.guess) if later.step else LOST
            regret = max(1 + left.expected - grade.expected, 0.0)
            grade = Grade(regret, grade.expected, grade.exact and left.exact)
        return later, 0.0 - grade.regret, grade
