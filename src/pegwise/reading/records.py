"""A table of items in a file: the ways in which it can be read, and the choice of its columns.

A layout is read in one way only if the file shows which. Else it has two readings, and the user
picks one by naming its columns: by their headings, or by their numbers if they have none.
"""

import json
import re
import shlex
from ast import literal_eval
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from io import StringIO
from itertools import islice
from operator import attrgetter
from typing import Any
from unicodedata import category

from ..arguments import as_text
from ..errors import UnreadableError, quoted
from .cells import Line, as_listed, below_title, is_number
from .formats import is_json, json_value, without_fences
from .table import Table

MAX_COLUMNS = 60
AS_IT_STANDS = ["*"]
"""In place of the columns: take them all, under their headings, with no question asked."""

_EMPTY = "expected a row of headings, and then a row for each item"
_is_id = re.compile(r"(?i:(.*[ _.-])?(id|sku|uuid|key))|.*[a-z]Id").fullmatch
_is_name = re.compile(r"(?i).*name|player|title").fullmatch
_is_link = re.compile(r"(?i)://|\.(png|jpe?g|gif|webp|svg|avif)$").search


class Records(Table):
    """Items under headings that all differ. Those of `inner` objects are taken only on request."""

    def __init__(
        self, header: Sequence[str], lines: Iterable[Line], layout: str, unit: str = "item"
    ) -> None:
        super().__init__((n, [seen(cell) for cell in cells]) for n, cells in lines)
        self.layout, self.unit, self.inner, self.has_headings = layout, unit, 0, bool(header)
        self.header = [seen(heading) for heading in header] or [""] * self.width
        firsts = [cells[0] for _, cells in self.first_lines if cells]
        # pandas writes its index first, with no heading or with that word.
        self.has_index = header[:1] in ([""], ["index"]) and all(map(str.isdecimal, firsts))
        for number, heading in enumerate(self.header, 1):
            if heading.casefold() in map(str.casefold, self.header[: number - 1]) or not heading:
                self.header[number - 1] = f"{heading} {number}".strip()

    def all_columns(self) -> list[int]:
        """Return the columns that the game has unless the user chooses."""
        return list(range(self.has_index, self.width - self.inner))

    def likely_columns(self) -> list[int]:
        """Return the columns to offer where that is in doubt: names first, and no ids or links."""
        columns = [n for n in self.all_columns() if not self._is_reference(n)] or [0]
        texts = [n for n in columns if self._has_names(n)]
        name = next((n for n in texts if _is_name(self.heading(n))), [*texts, *columns][0])
        return [name, *(n for n in columns if n != name)][: MAX_COLUMNS + 1]

    def doubt(self) -> str:
        """Say why `all_columns` would not make the game that a user expects, if they would not."""
        name, *others = self.all_columns() or [0]
        if not self._has_names(name) or _is_id(self.heading(name)):
            return f"the first column, {quoted(self.heading(name))}, seems to hold no names"
        links = (quoted(self.heading(n)) for n in others if self.mostly(n, _is_link))
        return next((f"the column {heading} holds pictures or links" for heading in links), "")

    def column(self, name: str) -> int:
        """Return the column that has this heading or number."""
        for found in self.find(seen(name)):
            return found
        raise UnreadableError(f"no column is called {quoted(name)}. {self.listing()}")

    def rows(self, columns: Sequence[int], most: int) -> list[list[str]]:
        """Return some columns of the first `most` items. The names are in the first."""
        lines = list(islice(self.cells(*columns), most))
        for number, cells in lines:
            is_sum = cells[0].lower() in ("total", "sum") and number == lines[-1][0]
            if is_sum or not cells[0] or cells == [self.heading(n) for n in columns]:
                what = "may be a sum or a second header; remove it" if cells[0] else "has no name"
                raise UnreadableError(f"{self.unit} {number} {what}")
        return [cells for _, cells in lines]

    def _has_names(self, column: int) -> bool:
        cells = ["".join(row[column : column + 1]) for _, row in self.first_lines]
        return not self.mostly(column, is_number) and 2 * len(set(cells)) >= len(cells)

    def _is_reference(self, column: int) -> bool:
        return bool(_is_id(self.heading(column))) or self.mostly(column, _is_link)


def seen(text: str) -> str:
    """Return a cell as a reader sees it. A list that pandas wrote becomes its values."""
    if not text.isascii():
        text = as_text("".join(each for each in text if category(each) != "Cf"))
    if re.fullmatch(r"\[(['\"\d].{0,2000})?\]", text := " ".join(text.split())):
        with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return ", ".join(map(str, literal_eval(text)))
    return text


def readings(text: str) -> list[Records]:
    """Return the one or two ways to read a file's text, the likelier first."""
    if is_json((text := without_fences(text.replace("\ufeff", ""))).lstrip()):
        found = _from_json(json_value(text))
    else:
        found = _from_rows(list(below_title(iter(StringIO(text, newline=None)))), "line")
    if not (found := [table for table in found if table.first_lines and table.width > 1]):
        raise UnreadableError(_EMPTY)
    return found


