"""Finding the mistake, when no secret fits the rows."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, combinations, islice
from typing import NamedTuple

from ..engine.interface import CodeArray, keep_going, weight_of
from ..errors import ImpossibleFeedbackError
from ..games.rules import Feedback, Row, Rules
from ..positions.memory import is_huge
from ..positions.sample import SMALL_POPULATION, Sample, draw
from ..positions.situation import Situation

MOST_SUBSETS, MOST_SAMPLED_SUBSETS = 20_000, 100
SLIP_ODDS = 30
"""Each step of `Rules.slip` makes a slip this many times less likely."""
UNLISTED_ODDS = 100
"""Where no weights say more, a listed answer is this many times as likely as any other word."""


class Given(NamedTuple):
    """A row as the player gave it. Its feedback may be one that no guess can get."""

    guess: int
    feedback: Feedback


@dataclass(frozen=True, kw_only=True)
class Repair:
    """A change to one row's feedback that makes the rows consistent."""

    row: int
    """From 1."""
    feedback: str
    remaining: int
    """The secrets that would fit."""
    reason: str
    """The slip that it would undo."""


class Evidence:
    """Rows, and the secrets that fit any subset of them. Subsets are tuples of indices.

    It has every secret that the belief could give way to, so no row is blamed for a narrow list.
    """

    def __init__(self, start: Situation, rows: Sequence[Given]) -> None:
        self.start = start = (start.widened() or start).without_exclusions()
        self.rules, self.rows = (rules := start.rules), rows
        self.everything = tuple(range(len(rows)))
        self._engine = start.engine
        self._feedbacks = [_index(rules, row.feedback) for row in rows]
        self.fitting = lru_cache(64)(self._fitting)

    def conflicts(self, subset: tuple[int, ...]) -> bool:
        """Say whether it is certain that no secret fits these rows."""
        return self.fitting(subset).estimate == 0

    def encoded(self, subset: tuple[int, ...]) -> list[Row]:
        """Return those of the rows whose feedback some guess can get."""
        return [(self.rows[i].guess, f) for i in subset if (f := self._feedbacks[i]) is not None]

    def measured(self, secrets: CodeArray) -> tuple[int, float]:
        """Return how many secrets advice would count, and how likely they are together."""
        listed, weight = self.start.belief.listed, weight_of(self._engine, secrets)
        if listed is None:
            return len(secrets), weight
        usual = len(listed.intersection(secrets))
        return usual or len(secrets), weight + usual * UNLISTED_ODDS * (not self._engine.weights)

    def _fitting(self, subset: tuple[int, ...]) -> Sample:
        rows = self.encoded(subset)
        if len(rows) < len(subset):
            return Sample(array("Q"), 1)
        if is_huge(self.rules):
            # Subsets are many, so they may go without an answer.
            return draw(self._engine, rows, keep_going, insist=subset == self.everything)
        if not rows:
            return Sample(self.start.state.secrets, 1)
        guess, feedback = rows[-1]
        parts = self._engine.split(guess, self.fitting(subset[:-1]).secrets)
        return Sample(parts.get(feedback, array("Q")), 1)


def find_repairs(evidence: Evidence) -> tuple[list[Repair], bool]:
    """Return the repairs, likeliest first, and whether the list and its counts are exact."""
    rules, found, exact = evidence.rules, {}, True
    early_wins = {index for index, row in enumerate(evidence.rows[:-1]) if row.feedback.won}
    for index, (guess, given) in enumerate(evidence.rows):
        if early_wins - {index}:
            continue  # Another row would still end the game too soon.
        sizes, complete = _alternatives(evidence, index)
        exact &= complete
        for feedback, (remaining, weight) in sizes.items():
            if feedback != rules.win or index == evidence.everything[-1]:
                unlikeliness, reason = rules.slip(guess, given, rules.feedbacks[feedback])
                text = str(rules.feedbacks[feedback])
                repair = Repair(row=index + 1, feedback=text, remaining=remaining, reason=reason)
                found[-weight / SLIP_ODDS**unlikeliness, index, text] = repair
    return [found[order] for order in sorted(found)], exact


def find_conflict(evidence: Evidence) -> tuple[list[int], bool]:
    """Return rows, from 1, that no secret fits, and whether surely no fewer conflict."""
    conflict = evidence.everything
    for index in reversed(evidence.everything):
        if evidence.conflicts(fewer := tuple(i for i in conflict if i != index)):
            conflict = fewer
    # None of those rows can be left out, but another set may still be smaller.
    smaller = chain.from_iterable(
        combinations(evidence.everything, size) for size in range(1, len(conflict))
    )
    certain = True
    for subset in islice(
        smaller, MOST_SAMPLED_SUBSETS if is_huge(evidence.rules) else MOST_SUBSETS
    ):
        if evidence.conflicts(subset):
            return [index + 1 for index in subset], certain
        certain &= evidence.fitting(subset).estimate is not None
    return [index + 1 for index in conflict], certain and next(smaller, None) is None


def _alternatives(evidence: Evidence, index: int) -> tuple[dict[int, tuple[int, float]], bool]:
    """Measure the secrets that each feedback for one row would leave, and say if that is exact."""
    rules, engine, (guess, given) = evidence.rules, evidence.start.engine, evidence.rows[index]
    others = tuple(i for i in evidence.everything if i != index)
    secrets, scale = sample = evidence.fitting(others)
    parts = {f: evidence.measured(part) for f, part in engine.split(guess, secrets).items()}
    sizes = {f: (round(count * scale), weight * scale) for f, (count, weight) in parts.items()}
    if not sample.exact:
        # A sample misses rare feedback, so the likeliest slips each get a search of their own.
        for feedback, true in enumerate(rules.feedbacks):
            if feedback not in sizes and rules.slip(guess, given, true)[0] <= 1:
                rows = [*evidence.encoded(others), (guess, feedback)]
                found = Sample(*engine.sample(rows, SMALL_POPULATION, len(rows), keep_going))
                if remaining := found.estimate:
                    sizes[feedback] = remaining, remaining
    return sizes, sample.exact


def _index(rules: Rules, feedback: Feedback) -> int | None:
    try:
        return rules.encode_feedback(feedback)
    except ImpossibleFeedbackError:
        return None
