"""What the games of an environment have in common. It knows nothing of Gymnasium."""

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ..arguments import as_flag, one_of, whole_number
from ..engine.arrays import score_matrix
from ..errors import OptionError, quoted
from ..games import catalog
from ..games.game import Game, rules_of, setup_of
from ..games.rules import MAX_GUESSES, Rules
from ..play.grading import Grader
from ..positions.belief import PLAIN, Belief
from ..positions.boards import Boards
from ..positions.codemakers import Adversary, Codemaker, Secrets
from ..positions.situation import Situation
from ..positions.start import start_of
from ..search.plan import make_plan

if TYPE_CHECKING:
    from ..games.weights import CodeSource, WeightSource

REWARDS = ("win", "guesses", "regret")
MAX_TABLE = 1 << 28


class Setting:
    """It never changes. `rules` are the options of `pegwise.game`."""

    def __init__(
        self,
        game: Game | str | None = None,
        rows: int | None = None,
        reward: str = "win",
        quick: bool = True,
        weights: "WeightSource | None" = None,
        exclude: "CodeSource | None" = None,
        codemaker: str | None = None,
        boards: int | None = None,
        **rules: Any,
    ) -> None:
        self.game = _chosen(game, rules)
        self.rules, setup = rules_of(self.game), setup_of(self.game, boards, codemaker)
        if setup.boards > 1:
            raise OptionError(f"an environment has one board, and not {setup.boards} boards")
        rows = setup.match_rows(self.rules) if rows is None else rows
        self.rows = whole_number("the rows", rows, 1, MAX_GUESSES - 2)
        self.reward, self._quick = one_of("the reward", reward, REWARDS), as_flag("quick", quick)
        self._belief = Boards.starting(start_of(self.rules, weights, exclude), setup)[0].belief
        self.is_graded = reward == "regret"

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not hasattr(Setting, name)}

    @cached_property
    def table(self) -> NDArray[Any] | None:
        """The feedback of every guess from every secret, unless that is too big."""
        fits = self.rules.guesses.size * self.rules.secrets.size <= MAX_TABLE
        return score_matrix(self.game) if fits else None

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

    def quitting_reward(self, left: Any) -> Any:
        """Return that of losing with so many rows unused, unless the reward is regret."""
        return 0.0 * left if self.reward == "win" else -1.0 - left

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


def _chosen(game: Game | str | None, rules: dict[str, Any]) -> Game:
    for name in rules.keys() - catalog.OPTIONS.keys():
        raise OptionError(f"an environment has no option {quoted(name)}")
    if game is None or isinstance(game, str):
        return catalog.game(game, **rules) if rules else _named(game)
    for name in rules:
        raise OptionError(f"{name} goes with the name of a game; give it to the Game itself")
    return game


@lru_cache(16)
def _grader(rules: Rules, belief: Belief, rows: int, quick: bool) -> Grader:
    """Environments of one game share what is found."""
    start = Boards([Situation(rules, belief=belief)])
    return Grader(start, make_plan(max_guesses=rows), "quick" if quick else "thorough")
