"""A table of items, as in LoLdle: a guess is told how each of its columns compares."""

import struct
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Sized
from contextlib import suppress
from functools import cached_property
from itertools import count
from operator import itemgetter
from typing import Any
from unicodedata import normalize

from ..arguments import as_text, one_of
from ..errors import (
    IllegalGuessError,
    ImpossibleFeedbackError,
    LimitError,
    OptionError,
    PegwiseError,
    UnreadableError,
    quoted,
)
from ..reading.records import MAX_COLUMNS, seen
from .comparisons import LETTERS, Cells, Column, rule_found
from .listed import WIN, TextFeedback
from .measures import fold
from .rule_hints import MOST_IN_A_HINT, hint_for
from .rules import Feedback
from .table import MAX_TEXT, TABLE_MODES, TableRules, checked_names, extended

MAX_ITEMS, MAX_CELL = 5_792, 1000
"""With two bytes a pair, so many items fill the table that a proof may hold."""

_SIGNS = {
    "g": "\N{LARGE GREEN SQUARE}\N{WHITE HEAVY CHECK MARK}",
    "y": "\N{LARGE YELLOW SQUARE}\N{LARGE ORANGE SQUARE}",
    "b": "\N{LARGE RED SQUARE}\N{BLACK LARGE SQUARE}\N{WHITE LARGE SQUARE}\N{CROSS MARK}",
    "h": "\N{UPWARDS BLACK ARROW}\N{UP-POINTING SMALL RED TRIANGLE}\N{UPWARDS ARROW}",
    "l": "\N{DOWNWARDS BLACK ARROW}\N{DOWN-POINTING SMALL RED TRIANGLE}\N{DOWNWARDS ARROW}",
    "": " ,\N{VARIATION SELECTOR-16}",
}
_AS_LETTERS = {ord(sign): letter for letter, signs in _SIGNS.items() for sign in signs}
_COLORS = {"g": "Green", **dict.fromkeys("yud", "Gold"), **dict.fromkeys("bhl", "Grey")}
_ARROWS = dict.fromkeys("hu", " \N{UPWARDS ARROW}") | dict.fromkeys("ld", " \N{DOWNWARDS ARROW}")


