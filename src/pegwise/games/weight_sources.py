"""Reading weights and excluded secrets, as text, from what a user gave."""

import csv
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import product
from math import inf
from numbers import Real
from os import PathLike

from ..arguments import as_list
from ..errors import OptionError, PegwiseError, UnreadableError, quoted
from ..files import label, read_text
from .layouts import MAX_TITLE_LINES, is_column_name
from .weights import CodeSource, WeightSource
from .wordlists import MAX_FILE_BYTES

MAX_EXCLUDED = 1 << 20
MAX_LINE = 500

Entries = Iterator[tuple[str, str, object]]
"""For each weight its place in the file, its code and its value."""

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?"
_PLAINLY = "with a point for its decimals and nothing between its thousands"
_LINE = re.compile(rf"""(.*?[^\s,;:|])[\s,;:|]+["']?({_NUMBER})["']?[\s,;]*""")
_SEVERAL = re.compile(r"""([,;\t|]\s*["']?[\d.]+["']?[\s,;|]+["']?|[^\d\s]\s+\d+,)[\d.]+["']?$""")
_HEADER = re.compile(r"[^\d]+[\s,;:|]+[^\d\s,;:|][^\d]*")
_WEIGHT_NAME = re.compile("weight|count|freq|prob|prior", re.IGNORECASE)


def read_weights(source: WeightSource) -> dict[str, Fraction]:
    """Return the numbers of a mapping or a file, by the text of each code."""
    if isinstance(source, Mapping):
        return {code: _number(value, quoted(code)) for code, value in source.items()}
    if not isinstance(source, str | PathLike):
        raise OptionError(f"weights must be a mapping or the name of a file, not {quoted(source)}")
    text, found = read_text(source, MAX_FILE_BYTES), dict[str, Fraction]()
    try:
        for place, code, value in _entries(text):
            number = _number(value, place)
            if found.setdefault(code, number) != number:
                raise UnreadableError(f"{place} gives {quoted(code)} a second weight")
    except PegwiseError as error:
        raise type(error)(f"{label(source)}: {error}") from None
    return found


def read_excluded(source: CodeSource) -> list[str]:
    """Return the codes of a list, or the lines of a file."""
    if isinstance(source, str | PathLike):
        return read_text(source, MAX_FILE_BYTES).split("\n")
    return as_list(source, MAX_EXCLUDED, "secrets to exclude")


def _number(value: object, place: str) -> Fraction:
    """Return a weight as it was written, so that 0.1 and 0.3 are as 1 to 3."""
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        with suppress(OverflowError):
            if 0 <= float(value) < inf:
                return Fraction(str(value))
    raise UnreadableError(f"{place}: a weight must be a number from 0 up, not {quoted(value)}")


def _entries(text: str) -> Entries:
    if text.lstrip().startswith("{"):
        return _json_entries(text)
    lines = text.split("\n")
    for (number, line), delimiter in product(enumerate(lines[: MAX_TITLE_LINES + 1], 1), ",;\t|"):
        names = [name.strip(' "') for name in line[:MAX_LINE].split(delimiter)]
        codes = [
            name for name in names if is_column_name(name) or name.lower() in ("code", "secret")
        ]
        weights = list(filter(_WEIGHT_NAME.search, names))
        if len(codes) == 1 and weights and not line.startswith("#"):
            if len(weights) > 1:
                raise UnreadableError(
                    f"line {number}: both {quoted(weights[0])} and {quoted(weights[1])} may hold"
                    " the weights; rename or remove one"
                )
            return _columns(lines, number, delimiter, *map(names.index, codes + weights))
    return _pairs(lines)


def _json_entries(text: str) -> Entries:
    try:
        pairs = json.loads(text, object_pairs_hook=list)
    except (ValueError, RecursionError):
        raise UnreadableError("the JSON is cut off or damaged") from None
    return ((quoted(code), code, value) for code, value in pairs)


def _columns(lines: list[str], header: int, delimiter: str, *columns: int) -> Entries:
    """Read two columns of a table, that of the codes and that of the weights."""
    table = csv.reader(lines[header:], delimiter=delimiter, skipinitialspace=True)
    width = lines[header - 1].count(delimiter) + 1
    try:
        for row in table:
            if not "".join(row).strip() or row[0].startswith("#"):
                continue
            place = f"line {header + table.line_num}"
            code, value = ("".join(row[column : column + 1]).strip() for column in columns)
            if "".join(row[width:]).strip():
                raise UnreadableError(f"{place} has too many cells; write a number {_PLAINLY}")
            if not code:
                raise UnreadableError(f"{place} has no code")
            if len(value) > MAX_LINE or not re.fullmatch(_NUMBER, value):
                raise UnreadableError(
                    f"{place}: expected a number, {_PLAINLY}, not {quoted(value)}"
                )
            yield place, code, float(value)
    except csv.Error as error:
        raise UnreadableError(f"{error}; is a quote left open?") from None


def _pairs(lines: list[str]) -> Entries:
    """Read lines of a code and a number, perhaps under a header."""
    is_first = True
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line.strip(",;") or line.startswith("#"):
            continue
        if found := len(line) < MAX_LINE and _LINE.fullmatch(line):
            if _SEVERAL.search(line):
                raise UnreadableError(f"line {number} has several numbers; keep one, {_PLAINLY}")
            yield f"line {number}", found[1].strip("\"'"), float(found[2])
        elif not (is_first and len(line) < MAX_LINE and _HEADER.fullmatch(line)):
            raise UnreadableError(
                f"line {number}: expected a code and a number, not {quoted(line)}"
            )
        is_first = False
