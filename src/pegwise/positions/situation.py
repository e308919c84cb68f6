"""The inside of a `Position`: rows as codes, and what they leave."""

import warnings
from array import array
from collections.abc import Iterable
from functools import partial, reduce
from itertools import filterfalse, islice
from typing import TYPE_CHECKING, Any

from ..arguments import as_list
from ..engine import engine_for
from ..engine.interface import Engine, Poll, State, advance, branches, keep_going, start
from ..errors import ContradictionError, IllegalGuessError, LimitError, OptionError, PegwiseWarning
from ..games.rules import MAX_GUESSES, Row, Rules
from .belief import PLAIN, Belief
from .memory import MAX_LISTED, is_huge, require_room

if TYPE_CHECKING:
    from .sample import Sample

MAX_OPENERS = 20


class Situation:
    """A game after some rows. What they leave is worked out when it is first asked for."""

    __slots__ = ("_costs", "_sample", "_state", "belief", "rows", "rules")

    def __init__(
        self,
        rules: Rules,
        rows: tuple[Row, ...] = (),
        *,
        belief: Belief = PLAIN,
        state: State | None = None,
        sample: "Sample | None" = None,
    ) -> None:
        self.rules, self.rows, self.belief = rules, rows, belief
        self._state, self._sample = state, sample
        self._costs: dict[int, int] | None = None

    @property
    def engine(self) -> Engine:
        """The game's engine."""
        return engine_for(self.rules, self.belief.weights)

    @property
    def solved(self) -> bool:
        """Whether the last guess won."""
        return bool(self.rows) and self.rows[-1][1] == self.rules.win

    @property
    def state(self) -> State:
        """The secrets and the legal guesses that are left, listed in full."""
        if self._state is None:
            require_room(self.rules)
            state = start(self.engine)
            if excluded := self.belief.excluded:
                kept = array("Q", filterfalse(excluded.__contains__, state.secrets))
                state = state._replace(secrets=kept)
            self._state = reduce(partial(advance, self.engine), self.rows, state)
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
        if self._is_whole:
            return self.rules.secrets.size
        return self.sample.estimate or 0 if is_huge(self.rules) else len(self.state.secrets)

    @property
    def exact(self) -> bool:
        """Whether `count` is exact."""
        return not self.rows or not is_huge(self.rules) or self.sample.exact

    def candidates(self, most: int | None) -> list[str]:
        """See `Position.candidates`."""
        rules = self.rules
        if not self._is_whole:
            secrets = sorted(self.sample.secrets) if is_huge(rules) else self.sample.secrets
            return list(map(rules.decode, secrets[:most]))
        if most is None or most > MAX_LISTED:
            require_room(rules)
        return list(map(rules.decode, islice(rules.secrets, most)))

    def likeliest(self, most: int | None) -> list[str]:
        """Return the secrets that are counted, the likeliest first."""
        if (weights := self.belief.weights) is None:
            return self.candidates(most)
        secrets = sorted(self.counted.state.secrets, key=weights.of, reverse=True)
        return list(map(self.rules.decode, secrets[:most]))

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
        is_secret = code in self.rules.secrets and code not in self.belief.excluded
        return is_secret and all(
            self.rules.feedback_of(guess, code) == feedback for guess, feedback in self.rows
        )

    @property
    def is_widened(self) -> bool:
        """Whether no listed answer fits, so that the other guesses are taken for answers."""
        return self.belief.listed is not None and self.belief.listed.isdisjoint(self.state.secrets)

    @property
    def counted(self) -> "Situation":
        """The secrets that a player is told of. Of a dictionary, the listed ones, if any fit."""
        if not self.belief.is_estimate:
            return self
        state, listed = self.state, self.belief.listed or ()
        secrets = array("Q", filter(listed.__contains__, state.secrets)) or state.secrets
        return Situation(self.rules, self.rows, state=state._replace(secrets=secrets))

    def restarted(self) -> "Situation":
        """Return the situation before the first row."""
        return Situation(self.rules, belief=self.belief)

    def doubting(self, given: Rules) -> "Situation":
        """Return the same rows in a game that may have more answers than `given` lists."""
        belief = self.belief._replace(given=given if given.has_word_lists else None)
        return Situation(self.rules, self.rows, belief=belief)

    def widened(self) -> "Situation | None":
        """Return the same rows where every guess may be the secret, if the belief allows that."""
        wider = self.belief.widened(self.rules)
        return wider and Situation(wider[0], self.rows, belief=wider[1])

    def without_exclusions(self) -> "Situation":
        """Return the same rows, where a secret that the user ruled out may be the one after all."""
        return Situation(self.rules, self.rows, belief=self.belief._replace(excluded=frozenset()))

    def after(self, row: Row, *, verify: bool = True) -> "Situation":
        """Return the situation after one more row, with the belief given way if it must.

        Without `verify` the row is a fact, and no work is done on it that can be put off.
        """
        rules, belief, number = self.rules, self.belief, len(self.rows) + 1
        if self.solved:
            raise IllegalGuessError(f"the game was won in row {number - 1}; no guess can follow")
        if verify and number >= MAX_GUESSES:
            raise LimitError(f"a game may have at most {MAX_GUESSES} guesses")
        if verify:
            rules.require_legal(self.rows, row[0])
        is_due = verify or belief.excluded or belief.given
        is_listed = (is_due or self._state) and not is_huge(rules)
        state = advance(self.engine, self.state, row) if is_listed else None
        later = Situation(rules, (*self.rows, row), belief=belief, state=state)
        if is_due and not (later := _given_way(later)).count:
            earlier = " together with the rows before it" if self.rows else ""
            raise ContradictionError(
                f"no secret fits row {number} ({rules.describe_row(row)}){earlier}"
            )
        if verify and later.belief.excluded != belief.excluded:
            later.warn_of_exclusions()
        return later

    def reconciled(self, guess: str, feedback: Any) -> tuple[str, Any]:
        """Return the next row, as a user gave it, in the light of those before it."""
        return self.rules.reconciled([*self.rules.history(self.rows), (guess, feedback)])[-1]

    def warn_of_exclusions(self) -> None:
        """Say that the secrets which are left are among those that were ruled out."""
        here = self.counted
        left = here.candidates(1)[0] + (f" and {here.count - 1:,} more" if here.count > 1 else "")
        message = f"only what --exclude rules out still fits ({left}), so that counts after all"
        warnings.warn(message, PegwiseWarning, stacklevel=4)

    def replayed(self, rows: Iterable[Row]) -> "Situation":
        """Return the situation after rows that were played, whether or not they were legal."""
        later = reduce(partial(Situation.after, verify=False), rows, self)
        if not later.count:
            raise ContradictionError("no secret fits these rows")
        return later

    def branches(self, guess: int) -> dict[int, "Situation"]:
        """Return the situation after each feedback that a legal guess can get, but the win."""
        return {
            feedback: Situation(
                self.rules, (*self.rows, (guess, feedback)), belief=self.belief, state=state
            )
            for feedback, state in branches(self.engine, self.state, guess).items()
        }

    def checked_openers(self, opener: str | Iterable[str] | None) -> tuple[int, ...]:
        """Return the codes of the guesses that a user fixed as the next, if they may be played."""
        if self.solved:
            raise IllegalGuessError("the game is already won; no guess can follow")
        texts = [] if opener is None else [opener] if isinstance(opener, str) else opener
        codes = tuple(map(self.rules.encode_guess, as_list(texts, MAX_OPENERS, "openers")))
        if len(set(codes)) < len(codes):
            raise OptionError("an opener is given twice")
        if codes and self.rules.mode != "normal":
            _require_legal(self, codes)
        return codes

    @property
    def _is_whole(self) -> bool:
        return not (self.rows or self.belief.excluded or self._state)


def _given_way(here: Situation) -> Situation:
    """Return the same rows under the narrowest belief that a secret fits. See `belief.py`."""
    if here.count and not here.is_widened:
        return here
    if here.belief.excluded:
        freed = here.without_exclusions()
        if freed.count and not (here.count and freed.is_widened):
            return freed
    return _given_way(wider) if not here.count and (wider := here.widened()) else here


def _require_legal(situation: Situation, guesses: tuple[int, ...]) -> None:
    """Refuse guesses that the mode forbids to play in this order, whatever their feedback."""
    situation.rules.require_legal(situation.rows, guesses[0])
    for later in situation.branches(guesses[0]).values() if guesses[1:] else ():
        _require_legal(later, guesses[1:])
