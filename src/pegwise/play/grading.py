"""Grading the moves of a game by the evaluator's scores. `review.py` defines the figures."""

from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import Literal, NamedTuple, TypeAlias

from ..engine.budget import SECOND, Allowance
from ..evaluation.aim import Aim
from ..evaluation.evaluator import Evaluator
from ..evaluation.means import thread_bytes
from ..evaluation.methods import BOOK, EXACT, Choice
from ..evaluation.settled import Settled
from ..games.rules import MAX_GUESSES
from ..positions.boards import Boards
from ..positions.codemakers import Codemaker, Scoresheet
from ..positions.memory import is_huge, spare_memory
from ..positions.situation import Situation
from ..search.plan import Plan, make_plan
from .lessons import lesson_of
from .review import Move, Review

Effort: TypeAlias = Literal["quick", "usual", "thorough"]
"""`usual` values a move by the method that found the advice, and `thorough` tries exact search."""

KEPT_ANSWERS = 40_000
REVIEW_WORK = 2.5 * SECOND
"""For the searches of a whole game, where a person waits for its review."""


class Step(NamedTuple):
    """A position in which a guess is due, and the best one."""

    boards: Boards
    choice: Choice


class Grade(NamedTuple):
    """What a guess is worth, whatever feedback it gets."""

    regret: float
    expected: float
    """The guesses that the best play still needs in its place."""
    exact: bool


class Grader:
    """Grades games from one start, whose rows are the plan's cap. Threads may share it.

    All that it does may take so much `work`. After that, each question gets only a little.
    """

    def __init__(self, start: Boards, plan: Plan, effort: Effort, work: float = inf) -> None:
        rules, self.start, self._has_limit = start.rules, start, work < inf
        self._is_thorough = effort == "thorough"
        self._evaluator = Evaluator(
            rules,
            Aim.of_advice(start[0], plan.max_guesses),
            thread_bytes(rules, plan.memory),
            Allowance(work, plan.memory, plan.poll) if self._has_limit else plan.poll,
            kept=KEPT_ANSWERS,
            shared_bytes=spare_memory(rules, plan.memory) // 8,
            is_quick=effort == "quick",
        )

    def step(self, boards: Boards, before: Step | None = None) -> Step:
        """Find the best guess. That is cheap if it was found exactly, for one board, `before`."""
        if before is None and boards.rows:
            before = self.step(self.start)
        is_settled = bool(before and before.choice.method == EXACT and _is_part(boards, before))
        return Step(boards, self._evaluator.best(boards, is_settled=is_settled))

    def grade(self, step: Step, guess: int) -> Grade:
        """Grade a guess."""
        best, played, _, is_exact = self._evaluator.compare(
            *step, guess, None, is_thorough=self._is_thorough
        )
        return Grade(played.regret(best), best.mean, is_exact and self._evaluator.is_proven(*step))

    def move(self, step: Step, later: Boards) -> Move:
        """Grade the row that led from a step to the boards after it."""
        return self._move(step, later, self._is_thorough)

    def review(self, positions: Sequence[Boards]) -> Review:
        """Grade a game, given its boards at the start and after each row."""
        steps: list[Step] = []
        for boards in positions[:-1]:
            steps.append(self.step(boards, steps[-1] if steps else None))
        rows = list(zip(steps, positions[1:], strict=True))
        if self._has_limit and self._is_thorough:
            for row in rows:  # Estimates are kept, and exact search may use up all that is left.
                self._move(*row, is_thorough=False)
        return Review(self.start, [self.move(*row) for row in rows], not positions[-1].open)

    def explained(self, positions: Sequence[Boards], maker: Codemaker | None) -> Review:
        """Grade a game for a player, with its lessons and our own game against the codemaker."""
        review = self.review(positions)
        review.lessons = list(map(lesson_of, review, positions, positions[1:]))
        review.best_game = self.best_game(maker) if maker is not None else []
        return review

    def best_game(self, maker: Codemaker) -> list[tuple[str, str]]:
        """Return the rows that the best guesses play."""
        boards, step, rows = self.start, None, list[tuple[str, str]]()
        while boards.open and len(rows) < MAX_GUESSES - 2:
            guess = (step := self.step(boards, step)).choice.guess
            boards = maker.answer(boards, guess)
            rows.append((boards.rules.decode(guess), boards.written()))
        return rows

    @cached_property
    def settled(self) -> Settled | None:
        """See `Evaluator.settled`."""
        return self._evaluator.settled(self.start)

    def _move(self, step: Step, later: Boards, is_thorough: bool) -> Move:
        (boards, choice), (*earlier, (guess, _)) = step, later.rows
        best, played, left, is_exact = self._evaluator.compare(
            boards, choice, guess, later, is_thorough=is_thorough
        )
        rules, aim, before = boards.rules, self._evaluator.aim, boards.remaining
        belief = boards[0].belief
        has_total = is_exact and not (
            boards[1:] or belief.weights or belief.is_adversarial or played.lost
        )
        is_forced = (
            before == 1 and not later.open and boards.widest.exact and boards.widest.count == 1
        )
        # An estimate cannot show that a guess is as good as the book's.
        is_beaten = played > best or (choice.method == BOOK and not is_exact)
        return Move(
            guess=rules.decode(guess),
            feedback=later.written(),
            before=before,
            after=later.remaining,
            best=rules.decode(choice.guess if is_beaten else guess),
            regret=played.regret(best),
            luck=played.mean - 1 - left.mean,
            exact=is_forced or (is_exact and self._evaluator.is_proven(boards, choice)),
            chance_lost=max((played.lost - best.lost) / played.weight, 0.0),
            total=int(played.guesses) + len(earlier) * played.weight if has_total else None,
            consistent=any(_agrees(board, guess) for board in boards.open),
            repeated=any(guess == other for other, _ in earlier),
            chance=0.0 if aim.rows and not aim.cap(*boards.open) else best.chance,
        )


def review_match(sheet: Scoresheet) -> Review:
    """Grade a match of our own, as its hints saw it."""
    positions, plan = sheet.positions(), make_plan(max_guesses=sheet.allowed)
    return Grader(positions[0], plan, "usual", REVIEW_WORK).explained(positions, sheet.maker)


def _is_part(boards: Boards, before: Step) -> bool:
    """Say whether the secrets that are left are all among those of a step with one open board."""
    earlier, *others = before.boards.open
    return not others and earlier.belief == boards.widest.belief


def _agrees(before: Situation, guess: int) -> bool:
    """Say whether a guess, were it the secret, would have got all the feedback so far."""
    rules = before.rules
    if not before.rows or (not is_huge(rules) and guess in before.state.secrets):
        return True
    return rules.can_be_scored(guess) and all(
        rules.feedback_of(played, guess) == feedback for played, feedback in before.rows
    )
