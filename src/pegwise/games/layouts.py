"""Finding the entries of a list in its text, however it is laid out. An entry may be no word.

A text can be 64 MB, so the entries come a block at a time, and only the first lines are studied.
"""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, repeat
from math import isclose

from ..arguments import as_text
from ..errors import UnreadableError, quoted
from . import source_code
from .letters import Spelling

MAX_TITLE_LINES = 3
STUDIED_LINES = 100
BLOCK = 1 << 16
"""The characters that are split at once."""

_NUMBER = r"\W*+\d[\d\W_]*+(?:[eE][-+]?\d+)?"

_QUOTES = "\"'`\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_SEPARATORS = ",;|[]\ufeff\u200b\x1a\u3001\uff0c\uff1b"
_COLUMN_NAMES = frozenset({
    "word", "words", "wordlist", "answer", "answers", "guess", "guesses", "solution", "solutions",
    "lemma", "term", "token", "wort", "wörter", "mot", "mots", "palabra", "palabras", "parola",
    "parole", "palavra", "palavras", "woord", "слово",
})  # fmt: skip


def tokens_of(text: str) -> list[str]:
    """Split lines at any usual separator, without their comments and their quotes."""
    text = _without_comments(text)
    for separator in _SEPARATORS:
        text = text.replace(separator, " ")
    quotes = "".join(quote for quote in _QUOTES if quote in text)
    return _stripped(text.split(), quotes) if quotes else text.split()


