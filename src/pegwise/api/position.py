"""A game in progress, as the code breaker knows it."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias

from ..arguments import as_flag, as_list, as_pair, whole_number
from ..errors import OptionError
from ..evaluation.aim import Aim
from ..games.game import Game, rules_of, setup_of
from ..games.rules import MAX_GUESSES, Feedback
from ..positions.belief import PLAIN
from ..positions.boards import Boards
from ..positions.situation import Situation
from ..positions.start import start_of
from ..search.plan import Plan, make_plan
from ..strategies.base import Strategy
from ..strategies.catalog import strategy_named

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from ..games.weights import CodeSource, WeightSource
    from .suggestions import Suggestion

StrategyChoice: TypeAlias = "str | Callable[[Position], str]"
"""The name of a strategy, or a function that returns the guess for a position."""


class Position:
    """The rows played so far, and the secrets that they leave. Immutable.

    `weights` says how likely each secret is, and `exclude` which are ruled out.
    """

    __slots__ = ("_game", "_rows_allowed", "_situation")

    def __init__(
        self,
        game: Game,
        history: Iterable[tuple[str, str | Feedback]] = (),
        *,
        weights: "WeightSource | None" = None,
        exclude: "CodeSource | None" = None,
    ) -> None:
        setup_of(game).require_plain("a position, a tree or a proof")
        self._game, self._situation = game, start_of(rules_of(game), weights, exclude)
        self._rows_allowed: int | None = None
        rows = [as_pair(row) for row in as_list(history, MAX_GUESSES, "rows")]
        for guess, feedback in self._situation.rules.reconciled(rows):
            self._situation = self._after(guess, feedback)

    @property
    def game(self) -> Game:
        """The rules."""
        return self._game

    @property
    def history(self) -> tuple[tuple[str, Feedback], ...]:
        """The guesses so far, each with its feedback."""
        return self._situation.rules.history(self._situation.rows)

    @property
    def solved(self) -> bool:
        """Whether the last guess won."""
        return self._situation.solved

    @property
    def count(self) -> int:
        """How many secrets fit the rows. On a huge board it may be an estimate."""
        return self._situation.count

    @property
    def exact(self) -> bool:
        """Whether `count` is exact, and not an estimate."""
        return self._situation.exact

    def candidates(self, limit: int | None = None) -> list[str]:
        """Return the secrets that fit, lowest first: all of them, or the first `limit`.

        If the count is an estimate, they are taken from a random sample.
        """
        most = None if limit is None else whole_number("the limit", limit, 0, 1 << 62)
        return self._situation.candidates(most)

    def legal_guesses(self) -> "NDArray[np.intp]":
        """Return the indices into `game.guesses` of those that the mode allows, in order."""
        from ..engine.arrays import guess_indices

        here = self._situation
        return guess_indices(
            here.rules, None if here.rules.mode == "normal" else here.state.guesses
        )

    def after(self, guess: str, feedback: str | Feedback) -> "Position":
        """Return the position after one more row."""
        later = self._after(*self._situation.reconciled(guess, feedback))
        return position_of(self._game, later, self._rows_allowed)

    def best(
        self,
        strategy: str = "auto",
        *,
        max_guesses: int | None = None,
        width: int | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        seed: int | None = None,
    ) -> str:
        """Return the guess that a strategy plays here. `max_guesses` counts the rows played too."""
        plan = make_plan(
            max_guesses=max_guesses, width=width, threads=threads, memory=memory, seed=seed
        )
        choice = self._strategy(strategy, plan).choose(Boards([self._situation]))
        return self._situation.rules.decode(choice.guess)

    def rank(
        self, top: int | None = 5, strategy: str = "auto", *, copies: bool = True
    ) -> "list[Suggestion]":
        """Return the `top` best guesses with their figures, starting with `best(strategy)`.

        Without `copies`, guesses that split the secrets alike are listed once, as in `assist`.
        """
        from .suggestions import rank

        most = None if top is None else whole_number("top", top, 0, 1 << 62)
        return rank(
            Boards([self._situation]),
            self._strategy(strategy, make_plan()),
            most,
            varied=not as_flag("copies", copies),
        )

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (
            (self._game, self._situation.rows, self._situation.belief)
            == (other.game, situation_of(other).rows, situation_of(other).belief)
        )

    def __hash__(self) -> int:
        return hash((self._game, self._situation.rows))

    def __repr__(self) -> str:
        return f"Position({self._game!r}, {[(g, str(f)) for g, f in self.history]})"

    def _repr_html_(self) -> str:
        from .. import notebook

        return notebook.position(self._situation.rules, self.history, self.count, self.exact)

    def _strategy(self, name: str, plan: Plan) -> Strategy:
        """Return a strategy. In a match it has the aim of the match's hints."""
        here, aim = self._situation, None
        if self._rows_allowed:
            rows = plan.max_guesses or self._rows_allowed
            aim = Aim.of_advice(here, rows, is_demand=bool(plan.max_guesses))
        return strategy_named(name, Boards([here]), plan, aim)

    def _after(self, guess: str, feedback: str | Feedback) -> Situation:
        rules = self._situation.rules
        return self._situation.after((rules.encode_guess(guess), rules.encode_feedback(feedback)))


def as_position(
    start: Game | Position,
    weights: "WeightSource | None" = None,
    exclude: "CodeSource | None" = None,
) -> Position:
    """Return a position, or the start of a game, with any weights and exclusions that are given."""
    if not isinstance(start, Position):
        return Position(start, weights=weights, exclude=exclude)
    if weights is None and exclude is None:
        return start
    if situation_of(start).belief != PLAIN:
        raise OptionError("the position has weights or exclusions already; give them only once")
    return Position(start.game, start.history, weights=weights, exclude=exclude)


def situation_of(position: Position) -> Situation:
    """Return the inside of a position."""
    return position._situation  # noqa: SLF001  This is the one way in.


def position_of(game: Game, situation: Situation, rows_allowed: int | None = None) -> Position:
    """Return the public face of a situation, which may be in a match of so many rows."""
    position = Position.__new__(Position)
    position._game, position._situation = game, situation  # noqa: SLF001
    position._rows_allowed = rows_allowed  # noqa: SLF001
    return position


def strategy_for(
    game: Game, choice: StrategyChoice, start: Boards, plan: Plan, rows: int | None = None
) -> Strategy:
    """Return the strategy that a program named, or gave as a function. It aims at any `rows`."""
    if not callable(choice):
        return strategy_named(choice, start, plan, rows=rows)
    if start[1:]:
        raise OptionError("a function as a strategy is for one board, and not for several")
    from ..strategies.function import Function

    return Function(lambda situation: choice(position_of(game, situation)), start.rules, plan)
