"""Grading the moves of a game by the evaluator's values. `review.py` defines the figures."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from ..evaluation.evaluator import Evaluator
from ..evaluation.means import thread_bytes
from ..evaluation.memo import Memo
from ..evaluation.methods import EXACT, Choice
from ..evaluation.outlook import Outlook
from ..games.rules import Row
from ..positions.memory import is_huge, spare_memory
from ..positions.situation import Situation
from ..search.plan import Plan
from .review import Move

KEPT_ANSWERS, KEPT_STEPS = 40_000, 500


class _Step(NamedTuple):
    """A position of a game: with the secrets that are counted, and as it is believed to be."""

    counted: Situation
    believed: Situation
    is_settled: bool


class Grader:
    """Grades games from one start, whose rows are the plan's cap. Threads may share it."""

    def __init__(self, outlook: Outlook, plan: Plan, *, thorough: bool = False) -> None:
        self._outlook, rules = outlook, outlook.believed.rules
        self._first_steps = Memo(KEPT_STEPS)
        self._evaluator = Evaluator(
            rules,
            outlook.aim(plan.max_guesses),
            thread_bytes(rules, plan.memory),
            plan.poll,
            kept=KEPT_ANSWERS,
            shared_bytes=spare_memory(rules, plan.memory) // 8,
            thorough=thorough,
        )

    def moves(self, rows: Sequence[Row]) -> list[Move]:
        """Grade the rows of a game whose secret is one of the outlook's listed ones."""
        step = _Step(self._outlook.listed, self._outlook.believed, is_settled=False)
        moves: list[Move] = []
        for row in rows:
            grade = partial(self._graded, step, row)
            step, move = grade() if moves else self._first_steps.get(row, grade)
            moves.append(move)
        return moves

    def _graded(self, step: _Step, row: Row) -> tuple[_Step, Move]:
        after = step.counted.after(row, verify=False)
        end = step.believed.after(row, verify=False) if self._outlook.dictionary else after
        choice = self._evaluator.best(step.believed, is_settled=step.is_settled)
        move = self._move(step.counted, after, step.believed, end, choice)
        return _Step(after, end, choice.method == EXACT), move

    def _move(
        self, before: Situation, after: Situation, start: Situation, end: Situation, choice: Choice
    ) -> Move:
        """Grade the move from `before` to `after`. The other two are those as they are believed."""
        rules, (guess, feedback) = before.rules, after.rows[-1]
        best, played, later, is_exact = self._evaluator.compare(start, choice, guess, end)
        weight = played.weight
        regret, lost = (played.guesses - best.guesses) / weight, (played.lost - best.lost) / weight
        still = later.guesses / later.weight if later else 0
        is_worse, has_total = (lost, regret) > (0, 0), is_exact and not start.prior.weights
        is_forced = start.exact and start.count == 1 and end.solved
        return Move(
            guess=rules.decode(guess),
            feedback=str(rules.feedbacks[feedback]),
            before=before.count,
            after=after.count,
            best=rules.decode(choice.guess if is_worse else guess),
            regret=max(regret, 0.0) * is_worse,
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
        )


def _agrees(before: Situation, guess: int) -> bool:
    """Say whether a guess, were it the secret, would have got all the feedback so far."""
    rules = before.rules
    if not before.rows or (not is_huge(rules) and guess in before.state.secrets):
        return True
    return rules.can_be_scored(guess) and all(
        rules.feedback_of(played, guess) == feedback for played, feedback in before.rows
    )
