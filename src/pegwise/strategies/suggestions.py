"""The best few guesses of a position, with the figures that people compare them by."""

from collections.abc import Iterator
from dataclasses import dataclass
from heapq import heapify, heappop
from itertools import islice
from math import fsum, log2

from ..engine.budget import SECOND
from ..engine.interface import NEVER, legal_guesses
from ..positions.situation import Situation
from .base import Strategy

MOST_GUESSES, RANKING_WORK = 1 << 16, SECOND // 4
"""Past either of these, `auto` ranks only a shortlist of the guesses."""
SHORTLISTED = 64


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A guess, and how it splits the secrets that are left.

    The figures are estimates if the position's count is one.
    """

    guess: str
    possible: bool
    """Whether it could be the secret."""
    proven: bool
    """Whether exact search showed that no guess gives a lower total."""
    largest: int
    """The size of its largest part."""
    parts: int
    entropy: float
    """The information that its feedback gives on average, in bits."""
    expected_size: float
    """The number of secrets that it leaves on average."""
    split: dict[str, int]
    """The size of the part for each feedback."""


def describe(situation: Situation, guess: int, *, proven: bool = False) -> Suggestion:
    """Return a guess's figures."""
    rules, (secrets, scale) = situation.rules, situation.sample
    sizes = {f: len(part) for f, part in situation.engine.split(guess, secrets).items()}
    split = {str(rules.feedbacks[f]): round(size * scale) for f, size in sizes.items()}
    count = len(secrets) or 1
    return Suggestion(
        guess=rules.decode(guess),
        possible=situation.fits(guess),
        proven=proven,
        largest=max(split.values(), default=0),
        parts=len(sizes),
        entropy=fsum(size / count * log2(count / size) for size in sizes.values()),
        expected_size=scale * sum(size * size for size in sizes.values()) / count,
        split=split,
    )


def rank(
    situation: Situation, strategy: Strategy, top: int | None, *, varied: bool = False
) -> list[Suggestion]:
    """Return the strategy's guess, then other legal ones by its greedy rule, or else by entropy.

    If `varied`, only the first is kept of guesses that have the same cost.
    """
    best, proven = strategy.choose(situation)
    seen: set[tuple[int, bool]] = set()

    def guesses() -> Iterator[int]:
        yield best
        order = [] if situation.solved else _order(situation, strategy, top)
        seen.update((cost, impossible) for cost, impossible, guess in order if guess == best)
        heapify(order)
        while order:
            cost, impossible, guess = heappop(order)
            if guess != best and not (varied and (cost, impossible) in seen):
                seen.add((cost, impossible))
                yield guess

    return [describe(situation, g, proven=proven and g == best) for g in islice(guesses(), top)]


def _order(
    situation: Situation, strategy: Strategy, top: int | None
) -> list[tuple[int, bool, int]]:
    """Return each guess's cost, whether it cannot win, and its code."""
    rules, engine = situation.rules, situation.engine
    count, secrets = len(rules.guesses), situation.sample.secrets
    is_slow = count > MOST_GUESSES or count * len(secrets) * engine.pair_work > RANKING_WORK
    if (
        strategy.ranking_rule is None
        and is_slow
        and (rules.can_sample or (top or NEVER) <= SHORTLISTED)
    ):
        found, possible = situation.promising(strategy.plan.poll), set(secrets)
        return [(cost, guess not in possible, guess) for guess, cost in found.items()]
    state = situation.state
    guesses, possible = legal_guesses(engine, state), set(state.secrets)
    rule = strategy.ranking_rule or "entropy"
    costs = (
        bytes(len(guesses))
        if rule == "first"
        else engine.greedy_costs(rule, guesses, state.secrets)
    )
    return [(cost, g not in possible, g) for g, cost in zip(guesses, costs, strict=True)]
