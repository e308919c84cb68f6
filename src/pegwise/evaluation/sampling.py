"""The roughest method: guesses and values from how a guess splits the secrets, or some of them."""

from collections.abc import Collection, Iterable
from itertools import repeat
from math import fsum, log2

from ..engine.budget import SECOND
from ..engine.interface import Poll, legal_guesses, weight_of
from ..positions.memory import is_huge
from ..positions.situation import Situation

MOST_GUESSES, ORDERING_WORK = 1 << 16, SECOND // 4
"""Past either of these, a shortlist stands in for all the guesses."""
SHORTLISTED = 64


def entropy_of(weights: Collection[int]) -> float:
    """Return the bits that a split into parts of these weights gives on average."""
    whole = sum(weights)
    return fsum(weight / whole * log2(whole / weight) for weight in weights)


def by_information(
    situation: Situation, best: int, guesses: Iterable[int], later: Situation | None
) -> list[float]:
    """Estimate the guesses that each guess leads to, and then those that `later` needs.

    The bits that are still missing are taken to come at the rate at which `best` gains them.
    """
    engine, is_found = situation.engine, situation.count == 1

    def gained(guess: int) -> float:
        parts = engine.split(guess, situation.sample.secrets).values()
        return entropy_of([weight_of(engine, part) for part in parts])

    def missing(here: Situation) -> float:
        return log2(weight_of(engine, here.state.secrets) if engine.weights else here.count)

    rate = max(gained(best), 1)
    if is_found:
        return [2.0 - situation.fits(guess) for guess in guesses] + [1.0] * (later is not None)
    found = [1 + (missing(situation) - gained(guess)) / rate for guess in guesses]
    return found if later is None else [*found, missing(later) / rate]


def costs(situation: Situation, rule: str, top: int | None, poll: Poll) -> dict[int, int]:
    """Return guesses with their costs under a greedy rule. The `top` best are likely among them.

    If there are too many to try, they are a shortlist, and their costs are by entropy on a sample.
    """
    rules, secrets = situation.rules, situation.sample.secrets
    if rule == "first":  # Only a secret is of use.
        return dict.fromkeys(secrets, 0)
    count = rules.guesses.size if is_huge(rules) else situation.state.guess_count(rules)
    work = count * len(secrets) * situation.engine.pair_work
    is_slow = count > MOST_GUESSES or work > ORDERING_WORK
    if is_slow and (rules.can_sample or (top is not None and top <= SHORTLISTED)):
        return situation.promising(poll)
    return all_costs(situation, rule)


def all_costs(situation: Situation, rule: str) -> dict[int, int]:
    """Return every legal guess with its cost under a greedy rule."""
    engine, secrets = situation.engine, situation.sample.secrets
    guesses = legal_guesses(engine, situation.state)
    found = repeat(0) if rule == "first" else engine.greedy_costs(rule, guesses, secrets)
    return dict(zip(guesses, found, strict=False))
