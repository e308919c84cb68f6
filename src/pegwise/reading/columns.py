"""What users ask of a file: a column of codes, codes with their weights, or a whole grid."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction

from ..arguments import as_text
from ..errors import PegwiseError, UnreadableError, quoted
from ..files import Path, label, name_of, read_text, text_lines
from .cells import Line, Shape, below_title, is_number
from .formats import parse
from .table import Table

MAX_FILE_BYTES, MAX_GRID_BYTES = 64 << 20, 256 << 20

_is_weights_heading = re.compile("(?i)weight|count|freq|prob|prior").search
_is_order_heading = re.compile(r"(?i).*rank.*|rang|id|index|no\.?|position|day|date|year").fullmatch
_NUMBER = r"\+?(?=.?\d)(\d*|[1-9]\d?\d?(?:[{}'_\s]\d\d\d)+)(?:[{}](\d*))?([eE][-+]?\d\d?\d?)? ?(%?)"
_POINT, _COMMA = (re.compile(_NUMBER.format(*marks)).fullmatch for marks in (",.", ".,"))


def split_name(source: Path) -> tuple[str, str]:
    """Return the file and the columns of FILE#COLUMNS. A file that has that very name is itself."""
    name = name_of(source)
    ends = [len(name), *(mark.start() for mark in reversed([*re.finditer("#", name)]))]
    end = next((end for end in ends if os.path.lexists(name[:end])), len(name))
    return name[:end], name[end + 1 :]


@contextmanager
def naming(file: Path) -> Iterator[None]:
    """Put a file's name before any error that lacks it."""
    try:
        yield
    except PegwiseError as error:
        if str(error).startswith((label(file), "cannot read")):
            raise
        raise type(error)(f"{label(file)}: {error}") from None


def codes_in(source: Path, shape: Shape, what: str) -> tuple[Iterable[str], Table]:
    """Return the cells of the column of codes, and the table."""
    table, named, example = _opened(source, shape, may_be_list=True)
    if not table.first_lines:
        return table.entries, table
    serving = [n for n in range(table.width) if table.width == 1 or table.mostly(n, shape)]
    if not (serving or named):  # No choice of a column would help.
        raise UnreadableError(
            f"no column holds just {what}; put one on each line. {table.listing()}"
        )
    column = table.choose(",".join(named) or None, serving, what, example)
    if table.width > 1 and table.unit == "line" and not named:
        table.left_out.append(f"all but column {column + 1}")
    return (cells[0] for _, cells in _rows(table, named, example, column) if cells[0]), table


def weights_in(source: Path, shape: Shape) -> tuple[dict[str, Fraction], Table]:
    """Return the number of each code, and the table."""
    table, named, example = _opened(source, shape, may_be_list=False)
    if table.width < 2 or not table.first_lines:
        raise UnreadableError("expected a code and a number on each line")
    first, last = [None, None, *named][-2:]
    # Unless a header or the user says otherwise, the code comes before its number.
    given, is_free = last and [table.choose(last, [], "weights", example)], table.header or last
    serving = [
        n for n in range(table.width - (not is_free)) if table.mostly(n, shape) and [n] != given
    ]
    codes = table.choose(first, serving, "codes", f"{example},NUMBERS")
    serving = [n for n in weighing(table) if n > codes or (is_free and n != codes)]
    numbers = table.choose(last, serving, "weights", example, _is_weights_heading)
    rows, found = list(_rows(table, named, example, codes, numbers)), dict[str, Fraction]()
    read, doubt = number_reader([cell for _, (_, cell) in rows])
    table.doubts += filter(None, [doubt])
    for line, (code, cell) in rows:
        if not code or (number := read(cell)) is None:
            wanted = f"a number from 0 up, not {quoted(cell)}" if code else "a code"
            raise UnreadableError(f"{table.unit} {line}: expected {wanted}")
        if found.setdefault(code, number) != number:
            raise UnreadableError(f"{table.unit} {line} gives {quoted(code)} a second weight")
    return found, table


def number_reader(cells: list[str]) -> tuple[Callable[[str], Fraction | None], str]:
    """Return a reader of a column's numbers from 0 up, and any doubt about its commas."""
    with_comma = [cell for cell in cells if "," in cell]
    pattern = _POINT if all(map(_POINT, with_comma)) else _COMMA

    def read(cell: str) -> Fraction | None:
        if not (match := len(cell) < 200 and pattern(cell)):
            return None
        whole, decimals, exponent, percent = match.groups("")
        number = Fraction(f"0{''.join(filter(str.isdecimal, whole))}.{decimals}0{exponent}")
        return number / 100 if percent else number

    if pattern is _POINT and 0 < len(with_comma) < len(cells) and all(map(_COMMA, with_comma)):
        return read, f"took the comma of {quoted(with_comma[0])} to mark thousands"
    return read, ""


def weighing(table: Table) -> list[int]:
    """Return the columns that may hold weights."""
    numbers = (n for n in range(table.width) if table.width > 1 and table.mostly(n, is_number))
    return [column for column in numbers if not _is_order_heading(table.heading(column))]


def grid_in(file: Path) -> Iterator[Line]:
    """Yield the header and the rows of a table that may be too big to hold as text."""
    return below_title(text_lines(file, MAX_GRID_BYTES))


def _opened(source: Path, shape: Shape, may_be_list: bool) -> tuple[Table, list[str], str]:
    file, columns = split_name(source)
    named = [part.strip() for part in columns.split(",", 1) if columns]
    text = as_text(read_text(file, MAX_FILE_BYTES).replace("\ufeff", ""))
    return parse(text, shape, named, may_be_list), named, f"{label(file)}#{{}}"


def _rows(table: Table, named: list[str], example: str, *columns: int) -> Iterator[Line]:
    """Yield `table.cells`, and refuse a last row that may be a spreadsheet's sum."""
    for line in table.cells(*columns):
        yield line
    if line[1][0].lower() in ("total", "sum") and weighing(table) and not named:
        typed = example.removesuffix("{}") + ",".join(str(column + 1) for column in columns)
        raise UnreadableError(f"line {line[0]} may be a sum: put # before it, or else type {typed}")
