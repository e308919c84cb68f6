"""The best few guesses of a position, with the figures that people compare them by."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from heapq import heapify, heappop
from itertools import islice, repeat
from math import fsum, log2
from operator import mul

from ..engine.budget import SECOND
from ..engine.interface import NEVER, legal_guesses, weight_of
from ..positions.shortlist import shortlist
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
    win_chance: float | None = None
    """Of winning within the rows left, with the best play after it. None if it is not known."""


def describe(situation: Situation, guess: int, *, proven: bool = False) -> Suggestion:
    """Return a guess's figures. Averages go by the weights, if there are any."""
    rules, engine, (secrets, scale) = situation.rules, situation.engine, situation.sample
    parts = engine.split(guess, secrets)
    split = {str(rules.feedbacks[f]): round(len(part) * scale) for f, part in parts.items()}
    weights = [weight_of(engine, part) for part in parts.values()]
    whole, sizes = sum(weights), map(len, parts.values())
    return Suggestion(
        guess=rules.decode(guess),
        possible=situation.fits(guess),
        proven=proven,
        largest=max(split.values()),
        parts=len(parts),
        entropy=fsum(weight / whole * log2(whole / weight) for weight in weights),
        expected_size=scale * sum(map(mul, weights, sizes)) / whole,
        split=split,
    )


def rank(
    situation: Situation,
    strategy: Strategy,
    top: int | None,
    *,
    varied: bool = False,
    counted: Situation | None = None,
) -> list[Suggestion]:
    """Return the strategy's guess, then other legal ones by its greedy rule, or else by entropy.

    If `varied`, only the first is kept of guesses that have the same cost, unless they
    are secrets that cost nothing. The sizes of parts are
    those in `counted`, if that is given: the same rows in a game with fewer secrets.
    """
    best, proven = strategy.choose(situation)
    seen: set[tuple[int, int]] = set()

    def guesses() -> Iterator[int]:
        yield best
        order = [] if situation.solved else _order(situation, strategy, top)
        seen.update((cost, unlikely) for cost, unlikely, guess in order if guess == best)
        heapify(order)
        while order:
            cost, unlikely, guess = heappop(order)
            if guess != best and not (
                varied and (cost, unlikely) in seen and (cost or not unlikely)
            ):
                seen.add((cost, unlikely))
                yield guess

    def figures(guess: int, chance: float | None) -> Suggestion:
        found = describe(situation, guess, proven=proven and guess == best)
        if counted:
            found = replace(
                describe(counted, guess), possible=found.possible, entropy=found.entropy
            )
        return found if chance is None else replace(found, win_chance=chance)

    chosen = list(islice(guesses(), top))
    chances = [None] if situation.solved else strategy.win_chances(situation, chosen)
    return list(map(figures, chosen, chances))


def _order(situation: Situation, strategy: Strategy, top: int | None) -> list[tuple[int, int, int]]:
    """Return each guess's cost, its weight as a secret with a minus sign, and its code."""
    rules, engine, ranking = situation.rules, situation.engine, strategy.ranking(situation)
    secrets, poll = (ranking.state or situation.sample).secrets, strategy.plan.poll
    count = ranking.state.guess_count(rules) if ranking.state else len(rules.guesses)
    is_slow = count > MOST_GUESSES or count * len(secrets) * engine.pair_work > RANKING_WORK
    costs: Iterable[tuple[int, int]]
    if ranking.rule == "first" and ranking.may_shorten:  # Only a secret is of use.
        costs = ((secret, 0) for secret in secrets)
    elif is_slow and ranking.may_shorten and (rules.can_sample or (top or NEVER) <= SHORTLISTED):
        found = (
            shortlist(engine, ranking.state, poll) if ranking.state else situation.promising(poll)
        )
        costs = found.items()
    else:
        guesses = legal_guesses(engine, ranking.state or situation.state)
        plain = (
            repeat(0)
            if ranking.rule == "first"
            else engine.greedy_costs(ranking.rule, guesses, secrets)
        )
        costs = zip(guesses, plain, strict=False)
    weights = dict(
        zip(secrets, map(engine.weights.of, secrets) if engine.weights else repeat(1), strict=False)
    )
    allows = strategy.allows(situation)
    return [(cost, -weights.get(guess, 0), guess) for guess, cost in costs if allows(guess)]