def chosen(text: str, named: Sequence[str], file: str) -> tuple[Records, list[int]]:
    """Return the reading that has the named columns, and those. `file` is for a refusal's hint."""
    first, *others = found = readings(text)
    if named == AS_IT_STANDS:
        table = max(found, key=attrgetter("has_headings"))
        return table, table.all_columns()
    if named:
        table = max(found, key=lambda own: sum(bool(own.find(seen(name))) for name in named))
        columns = list(map(table.column, named))
        if len(set(columns)) < len(columns):
            raise UnreadableError("a column is chosen twice")
        return table, columns if columns[1:] else list(dict.fromkeys(columns + table.all_columns()))

    def option(table: Records) -> str:
        headings = as_listed(map(table.heading, table.likely_columns()))
        return f"--items {shlex.quote(f'{file}#{headings}')}"

    if others:
        ways = "; ".join(f"if {table.layout}, type {option(table)}" for table in found)
        raise UnreadableError(f"it can be read in two ways: {ways}")
    if doubt := first.doubt():
        raise UnreadableError(
            f"{doubt}. Give the names' column, and those that the game shows, as in {option(first)}"
        )
    return first, first.all_columns()


def _from_rows(lines: list[Line], unit: str) -> list[Records]:
    """The first row may be an item if one of its cells is a number, or occurs again below it."""
    if not lines:
        return []
    (_, top), *below = lines
    headed = Records(top, below, "its first row has the headings", unit)
    rows = [cells for _, cells in below if cells != top]
    may_be_item = any(
        is_number(cell) or any(row[n : n + 1] == [cell] for row in rows)
        for n, cell in enumerate(top[: MAX_COLUMNS + 1])
        if cell
    )
    return [Records([], lines, "it has no headings", unit), headed] if may_be_item else [headed]


def _from_json(value: Any) -> list[Records]:
    if isinstance(value, list):
        if all(isinstance(item, dict) for item in value):
            return [_from_objects(value, "each object is an item")]
        return _from_rows(_numbered(value), "item")
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        header = list(map(_cell, value["columns"]))  # pandas calls this layout "split".
        rows, index = _numbered(value["data"]), value.get("index")
        if isinstance(index, list):
            rows = [(n, [_cell(name), *row]) for name, (n, row) in zip(index, rows, strict=False)]
        return [Records([""] * isinstance(index, list) + header, rows, "it has headings")]
    wrapped = [part for part in value.values() if _holds_objects(part)]
    if len(wrapped) == 1 and (isinstance(wrapped[0], list) or not _holds_objects(value)):
        return _from_json(wrapped[0])
    if _holds_objects(value):
        return _from_keys(value)
    if all(isinstance(part, list) for part in value.values()):
        return _from_arrays(value)
    return [Records(["name", "value"], _numbered(map(list, value.items())), "keys are names")]


def _from_keys(value: dict[str, dict[str, Any]]) -> list[Records]:
    """Read an object of objects. pandas writes one a column, and others write one an item."""
    first, *others = value.values()
    by_item = _named(value, "its keys are the items")
    if any(part.keys() != first.keys() for part in others):
        return [by_item]
    turned = {key: {heading: part[key] for heading, part in value.items()} for key in first}
    by_column = _named(turned, "its keys are the headings")
    if all(map(str.isdecimal, first)):
        return [by_column]
    return _upright(by_item, by_column, [list(part.values()) for part in value.values()])


def _from_arrays(value: dict[str, list[Any]]) -> list[Records]:
    """Read an object of arrays, each of which is an item or else a column."""
    arrays = list(value.values())
    rows = _numbered([name, *row] for name, row in value.items())
    by_item = Records([], rows, "its keys are the items")
    if len(set(map(len, arrays))) > 1:
        return [by_item]
    columns = _numbered(map(list, zip(*arrays, strict=True)))
    return _upright(by_item, Records(list(value), columns, "its keys are the headings"), arrays)


def _upright(by_item: Records, by_column: Records, parts: list[list[Any]]) -> list[Records]:
    """Drop a reading that has too many columns, or whose every column mixes numbers and text."""

    def all_mixed(lines: Iterable[Sequence[Any]]) -> bool:
        kinds = ({bool(is_number(c)) for c in map(_cell, line) if c} for line in lines)
        return all(len(each) > 1 for each in kinds)

    if by_column.width > MAX_COLUMNS + 1 or all_mixed(parts):
        return [by_item]
    if by_item.width > MAX_COLUMNS + 1 or all_mixed(zip(*parts, strict=True)):
        return [by_column]
    return [by_item, by_column]


def _named(items: dict[str, dict[str, Any]], layout: str) -> Records:
    has_names = any(key.casefold() == "name" for item in items.values() for key in item)
    heading = "" if all(map(str.isdecimal, items)) else "key" if has_names else "name"
    return _from_objects([{heading: key} | item for key, item in items.items()], layout)


def _from_objects(items: list[dict[str, Any]], layout: str) -> Records:
    outer = dict.fromkeys(key for item in items for key in item)
    items = [dict(_inner(item)) | item for item in items]
    keys = list(outer | dict.fromkeys(key for item in items for key in item))
    table = Records(keys, _numbered([item.get(key) for key in keys] for item in items), layout)
    table.inner = len(keys) - len(outer)
    return table


def _inner(item: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield the values of the objects in an item, under headings such as `stats.speed`."""
    for key, part in item.items():
        if isinstance(part, dict):
            yield from ((f"{key}.{name}", value) for name, value in part.items())


def _holds_objects(value: object) -> bool:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return bool(parts) and all(isinstance(part, dict) for part in parts)


def _numbered(rows: Iterable[Any]) -> list[Line]:
    lists = (row if isinstance(row, list) else [row] for row in rows)
    return [(number, list(map(_cell, row))) for number, row in enumerate(lists, 1)]


def _cell(value: object) -> str:
    if isinstance(value, list) and all(isinstance(part, str) for part in value):
        return ", ".join(value)
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value, sort_keys=True)
