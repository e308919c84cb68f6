"""Games too big to list: the secrets that are left are sampled."""

from collections.abc import Sequence
from typing import NamedTuple

from ..engine.budget import SECOND
from ..engine.interface import CodeArray, Engine, Poll
from ..games.rules import Row

SMALL_POPULATION, LARGE_POPULATION = 1 << 15, 1 << 18
FEW_SECRETS, ENOUGH_SECRETS = 30, 300
SEARCH_WORK, MOST_SEARCHED = SECOND // 3, 1 << 15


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


def draw(engine: Engine, rows: Sequence[Row], poll: Poll, *, insist: bool = True) -> Sample:
    """Sample the secrets that fit. The same rows always give the same sample.

    If it is to `insist`, it searches on until it has found one, or has shown that there is none.
    """
    small = Sample(*engine.sample(rows, SMALL_POPULATION, len(rows), poll))
    if small.exact or len(small.secrets) >= ENOUGH_SECRETS:
        return small
    # Few secrets fit, or they are hard to find. A search may well get through them all.
    least = int(insist and not small.secrets)
    searched = Sample(*engine.enumerate(rows, (SEARCH_WORK, least, MOST_SEARCHED), poll))
    if searched.exact:
        return searched
    # What it found are near neighbours, so a few random secrets are worth more.
    large = Sample(*engine.sample(rows, LARGE_POPULATION, len(rows), poll))
    if large.exact or len(large.secrets) >= FEW_SECRETS:
        return large
    return max(small, searched, large, key=lambda sample: len(sample.secrets))
