"""The inside of a `Position`: rows as codes, and what they leave."""

from functools import partial, reduce
from itertools import islice
from typing import TYPE_CHECKING

from ..engine import engine_for
from ..engine.interface import Engine, Poll, State, advance, branches, keep_going, start
from ..errors import ContradictionError, IllegalGuessError, LimitError
from ..games.rules import MAX_GUESSES, Row, Rules
from ..resources import machine_memory, require_memory

if TYPE_CHECKING:
    from .sample import Sample

MAX_LISTED = 1 << 20
PYTHON_BYTES = 20 << 20


def is_huge(rules: Rules) -> bool:
    """Say whether a game has too many codes to list in every position, so that it is sampled."""
    return rules.can_sample and len(rules.guesses) > MAX_LISTED


def require_room(rules: Rules, memory: int) -> None:
    """Refuse a game whose codes, with the engine's working copies and a tree, would not fit."""
    require_memory(f"{rules}, with its {len(rules.secrets):,} secrets,", _room_for(rules), memory)


def spare_memory(rules: Rules, memory: int) -> int:
    """Return what is left for a strategy's threads, after Python and the game. It may be 0."""
    if is_huge(rules) and _room_for(rules) > memory:  # Then it is never listed.
        return max(0, memory - PYTHON_BYTES)
    require_room(rules, memory)
    return max(0, memory - PYTHON_BYTES - _room_for(rules))


def _room_for(rules: Rules) -> int:
    listed = len(rules.secrets) * (96 + 16 * rules.length) + len(rules.guesses) * (
        16 + rules.length
    )
    return listed + rules.table_bytes


class Situation:
    """A game after some rows. What they leave is worked out when it is first asked for."""

    __slots__ = ("_costs", "_sample", "_state", "rows", "rules")

    def __init__(
        self,
        rules: Rules,
        rows: tuple[Row, ...] = (),
        *,
        state: State | None = None,
        sample: "Sample | None" = None,
    ) -> None:
        self.rules, self.rows = rules, rows
        self._state, self._sample = state, sample
        self._costs: dict[int, int] | None = None

    @property
    def engine(self) -> Engine:
        """The game's engine."""
        return engine_for(self.rules)

    @property
    def solved(self) -> bool:
        """Whether the last guess won."""
        return bool(self.rows) and self.rows[-1][1] == self.rules.win

    @property
    def state(self) -> State:
        """The secrets and the legal guesses that are left, listed in full."""
        if self._state is None:
            require_room(self.rules, machine_memory())
            self._state = reduce(partial(advance, self.engine), self.rows, start(self.engine))
        return self._state

    @property
    def sample(self) -> "Sample":
        """The secrets that are left or, in a huge game, perhaps only some of them."""
        from .sample import Sample, draw

        if not is_huge(self.rules):
            return Sample(self.state.secrets, 1)
        if self._sample is None:
            self._sample = draw(self.engine, self.rows, keep_going)
        return self._sample

    @property
    def count(self) -> int:
        """See `Position.count`."""
        return (self.sample.estimate or 0) if self.rows else len(self.rules.secrets)

    @property
    def exact(self) -> bool:
        """Whether `count` is exact."""
        return not self.rows or self.sample.exact

    def candidates(self, most: int | None) -> list[str]:
        """See `Position.candidates`."""
        rules = self.rules
        if self.rows:
            secrets = sorted(self.sample.secrets) if is_huge(rules) else self.sample.secrets
            return list(map(rules.decode, secrets[:most]))
        if most is None or most > MAX_LISTED:
            require_room(rules, machine_memory())
        return list(map(rules.decode, islice(rules.secrets, most)))

    def promising(self, poll: Poll) -> dict[int, int]:
        """Return good guesses out of too many to try, the best first, each with its cost."""
        from .shortlist import shortlist

        if self._costs is None:
            sampled = State(self.sample.secrets, None, len(self.rows))
            self._costs = shortlist(
                self.engine, sampled if is_huge(self.rules) else self.state, poll
            )
        return self._costs

    def fits(self, code: int) -> bool:
        """Say whether a code could be the secret."""
        return code in self.rules.secrets and all(
            self.rules.feedback_of(guess, code) == feedback for guess, feedback in self.rows
        )

    def after(self, row: Row, *, verify: bool = True) -> "Situation":
        """Return the situation after one more row. Without `verify`, the row must be true."""
        rules, number = self.rules, len(self.rows) + 1
        if self.solved:
            raise IllegalGuessError(f"the game was won in row {number - 1}; no guess can follow")
        if number >= MAX_GUESSES:
            raise LimitError(f"a game may have at most {MAX_GUESSES} guesses")
        rules.require_legal(self.rows, row[0])
        state = None if is_huge(rules) else advance(self.engine, self.state, row)
        later = Situation(rules, (*self.rows, row), state=state)
        if (verify and later.count == 0) if state is None else not state.secrets:
            earlier = " together with the rows before it" if self.rows else ""
            raise ContradictionError(
                f"no secret fits row {number} ({rules.describe_row(row)}){earlier}"
            )
        return later

    def branches(self, guess: int) -> dict[int, "Situation"]:
        """Return the situation after each feedback that a legal guess can get, but the win."""
        return {
            feedback: Situation(self.rules, (*self.rows, (guess, feedback)), state=state)
            for feedback, state in branches(self.engine, self.state, guess).items()
        }

    def checked_opener(self, opener: str | None) -> int | None:
        """Return the code of a guess that a user fixed as the next one, if it may be played."""
        if self.solved:
            raise IllegalGuessError("the game is already won; no guess can follow")
        if opener is None:
            return None
        code = self.rules.encode_guess(opener)
        self.rules.require_legal(self.rows, code)
        return code
