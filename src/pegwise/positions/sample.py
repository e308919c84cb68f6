"""Boards too big to list: what is left is sampled, and guesses are chosen against the sample."""

from array import array
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from ..engine.interface import CodeArray, Engine, Poll
from ..errors import LimitError
from ..games.rules import Row

POPULATIONS = (1 << 15, 1 << 18, 1 << 21)
"""Tried in turn, until one finds all the secrets or enough of them. The last is the budget."""
ENOUGH_SECRETS = 300
TEST_SECRETS = 6000
FIRST_GUESSES = 1500
ROUNDS, PARENTS, MUTANTS = 6, 12, 500


class Sample(NamedTuple):
    """Secrets that fit some rows."""

    secrets: CodeArray
    """In no useful order."""
    scale: float
    """How many secrets each one stands for."""

    @property
    def exact(self) -> bool:
        """Whether these are all that fit."""
        return self.scale == 1

    @property
    def estimate(self) -> int | None:
        """How many fit; None if none was found, and yet some may."""
        return round(len(self.secrets) * self.scale) if self.secrets or self.exact else None


def draw(
    engine: Engine, rows: Sequence[Row], poll: Poll, populations: Sequence[int] | None = None
) -> Sample:
    """Sample the secrets that fit. The same rows always give the same sample."""
    for population in populations or POPULATIONS:
        sample = Sample(*engine.sample(rows, population, len(rows), poll))
        if sample.exact or len(sample.secrets) >= ENOUGH_SECRETS:
            break
    return sample


def promising(
    engine: Engine, rows: Sequence[Row], secrets: CodeArray, poll: Poll
) -> dict[int, int]:
    """Return legal guesses not yet played, the most entropy first, each with its cost.

    It starts from some of the secrets, and keeps changing a peg or two of the best guesses so far.
    """
    rules, rng = engine.rules, Random(len(rows))
    if not secrets:
        secrets = _nearly_fitting(engine, rows, poll)
    tests, possible = _some(rng, secrets, TEST_SECRETS), set(secrets)
    played = {guess for guess, _ in rows}
    costs: dict[int, int] = {}

    def add(guesses: Iterable[int]) -> list[int]:
        poll()
        new = array("Q", sorted(set(guesses) - played - costs.keys()))
        costs.update(zip(new, engine.greedy_costs("entropy", new, tests), strict=True))
        return sorted(costs, key=lambda guess: (costs[guess], guess not in possible, guess))

    best = add(_some(rng, secrets, FIRST_GUESSES))
    for _ in range(ROUNDS if rules.mode == "normal" else 0):
        if not costs[best[0]]:
            break  # It separates every secret.
        mutants = (rules.mutated(rng.choice(best[:PARENTS]), rng) for _ in range(MUTANTS))
        best = add(guess for guess in mutants if guess is not None)
    return {guess: costs[guess] for guess in best}


def _some(rng: Random, codes: CodeArray, most: int) -> CodeArray:
    return codes if len(codes) <= most else array("Q", rng.sample(codes, most))


def _nearly_fitting(engine: Engine, rows: Sequence[Row], poll: Poll) -> CodeArray:
    """When no secret was found, return codes not yet played that fit the earlier rows."""
    if engine.rules.mode != "normal":
        raise LimitError("no code that fits every row was found within the search's budget")
    played = {guess for guess, _ in rows}
    samples = (draw(engine, rows[:n], poll, POPULATIONS[:1]) for n in reversed(range(len(rows))))
    fresh = (array("Q", (c for c in sample.secrets if c not in played)) for sample in samples)
    return next(filter(None, fresh))
