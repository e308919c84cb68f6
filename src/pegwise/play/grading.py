"""Grading the moves of a game by the evaluator's values. `review.py` defines the figures."""

from collections.abc import Sequence
from functools import cached_property, partial, reduce
from typing import NamedTuple

from ..errors import ContradictionError
from ..evaluation.evaluator import Effort, Evaluator, Value
from ..evaluation.means import thread_bytes
from ..evaluation.memo import Memo
from ..evaluation.methods import EXACT, Choice
from ..evaluation.outlook import Outlook
from ..evaluation.settled import Settled
from ..games.rules import MAX_GUESSES, Row
from ..positions.memory import is_huge, spare_memory
from ..positions.situation import Situation
from ..search.plan import Plan
from .review import Move

KEPT_ANSWERS, KEPT_STEPS = 40_000, 500


class Step(NamedTuple):
    """A position of a game: with the secrets that are counted, and as it is believed to be."""

    counted: Situation
    believed: Situation
    is_settled: bool


class Grade(NamedTuple):
    """What a guess is worth, whatever feedback it gets."""

    regret: float
    expected: float
    """The guesses that the best play still needs in its place."""
    exact: bool


class Grader:
    """Grades games from one start, whose rows are the plan's cap. Threads may share it."""

    def __init__(self, outlook: Outlook, plan: Plan, effort: Effort) -> None:
        self._outlook, rules = outlook, outlook.believed.rules
        self.start = Step(outlook.listed, outlook.believed, is_settled=False)
        self._first_steps = Memo(KEPT_STEPS)
        self._evaluator = Evaluator(
            rules,
            outlook.aim(plan.max_guesses),
            thread_bytes(rules, plan.memory),
            plan.poll,
            kept=KEPT_ANSWERS,
            shared_bytes=spare_memory(rules, plan.memory) // 8,
            effort=effort,
        )

    def moves(self, rows: Sequence[Row]) -> list[Move]:
        """Grade the rows of a game whose secret is one of the outlook's listed ones."""
        step, moves = self.start, list[Move]()
        for row in rows:
            grade = partial(self.graded, step, row)
            step, move = grade() if moves else self._first_steps.get(row, grade)
            moves.append(move)
        return moves

    def replayed(self, rows: Sequence[Row]) -> Step:
        """Return the step after rows that may contradict each other."""
        is_settled = bool(rows) and self.best(self.start).method == EXACT
        step = reduce(partial(self.after, is_settled=is_settled), rows, self.start)
        if not step.counted.count:  # A huge game finds this out only now.
            raise ContradictionError("no secret fits these rows")
        return step

    def after(self, step: Step, row: Row, is_settled: bool) -> Step:
        """Return the next step. It `is_settled` if an exact choice came before it."""
        counted = step.counted.after(row, verify=False)
        believed = step.believed.after(row, verify=False) if self._outlook.dictionary else counted
        return Step(counted, believed, is_settled)

    def best(self, step: Step) -> Choice:
        """Return the best guess."""
        return self._evaluator.best(step.believed, is_settled=step.is_settled)

    def grade(self, step: Step, guess: int, choice: Choice | None = None) -> Grade:
        """Grade a guess. `choice` is that of `best`, if it is at hand."""
        choice = choice or self.best(step)
        best, played, _, is_exact = self._evaluator.compare(step.believed, choice, guess, None)
        is_exact = is_exact and self._evaluator.is_proven(step.believed, choice)
        return Grade(_regret(best, played) or 0.0, best.guesses / best.weight, is_exact)

    @cached_property
    def settled(self) -> Settled | None:
        """See `Evaluator.settled`."""
        return self._evaluator.settled(self.start.believed)

    def graded(self, step: Step, row: Row) -> tuple[Step, Move]:
        """Return the step after a row, and the row's grade."""
        choice = self.best(step)
        later = self.after(step, row, choice.method == EXACT)
        return later, self._move(step.counted, later.counted, step.believed, later.believed, choice)

    def _move(
        self, before: Situation, after: Situation, start: Situation, end: Situation, choice: Choice
    ) -> Move:
        """Grade the move from `before` to `after`. The other two are those as they are believed."""
        rules, (guess, feedback) = before.rules, after.rows[-1]
        best, played, later, is_exact = self._evaluator.compare(
            start, choice, guess, None if end.solved else end
        )
        weight = played.weight
        regret, lost = _regret(best, played), (played.lost - best.lost) / weight
        still = later.guesses / later.weight if later else 0
        has_total = is_exact and not start.prior.weights
        is_late = len(start.rows) >= (self._evaluator.aim.rows or MAX_GUESSES)
        is_forced = start.exact and start.count == 1 and end.solved
        return Move(
            guess=rules.decode(guess),
            feedback=str(rules.feedbacks[feedback]),
            before=before.count,
            after=after.count,
            best=rules.decode(guess if regret is None else choice.guess),
            regret=regret or 0.0,
            luck=(played.guesses - weight) / weight - still,
            exact=is_forced or (is_exact and self._evaluator.is_proven(start, choice)),
            chance_lost=max(lost, 0.0),
            total=(
                int(played.guesses) + len(start.rows) * weight
                if has_total and not played.lost
                else None
            ),
            consistent=_agrees(before, guess),
            repeated=any(guess == earlier for earlier, _ in before.rows),
            chance=0.0 if is_late else 1 - best.lost / best.weight,
        )


def _regret(best: Value, played: Value) -> float | None:
    """Return the guesses that a move costs, or None if it is no worse than the best."""
    if (played.lost, played.guesses) <= (best.lost, best.guesses):
        return None
    return max((played.guesses - best.guesses) / played.weight, 0.0)


def _agrees(before: Situation, guess: int) -> bool:
    """Say whether a guess, were it the secret, would have got all the feedback so far."""
    rules = before.rules
    if not before.rows or (not is_huge(rules) and guess in before.state.secrets):
        return True
    return rules.can_be_scored(guess) and all(
        rules.feedback_of(played, guess) == feedback for played, feedback in before.rows
    )
