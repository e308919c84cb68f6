"""The best few guesses of a position, with the figures that people compare them by."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from heapq import heapify, heappop
from itertools import islice
from operator import mul

from ..engine.interface import CodeArray, Engine
from ..evaluation.sampling import entropy_of
from ..positions.situation import Situation
from ..strategies.base import Strategy

BATCH = 256
"""The guesses whose parts the engine measures in one call."""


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


def describe(situation: Situation, guesses: Sequence[int]) -> Iterator[Suggestion]:
    """Yield the figures of guesses, unproven. Averages go by the weights, if there are any."""
    rules, engine, (secrets, scale) = situation.rules, situation.engine, situation.sample
    name = cache(lambda feedback: str(rules.feedbacks[feedback]))
    for first in range(0, len(guesses), BATCH):
        batch = array("Q", guesses[first : first + BATCH])
        for guess, parts in zip(batch, engine.measure_parts(batch, secrets), strict=True):
            sizes = parts.sizes if scale == 1 else [round(size * scale) for size in parts.sizes]
            yield Suggestion(
                guess=rules.decode(guess),
                possible=situation.fits(guess),
                proven=False,
                largest=max(sizes),
                parts=len(sizes),
                entropy=entropy_of(parts.weights),
                expected_size=scale
                * sum(map(mul, parts.weights, parts.sizes))
                / sum(parts.weights),
                split=dict(zip(map(name, parts.feedbacks), sizes, strict=True)),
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
    guesses = list(islice(_in_order(situation, strategy, choice.guess, top, varied), top))
    found = list(describe(situation, guesses))
    if counted:
        found = [
            replace(sized, possible=own.possible, entropy=own.entropy)
            for sized, own in zip(describe(counted, guesses), found, strict=True)
        ]
    elif found and is_proven:
        found[0] = replace(found[0], proven=True)
    chances = evaluator.win_chances(situation, choice, guesses)
    return [
        each if chance is None else replace(each, win_chance=chance)
        for each, chance in zip(found, chances, strict=True)
    ]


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
        if not varied or situation.fits(guess) or _splits(engine, guess, secrets):
            yield guess


def _splits(engine: Engine, guess: int, secrets: CodeArray) -> bool:
    """Say whether a guess tells any secrets apart. Nearly always the first few show it."""
    return any(len(engine.split(guess, some)) > 1 for some in (secrets[:64], secrets))
