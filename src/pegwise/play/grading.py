"""Grading moves, with what was found kept for later games. `review.py` defines the figures.

A position is appraised as a hint would, once, however many games reach it. If that solves it
exactly, all that follows it is graded by one exact search that every game shares.
"""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from math import log2
from threading import Lock
from typing import Generic, NamedTuple, TypeVar

from ..engine.budget import SECOND, Budget
from ..engine.interface import Engine, SearchSettings, State, branches, total_of, weight_of
from ..errors import IllegalGuessError
from ..games.rules import Rules
from ..positions.situation import Situation, is_huge, spare_memory
from ..search.plan import Plan
from ..strategies.advisor import Advisor, Appraisal
from ..strategies.aim import Aim, Outcome, engine_with_room
from ..strategies.ladder import OUT_OF_MEANS
from ..strategies.suggestions import describe
from .outlook import Outlook
from .review import Move

GRADING_WORK = SECOND
"""For each move: with the search that chose the best guess, and failing that with greedy play."""
EXACT_WORK = 20 * SECOND
"""For a move's exact total. Where the best guess is not known, only a `thorough` grader tries."""
MOST_EXACT_PAIRS = 3 << 24
"""Secrets times guesses. Past this, that would be in vain. The later Wordle lists are within it."""
KEPT_RESULTS, KEPT_SEARCHES = 20_000, 4

Value = TypeVar("Value")


@dataclass
class _Slot(Generic[Value]):
    lock: Lock
    value: Value | None = None


