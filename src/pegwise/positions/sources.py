"""The codes of the weights and the exclusions that a user gave, in a file or from a program."""

import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from math import inf
from numbers import Real
from os import PathLike

from ..arguments import as_list
from ..errors import OptionError, PegwiseError, PegwiseWarning, UnreadableError, quoted
from ..files import Path, label
from ..games.rules import Rules
from ..games.weights import CodeSource, WeightSource
from ..reading.columns import codes_in, naming, split_name, weights_in

MAX_EXCLUDED = 1 << 20


def numbers_by_code(rules: Rules, source: WeightSource) -> dict[int, Fraction]:
    """Return the weights above 0. Two spellings of one word add up."""
    if isinstance(source, Mapping):
        named = {text: _number(text, value) for text, value in source.items()}
    elif isinstance(source, str | PathLike):
        with naming(split_name(source)[0]):
            named, table = weights_in(source, rules.shape_of)
        _note(table.doubts, source)
    else:
        raise OptionError(f"weights must be a mapping or the name of a file, not {quoted(source)}")
    numbers: dict[int, Fraction] = {}
    for text, code in _known(rules, named, "weights").items():
        if named[text]:
            numbers[code] = numbers.get(code, 0) + named[text]
    if numbers and (lacking := sum(code not in numbers for code in rules.secrets)):
        have = "1 secret has" if lacking == 1 else f"{lacking:,} secrets have"
        _note([f"{have} no weight, or 0; each counts as a hundredth of the lightest"])
    return numbers


def excluded_codes(rules: Rules, source: CodeSource) -> frozenset[int]:
    """Return the secrets that are ruled out."""
    if isinstance(source, str | PathLike):
        with naming(split_name(source)[0]):
            entries, table = codes_in(source, rules.shape_of, "secrets to exclude")
            texts = list(dict.fromkeys(entries))
        _note(table.doubts, source)
    else:
        listed = as_list(source, MAX_EXCLUDED, "secrets to exclude")
        texts = [rules.written(code) for code in listed]
    return frozenset(_known(rules, texts, "secrets to exclude").values())


def _number(text: str, value: object) -> Fraction:
    """Return a weight as it was written, so that 0.1 and 0.3 are as 1 to 3."""
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        with suppress(OverflowError):
            if 0 <= float(value) < inf:
                return Fraction(str(value))
    raise UnreadableError(
        f"{quoted(text)}: a weight must be a number from 0 up, not {quoted(value)}"
    )


def _known(rules: Rules, texts: Iterable[str], what: str) -> dict[str, int]:
    """Return the code of each text that is one, and warn of the others."""
    known, unknown = {}, []
    for text in texts:
        try:
            known[text] = rules.encode_guess(text)
        except PegwiseError:
            unknown.append(text)
    if unknown:
        problem = f"of the {what}, such as {quoted(unknown[0])}"
        if not known:
            raise OptionError(f"{rules} has no code for any {problem}")
        _note([f"the game has no code for {len(unknown):,} {problem}"])
    return known


def _note(notes: list[str], file: Path | None = None) -> None:
    if notes:
        place = "" if file is None else f"{label(file)}: "
        warnings.warn(place + "; ".join(notes), PegwiseWarning, stacklevel=2)