class Layout:
    """The entries of one text, and what was set aside to find them."""

    def __init__(self, name: str, text: str, length: int | None, spelling: Spelling) -> None:
        self._name, self._text, self._length, self._spelling = name, text, length, spelling
        self.left_out: list[str] = []
        self.doubts: list[str] = []
        self.has_numbers = False
        """Whether the words come with numbers, which may be their frequencies."""

    def batches(self) -> Iterable[list[str]]:
        """Return the entries in order, some thousands at a time."""
        text, head = self._text, self._text[:BLOCK].lstrip()
        if head.startswith(("[", "{")):
            # A plain array is only split, since parsing would keep every copy of a word.
            if re.fullmatch(r'\s*+\[(?:[\s,]*+"\w++"(?!"))++[\s,]*+\]\s*+', text):
                return (tokens_of(block.replace('"', " ")) for block in _blocks(text, ","))
            if (items := self._json_items()) is not None:
                return [items]
        if source_code.is_code(head):
            return self._source_code()
        has_flags = "/" in head and "/" not in self._spelling.alphabet
        if has_flags and re.match(r"[0-9]+[ \t]*\n(?s:.*?)[^\s\d/]/\w", head):
            return self._hunspell()
        return self._lines(_without_comments(text))

    def _json_items(self) -> list[str] | None:
        """Return the entries of a JSON file, or None if it only looks like one."""
        try:
            value = json.loads(self._text, parse_int=str, parse_float=str)
        except (ValueError, RecursionError):
            if self._text.lstrip().startswith("[") and "]" in self._text:
                return None  # Words between brackets, without quotes.
            line = self._text.rstrip().count("\n") + 1
            raise UnreadableError(
                f"{self._name}, line {line}: the JSON is cut off or damaged"
            ) from None
        if isinstance(value, dict):
            lists = {key: item for key, item in value.items() if isinstance(item, list)}
            if len(lists) > 1:
                raise self._several(len(lists), map(quoted, lists))
            numbers = {item for item in map(str, value.values()) if item[:1].isdigit()}
            self.has_numbers = not lists and len(numbers) > 1
            value = next(iter(lists.values()), value)
        items = []
        for item in value:
            fields = item if isinstance(item, list) else [item]
            if isinstance(item, dict):
                fields = [field for key, field in item.items() if is_column_name(key)]
            texts = [as_text(field).strip() for field in fields if isinstance(field, str)]
            self.has_numbers |= len(texts) > 1 and self._is_word_with_number(texts)
            items += texts or [repr(item)]
        return items

    def _source_code(self) -> Iterator[list[str]]:
        lists = source_code.find_lists(self._text)
        lines = [self._text.count("\n", 0, start) + 1 for start, _ in lists[:2]]
        if len(lists) > 1:
            raise self._several(len(lists), (f"in line {line}" for line in lines))
        if not lists:
            raise UnreadableError(
                f"{self._name} looks like source code, but holds no whole list of quoted words;"
                " save the words alone"
            )
        self.left_out.append(f"the source code around the list in line {lines[0]}")
        return _batches(source_code.strings_of(self._text, *lists[0]))

    def _several(self, count: int, names: Iterable[str]) -> UnreadableError:
        return UnreadableError(
            f"{self._name} holds {count:,} lists ({', '.join(islice(names, 2))}"
            f"{', ...' * (count > 2)}); save each in its own file, for --answers and --guesses"
        )

    def _hunspell(self) -> Iterator[list[str]]:
        """Read a spell checker's dictionary: a count, and then lines such as `apple/SM po:noun`."""
        self.left_out.append("the count and the affix flags of a Hunspell dictionary")
        for block in _blocks(self._text.lstrip().partition("\n")[2], "\n"):
            stems = re.sub(r"(?m)(?:[/\t#]| \w\w:|^ ).*", "", block).split("\n")
            yield _stripped(stems, None)

    def _lines(self, text: str) -> Iterator[list[str]]:
        """Read plain words, or a table, below any title. `text` is without its comments."""
        rows = next(_blocks(text, r"[\s,;|]", len(text) - len(text.lstrip())), "").split("\n")
        found = (
            (number, tokens) for number, row in enumerate(rows, 1) if (tokens := tokens_of(row))
        )
        lines = dict(islice(found, STUDIED_LINES))
        for number in islice(lines, MAX_TITLE_LINES + 1):
            column = _named_column(rows[number - 1])
            if column and _has_column(_below(self._text[: 2 * BLOCK], number), *column):
                where = "in" if number == min(lines) else "down to"
                others = " and the columns beside the words" * (len(lines[number]) > 1)
                self.left_out.append(f"the header {where} line {number}{others}")
                below = [tokens for later, tokens in lines.items() if later > number]
                self.has_numbers = any(any(map(is_number, tokens[1:])) for tokens in below)
                # A cell of another column may hold a #, so the comments are still there.
                return self._cells(self._without_sum(_below(self._text, number)), *column)
        titles = list(lines)[: self._count_titles(lines)]
        for number in titles:
            title = quoted(" ".join(lines.pop(number)))
            self.left_out.append(f"the header {title} in line {number}")
        text = self._without_sum(_below(text, max(titles, default=0)))
        self.has_numbers = 2 * sum(map(self._is_word_with_number, lines.values())) > len(lines)
        is_one_a_line = 2 * sum(len(tokens) == 1 for tokens in lines.values()) > len(lines)
        if is_one_a_line and " " in text and (phrase := re.search(r"(?m)^\w++ \w.*", text)):
            self.doubts.append(f"took lines such as {quoted(phrase[0])} for several words")
        return map(tokens_of, _blocks(text, r"[\s,;|]"))

    def _cells(self, text: str, delimiter: str, column: int) -> Iterator[list[str]]:
        import csv

        blocks = (_without_comments(block, whole_lines=True) for block in _blocks(text, "\n"))
        lines = chain.from_iterable(block.split("\n") for block in blocks)
        table = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        try:
            for batch in _batches(row[column] for row in table if len(row) > column):
                cells = _without_comments("\n".join(batch)).split("\n")
                yield _stripped(cells, f"{_QUOTES} \t\xa0\u200b\x1a")
        except csv.Error as error:
            raise UnreadableError(f"{self._name}: {error}; is a quote left open?") from None

    def _count_titles(self, lines: dict[int, list[str]]) -> int:
        """Return how many of the first lines are not part of the list."""
        if len(lines) < 2:
            return 0
        spelling, rows = self._spelling, list(lines.values())
        number, first = next(iter(lines.items()))

        def sizes(some: list[list[str]]) -> set[int]:
            return {len(spelling.letters_of(token)) for row in some for token in row} - {0}

        if all(any(map(is_number, row)) for row in rows[1:]) and not any(map(is_number, first)):
            return 1
        if self._length is None:
            for count in range(1, min(MAX_TITLE_LINES, len(rows) - 2) + 1):
                if len(usual := sizes(rows[count:])) == 1:
                    if sizes(rows[count - 1 : count]) - usual:
                        return count
                    break
        if len(first) > 1 or not is_column_name(word := spelling.fold(first[0])):
            return 0
        # "words" and "guess" are also words. Out of order or out of case, such a line is a header.
        others = [spelling.fold(token) for row in rows[1:] for token in row]
        if (others == sorted(others) and word >= others[0]) or word in others:
            return 1
        if first[0].islower() != rows[1][0].islower():
            return 1
        if len(word) != (self._length or len(others[0])):
            return 1
        self.doubts.append(
            f"took {word!r} in line {number} for a word; if it is a header, put # before it"
        )
        return 0

    def _without_sum(self, text: str) -> str:
        """Drop a last line that is a spreadsheet's total of a column, and not the word "total"."""
        tail = text[-200:].rstrip(" \t\n,;").rpartition("\n")[2]
        if "".join(tokens_of(tail)[:1]).lower() not in ("total", "sum"):
            return text
        start = text.rindex(tail)
        last_number = re.compile(r"(?m)(?<![\d.])(\d[\d.]*+(?:[eE][-+]?\d+)?)[^\d\n]*+$")
        with suppress(ValueError):
            parts = sum(float(found[1]) for found in last_number.finditer(text, 0, start))
            if (whole := last_number.search(tail)) and isclose(
                parts, float(whole[1]), rel_tol=1e-3
            ):
                line = self._text.count("\n") - text.count("\n", start) + 1
                self.left_out.append(f"the sum in line {line}")
                return text[:start]
        return text

    def _is_word_with_number(self, tokens: list[str]) -> bool:
        is_word = [bool(self._spelling.letters_of(token)) for token in tokens]
        return any(is_word) and not is_word[-1] and is_number(tokens[-1])


