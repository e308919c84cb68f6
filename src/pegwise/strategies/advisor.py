"""The strategy behind hints, `assist` and `review`. It has the aim of `aim.py`."""

from array import array
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from ..engine.interface import State, heaviest, weight_of
from ..positions.situation import Situation, is_huge
from .aim import engine_with_room
from .auto import Auto
from .base import Choice, Ranking
from .ladder import MOVE_WORK, OUT_OF_MEANS, Ladder

UNLIKELY = 100
"""A word of the dictionary is left out of the search if another is this many times as likely."""
CHANCES_WORK = MOVE_WORK / 3


class Appraisal(NamedTuple):
    """A choice, with the search that made it."""

    choice: Choice
    ladder: Ladder | None
    state: State | None
    """What was searched."""


class Advisor(Auto):
    """Its plan's cap is the rows that a game allows. Once those are used up, it has none."""

    _last: tuple[Situation, Appraisal] | None = None

    def rows_left(self, situation: Situation) -> int | None:
        """Return the guesses that may still be played, if there is a limit that is not past."""
        left = (self.plan.max_guesses or 0) - len(situation.rows)
        return left if left > 0 else None

    def next_guess(self, situation: Situation) -> Choice:
        return self.appraise(situation).choice

    def appraise(self, situation: Situation) -> Appraisal:
        """Choose a guess, and keep what was found on the way."""
        if self._last is None or self._last[0] is not situation:
            self._last = situation, self._appraise(situation)
        return self._last[1]

    def considered(self, situation: Situation) -> State:
        """Return the secrets and the guesses to search. Of a dictionary, only the likely ones."""
        state, familiar, weights = (
            situation.state,
            situation.prior.familiar,
            situation.prior.weights,
        )
        if familiar is None or weights is None:
            return state
        secrets = state.secrets
        if self.rows_left(situation) not in (1, 2):
            least = max(map(weights.of, secrets)) / UNLIKELY
            secrets = array("Q", [secret for secret in secrets if weights.of(secret) >= least])
        legal = familiar if state.guesses is None else familiar.intersection(state.guesses)
        return State(secrets, array("Q", sorted(legal.union(secrets))), state.played)

    def allows(self, situation: Situation) -> Callable[[int], bool]:
        if (familiar := situation.prior.familiar) is None:
            return super().allows(situation)
        likeliest = heaviest(situation.engine, situation.state.secrets)
        return lambda guess: guess in familiar or guess == likeliest

    def ranking(self, situation: Situation) -> Ranking:
        # With two rows left, the guess with the most parts has the best chance.
        rule = {1: "first", 2: "most-parts"}.get(self.rows_left(situation) or 0, "entropy")
        return Ranking(rule, self.appraise(situation).state, may_shorten=True)

    def win_chances(self, situation: Situation, guesses: list[int]) -> list[float | None]:
        chances: list[float | None] = []
        _, ladder, state = self.appraise(situation)
        if self.plan.max_guesses is not None and not self.rows_left(situation):
            return [0.0] * len(guesses)
        is_whole = state and len(state.secrets) == len(situation.state.secrets)
        if ladder and ladder.aim and state and is_whole and self.rows_left(situation):
            aim, budget = ladder.aim, ladder.new_budget(CHANCES_WORK)
            with suppress(*OUT_OF_MEANS):
                for guess in guesses:
                    lost = aim.outcome(aim.after(state, guess, budget)).lost
                    chance = 1 - lost / weight_of(ladder.engine, state.secrets)
                    # A search that is not exact may have missed a better chance.
                    chances.append(chance if aim.is_exact or not lost else None)
        return chances + [None] * (len(guesses) - len(chances))

    def _appraise(self, situation: Situation) -> Appraisal:
        left = self.rows_left(situation)
        if is_huge(situation.rules):
            guess, proven = Auto(self.name, self.plan._replace(max_guesses=None)).choose(situation)
            if left == 1:  # Any secret that fits has the same chance.
                guess, proven = (
                    guess if situation.fits(guess) else min(situation.sample.secrets),
                    True,
                )
            return Appraisal(Choice(guess, proven), None, None)
        state, memory = self.considered(situation), self.thread_bytes(situation.rules)
        cap, allows = self.plan.max_guesses if left else None, self.allows(situation)
        ladder = Ladder(
            engine_with_room(situation.engine, cap),
            state,
            cap,
            memory,
            self.plan.poll,
            may_miss=True,
            allows=allows,
        )
        opener = situation.prior.opener
        if opener is not None and not situation.rows and left not in (1, 2):
            return Appraisal(Choice(opener), ladder, state)
        guess, proven = ladder.climb()
        # A dictionary's weights are estimates, and the answer may be none of its words.
        return Appraisal(Choice(guess, proven and situation.prior.familiar is None), ladder, state)
