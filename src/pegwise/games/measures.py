"""The number that a cell of items stands for. Each reader gives those of a column that it can."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from fractions import Fraction
from typing import TypeAlias
from unicodedata import category, normalize

from ..reading.columns import number_reader

Numbers: TypeAlias = dict[str, Fraction]

_MEASURE = re.compile(
    r"([-\N{MINUS SIGN}]?)([\d.,][\d.,'_\s]*?(?:e[-+]?\d+)?) ?([^\d\s.,][^\d,]*)?"
).fullmatch
_HEIGHT = re.compile(r"(\d) ?(?:['\N{PRIME}-]|ft\.?) ?(\d|0\d|1[01])? ?\D{0,6}").fullmatch


def fold(text: str) -> str:
    """Return text as it is compared."""
    plain = normalize("NFKC", text).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(plain.split())


def plain_numbers(cells: Collection[str]) -> tuple[Numbers, str]:
    """Return the numbers, if all have one unit or none; and any doubt about them."""
    by_unit, doubt = _by_unit(cells)
    if len(by_unit) > 1:
        one, other, *_ = map(min, by_unit.values())
        return {}, f"it mixes {one} and {other}, so it has no order; see --column"
    return next(iter(by_unit.values()), {}), doubt


def dates(cells: Collection[str]) -> Numbers:
    """Return ISO dates, in days."""
    days = {}
    for cell in filter(re.compile(r"\d{4}-\d\d-\d\d").match, cells):
        with suppress(ValueError):
            moment = datetime.fromisoformat(cell)
            seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
            days[cell] = Fraction(round(seconds), 86_400)
    return days


def written_dates(cells: Collection[str], form: str) -> Numbers:
    """Return the days of dates that are written as `strptime` reads that form."""
    days = {}
    for cell in cells:
        with suppress(ValueError, re.error):
            days[cell] = Fraction(datetime.strptime(cell, form).toordinal())
    return days


def years(cells: Collection[str]) -> Numbers:
    """Return the year of dates that are written in any way."""
    found = ((cell, re.search(r"(?<!\d)\d{4}(?!\d)", cell)) for cell in cells)
    return {cell: Fraction(int(year[0])) for cell, year in found if year}


def any_numbers(cells: Collection[str]) -> Numbers:
    """Return the numbers of a column that is known to have some, by the reader that finds most."""
    return max(_heights(cells), dates(cells), _amounts(cells), key=len)


def _heights(cells: Collection[str]) -> Numbers:
    """Return 6'7" or 6-7 in inches."""
    found = ((cell, _HEIGHT(fold(cell))) for cell in cells)
    return {cell: Fraction(12 * int(m[1]) + int(m[2] or 0)) for cell, m in found if m}


def _amounts(cells: Collection[str]) -> Numbers:
    """Return the numbers of the commonest unit, which may follow the sign of one currency."""
    sign = next((cell[0] for cell in sorted(cells) if cell and category(cell[0]) == "Sc"), "")
    by_unit, _ = _by_unit(sorted({cell.removeprefix(sign) for cell in cells}))
    numbers = max(by_unit.values(), key=len, default={})
    return {cell: numbers[bare] for cell in cells if (bare := cell.removeprefix(sign)) in numbers}


def _by_unit(cells: Collection[str]) -> tuple[dict[str, Numbers], str]:
    measures = {cell: found.groups("") for cell in cells if (found := _MEASURE(fold(cell)))}
    read, doubt = number_reader([digits for _, digits, _ in measures.values()])
    by_unit = dict[str, Numbers]()
    for cell, (sign, digits, unit) in measures.items():
        if (number := read(digits)) is not None:
            by_unit.setdefault(unit, {})[cell] = -number if sign else number
    return by_unit, doubt
