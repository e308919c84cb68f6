"""Reading a list of words, however it was saved."""

import csv
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterable
from math import isclose
from typing import NamedTuple

from ..arguments import as_text
from ..errors import OptionError, PegwiseWarning, UnreadableError, quoted
from ..files import Path, label, read_text
from .letters import MAX_LETTERS, MIN_LETTERS, Spelling, fold

MAX_FILE_BYTES = 64 << 20
MAX_TITLE_LINES = 3

_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_TOKEN = re.compile("[^\\s,;|\\[\\]\ufeff\u200b\x1a\u3001\uff0c\uff1b]+")
_COMMENT = re.compile(r"(#|^\s*(//|```)).*")
_NUMBER = re.compile(r"[^\w]*\d[\d\W_]*(e[-+]?\d+)?", re.IGNORECASE)
_COLUMN_NAMES = frozenset(
    [
        "word",
        "words",
        "wordlist",
        "answer",
        "answers",
        "guess",
        "guesses",
        "solution",
        "solutions",
        "lemma",
        "term",
        "token",
        "wort",
        "wörter",
        "mot",
        "mots",
        "palabra",
        "palabras",
        "parola",
        "parole",
        "palavra",
        "palavras",
        "woord",
        "слово",
    ]
)


class _Line(NamedTuple):
    place: str
    tokens: list[str]


def tokens_of(line: str) -> list[str]:
    """Split a line at any usual separator, without its comment and its quotes."""
    tokens = (token.strip(_QUOTES) for token in _TOKEN.findall(_COMMENT.sub("", line)))
    return [token for token in tokens if token]


def checked(words: Iterable[str], length: int | None, spelling: Spelling) -> list[str]:
    """Return words that a program gave. Unlike a file, they may hold nothing else."""
    lines = []
    for number, text in enumerate(words, 1):
        if not spelling.letters_of(word := fold(as_text(text).strip())):
            raise UnreadableError(f"item {number} of the list, {quoted(text)}, is not a word")
        lines.append(_Line(f"item {number}", [word]))
    return _select("the list", lines, length, spelling, Counter())


def read(path: Path, length: int | None, spelling: Spelling) -> list[str]:
    """Return a file's words of one length, folded. A warning counts what was left out."""
    text, name = read_text(path, MAX_FILE_BYTES).replace("\ufeff", ""), label(path)
    words = text.split()
    if _is_clean(text, words, length):
        return words
    left_out: Counter[str] = Counter()
    lines = _json_items(name, text) if text.lstrip().startswith(("[", "{")) else None
    if lines is None:
        lines = _text_lines(name, text, length, spelling, left_out)
    if _is_sum(lines):
        left_out[f"the sum in {lines.pop().place}"] = 1
    words = _select(name, lines, length, spelling, left_out)
    counts = [
        f"{count:,} {what.replace('(s)', 's' * (count > 1))}" if "(s)" in what else what
        for what, count in left_out.items()
    ]
    if counts:
        warnings.warn(f"{name}: left out {', '.join(counts)}", PegwiseWarning, stacklevel=4)
    return words


def _is_clean(text: str, words: list[str], length: int | None) -> bool:
    """Say quickly whether a file is plain words that need none of the steps below."""
    sizes = set(map(len, words))
    return (
        text.isascii()
        and text.islower()
        and "".join(words).isalpha()
        and sizes == {length or min(sizes)}
        and MIN_LETTERS <= min(sizes) <= MAX_LETTERS
        and words[0] not in _COLUMN_NAMES
        and len(set(words)) == len(words)
    )


