"""How likely each secret is, and which are ruled out."""

import json
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import gcd, inf, lcm
from numbers import Real
from os import PathLike
from typing import TypeAlias

from ..arguments import as_list, as_text
from ..errors import OptionError, PegwiseError, PegwiseWarning, UnreadableError, quoted
from ..files import Path, label, read_text
from .rules import Rules
from .wordlists import tokens_of

WeightSource: TypeAlias = Mapping[str, float] | Path
CodeSource: TypeAlias = Iterable[str] | Path

MAX_EXCLUDED = 1 << 20
MAX_WHOLE = 1 << 34
"""Weights are whole numbers with this sum at most. Finer ones are rounded."""
MAX_FILE_BYTES = 64 << 20

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"
_LINE = re.compile(rf"""(.*?[^\s,;:|])[\s,;:|]+["']?({_NUMBER})["']?[\s,;]*""")
_SEVERAL = re.compile(r"""([,;\t|]\s*["']?[\d.]+["']?[\s,;|]+["']?|[^\d\s]\s+\d+,)[\d.]+["']?$""")
_HEADER = re.compile(r"[^\d]+[\s,;:|]+[^\d\s,;:|][^\d]*")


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


def read_weights(source: WeightSource) -> dict[str, Fraction]:
    """Return the numbers of a mapping or a file, by the text of each code."""
    if isinstance(source, Mapping):
        return {code: _number(value, quoted(code)) for code, value in source.items()}
    if not isinstance(source, str | PathLike):
        raise OptionError(f"weights must be a mapping or the name of a file, not {quoted(source)}")
    text, found = read_text(source, MAX_FILE_BYTES), dict[str, Fraction]()
    try:
        for place, code, value in _json_entries(text) if text.lstrip()[:1] == "{" else _lines(text):
            number = _number(value, place)
            if found.setdefault(code, number) != number:
                raise UnreadableError(f"{place} gives {quoted(code)} a second weight")
    except PegwiseError as error:
        raise type(error)(f"{label(source)}: {error}") from None
    return found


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


def read_excluded(source: CodeSource) -> list[str]:
    """Return the codes of a list, or the lines of a file."""
    if isinstance(source, str | PathLike):
        return read_text(source, MAX_FILE_BYTES).split("\n")
    return as_list(source, MAX_EXCLUDED, "secrets to exclude")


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


def _number(value: object, place: str) -> Fraction:
    """Return a weight as it was written, so that 0.1 and 0.3 are as 1 to 3."""
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        with suppress(OverflowError):
            if 0 <= float(value) < inf:
                return Fraction(str(value))
    raise UnreadableError(f"{place}: a weight must be a number from 0 up, not {quoted(value)}")


def _json_entries(text: str) -> Iterator[tuple[str, str, object]]:
    try:
        pairs = json.loads(text, object_pairs_hook=list)
    except (ValueError, RecursionError):
        raise UnreadableError("the JSON is cut off or damaged") from None
    return ((quoted(code), code, value) for code, value in pairs)


def _lines(text: str) -> Iterator[tuple[str, str, object]]:
    is_first = True
    for number, line in enumerate(text.split("\n"), 1):
        if not (line := line.strip()).strip(",;") or line.startswith("#"):
            continue
        if found := len(line) < 500 and _LINE.fullmatch(line):
            if _SEVERAL.search(line):
                raise UnreadableError(
                    f"line {number} has several numbers; keep one, with a point for its decimals"
                    " and nothing between its thousands"
                )
            yield f"line {number}", found[1].strip("\"'"), float(found[2])
        elif not (is_first and len(line) < 500 and _HEADER.fullmatch(line)):
            raise UnreadableError(
                f"line {number}: expected a code and a number, not {quoted(line)}"
            )
        is_first = False


def _note(message: str) -> None:
    warnings.warn(message, PegwiseWarning, stacklevel=2)
