"""From a user's table and `--column` options to the rules of a game of items."""

import re
import shlex
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from os import PathLike
from typing import TypeAlias

from ..arguments import as_list, as_text
from ..errors import OptionError, PegwiseWarning, UnreadableError, quoted
from ..files import Path, label, read_text
from ..reading.cells import as_listed, listed
from ..reading.columns import MAX_FILE_BYTES, naming, split_name
from ..reading.records import AS_IT_STANDS, MAX_COLUMNS, Records, chosen
from . import measures
from .comparisons import RULES
from .items import MAX_ITEMS, ItemRules, require_few
from .table import MAX_TEXT

ItemSource: TypeAlias = Iterable[Mapping[str, object]] | Path
"""Records with the same keys, of which the first is the name; or a file of them."""
ColumnRules: TypeAlias = Mapping[str, str] | Iterable[str] | str
"""Rules by their columns' headings, or as the text HEADING=RULE."""


def from_source(source: ItemSource, column: ColumnRules | None, mode: str) -> ItemRules:
    """Return the game of a file, or of records that a program gave."""
    if isinstance(source, str | PathLike):
        file, named = split_name(source)
        with naming(file):
            text = read_text(file, MAX_FILE_BYTES)
            return from_text(text, listed(named), column, mode, file=label(file))
    records = as_list(source, MAX_ITEMS, "items")
    if not records or not all(isinstance(record, Mapping) for record in records):
        raise OptionError("items must be the name of a file, or mappings with the name first")
    keys = list(dict.fromkeys(key for record in records for key in record))
    rows = ([_written(record.get(key)) for key in keys] for record in records)
    table = Records(list(map(as_text, keys)), enumerate(rows, 1), "")
    rows_given = [cells for _, cells in table.cells(*range(table.width))]
    return _game(table, range(table.width), rows_given, column, mode, is_trusted=False)


def from_text(
    text: str,
    named: Sequence[str],
    column: ColumnRules | None,
    mode: str,
    *,
    file: str = "FILE",
    most: int = MAX_ITEMS,
) -> ItemRules:
    """Return the game of a file's text, with the `named` columns and at `most` so many items."""
    table, columns = chosen(text, named, file)
    require_few(rows := table.rows(columns, most + 1), most)
    return _game(table, columns, rows, column, mode, is_trusted=named == AS_IT_STANDS)


def usual_rule(cells: Sequence[str]) -> str:
    """Return the rule that a column needs though none was given: dates are ordered."""
    given = set(filter(None, cells))
    return "number" if 2 * len(measures.dates(given)) > len(given) else ""


def _game(
    table: Records,
    columns: Sequence[int],
    rows: list[list[str]],
    column: ColumnRules | None,
    mode: str,
    *,
    is_trusted: bool,
) -> ItemRules:
    given, rows = _given_rules(table, columns[1:], column), _with_own_names(rows)
    rules = []
    for place, number in enumerate(columns[1:], 1):
        cells, heading = [row[place] for row in rows], table.heading(number)
        rules.append(rule := given.get(number) or ("" if is_trusted else usual_rule(cells)))
        if not (rule or is_trusted):
            _require_plain_commas(heading, cells)
        if doubt := _doubt(list(dict.fromkeys(cells)), rule):
            warnings.warn(f"the column {quoted(heading)}: {doubt}", PegwiseWarning, stacklevel=2)
    return ItemRules(list(map(table.heading, columns)), rows, rules, mode)


def _given_rules(
    table: Records, shown: Sequence[int], column: ColumnRules | None
) -> dict[int, str]:
    """Return the rules by column. A `swap` holds for both of its columns."""

    def compared(name: str) -> int:
        if (number := table.column(name)) not in shown:
            raise OptionError(f"--column names {quoted(name)}, which the game does not compare")
        return number

    def give(number: int, rule: str) -> None:
        if rules.setdefault(number, rule) != rule:
            raise OptionError(f"the column {quoted(table.heading(number))} is given two rules")

    rules = dict[int, str]()
    for heading, rule in _pairs(column):
        name, _, other = rule.partition(":")
        if name == "swap" and other:
            for one, two in permutations((compared(heading), compared(other))):
                give(one, f"swap:{table.heading(two)}")
        else:
            give(compared(heading), rule)
    return rules


