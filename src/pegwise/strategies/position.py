"""A game in progress, as the code breaker knows it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..engine import engine_for
from ..engine.interface import State, advance, start
from ..errors import ContradictionError, IllegalGuessError, LimitError, OptionError, quoted
from ..games.base import MAX_GUESSES, Feedback, Game, Row
from ..resources import machine_memory
from .choosing import choose_guess
from .plan import Plan, make_plan, require_room

if TYPE_CHECKING:
    from .ranking import Suggestion


class Position:
    """The rows played so far, and the secrets that they leave. Immutable."""

    __slots__ = ("_game", "_rows", "_state")

    def __init__(self, game: Game, history: Iterable[tuple[str, str | Feedback]] = ()) -> None:
        if not isinstance(game, Game):
            raise OptionError(f"expected a game, such as Pegs(4, 6); not {quoted(game)}")
        self._game = game
        self._rows: tuple[Row, ...] = ()
        self._state: State | None = None
        for guess, feedback in history:
            later = self.after(guess, feedback)
            self._rows, self._state = later._rows, later._state

    @property
    def game(self) -> Game:
        """The rules."""
        return self._game

    @property
    def history(self) -> tuple[tuple[str, Feedback], ...]:
        """The guesses so far, each with its feedback."""
        return tuple((self._game.decode(g), self._game.feedbacks[f]) for g, f in self._rows)

    @property
    def solved(self) -> bool:
        """Whether the last guess won."""
        return bool(self._rows) and self._rows[-1][1] == self._game.win

    @property
    def count(self) -> int:
        """How many secrets fit the rows."""
        return len(self.state.secrets if self._rows else self._game.secrets)

    @property
    def exact(self) -> bool:
        """Whether `count` is exact, and not an estimate."""
        return True

    def candidates(self, limit: int | None = None) -> list[str]:
        """Return the secrets that fit, lowest first: all of them, or the first `limit`."""
        return [self._game.decode(code) for code in self.state.secrets[:limit]]

    def after(self, guess: str, feedback: str | Feedback) -> "Position":
        """Return the position after one more row."""
        return self.after_row(
            (self._game.encode_guess(guess), self._game.encode_feedback(feedback))
        )

    def best(
        self,
        strategy: str = "auto",
        *,
        max_guesses: int | None = None,
        width: int | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
    ) -> str:
        """Return the guess that a strategy plays here. `max_guesses` counts the rows played too."""
        plan = make_plan(
            strategy, max_guesses=max_guesses, width=width, threads=threads, memory=memory
        )
        return self._game.decode(self.choose(plan))

    def rank(self, top: int | None = 5, strategy: str = "auto") -> "list[Suggestion]":
        """Return the `top` best guesses with their figures, starting with `best(strategy)`."""
        from .ranking import rank

        plan = make_plan(strategy)
        return rank(engine_for(self._game), self.state, plan, self.choose(plan), top)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and (self._game, self._rows) == (
            other._game,
            other._rows,
        )

    def __hash__(self) -> int:
        return hash((self._game, self._rows))

    def __repr__(self) -> str:
        return f"Position({self._game!r}, {[(g, str(f)) for g, f in self.history]})"

    # The rest is for the package itself, which works on codes and not on their text.

    @property
    def rows(self) -> tuple[Row, ...]:
        """The rows played so far."""
        return self._rows

    @property
    def state(self) -> State:
        """The secrets and the legal guesses that are left."""
        if self._state is None:
            require_room(self._game, machine_memory())
            self._state = start(engine_for(self._game))
        return self._state

    def after_row(self, row: Row) -> "Position":
        """Return the position after one more row."""
        game, number = self._game, len(self._rows) + 1
        if self.solved:
            raise IllegalGuessError(f"the game was won in row {number - 1}; no guess can follow")
        if number >= MAX_GUESSES:
            raise LimitError(f"a game may have at most {MAX_GUESSES} guesses")
        game.require_legal(self._rows, row[0])
        state = advance(engine_for(game), self.state, row)
        if not state.secrets:
            earlier = " together with the rows before it" if self._rows else ""
            raise ContradictionError(
                f"no secret fits row {number} ({game.describe_row(row)}){earlier}"
            )
        later = Position(game)
        later._rows, later._state = (*self._rows, row), state
        return later

    def checked_opener(self, opener: str | None) -> int | None:
        """Return the code of a guess that a user fixed as the next one, if it may be played."""
        if self.solved:
            raise IllegalGuessError("the game is already won; no guess can follow")
        if opener is None:
            return None
        code = self._game.encode_guess(opener)
        self._game.require_legal(self._rows, code)
        return code

    def choose(self, plan: Plan, opener: int | None = None) -> int:
        """Return the guess that a plan plays here, which is `opener` if that is given."""
        require_room(self._game, plan.memory)
        if self.solved:
            return self._rows[-1][0]
        return choose_guess(engine_for(self._game), self.state, plan, opener)
