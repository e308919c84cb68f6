"""A table of items, as in LoLdle: a guess is told how each of its columns compares."""

import re
import warnings
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import count
from os import PathLike
from typing import Any, TypeAlias
from unicodedata import normalize

from ..arguments import as_list, as_text, one_of
from ..errors import (
    IllegalGuessError,
    ImpossibleFeedbackError,
    LimitError,
    OptionError,
    PegwiseWarning,
    UnreadableError,
    quoted,
)
from ..files import Path
from ..reading.columns import naming, number_reader, records_in
from .listed import WIN, TextFeedback, lanes
from .rules import Feedback
from .table import MAX_TEXT, TABLE_MODES, TableRules, checked_names, extended

ItemSource: TypeAlias = Iterable[Mapping[str, object]] | Path
"""Records with the same keys, of which the first is the name; or a file of them."""

MAX_ITEMS, MAX_COLUMNS, MAX_CELL = 5_792, MAX_TEXT, 1000
"""With two bytes a pair, so many items fill the table that a proof may hold."""

_MEASURE = re.compile(
    r"([-\N{MINUS SIGN}]?)([\d.,][\d.,'_\s]*?(?:e[-+]?\d+)?) ?([^\d\s.,][^\d,]*)?"
).fullmatch
_LETTERS = bytes.maketrans(bytes(range(5)), b"byghl")
_COLORS = {"g": "Green", "y": "Gold", "b": "Grey", "h": "Grey", "l": "Grey"}
_ARROWS = {"h": " \N{UPWARDS ARROW}", "l": " \N{DOWNWARDS ARROW}"}


class ItemRules(TableRules):
    """Each row has a name, and then a cell under each of the other `headings`."""

    kind = "items"
    file_version = 3
    feedback_name = "columns"
    feedback_help = (
        "For each column: g the same, y partly, b different; h or l if the secret's number is"
        " higher or lower."
    )

    def __init__(self, headings: Sequence[str], rows: Sequence[Sequence[str]], mode: str) -> None:
        one_of("the mode of items", mode, TABLE_MODES)
        if not 2 <= len(headings) <= MAX_COLUMNS + 1:
            raise OptionError(f"items need a name, and then from 1 to {MAX_COLUMNS} columns")
        if len(rows) > MAX_ITEMS:
            raise LimitError(f"there are more items than the limit of {MAX_ITEMS:,}")
        self.headings, self.rows = tuple(map(_cell, headings)), [list(map(_cell, r)) for r in rows]
        names = checked_names([row[0] for row in self.rows], "item")
        self._folded = dict(zip(checked_names(map(_fold, names), "item"), count(), strict=False))
        super().__init__(names, range(len(names)), *self._tabulated(), mode)

    def _tabulated(self) -> tuple[list[str], "array[int]"]:
        _, *columns = zip(*self.rows, strict=True)
        markers = list(map(_marker, self.headings[1:], columns))
        step, size = len(columns) + 1, len(self.rows)
        text, table = bytearray(b" " * step * size), array("B")
        numbers = defaultdict[bytes, int](count().__next__)
        for secret, row in enumerate(self.rows):
            for place, (marks, cell) in enumerate(zip(markers, row[1:], strict=True)):
                text[place::step] = marks(cell)
            feedbacks = bytes(text).split()
            del feedbacks[secret]
            (found := list(map(numbers.__getitem__, feedbacks))).insert(secret, 0)
            table = extended(table, found, len(numbers) + 1)
        table[:: size + 1] = array(table.typecode, [len(numbers)] * size)
        return [*map(bytes.decode, numbers), WIN], table

    def encode_guess(self, text: str) -> int:
        if (code := self._find(text)) is not None:
            return code
        from difflib import get_close_matches

        (nearest,) = get_close_matches(_fold(self.written(text))[:MAX_TEXT], self._folded, 1, 0)
        raise IllegalGuessError(
            f"{quoted(text)} is not an item; the nearest is {self.names[self._folded[nearest]]}"
        )

    def is_well_formed(self, text: str) -> bool:
        return self._find(text) is not None

    def read_feedback(self, feedback: str | Feedback) -> TextFeedback:
        text = as_text(feedback.text if isinstance(feedback, TextFeedback) else feedback)
        marks, width = "".join(text.lower().replace(",", " ").split()), len(self.headings) - 1
        # All green is the win, unless two items are alike in every column.
        if marks == WIN or (marks == "g" * width and marks not in self._feedback_numbers):
            return TextFeedback(WIN, won=True)
        if len(marks) != width or marks.strip("gybhl"):
            raise UnreadableError(
                f"cannot read the feedback {quoted(text)}: write win, or one of g, y, b, h and l"
                f" for each of {', '.join(self.headings[1:])}"
            )
        return TextFeedback(marks)

    def encode_feedback(self, feedback: str | Feedback) -> int:
        if (marks := self.read_feedback(feedback).text) not in self._feedback_numbers:
            raise ImpossibleFeedbackError(f"no item gets {marks} from another")
        return self._feedback_numbers[marks]

    def colors_of(self, code: str, feedback: Feedback | None) -> Sequence[tuple[str, str]]:
        cells = self.rows[self.encode_guess(code)][1:]
        marks = zip(cells, self._marks(feedback) if feedback else "", strict=False)
        return [(cell + _ARROWS.get(mark, ""), _COLORS[mark]) for cell, mark in marks]

    def slip(self, guess: int, given: Feedback, true: Feedback) -> tuple[int, str]:
        marks = zip(self.headings[1:], self._marks(given), self._marks(true), strict=True)
        wrong = [heading for heading, ours, theirs in marks if ours != theirs]
        if not wrong:
            return 0, "another item is alike in every column"
        return len(wrong), f"{wrong[0] if len(wrong) == 1 else f'{len(wrong)} columns'} off"

    def to_json(self) -> dict[str, object]:
        table = {"headings": list(self.headings), "rows": self.rows}
        return {"kind": self.kind, "mode": self.mode, **table}

    def arguments(self) -> tuple[object, ...]:
        return self.mode, self.headings, self.rows

    def __str__(self) -> str:
        mode = "" if self.mode == "normal" else f", {self.mode} mode"
        return f"{len(self.rows):,} items by {', '.join(self.headings[1:])}{mode}"

    def _find(self, text: str) -> int | None:
        code = self._folded.get(_fold(as_text(text))) if isinstance(text, str) else None
        return self._folded.get(_fold(self.written(text))) if code is None else code

    def _marks(self, feedback: Feedback) -> str:
        return "g" * (len(self.headings) - 1) if feedback.won else str(feedback)