def _pairs(column: ColumnRules | None) -> Iterable[tuple[str, str]]:
    if isinstance(column, Mapping):
        return [(as_text(heading), as_text(rule)) for heading, rule in column.items()]
    texts = [] if column is None else [column] if isinstance(column, str) else column
    return map(_pair, map(as_text, as_list(texts, MAX_COLUMNS, "rules of columns")))


def _pair(text: str) -> tuple[str, str]:
    """Split HEADING=RULE, either of which may hold more equals signs."""
    known = re.fullmatch(rf"(?s)(.+?)= *((?:{'|'.join(RULES)})(?::.*)?)", text)
    if not (found := known or re.fullmatch("(?s)(.+)=(.+)", text)):
        raise OptionError(f"write --column HEADING=RULE, as in Year=number; not {quoted(text)}")
    return found[1], found[2]


def _with_own_names(rows: list[list[str]]) -> list[list[str]]:
    """Drop repeated rows. Namesakes get the cell that tells them apart, or else a number."""
    namesakes = defaultdict[str, list[list[str]]](list)
    for row in (rows := list(map(list, dict.fromkeys(map(tuple, rows))))):
        namesakes[measures.fold(row[0])].append(row)
    for same in (group for group in namesakes.values() if group[1:]):
        room, numbers = MAX_TEXT - len(f"{same[0][0]} ()"), map(str, range(1, len(same) + 1))
        telling = (
            cells
            for cells in list(zip(*same, strict=True))[1:]
            if len(set(map(measures.fold, cells))) == len(same)
            and all(0 < len(cell) <= room for cell in cells)
        )
        for row, mark in zip(same, next(telling, numbers), strict=True):
            row[0] += f" ({mark})"
    return rows


def _require_plain_commas(heading: str, cells: Sequence[str]) -> None:
    """Refuse a column such as 2001,2002 and 2001, whose commas may mark lists or else numbers."""
    parts = [part for cell in set(cells) if cell for part in cell.split(",")]
    is_even = len(set(map(len, parts))) == 1 and all(re.fullmatch(r"[1-9]\d*", p) for p in parts)
    for cell in (cell for cell in cells if is_even and "," in cell):
        as_list, as_number = (shlex.quote(f"{heading}={rule}") for rule in ("list", "number"))
        raise UnreadableError(
            f"{quoted(cell)} may be a list or one number:"
            f" add --column {as_list}, or else --column {as_number}"
        )


def _doubt(cells: Sequence[str], rule: str) -> str:
    """Say what a user might not expect of a column's order."""
    name, _, argument = rule.partition(":")
    if not rule:
        numbers, doubt = measures.plain_numbers(cells)
        for cell in filter(re.compile(r"\d+,\d\d?").fullmatch, () if doubt else numbers):
            return f"took {quoted(cell)} for one number"
        if doubt or 2 * len(numbers) <= len(cells):
            return doubt
    else:
        reader = RULES[name].numbers if name in RULES else None
        numbers = reader(cells, argument) if reader else {}
    if numbers and (odd := [cell for cell in dict.fromkeys(cells) if cell and cell not in numbers]):
        what = {"order": "not in the order", "date": "no such date"}.get(name, "no number")
        more = f", nor are {len(odd) - 1:,} more" * (len(odd) > 2)
        lowest = f"; the rule number:{as_listed(odd[:1])} puts it lowest" * (name in ("", "number"))
        return f"{quoted(odd[0])} is {what}, so it is neither higher nor lower{more}{lowest}"
    return ""


def _written(value: object) -> str:
    if isinstance(value, list | tuple | set | frozenset):
        return ", ".join(sorted(map(str, value)))
    return "" if value is None else str(value)
