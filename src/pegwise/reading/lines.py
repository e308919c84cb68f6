"""Text in lines: a plain list of codes, or a table, below any title and header."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice

from ..errors import quoted
from . import cells
from .cells import BLOCK, Line, Shape, blocks, is_heading, is_number, tokens_of
from .table import STUDIED_ROWS, Table

Rows = list[list[str]]
MOST_ABOVE = 4  # Three lines of title, and a header.


def from_lines(text: str, shape: Shape, named: list[str], may_be_list: bool) -> Table:
    """Return a table, unless most lines have one cell, or all its columns are one list of codes."""
    table = Table(_rows(text, shape))
    rows = [row for _, row in table.first_lines]
    counts = range(1, min(MOST_ABOVE, len(rows)) + 1)
    found = [n for n in counts if _are_above(rows[:n], rows[n:], shape, named)]
    headers = (n for n in found if rows[n - 1][1:] and _is_headed(rows[:n], named))
    count = next(headers, max(found, default=0))
    above, table.first_lines = table.first_lines[:count], table.first_lines[count:]
    last, rows = rows[count - 1] if count else [], rows[count:]
    is_sure = bool(named) or any(map(is_heading, last))
    notes = [f"the header {quoted(' '.join(row))} in line {number}" for number, row in above]
    table.left_out += notes * is_sure
    table.doubts += [f"left out {note}" for note in notes if not is_sure]
    ((width, alike),) = Counter(map(len, rows)).most_common(1) or [(1, 0)]
    table.header = last if last[1:] and (is_sure or len(last) == width) else []
    is_grid = 4 * alike > 3 * len(rows) > 3 and len(_shapes([*chain(*rows)], shape)) > 1
    columns = (table.mostly(n, lambda cell: _shapes([cell], shape)) for n in range(width))
    is_list = width == 1 or (may_be_list and not is_grid and all(columns))
    if named != ["*"] and (named or table.header or not is_list):
        return table
    body = text.split("\n", above[-1][0])[-1] if above else text
    entries = (tokens_of(part) for part in blocks(body, "\n" if "#" in body else r"[\s,;|]"))
    if any(shape(row[0]) and tokens_of(row[0]) != row[:1] for row in rows):  # As in 1 1 2 3.
        entries = ([line] if shape(line) else tokens_of(line) for line in body.split("\n"))
    elif width == 1 and " " in body and (phrase := re.search(r"(?m)^\w++ \w.*", body)):
        table.doubts.append(f"took lines such as {quoted(phrase[0])} for several words")
    if rows[1:] and not above and is_heading(rows[0][0]):
        table.doubts.append(f"took {quoted(rows[0][0])} for a word; put # before a header")
    table.first_lines, table.header, table.entries = [], [], chain.from_iterable(entries)
    return table


def _rows(text: str, shape: Shape) -> Iterator[Line]:
    """Cut lines at their delimiter, or else at their last spaces. A code is never cut."""
    lines = (line[0] for line in re.finditer(".*\n?", text))
    first = text.lstrip()[:BLOCK].split("\n")
    studied = [line.strip() for line in islice(filter(tokens_of, first), STUDIED_ROWS)]
    mark = cells.delimiter_of(studied)
    is_delimited = 2 * sum(mark in line and not shape(line) for line in studied) > len(studied)
    if is_delimited and len(studied[0]) < BLOCK // 2:
        return cells.delimited(("\n" if re.match('[ "]*#', x) else x for x in lines), mark)
    cuts = Counter(
        0 if shape(line) else 1 if shape(line.rsplit(None, 1)[0]) else len(line.split()) - 1
        for line in (line.partition("#")[0].strip() for line in studied)
    )
    most = max(cuts, key=cuts.__getitem__, default=0)
    rows = (line[:BLOCK].partition("#")[0].strip(" ,;\t\n").rsplit(None, most) for line in lines)
    return ((number, row) for number, row in enumerate(rows, 1) if row)


def _are_above(top: Rows, below: Rows, shape: Shape, named: list[str]) -> bool:
    """Say whether rows are a title or a header: they end in a heading, or are unlike the rest."""
    last, usual = top[-1], _shapes([*chain(*below)], shape)
    is_headed = _is_headed(top, named)
    if not below:
        return is_headed and len(_shapes(last, shape)) > 1
    if all(any(map(is_number, row)) for row in below):
        return not any(map(is_number, last if is_headed else chain(*top)))
    # "words" is also a word. It is a heading if it is out of the order or the case of the rest.
    word, codes = last[0].lower(), [row[0].lower() for row in below]
    is_odd = word in codes or (codes == sorted(codes) and word > codes[0])
    is_odd |= last[0].islower() != below[0][0].islower()
    if is_headed and not any(map(is_number, last)):
        return bool(named) or is_odd or len(_shapes(last, shape) | usual) > 1
    return len(usual) == 1 and len(below) > 1 and all(_shapes(row, shape) - usual for row in top)


def _is_headed(top: Rows, named: list[str]) -> bool:
    is_named = not {name.lower() for name in named}.isdisjoint(map(str.lower, top[-1]))
    return is_named or (any(map(is_heading, top[-1])) and (len(top) == 1 or len(top[-1]) > 1))


def _shapes(row: list[str], shape: Shape) -> set[int]:
    return {shape(x) for cell in row for x in ([cell] if shape(cell) else tokens_of(cell))} - {0}
