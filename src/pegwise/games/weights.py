"""How likely each secret is, and which are ruled out."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import gcd, lcm
from typing import TypeAlias

from ..arguments import as_text
from ..errors import OptionError, PegwiseError, PegwiseWarning, quoted
from ..files import Path
from .rules import Rules
from .wordlists import tokens_of

WeightSource: TypeAlias = Mapping[str, float] | Path
CodeSource: TypeAlias = Iterable[str] | Path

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


def by_code(rules: Rules, named: Mapping[str, Fraction]) -> dict[int, Fraction]:
    """Return the numbers above 0, by the code of each guess that has one."""
    given: dict[int, Fraction] = {}
    for text, code in _known(rules, named, "weights").items():
        if named[text]:  # Two spellings of one word add up.
            given[code] = given.get(code, 0) + named[text]
    if zeros := sum(not number for number in named.values()):
        _note(f"weights of 0 count as the lightest ({zeros:,}); --exclude rules a secret out")
    return given


def weights_for(rules: Rules, numbers: Mapping[int, Fraction | int]) -> Weights | None:
    """Return a game's weights, or None if all are alike. A secret without one gets the least."""
    given = {code: numbers[code] for code in rules.secrets if code in numbers}
    if not given:
        raise OptionError(f"the weights give no secret of {rules} a number above 0")
    if len(distinct := set(given.values())) == 1:
        return None
    lightest, unnamed = min(distinct), len(rules.secrets) - len(given)
    whole = sum(given.values()) + unnamed * lightest
    scale = Fraction(lcm(*(n.denominator for n in distinct)), gcd(*(n.numerator for n in distinct)))
    if whole * scale > MAX_WHOLE:
        scale = Fraction(MAX_WHOLE - len(rules.secrets)) / whole
    scaled = {number: max(1, round(number * scale)) for number in distinct}
    return Weights(rules, [scaled[given.get(code, lightest)] for code in rules.secrets])


def excluded_for(rules: Rules, lines: Iterable[str]) -> frozenset[int]:
    """Return the codes in some lines. A line is one code, or else several with separators."""
    texts: list[str] = []
    for line in map(as_text, lines):
        texts += [line] if _code(rules, line) is not None else tokens_of(line)
    return frozenset(_known(rules, texts, "secrets to exclude").values())


def _known(rules: Rules, texts: Iterable[str], what: str) -> dict[str, int]:
    """Return the code of each text that is one, and warn of the others."""
    codes = {text: _code(rules, text) for text in texts}
    known = {text: code for text, code in codes.items() if code is not None}
    if unknown := [text for text in codes if text not in known]:
        problem = f"of the {what}, such as {quoted(unknown[0])}"
        if not known:
            raise OptionError(f"{rules} has no code for any {problem}")
        _note(f"the game has no code for {len(unknown):,} {problem}")
    return known


def _code(rules: Rules, text: str) -> int | None:
    try:
        return rules.encode_guess(text)
    except PegwiseError:
        return None


def _note(message: str) -> None:
    warnings.warn(message, PegwiseWarning, stacklevel=2)