def _json_items(name: str, text: str) -> list[_Line] | None:
    """Return the words of a JSON file, or None if it only looks like one."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        if text.lstrip().startswith("[") and "]" in text:
            return None  # A list from some program's source, say.
        line = text.rstrip().count("\n") + 1
        raise UnreadableError(f"{name}, line {line}: the JSON is cut off or damaged") from None
    if isinstance(value, dict):
        lists = [item for item in value.values() if isinstance(item, list)]
        if len(lists) > 1:
            raise UnreadableError(f"{name} holds {len(lists)} lists; save each in its own file")
        value = lists[0] if lists else list(value)
    lines = []
    for number, item in enumerate(value, 1):
        if isinstance(item, dict):
            item = [field for key, field in item.items() if fold(key) in _COLUMN_NAMES]
        texts = [
            field
            for field in (item if isinstance(item, list) else [item])
            if isinstance(field, str)
        ]
        lines.append(_Line(f"item {number}", [text.strip() for text in texts] or ["?"]))
    return lines


def _text_lines(
    name: str, text: str, length: int | None, spelling: Spelling, left_out: Counter[str]
) -> list[_Line]:
    rows = text.split("\n")
    lines = [
        _Line(f"line {n}", tokens) for n, row in enumerate(rows, 1) if (tokens := tokens_of(row))
    ]
    for line in lines[: MAX_TITLE_LINES + 1]:
        number = int(line.place.removeprefix("line "))
        if column := _named_column(rows[number - 1 :], number):
            left_out[f"the header in {line.place}"] = 1
            return column
    titles = _count_titles(name, lines, length, spelling)
    for line in lines[:titles]:
        left_out[f"the header {quoted(' '.join(line.tokens))} in {line.place}"] = 1
    return lines[titles:]


def _named_column(rows: list[str], first: int) -> list[_Line] | None:
    """Return the column of words, if the first row is a table's header that names one."""
    for delimiter in ",;\t|":
        try:
            header = [
                fold(cell.strip()) for cell in next(csv.reader(rows[:1], delimiter=delimiter))
            ]
            named = [index for index, cell in enumerate(header) if cell in _COLUMN_NAMES]
            # A row of words that happens to hold "words" or "guess" is no header.
            if len(named) != 1 or len(set(map(len, filter(None, header)))) == 1:
                continue
            table = csv.reader(rows[1:], delimiter=delimiter, skipinitialspace=True)
            return [
                _Line(
                    f"line {first + table.line_num}", tokens_of(cells[named[0]]) + _numbers(cells)
                )
                for cells in table
                if len(cells) > named[0] and not cells[0].lstrip().startswith("#")
            ]
        except csv.Error:
            continue
    return None


def _numbers(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if _NUMBER.fullmatch(cell.strip())]


def _count_titles(name: str, lines: list[_Line], length: int | None, spelling: Spelling) -> int:
    """Return how many of the first lines are not part of the list."""
    if len(lines) < 2:
        return 0

    def sizes(some: list[_Line]) -> set[int]:
        return {len(spelling.letters_of(fold(token))) for line in some for token in line.tokens} - {
            0
        }

    def has_number(line: _Line) -> bool:
        return any(map(_NUMBER.fullmatch, line.tokens))

    first, rest = lines[0], lines[1:]
    if not has_number(first) and all(map(has_number, rest)):
        return 1
    if length is None:
        for count in range(1, min(MAX_TITLE_LINES, len(lines) - 2) + 1):
            if len(usual := sizes(lines[count:])) == 1:
                if sizes(lines[count - 1 : count]) - usual:
                    return count
                break
    if len(first.tokens) > 1 or (word := fold(first.tokens[0])) not in _COLUMN_NAMES:
        return 0
    # "words" and "guess" are also words. Out of order or out of case, such a line is a header.
    others = [token for line in rest for token in line.tokens]
    folded = [fold(token) for token in others]
    if (folded == sorted(folded) and word >= folded[0]) or word in folded:
        return 1
    if first.tokens[0].islower() != others[0].islower() or len(word) != (length or len(folded[0])):
        return 1
    warnings.warn(
        f"{name}: took {word!r} in {first.place} for a word; if it is a header, put # before it",
        PegwiseWarning,
        stacklevel=6,
    )
    return 0


def _is_sum(lines: list[_Line]) -> bool:
    """Say whether the last line is a spreadsheet's total of a column, and not the word "total"."""
    if len(lines) < 3 or [fold(token) for token in lines[-1].tokens[:1]] not in (
        ["total"],
        ["sum"],
    ):
        return False
    try:
        *parts, whole = (float(line.tokens[-1]) for line in lines)
    except (ValueError, IndexError):
        return False
    return isclose(sum(parts), whole, rel_tol=1e-3)


def _select(
    name: str, lines: list[_Line], length: int | None, spelling: Spelling, left_out: Counter[str]
) -> list[str]:
    """Return the words of the wanted length, or of the one length that they all have."""
    words: dict[str, None] = {}
    first_of_size: dict[int, str] = {}
    for line in lines:
        for token in line.tokens:
            size = len(spelling.letters_of(word := fold(token)))
            if not size:
                left_out["number(s)" if _NUMBER.fullmatch(token) else "non-word(s)"] += 1
            elif length is not None and size != length:
                left_out["word(s) of another length"] += 1
            elif word in words:
                left_out["duplicate(s)"] += 1
            else:
                words[word] = None
                first_of_size.setdefault(size, f"{line.place} has {quoted(word)} of {size} letters")
    if len(first_of_size) > 1:
        one, other, *_ = first_of_size.values()
        raise UnreadableError(f"{name} mixes lengths: {one}, but {other}; pick one with --length")
    if not words:
        others = left_out["number(s)"] or left_out["non-word(s)"]
        hint = "; if its words hold digits or signs, list those with --alphabet" if others else ""
        raise OptionError(f"{name} has no words{f' of {length} letters' if length else ''}{hint}")
    ((size, where),) = first_of_size.items()
    if not MIN_LETTERS <= size <= MAX_LETTERS:
        raise OptionError(f"{name}: {where}, but words must have {MIN_LETTERS} to {MAX_LETTERS}")
    return list(words)
