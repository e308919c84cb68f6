"""The best few guesses of a position, with the figures that people compare them by."""

from heapq import nsmallest
from math import fsum, log2
from typing import NamedTuple

from ..engine.interface import RULES, CodeArray, Engine, State, legal_guesses
from ..errors import whole_number
from .plan import Plan


class Suggestion(NamedTuple):
    """A guess, and how it splits the secrets that are left."""

    guess: str
    possible: bool
    """Whether it could be the secret."""
    largest: int
    """The size of its largest part."""
    parts: int
    entropy: float
    """The information that its feedback gives on average, in bits."""
    expected_size: float
    """The number of secrets that it leaves on average."""


def describe(engine: Engine, secrets: CodeArray, guess: int) -> Suggestion:
    """Return a guess's figures."""
    parts = engine.split(guess, secrets)
    sizes, count = [len(part) for part in parts.values()], len(secrets)
    return Suggestion(
        guess=engine.game.decode(guess),
        possible=engine.game.win in parts,
        largest=max(sizes),
        parts=len(sizes),
        entropy=fsum(size / count * log2(count / size) for size in sizes),
        expected_size=sum(size * size for size in sizes) / count,
    )


def rank(engine: Engine, state: State, plan: Plan, best: int, top: int | None) -> list[Suggestion]:
    """Return `best`, then the other legal guesses by the plan's greedy rule, or else by entropy."""
    guesses = legal_guesses(engine, state)
    count = len(guesses) if top is None else whole_number("top", top, 0, 1 << 62)
    possible = set(state.secrets)
    costs = (
        bytes(len(guesses))
        if plan.strategy == "first"
        else engine.greedy_costs(
            plan.strategy if plan.strategy in RULES else "entropy", guesses, state.secrets
        )
    )
    order = (
        (guess != best, cost, guess not in possible, guess)
        for guess, cost in zip(guesses, costs, strict=True)
    )
    return [describe(engine, state.secrets, key[-1]) for key in nsmallest(count, order)]
