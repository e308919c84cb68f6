"""Cutting text into cells, and telling what a cell holds."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from io import StringIO
from itertools import chain, dropwhile, islice
from typing import TypeAlias

from ..errors import UnreadableError

Shape: TypeAlias = Callable[[str], int]
"""0 for a cell that is no code. The codes of one game have one shape, such as their length."""
Line: TypeAlias = tuple[int, list[str]]
"""A row's number in the file, and its cells."""

BLOCK = 1 << 16
_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_SEPARATORS = dict.fromkeys(map(ord, ",;|[]\u200b\x1a\u3001\uff0c\uff1b"), " ")

is_number = re.compile(r"\W*+\d[\d\W_]*+(?:[eE][-+]?\d+)?").fullmatch
is_heading = re.compile(
    "(?i)(word|answer|solution|secret|code|lemma|term|token|mot|palabra|palavra)s?|guess(es)?"
    "|wordlist|wort|wörter|parol[ae]|woord|слово"
).fullmatch


def tokens_of(text: str) -> list[str]:
    """Split text at any usual separator, without comments, and without quotes around a token."""
    text = re.sub("#.*", "", text).translate(_SEPARATORS)
    if any(quote in text for quote in _QUOTES):
        text = re.sub(rf"(?<!\S)[{_QUOTES}]++(\S+?)[{_QUOTES}]+(?!\S)", r"\1", text)
    return text.split()


def blocks(text: str, boundary: str = "\n") -> Iterator[str]:
    """Cut a long text after a `boundary`, so that only a little of it is split at a time."""
    start, search = 0, re.compile(boundary).search
    while start < len(text):
        found = search(text, start + BLOCK)
        yield text[start : (start := found.end() if found else len(text))]


def delimiter_of(lines: list[str]) -> str:
    """Return the delimiter that gives the most rows one width. Of equal ones, it is the first."""
    scores, unquoted = {}, re.sub('"[^"]*"', "", "\n".join(lines))
    for mark in "\t;,|:":
        with suppress(csv.Error):
            widths = Counter(len(row) for row in csv.reader(lines, delimiter=mark) if row[1:])
            scores[mark] = max(widths.values(), default=0), mark != ":", -unquoted.find(mark)
    return max(scores, key=scores.__getitem__, default=",")


def delimited(lines: Iterable[str], delimiter: str) -> Iterator[Line]:
    """Yield the rows that are not empty, without the empty cells at their end."""
    reader, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True), 1
    try:
        for row in reader:
            cells = list(map(str.strip, row))
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(f"line {number}: a quote is open or misplaced ({error})") from None


def listed(text: str) -> list[str]:
    """Return what an option lists with commas. A value that holds one stands in double quotes."""
    return [cell for _, cells in delimited([text], ",") for cell in cells]


def as_listed(values: Iterable[str]) -> str:
    """Write values as `listed` reads them."""
    csv.writer(text := StringIO(), lineterminator="").writerow(values)
    return text.getvalue()


def below_title(lines: Iterator[str]) -> Iterator[Line]:
    """Yield the rows of a table of several columns, without any title of one cell above it."""
    first = list(islice(lines, 8))
    rows = delimited(chain(first, lines), delimiter_of(first))
    return dropwhile(lambda line: len(line[1]) < 2, rows)