def from_source(source: ItemSource, mode: str) -> ItemRules:
    """Return the game of a file, or of records that a program gave."""
    if isinstance(source, str | PathLike):
        with naming(source):
            return ItemRules(*records_in(source, MAX_ITEMS + 1), mode)
    records = as_list(source, MAX_ITEMS, "items")
    if not records or not all(isinstance(record, Mapping) for record in records):
        raise OptionError("items must be the name of a file, or mappings with the name first")
    keys = list(dict.fromkeys(key for record in records for key in record))
    return ItemRules(keys, [[_written(r.get(key)) for key in keys] for r in records], mode)


def from_json(stored: Mapping[str, Any]) -> ItemRules:
    """Return the game that `to_json` described."""
    headings, rows = stored["headings"], stored["rows"]
    lines = [headings, *rows] if isinstance(rows, list) else [rows]
    if not all(isinstance(line, list) and len(line) == len(headings) for line in lines):
        raise UnreadableError('"rows" must be lists that are as long as "headings"')
    return ItemRules(headings, rows, stored["mode"])


def _written(value: object) -> str:
    if isinstance(value, list | tuple | set | frozenset):
        return ", ".join(sorted(map(str, value)))
    return "" if value is None else str(value)


def _cell(text: str) -> str:
    if len(cell := " ".join(as_text(text).split())) > MAX_CELL or not cell.isprintable():
        raise UnreadableError(f"{quoted(cell)} must be up to {MAX_CELL:,} printable characters")
    return cell


def _fold(text: str) -> str:
    plain = normalize("NFKC", text).casefold().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(plain.split())


def _numbers(heading: str, cells: Collection[str]) -> dict[str, Fraction]:
    """Return the value of each cell that is a number. All must have one unit, or none."""
    measures = {cell: found.groups("") for cell in cells if (found := _MEASURE(_fold(cell)))}
    read, doubt = number_reader([digits for _, digits, _ in measures.values()])
    numbers = {
        cell: -number if sign else number
        for cell, (sign, digits, _) in measures.items()
        if (number := read(digits)) is not None
    }
    units = {measures[cell][2]: cell for cell in numbers}
    if len(units) > 1:
        numbers, doubt = {}, f"compared as text, for it mixes {' and '.join([*units.values()][:2])}"
    elif not doubt and (listed := next((c for c in numbers if re.fullmatch(r"\d+,\d\d?", c)), "")):
        doubt = f"took {quoted(listed)} for one number; in a list, put a space after each comma"
    elif 2 * len(numbers) > len(cells) and (others := [c for c in cells if c and c not in numbers]):
        doubt = doubt or f"{quoted(others[0])} is no number, so it is neither higher nor lower"
    if doubt:
        warnings.warn(f"the column {quoted(heading)}: {doubt}", PegwiseWarning, stacklevel=2)
    return numbers


def _marker(heading: str, cells: Sequence[str]) -> Callable[[str], bytes]:
    """Return a function from the secret's cell to the letter that each item gets as the guess."""
    size, numbers = len(cells), _numbers(heading, dict.fromkeys(cells))
    parts = {cell: frozenset(filter(None, map(_fold, cell.split(",")))) for cell in cells}
    parts |= {cell: frozenset([_fold(cell)]) for cell in numbers}
    holders = defaultdict[object, list[int]](list)
    for item, cell in enumerate(cells):
        for trait in (numbers.get(cell, parts[cell]), *parts[cell]):
            holders[trait].append(item)
    ranks = {number: rank for rank, number in enumerate(sorted(set(numbers.values())))}
    below = [0]
    for number in ranks:
        below.append(below[-1] + lanes(holders[number], size))
    holding = lru_cache(256)(lambda trait: lanes(holders[trait], size))

    @lru_cache(256)
    def marks(cell: str) -> bytes:
        """Each lane becomes the index of its letter in `_LETTERS`."""
        sharing = same = holding(parts[cell])
        for part in parts[cell]:
            sharing |= holding(part)
        if cell in numbers:
            lower, up_to = below[(rank := ranks[numbers[cell]])], below[rank + 1]
            sharing, same = sharing & ~below[-1], 4 * below[-1] - 2 * up_to + lower
        return (sharing + same).to_bytes(size).translate(_LETTERS)

    return marks
