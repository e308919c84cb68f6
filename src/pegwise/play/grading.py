"""Grading the moves of a game by the evaluator's values. `review.py` defines the figures."""

from collections.abc import Sequence
from itertools import pairwise

from ..errors import IllegalGuessError
from ..evaluation.evaluator import Evaluator
from ..evaluation.means import thread_bytes
from ..evaluation.methods import EXACT, Choice
from ..evaluation.outlook import Outlook
from ..positions.memory import spare_memory
from ..positions.situation import Situation
from ..search.plan import Plan
from .review import Move

KEPT_ANSWERS = 60_000


class Grader:
    """Grades games from one start, whose rows are the plan's cap. Threads may share it."""

    def __init__(self, outlook: Outlook, plan: Plan, *, thorough: bool = False) -> None:
        self._outlook, rules = outlook, outlook.believed.rules
        self._evaluator = Evaluator(
            rules,
            outlook.aim(plan.max_guesses),
            thread_bytes(rules, plan.memory),
            plan.poll,
            kept=KEPT_ANSWERS,
            shared_bytes=spare_memory(rules, plan.memory) // 8,
            thorough=thorough,
        )

    def moves(self, secret: int, guesses: Sequence[int]) -> list[Move]:
        """Grade the guesses that were made against one of the outlook's listed secrets."""
        counted, believed = self._outlook.listed, self._outlook.believed
        rules = counted.rules
        if not counted.fits(secret):
            raise IllegalGuessError(f"the secret {rules.decode(secret)} is one of those excluded")
        steps = [(counted, believed)]
        for guess in guesses:
            counted = counted.after(row := (guess, rules.feedback_of(guess, secret)), verify=False)
            believed = believed.after(row, verify=False) if self._outlook.dictionary else counted
            steps.append((counted, believed))

        moves, is_settled = [], False
        for (before, start), (after, end) in pairwise(steps):
            choice = self._evaluator.best(start, is_settled=is_settled)
            is_settled = choice.method == EXACT
            moves.append(self._move(before, after, start, end, choice))
        return moves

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
    return not before.rows or (
        rules.can_be_scored(guess)
        and all(rules.feedback_of(played, guess) == feedback for played, feedback in before.rows)
    )