class _Memo(Generic[Value]):
    """The latest results of a function. A thread that wants one that is under way waits for it."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, Lock()
        self._slots: OrderedDict[Hashable, _Slot[Value]] = OrderedDict()

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        with self._lock:
            slot = self._slots.setdefault(key, _Slot(Lock()))
            self._slots.move_to_end(key)
            if len(self._slots) > self._size:
                self._slots.popitem(last=False)
        with slot.lock:
            if slot.value is None:
                slot.value = compute()
            return slot.value


class _Best(NamedTuple):
    guess: int
    proven: bool


class _Grade(NamedTuple):
    regret: float
    luck: float
    chance_lost: float = 0.0
    exact: bool = False
    total: int | None = None


class Grader:
    """Grades games from one start, whose rows are the plan's cap. Threads may share it."""

    def __init__(self, outlook: Outlook, plan: Plan, *, thorough: bool = False) -> None:
        self._outlook, self._plan, self._thorough = outlook, plan, thorough
        self._start = outlook.dictionary or outlook.listed
        self._advisor = Advisor("auto", plan)
        self._bests: _Memo[_Best] = _Memo(KEPT_RESULTS)
        self._appraisals: _Memo[Appraisal] = _Memo(KEPT_SEARCHES * plan.threads)
        self._outcomes: _Memo[tuple[Outcome | None]] = _Memo(KEPT_RESULTS)
        self._exact: _Memo[tuple[Aim, Engine]] = _Memo(2)

    def moves(self, secret: int, guesses: Sequence[int]) -> list[Move]:
        """Grade the guesses that were made against one of the outlook's listed secrets."""
        counted, believed = self._outlook.listed, self._start
        rules = counted.rules
        if not counted.fits(secret):
            raise IllegalGuessError(f"the secret {rules.decode(secret)} is one of those excluded")
        steps = [(counted, believed)]
        for guess in guesses:
            counted = counted.after(row := (guess, rules.feedback_of(guess, secret)), verify=False)
            believed = believed.after(row, verify=False) if self._outlook.dictionary else counted
            steps.append((counted, believed))

        moves, best = [], _Best(0, False)
        for (before, start), (after, end) in pairwise(steps):
            guess, feedback = after.rows[-1]
            best = self._best(start, follows_proven=best.proven)
            grade = self._grade(start, end, best)
            is_worse = grade.chance_lost > 0 or (grade.chance_lost == 0 and grade.regret > 0)
            moves.append(
                Move(
                    guess=rules.decode(guess),
                    feedback=str(rules.feedbacks[feedback]),
                    before=before.count,
                    after=after.count,
                    best=rules.decode(best.guess if is_worse else guess),
                    regret=max(grade.regret, 0.0) * is_worse,
                    luck=grade.luck,
                    exact=grade.exact or (start.exact and start.count == 1 and end.solved),
                    chance_lost=max(grade.chance_lost, 0.0),
                    total=grade.total,
                    consistent=_agrees(rules, before, guess),
                    repeated=any(guess == earlier for earlier, _ in before.rows),
                )
            )
        return moves

    def _best(self, situation: Situation, *, follows_proven: bool) -> _Best:
        def find() -> _Best:
            if follows_proven and self._is_searchable(situation):
                with suppress(*OUT_OF_MEANS):
                    aim, budget = self._exact_aim(situation)[0], self._budget(EXACT_WORK)
                    return _Best(aim.best_guess(situation.state, lambda _: True, budget), True)
            return _Best(*self._appraisal(situation).choice)

        return self._bests.get(situation.rows, find)

    def _grade(self, before: Situation, after: Situation, best: _Best) -> _Grade:
        """Return the best figures that the work allows."""
        guess = after.rows[-1][0]
        reached = None if after.solved or is_huge(after.rules) else self._advisor.considered(after)

        def by(
            method: str, engine: Engine, outcome: Callable[[State, int | None], Outcome]
        ) -> _Grade | None:
            """`outcome` is of playing a guess in a state, or of the best play if it is None."""

            def known(situation: Situation, state: State, code: int | None) -> Outcome | None:
                def find() -> tuple[Outcome | None]:
                    with suppress(*OUT_OF_MEANS):
                        return (outcome(state, code),)
                    return (None,)

                return self._outcomes.get((method, before.rows, situation.rows, code), find)[0]

            state = self._advisor.considered(before)
            played = known(before, state, guess)
            ideal = played and known(before, state, None if best.proven else best.guess)
            left = ideal and (known(after, reached, None) if reached else Outcome(0, 0))
            if not (played and ideal and left):
                return None
            whole = weight_of(engine, state.secrets)
            still = left.guesses / weight_of(engine, reached.secrets) if reached else 0
            is_total = method == "exact" and not (played.lost or engine.weights)
            return _Grade(
                (played.guesses - ideal.guesses) / whole,
                (played.guesses - whole) / whole - still,
                (played.lost - ideal.lost) / whole,
                exact=method == "exact" and best.proven,
                total=int(played.guesses) + state.played * whole if is_total else None,
            )

        def by_aim(method: str, aim: Aim, engine: Engine, work: float) -> _Grade | None:
            def outcome(state: State, code: int | None) -> Outcome:
                budget = self._budget(work)
                return aim.outcome(
                    aim.total(state, budget) if code is None else aim.after(state, code, budget)
                )

            return by(method, engine, outcome)

        if is_huge(before.rules):
            return _by_information(before, after, best.guess)
        pairs = before.count * before.state.guess_count(before.rules)
        is_due = best.proven or (self._thorough and pairs <= MOST_EXACT_PAIRS)
        if (
            is_due
            and self._is_searchable(before)
            and (grade := by_aim("exact", *self._exact_aim(before), EXACT_WORK))
        ):
            return grade
        ladder = self._appraisal(before).ladder
        assert ladder
        engine = ladder.engine

        def greedy(state: State, code: int | None) -> Outcome:
            budget, guesses = (
                self._budget(GRADING_WORK),
                0 if code is None else weight_of(engine, state.secrets),
            )
            for part in [state] if code is None else branches(engine, state, code).values():
                total = total_of(engine, engine.greedy_tree("entropy", part, budget))
                guesses += total - part.played * weight_of(engine, part.secrets)
            return Outcome(guesses, 0)

        best = best._replace(proven=False)
        return (
            (ladder.aim and by_aim("ladder", ladder.aim, engine, GRADING_WORK))
            or by("greedy", engine, greedy)
            or _by_information(before, after, best.guess)
        )

    def _is_searchable(self, situation: Situation) -> bool:
        """Say whether exact search would be about the game itself, and not a sample or a guess."""
        return not is_huge(situation.rules) and situation.prior.familiar is None

    def _exact_aim(self, situation: Situation) -> tuple[Aim, Engine]:
        """Return the search for a position. Once the rows are used up, that has no cap."""
        cap = self._plan.max_guesses if self._advisor.rows_left(situation) else None

        def make() -> tuple[Aim, Engine]:
            memory = spare_memory(self._start.rules, self._plan.memory)
            settings = SearchSettings(cap, None, False, memory // 8, self._thread_memory() // 4)
            engine = engine_with_room(self._start.engine, cap)
            return Aim(engine, self._start.state, settings, may_miss=True), engine

        return self._exact.get(cap, make)

    def _appraisal(self, situation: Situation) -> Appraisal:
        return self._appraisals.get(
            situation.rows, lambda: Advisor("auto", self._plan).appraise(situation)
        )

    def _thread_memory(self) -> int:
        return self._advisor.thread_bytes(self._start.rules)

    def _budget(self, work: float) -> Budget:
        return Budget(work, self._thread_memory(), self._plan.poll)


def _agrees(rules: Rules, before: Situation, guess: int) -> bool:
    """Say whether a guess, were it the secret, would have got all the feedback so far."""
    if not before.rows:
        return True
    return rules.can_be_scored(guess) and all(
        rules.feedback_of(played, guess) == feedback for played, feedback in before.rows
    )


def _by_information(before: Situation, after: Situation, best: int) -> _Grade:
    """Turn bits into guesses, at the rate at which the best guess gains them."""
    if before.count == 1:
        return _Grade(float(not after.solved), 0.0)
    played, ideal = (describe(before, code).entropy for code in (after.rows[-1][0], best))
    old, new = (
        weight_of(each.engine, each.state.secrets) if each.prior.weights else each.count
        for each in (before, after)
    )
    return _Grade((ideal - played) / max(ideal, 1), (log2(old / new) - played) / max(ideal, 1))
