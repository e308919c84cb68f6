"""The best few guesses of a position, with the figures that people compare them by."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heapify, heappop
from itertools import islice
from operator import mul

from ..engine.interface import weight_of
from ..evaluation.sampling import entropy_of
from ..positions.situation import Situation
from ..strategies.base import Strategy


@dataclass(frozen=True, kw_only=True)
class Suggestion:
    """A guess, and how it splits the secrets that are left.

    The figures are estimates if the position's count is one.
    """

    guess: str
    possible: bool
    """Whether it could be the secret."""
    proven: bool
    """Whether exact search showed that no legal guess is better for the aim that was given."""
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
        entropy=entropy_of(weights),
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

    If `varied`, guesses that tell nothing are left out, and only the first is kept of those that
    have the same cost, unless they are secrets that cost nothing. The sizes of parts are those in
    `counted`, if that is given: the same rows in a game with fewer secrets.
    """
    choice, evaluator = strategy.choose(situation), strategy.evaluator
    is_proven = evaluator.is_proven(situation, choice)

    def figures(guess: int, chance: float | None) -> Suggestion:
        found = describe(situation, guess, proven=is_proven and guess == choice.guess)
        if counted:
            found = replace(
                describe(counted, guess), possible=found.possible, entropy=found.entropy
            )
        return found if chance is None else replace(found, win_chance=chance)

    guesses = list(islice(_in_order(situation, strategy, choice.guess, top, varied), top))
    return list(map(figures, guesses, evaluator.win_chances(situation, choice, guesses)))


def _in_order(
    situation: Situation, strategy: Strategy, best: int, top: int | None, varied: bool
) -> Iterator[int]:
    """Yield the best guess, and then the others by cost. Of equal ones the likeliest is first."""
    yield best
    if situation.solved:
        return
    narrowed, allowed = strategy.aim.narrowed(situation), strategy.aim.suggestable(situation)
    engine, secrets = situation.engine, narrowed.sample.secrets
    weights = {s: engine.weights.of(s) if engine.weights else 1 for s in secrets}
    costs = strategy.costs(narrowed, top)
    order = [(cost, -weights.get(g, 0), g) for g, cost in costs.items() if g in allowed]
    seen = {(costs.get(best), -weights.get(best, 0))}
    heapify(order)
    while order:
        cost, unlikely, guess = heappop(order)
        is_copy = (cost, unlikely) in seen and (cost or not unlikely)
        if guess == best or (varied and is_copy):
            continue
        seen.add((cost, unlikely))
        if not varied or situation.fits(guess) or len(engine.split(guess, secrets)) > 1:
            yield guess
