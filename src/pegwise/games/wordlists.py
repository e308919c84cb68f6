"""Reading a list of words. No word is invented or lost without a message that names the cause."""

import re
import warnings
from collections import Counter
from collections.abc import Iterable
from itertools import filterfalse

from ..arguments import as_text
from ..errors import OptionError, PegwiseWarning, UnreadableError, quoted
from ..files import Path, label, read_text
from .layouts import Layout, is_column_name, is_number, tokens_of
from .letters import MAX_LETTERS, MIN_LETTERS, Spelling, all_at_once

__all__ = ["checked", "read", "tokens_of"]

MAX_FILE_BYTES = 64 << 20


def checked(words: Iterable[str], length: int | None, spelling: Spelling) -> list[str]:
    """Return words that a program gave, as they are shown. They may hold nothing else."""
    entries = []
    for number, text in enumerate(words, 1):
        if not spelling.letters_of(entry := as_text(text).strip()):
            lacks = spelling.lacks(entry) if spelling.alphabet else ""
            why = f": the alphabet lacks {lacks}" if lacks else ""
            raise UnreadableError(f"item {number} of the list, {quoted(text)}, is not a word{why}")
        entries.append(entry)
    return _Tally("the list", [entries], length, spelling).words("\n".join(entries), "item")


def read(path: Path, length: int | None, spelling: Spelling) -> list[str]:
    """Return a file's words of one length, as they are shown. A warning says what was left out."""
    text, name = as_text(read_text(path, MAX_FILE_BYTES).replace("\ufeff", "")), label(path)
    if words := _clean(text, length):
        return words
    layout = Layout(name, text, length, spelling)
    tally = _Tally(name, layout.batches(), length, spelling)
    words, notes = tally.words(text, "line"), layout.doubts
    if left_out := layout.left_out + tally.left_out():
        notes.append(f"left out {', '.join(left_out)}")
    if layout.has_numbers:
        notes.append("its numbers do not make a word likelier unless --weights names the file")
    if "ı" in "".join(words) and spelling.fold("I") != spelling.fold("ı"):
        notes.append("it has the Turkish ı, but I is read as i; to change that, add --same I=ı,İ=i")
    if notes:
        warnings.warn(f"{name}: {'; '.join(notes)}", PegwiseWarning, stacklevel=4)
    return words


def _clean(text: str, length: int | None) -> list[str] | None:
    """Return at once a short list of plain words that needs no other step, as the built-in ones."""
    if len(text) > 1 << 20 or not (text.isascii() and text.islower()):
        return None
    sizes = set(map(len, words := text.split()))
    is_clean = (
        "".join(words).isalpha()
        and sizes == {length or min(sizes)}
        and MIN_LETTERS <= min(sizes) <= MAX_LETTERS
        and not is_column_name(words[0])
        and len(set(words)) == len(words)
    )
    return words if is_clean else None


class _Tally:
    """Sorts entries into words and others. It keeps no repeat, and no word of another length."""

    def __init__(
        self, name: str, batches: Iterable[list[str]], length: int | None, spelling: Spelling
    ) -> None:
        self._name, self._length, self._spelling = name, length, spelling
        entries: Counter[str] = Counter()
        total = 0
        for batch in batches:
            total += len(batch)
            entries.update(batch if length is None else _near(batch, length))
        self._others: Counter[str] = Counter()
        for entry in list(filterfalse(str.isalpha, entries)):
            if not (letters := spelling.letters_of(entry)):
                self._others[entry] = entries.pop(entry)
            elif length not in (None, len(letters)):
                del entries[entry]
        self._words = list(dict.fromkeys(all_at_once(spelling.show, entries)))
        self._duplicates = entries.total() - len(self._words)
        self._misfits = total - entries.total() - self._others.total()

    def words(self, text: str, unit: str) -> list[str]:
        """Return the words, if they have one length. A message finds its `unit` in `text`."""
        name, words, spelling = self._name, self._words, self._spelling
        if not words:
            hint = ""
            if lacks := self._lacking():
                hint = f"; --alphabet lacks {lacks}"
            elif self._others:
                hint = "; if its words hold digits or signs, list those with --alphabet"
            wanted = f" of {self._length} letters" if self._length else ""
            raise OptionError(f"{name} has no words{wanted}{hint}")

        def where(word: str) -> str:
            found = re.search(rf"(?<![\w'-]){re.escape(word)}(?![\w'-])", text, re.IGNORECASE)
            line = found and text.count("\n", 0, found.start()) + 1
            size = len(spelling.letters_of(word))
            return f"{f'{unit} {line}' if line else 'it'} has {quoted(word)} of {size} letters"

        sizes = list(
            map(len, words if "".join(words).isalpha() else map(spelling.letters_of, words))
        )
        if len(set(sizes)) > 1:
            odd = next(word for word, size in zip(words, sizes, strict=True) if size != sizes[0])
            raise UnreadableError(
                f"{name} mixes lengths: {where(words[0])}, but {where(odd)}; pick one with --length"
            )
        if not MIN_LETTERS <= sizes[0] <= MAX_LETTERS:
            raise OptionError(
                f"{name}: {where(words[0])}, but words must have {MIN_LETTERS} to {MAX_LETTERS}"
            )
        return words

    def left_out(self) -> list[str]:
        """Count each kind of entry that is not among the words."""
        others, lacks = self._others, self._lacking()
        odd = [entry for entry in others if lacks or not is_number(entry)]
        why = f"--alphabet lacks {lacks}" if lacks else f"such as {quoted(odd[0])}" if odd else ""
        non_words = sum(others[entry] for entry in odd)
        kinds = [
            (self._misfits, "word", " of another length"),
            (self._duplicates, "duplicate", ""),
            (others.total() - non_words, "number", ""),
            (non_words, "non-word", f" ({why})"),
        ]
        return [f"{n:,} {noun}{'s' * (n > 1)}{more}" for n, noun, more in kinds if n]

    def _lacking(self) -> str:
        """Name the symbols that kept entries out of a game that has an alphabet."""
        return self._spelling.lacks("".join(self._others)) if self._spelling.alphabet else ""


def _near(entries: list[str], length: int) -> list[str]:
    """Drop what is plainly a word of another length."""
    return [
        entry
        for entry in entries
        if (size := len(entry)) == length
        or entry < "A"  # A number, say.
        or (size > length and not entry.isascii() and not entry.isalpha())  # Marks are no letters.
    ]