class ItemRules(TableRules):
    """Each row has a name, and then a cell for each of the other `headings` and `rules`."""

    kind = "items"
    plural = "items"
    proof_version = 3
    feedback_name = "columns"

    def __init__(
        self,
        headings: Sequence[str],
        rows: Sequence[Sequence[str]],
        rules: Sequence[str],
        mode: str,
    ) -> None:
        one_of("the mode of items", mode, TABLE_MODES)
        if not 2 <= len(headings) <= MAX_COLUMNS + 1:
            raise OptionError(f"items need a name, and then from 1 to {MAX_COLUMNS} columns")
        require_few(rows, MAX_ITEMS)
        self.headings, self.rows = tuple(map(_cell, headings)), [list(map(_cell, r)) for r in rows]
        names = checked_names([row[0] for row in self.rows], "item")
        self._folded = dict(zip(checked_names(map(fold, names), "item"), count(), strict=False))
        self._rules, self.file_version = tuple(rules), 4 if any(rules) else 3
        super().__init__(names, range(len(names)), *_tabulated(list(self._columns())), mode)

    @property
    def feedback_help(self) -> str:  # type: ignore[override]
        near = " (u or d if it is close)" * any(map({*"ud"}.intersection, self.column_marks()))
        return (
            "For each column: g the same, y partly, b different; h or l if the secret's is higher"
            f" or lower{near}."
        )

    def rules_by_heading(self) -> dict[str, str]:
        """Return the rule of each column that is compared."""
        columns = zip(self.headings[1:], self._rules, self._cells, strict=True)
        return {heading: rule or rule_found(cells) for heading, rule, cells in columns}

    def taken(self) -> str:
        rules = self.rules_by_heading().items()
        each = ", ".join(f"{heading}={_short(rule)}" for heading, rule in rules)
        return f"Read {len(self.rows):,} items, named by {self.headings[0]}: {each}"

    def column_marks(self) -> Sequence[str]:
        texts = [self._marks(feedback) for feedback in self.feedbacks]
        return ["".join(sorted(set(own), key=LETTERS.index)) for own in zip(*texts, strict=True)]

    def encode_guess(self, text: str) -> int:
        if (code := self._find(text)) is not None:
            return code
        from difflib import get_close_matches

        typed = fold(self.written(text))[:MAX_TEXT]
        namesakes = [name for name in self._folded if name.startswith(f"{typed} (")]
        nearest = namesakes[:MOST_IN_A_HINT] or get_close_matches(typed, self._folded, 1, 0)
        names = " or ".join(self.names[self._folded[name]] for name in nearest)
        raise IllegalGuessError(f"{quoted(text)} is not an item; the nearest is {names}")

    def is_well_formed(self, text: str) -> bool:
        return self._find(text) is not None

    def read_feedback(self, feedback: str | Feedback) -> TextFeedback:
        text = as_text(feedback.text if isinstance(feedback, TextFeedback) else feedback)
        marks = "".join(text.lower().translate(_AS_LETTERS).split())
        if marks in self._feedback_numbers:
            return TextFeedback(marks, won=marks == WIN)
        if marks == self._marks(self.feedbacks[-1]):
            return TextFeedback(WIN, won=True)
        if len(marks) != len(self._rules) or marks.strip(LETTERS):
            raise UnreadableError(
                f"cannot read the feedback {quoted(text)}: write win, or {len(self._rules)} of the"
                f" letters {', '.join(sorted(set(''.join(self.column_marks()))))}, one for each of"
                f" {', '.join(self.headings[1:])}"
            )
        for place, (mark, known) in enumerate(zip(marks, self.column_marks(), strict=True)):
            if mark not in known:
                raise UnreadableError(self._never_given(place, mark))
        return TextFeedback(marks)

    def encode_feedback(self, feedback: str | Feedback) -> int:
        if (marks := self.read_feedback(feedback).text) not in self._feedback_numbers:
            raise ImpossibleFeedbackError(f"no item gets {marks} from another")
        return self._feedback_numbers[marks]

    def reconciled(self, rows: Sequence[tuple[str, Any]]) -> Sequence[tuple[str, Any]]:
        """Take all green for the win, unless another item that fits would give that too."""
        green, plain = self._feedback_numbers.get(self._marks(self.feedbacks[-1])), list(rows)
        fitting: Sequence[int] = range(len(self.rows))
        with suppress(PegwiseError):  # The caller reads them again, and says where.
            for index, (text, shown) in enumerate(rows if green is not None else ()):
                guess, feedback = self.encode_guess(text), self.encode_feedback(shown)
                fitting = [each for each in fitting if self.feedback_of(guess, each) == feedback]
                if feedback == green and not fitting:
                    plain[index] = text, WIN
        return plain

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
        rules = {"rules": list(self._rules)} if any(self._rules) else {}
        return {"kind": self.kind, "mode": self.mode, **table, **rules}

    def arguments(self) -> tuple[object, ...]:
        return self.mode, self.headings, self.rows, self._rules

    def __str__(self) -> str:
        mode = "" if self.mode == "normal" else f", {self.mode} mode"
        columns = zip(self.headings[1:], self._rules, strict=True)
        each = (heading + f" ({_short(rule)})" * bool(rule) for heading, rule in columns)
        return f"{len(self.rows):,} items by {', '.join(each)}{mode}"

    @cached_property
    def _cells(self) -> Sequence[Cells]:
        return list(zip(*self.rows, strict=True))[1:]

    def _besides(self, heading: str) -> dict[str, Cells]:
        columns = zip(self.headings[1:], self._cells, strict=True)
        return {other: cells for other, cells in columns if other != heading}

    def _columns(self) -> Iterator[Column]:
        for heading, cells, rule in zip(self.headings[1:], self._cells, self._rules, strict=True):
            try:
                yield Column(cells, rule, self._besides(heading))
            except OptionError as error:
                raise OptionError(f"the column {quoted(heading)}: {error}") from None

    def _never_given(self, place: int, letter: str) -> str:
        """Say that a column's rule cannot give a letter, and name a rule that can."""
        heading = self.headings[1 + place]
        rule, marks = self.rules_by_heading()[heading], ", ".join(self.column_marks()[place])
        hint = hint_for(letter, heading, self._cells[place], rule, self._besides(heading))
        return (
            f"the column {quoted(heading)} never gives {letter} under the rule {_short(rule)};"
            f" {hint or f'it gives only {marks}'}"
        )

    def _find(self, text: str) -> int | None:
        code = self._folded.get(fold(seen(text))) if isinstance(text, str) else None
        if code is None and (code := self._folded.get(fold(name := self.written(text)))) is None:
            return self._without_signs.get(_bare(name))
        return code

    @cached_property
    def _without_signs(self) -> dict[str, int]:
        """The items that are still told apart with no accents, spaces or signs."""
        times = Counter(bare := list(map(_bare, self.names)))
        return {name: code for code, name in enumerate(bare) if name and times[name] == 1}

    def _marks(self, feedback: Feedback) -> str:
        return "g" * len(self._rules) if feedback.won else str(feedback)


def require_few(rows: Sized, most: int) -> None:
    """Refuse too many items."""
    if len(rows) > most:
        raise LimitError(f"there are more items than the limit of {most:,}")


def from_json(stored: Mapping[str, Any]) -> ItemRules:
    """Return the game that `to_json` described."""
    headings, rows = stored["headings"], stored["rows"]
    lines = [headings, *rows] if isinstance(rows, list) else [rows]
    if not all(isinstance(line, list) and len(line) == len(headings) for line in lines):
        raise UnreadableError('"rows" must be lists that are as long as "headings"')
    rules = stored.get("rules", [""] * len(headings[1:]))
    if not isinstance(rules, list) or len(rules) != len(headings[1:]):
        raise UnreadableError('"rules" must have one for each heading after the first')
    return ItemRules(headings, rows, list(map(as_text, rules)), stored["mode"])


def _tabulated(columns: Sequence[Column]) -> tuple[list[str], "array[int]"]:
    """Return the kinds of feedback, in the order in which each first comes, and the table."""
    step, size = len(columns), len(columns[0].cells)
    text, table = bytearray(step * size), array("B")
    numbers = defaultdict[bytes, int](count().__next__, {b"": 0})  # The win's is set at the end.
    cut = struct.Struct(f"{step}s" * size).unpack
    for secret in range(size):
        for place, column in enumerate(columns):
            text[place::step] = column.marks(secret)
        feedbacks = list(cut(text))
        feedbacks[secret] = b""
        found = itemgetter(*feedbacks, b"")(numbers)[:-1]  # Of one key it would make no tuple.
        table = extended(table, found, len(numbers))
    del numbers[b""]
    table[:: size + 1] = array(table.typecode, [len(numbers)] * size)
    return [*map(bytes.decode, numbers), WIN], table


def _short(rule: str) -> str:
    return "order" if rule.startswith("order") else rule


def _bare(name: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", fold(name))))


def _cell(text: str) -> str:
    if len(cell := " ".join(as_text(text).split())) > MAX_CELL or not cell.isprintable():
        raise UnreadableError(f"{quoted(cell)} must be up to {MAX_CELL:,} printable characters")
    return cell