def is_number(token: str) -> bool:
    """Say whether a token is digits with any signs, as in 1,204 or 3.5e-6."""
    return not token[:1].isalpha() and re.fullmatch(_NUMBER, token) is not None


def is_column_name(text: str) -> bool:
    """Say whether text is a usual heading for a column of words."""
    return Spelling().fold(text.strip()) in _COLUMN_NAMES


def _named_column(row: str) -> tuple[str, int] | None:
    """Return the delimiter and the column of words, if a row is a table's header that names one."""
    tokens = tokens_of(row)
    # "words,1204" is a word with its frequency.
    if not any(map(is_column_name, tokens)) or sum(map(is_number, tokens)) == 1:
        return None
    import csv

    for delimiter in ",;\t|":
        with suppress(csv.Error):
            header = [cell.strip() for cell in next(csv.reader([row], delimiter=delimiter))]
            named = [index for index, cell in enumerate(header) if is_column_name(cell)]
            # A row of words that happens to hold "words" or "guess" is no header.
            if len(named) == 1 and len(set(map(len, filter(None, header)))) > 1:
                return delimiter, named[0]
    return None


def _has_column(text: str, delimiter: str, column: int) -> bool:
    return any(row.count(delimiter) >= column for row in text.split("\n") if row)


def _stripped(entries: list[str], characters: str | None) -> list[str]:
    return list(filter(None, map(str.strip, entries, repeat(characters))))


def _without_comments(text: str, *, whole_lines: bool = False) -> str:
    if "#" in text:
        text = re.sub(r"(?m)^[ \t\"]*+#.*" if whole_lines else "#.*", "", text)
    if ("/" in text and "//" in text) or "`" in text:
        text = re.sub(r"(?m)^[ \t]*+(//|```).*", "", text)
    return text


def _below(text: str, lines: int) -> str:
    return "".join(text.split("\n", lines)[lines:]) if lines else text


def _blocks(text: str, boundary: str, skip: int = 0) -> Iterator[str]:
    """Cut text before a `boundary`, about every `BLOCK` characters after the first `skip`."""
    start, search = 0, re.compile(boundary).search
    while start < len(text):
        found = search(text, max(start, skip) + BLOCK)
        yield text[start : (start := found.start() if found else len(text))]


def _batches(entries: Iterator[str]) -> Iterator[list[str]]:
    while batch := list(islice(entries, BLOCK // 8)):
        yield batch
