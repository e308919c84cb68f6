"""How likely each secret is."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import TypeAlias

from ..errors import OptionError
from ..files import Path
from .rules import Rules

WeightSource: TypeAlias = Mapping[str, float] | Path
CodeSource: TypeAlias = Iterable[str] | Path

UNNAMED_DIVISOR = 100
"""A secret with no weight, or 0, is this many times less likely than any that has one."""
MAX_WHOLE = 1 << 34
"""Weights are whole numbers with this sum at most. Finer ones are rounded."""


class Weights:
    """A whole number from 1 for each secret of a game, in order."""

    def __init__(self, rules: Rules, values: Sequence[int]) -> None:
        self.values = tuple(values)
        self.of = dict(zip(rules.secrets, self.values, strict=True)).__getitem__
        self._hash = hash(self.values)

    def within(self, rules: Rules, most: int) -> "Weights":
        """Return these weights, rounded if need be to a sum of at most `most`. None becomes 0."""
        if (whole := sum(self.values)) <= most:
            return self
        room = most - len(self.values)
        return Weights(rules, [1 + value * room // whole for value in self.values])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Weights) and self.values == other.values

    def __hash__(self) -> int:
        return self._hash


def weights_for(rules: Rules, numbers: Mapping[int, Fraction]) -> Weights | None:
    """Return a game's weights, or None if all are alike. `numbers` has those above 0, by code."""
    given = {code: numbers[code] for code in rules.secrets if code in numbers}
    if not given:
        raise OptionError(f"the weights give no secret of {rules} a number above 0")
    lightest, unnamed = min(given.values()) / UNNAMED_DIVISOR, rules.secrets.size - len(given)
    if len(distinct := {*given.values(), *[lightest] * bool(unnamed)}) == 1:
        return None
    whole = sum(given.values()) + unnamed * lightest
    scale = Fraction(lcm(*(n.denominator for n in distinct)), gcd(*(n.numerator for n in distinct)))
    if whole * scale > MAX_WHOLE:
        scale = Fraction(MAX_WHOLE - rules.secrets.size) / whole
    scaled = {number: max(1, round(number * scale)) for number in distinct}
    return Weights(rules, [scaled[given.get(code, lightest)] for code in rules.secrets])
