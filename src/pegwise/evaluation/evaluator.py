"""The one place that says which guess is best, what a guess is worth, and what is proven.

Work is counted and never timed, and a search whose budget is likely to run out starts with an empty
cache. So a position gets the same answer whatever was asked before, and on whichever thread.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..engine.budget import SECOND
from ..engine.interface import Poll, keep_going, weight_of
from ..errors import LimitError
from ..games.rules import Rules
from ..positions.memory import is_huge
from ..positions.situation import Situation
from .aim import Aim
from .book import stored_guess
from .climb import LONG_WORK, MOVE_WORK, NARROWEST, Climb
from .means import OUT_OF_MEANS, Means
from .memo import Memo, Result
from .methods import BOOK, EXACT, GREEDY, SAMPLE, Choice, Method

if TYPE_CHECKING:
    from typing import Literal

    from .settled import Settled

Effort: TypeAlias = 'Literal["quick", "usual", "thorough"]'
"""Where the best guess was not found exactly, `thorough` still tries to value guesses exactly.
After the first row, `quick` tries one short exact search, and else only the narrowest lookahead."""

FEW_SECRETS = 2
VALUE_WORK = SECOND
CHANCES_WORK = MOVE_WORK / 3
MOST_EXACT_PAIRS = 3 << 24
"""Secrets times guesses. Past this, LONG_WORK is in vain. The later Wordle lists are within it."""


class Value(NamedTuple):
    """What some play leads to. Divided by `weight`, the sums are means."""

    guesses: float
    """Summed over the secrets. A game that is lost counts as one guess more than the rows allow."""
    lost: float
    """The weight of the secrets that are not found in time."""
    weight: int
    method: Method
    aim: Aim


class Comparison(NamedTuple):
    """Values that one method found, so that they can be compared."""

    best: Value
    played: Value
    later: Value | None
    """Of the best play after the feedback that came, if that was asked for."""
    is_exact: bool
    """Whether they are the true values in the whole game, where any legal guess may follow."""


class Evaluator:
    """Answers for one aim, in one game with one prior. Threads may share it.

    Each thread that asks may take `memory` bytes. It keeps its last `kept` answers, and
    `shared_bytes` of what exact search found.
    """

    def __init__(
        self,
        rules: Rules,
        aim: Aim,
        memory: int,
        poll: Poll = keep_going,
        *,
        kept: int = 16,
        shared_bytes: int = 0,
        effort: Effort = "usual",
    ) -> None:
        self.aim, self._poll, self._effort = aim, poll, effort
        self._told = aim._replace(familiar=None)
        """What "proven" is about. That a guess is familiar is a courtesy, and no part of it."""
        self._means = Means(rules, aim, memory, shared_bytes)
        self._is_huge, self._answers = is_huge(rules), Memo(kept)

    def best(
        self, situation: Situation, *, is_settled: bool = False, poll: Poll | None = None
    ) -> Choice:
        """Return the best guess that the budget finds. One that keeps a demand may take more.

        A position `is_settled` if exact search is known to be cheap there, as it is one row after
        an exact choice. Then it uses what was found before.
        """

        def choose() -> Choice:
            if (stored := stored_guess(situation, self.aim)) is not None:
                return Choice(stored, BOOK, self.aim)
            if self._is_huge:
                return self._sampled(situation, poll or self._poll)
            climb = Climb(self._means, situation, poll or self._poll)
            is_quick = self._effort == "quick" and bool(situation.rows)
            return climb.best(is_settled=is_settled, is_quick=is_quick)

        return self._kept(situation, is_settled, choose)

    def is_proven(self, situation: Situation, choice: Choice) -> bool:
        """Say whether exact search shows that no legal guess is better for this evaluator's aim.

        A choice that was made for another aim, such as with a tighter cap or fewer guesses, is
        searched again for this one.
        """
        if situation.solved:
            return True
        if choice.method not in (BOOK, EXACT) or situation.prior.is_estimate:
            return False
        if choice.aim == self._told:
            return True

        def is_least() -> bool:
            try:
                search = self._means.search(None, self.aim.cap(situation))
                budget = self._means.budget(MOVE_WORK, self._poll)
                least = search.total(situation.state, None, budget)
                return search.total(situation.state, choice.guess, budget) == least
            except OUT_OF_MEANS:
                return False

        key = "proven", choice.guess
        return self._is_searchable(situation) and self._kept(situation, key, is_least)

    def compare(
        self, situation: Situation, choice: Choice, guess: int, later: Situation | None
    ) -> Comparison:
        """Value a choice, the guess that was played in its place, and any position after it."""
        for method, is_whole in self._methods(situation, choice):
            cap = self.aim.cap(situation)
            if not (played := self._value(situation, guess, cap, method, is_whole)):
                continue
            is_known = choice.method == method and not (is_whole and self.aim.familiar)
            if is_known and choice.total is not None:
                best: Value | None = self._split(choice.total, played.weight, cap, method, is_whole)
            else:
                best = self._value(situation, choice.guess, cap, method, is_whole)
            if best and not later:
                return Comparison(best, played, None, is_whole)
            if best and later and (left := self._value(later, None, cap, method, is_whole)):
                return Comparison(best, played, left, is_whole)
        from .sampling import by_information

        means = by_information(situation, choice.guess, (choice.guess, guess), later)
        best, played, *rest = (Value(mean, 0, 1, SAMPLE, self.aim) for mean in means)
        return Comparison(best, played, next(iter(rest), None), False)

    def settled(self, start: Situation) -> "Settled | None":
        """Return a quicker way to the same exact values, if the start of the game allows it."""
        from .settled import Settled

        choice, rows = self.best(start), self.aim.rows
        is_plain = start.rules.mode == "normal" and not self.aim.is_demand
        is_exact = (
            choice.method == EXACT and choice.aim == self._told and self._is_searchable(start)
        )
        return Settled(self._means, rows) if rows and is_plain and is_exact else None

    def win_chances(
        self, situation: Situation, choice: Choice, guesses: Sequence[int]
    ) -> list[float | None]:
        """Return each guess's chance to win in time with the best play after it, where known."""
        aim, chances = self.aim, list[float | None]()
        if aim.rows is None or aim.is_demand or situation.solved:
            return [None] * len(guesses)
        if (cap := aim.cap(situation)) is None:
            return [0.0] * len(guesses)
        state = None if self._is_huge else aim.narrowed(situation).state
        if state and choice.method != SAMPLE and len(state.secrets) == situation.count:
            # Play that is not exact shows only that a win is certain. It may miss a better chance.
            method = choice.method if choice.method and choice.total else EXACT
            player = self._means.player(method, cap)
            budget = self._means.budget(CHANCES_WORK, self._poll)
            weight = weight_of(self._means.engine, state.secrets)
            try:
                for guess in guesses:
                    total = player.total(
                        situation.state if method == EXACT else state, guess, budget
                    )
                    lost = total // self._means.penalty(cap)
                    chances.append(1 - lost / weight if method == EXACT or not lost else None)
            except OUT_OF_MEANS:
                pass
        return chances + [None] * (len(guesses) - len(chances))

    def _sampled(self, situation: Situation, poll: Poll) -> Choice:
        """Choose in a game too big to list: the most entropy on a sample of the secrets."""
        if self.aim.is_demand and self.aim.rows is not None:
            raise LimitError(
                f"on {situation.rules} auto samples, so it cannot promise to keep a cap"
            )
        costs = situation.promising(poll)
        fits = situation.fits(guess := next(iter(costs)))
        if self.aim.rows_left(situation) == 1:  # Any secret that fits has the same chance.
            return Choice(guess if fits else min(situation.sample.secrets), EXACT, self.aim)
        # Nothing beats a secret that separates all the others.
        is_perfect = fits and situation.sample.exact and not costs[guess]
        return Choice(guess, EXACT if is_perfect else SAMPLE, self.aim)

    def _kept(self, situation: Situation, question: Hashable, find: Callable[[], Result]) -> Result:
        """Return the answer to a question about a position, which is kept unless it is cheap."""
        if not self._is_huge and len(situation.state.secrets) <= FEW_SECRETS:
            return find()
        return self._answers.get((situation.rows, question), find)

    def _is_searchable(self, situation: Situation) -> bool:
        """Say whether exact search would be about the game itself, and not a likeness of it."""
        is_rounded = self._means.aim.weights is not self.aim.weights
        return not (self._is_huge or situation.prior.is_estimate or is_rounded)

    def _methods(self, situation: Situation, choice: Choice) -> Iterator[tuple[Method, bool]]:
        """Yield the methods that may value a guess, each with whether it has all the guesses."""
        if self._is_huge:
            return
        pairs = len(situation.state.secrets) * situation.state.guess_count(situation.rules)
        is_due = choice.method == EXACT or (
            self._effort == "thorough" and pairs <= MOST_EXACT_PAIRS
        )
        if is_due and self._is_searchable(situation):
            yield EXACT, True
        if self._effort == "quick" and choice.method not in (EXACT, SAMPLE):
            yield NARROWEST, False
        elif choice.method and choice.method not in (BOOK, GREEDY, SAMPLE):
            yield choice.method, False
        yield GREEDY, False

    def _value(
        self,
        situation: Situation,
        guess: int | None,
        cap: int | None,
        method: Method,
        is_whole: bool,
    ) -> Value | None:
        """Return the value of a guess, or else of the best play, if the method can afford it."""

        def find() -> Value | None:
            means = self._means
            state = (situation if is_whole else self.aim.narrowed(situation)).state
            try:
                player = means.shared_search(cap) if is_whole else means.player(method, cap)
                budget = means.budget(LONG_WORK if is_whole else VALUE_WORK, self._poll)
                total, weight = (
                    player.total(state, guess, budget),
                    weight_of(means.engine, state.secrets),
                )
                return self._split(total, weight, cap, method, is_whole)
            except OUT_OF_MEANS:
                return None

        return self._kept(situation, (guess, cap, method, is_whole), find)

    def _split(
        self, total: int, weight: int, cap: int | None, method: Method, is_whole: bool
    ) -> Value:
        penalty = self._means.penalty(cap)
        lost, guesses = divmod(total, penalty) if penalty else (0, total)
        return Value(
            guesses + lost, lost, weight, method, self._told if is_whole else self._means.aim
        )
