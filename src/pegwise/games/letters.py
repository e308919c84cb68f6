"""What a letter is, in any alphabet: one base character with its marks, whatever its case.

A word has two forms with the same number of letters. It is *shown* as its list spells it, in lower
case. It is compared *folded*, where letters that count as one are the same: λόγος folds to λόγοσ.
"""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from ..arguments import as_flag, as_text
from ..errors import OptionError, quoted

MIN_LETTERS, MAX_LETTERS = 2, 10
"""The length of a word."""

_RESERVED = ",;|[]#\"'`"
"""What separates, quotes or comments out the words of a list."""
_ACCENTS = "[\u0300-\u0337\u0339-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u0655]"
"""Those of Latin, Greek and Cyrillic, and the points of Hebrew and Arabic. Other marks, such as the
vowels of Hindi or the stroke of ≠, are no accents."""


class Spelling(NamedTuple):
    """What words are made of, and which letters count as one."""

    alphabet: str = ""
    """The symbols that count as letters and are none, in order."""
    same: tuple[tuple[str, str], ...] = ()
    """Letters in order, each with the folded letter that it counts as."""
    ignore_accents: bool = False

    def show(self, text: str) -> str:
        """Return text composed and in lower case. With `I=ı`, the lower case of I is ı."""
        text = as_text(text)
        for letter, other in self.same:
            if letter != letter.lower():
                text = text.replace(letter, other)
        # An iota below that has no letter to compose with is a mark, but folds to a letter.
        return as_text(text.lower()).replace("\u0345", "\u03b9")

    def fold(self, text: str) -> str:
        """Return text as it is compared."""
        text = self.show(text)
        if not text.isascii():
            text = _fold_case(text)
            if self.ignore_accents:
                from unicodedata import normalize

                text = normalize("NFC", re.sub(_ACCENTS, "", normalize("NFD", text)))
        for letter, other in self.same:
            text = text.replace(letter, other)
        return as_text(text)

    def letters_of(self, word: str) -> Sequence[str]:
        """Split a composed word into letters. The result is empty if it has anything else."""
        if word.isalpha():
            return word
        if word.isascii() and not self.alphabet:
            return ""
        from unicodedata import category

        letters: list[str] = []
        for character in word:
            if character.isalpha() or character in self.alphabet:
                letters.append(character)
            elif letters and category(character).startswith("M"):
                letters[-1] += character
            else:
                return ""
        return letters

    def size_of(self, word: str) -> int:
        """Return the number of letters of a composed word, or 0 if it has anything else."""
        return len(self.letters_of(word))

    def lacks(self, text: str) -> str:
        """Name the symbols of a text that no word may hold."""
        symbols = [symbol for symbol in sorted(set(text)) if not self.letters_of(f"a{symbol}")]
        return ", ".join(map(quoted, symbols[:10])) + ", ..." * (len(symbols) > 10)

    def to_json(self) -> dict[str, object]:
        """Return the options of `spelling_for` that differ from their defaults."""
        same = ",".join(map("=".join, self.same))
        options = {"alphabet": self.alphabet, "same": same, "ignore_accents": self.ignore_accents}
        return {name: value for name, value in options.items() if value}


def all_at_once(change: Callable[[str], str], words: Collection[str]) -> list[str]:
    """Apply `show` or `fold` to words in one call, which is many times as fast as a call each."""
    changed = change(text := "\n".join(words))
    return list(words) if changed == text else changed.split("\n")


def spelling_for(alphabet: str | None, same: str | None, ignore_accents: bool) -> Spelling:
    """Check the options that say what words are made of."""
    symbols = "" if alphabet is None else _symbols(alphabet)
    plain = Spelling(symbols, (), as_flag("ignore_accents", ignore_accents))
    return plain if same is None else plain._replace(same=_same_letters(same, plain))


def may_be_in_words(symbol: str) -> bool:
    """Say whether an alphabet may hold a symbol."""
    from unicodedata import category

    return symbol not in _RESERVED and category(symbol)[0] not in "CMZ"


def _symbols(alphabet: str) -> str:
    symbols = sorted({symbol for symbol in Spelling().fold(alphabet) if not symbol.isalpha()})
    for symbol in symbols:
        if not may_be_in_words(symbol):
            raise OptionError(
                f"the alphabet cannot hold {quoted(symbol)}: it takes no spaces, no marks"
                f" and none of {' '.join(_RESERVED)}"
            )
    return "".join(symbols)


def _same_letters(text: str, plain: Spelling) -> tuple[tuple[str, str], ...]:
    """Read pairs such as `I=ı,İ=i`. The last small letter of a group stands for all of it.

    A capital that is paired with a small letter leaves its usual lower case alone, so `I=ı` keeps i
    apart. A pair of capitals, such as `Ä=A`, is about their small letters too.
    """
    groups: list[list[str]] = []
    for pair in "".join(as_text(text).split()).split(","):
        if len(pair) != 3 or pair[1] != "=" or not all(map(plain.letters_of, pair[::2])):
            raise OptionError(
                f"cannot read {quoted(pair)} in --same: write pairs of single letters,"
                " as in I=ı,İ=i"
            )
        capitals = [letter for letter in pair[::2] if letter != letter.lower()]
        group = [letter if letter in capitals else plain.fold(letter) for letter in pair[::2]]
        if len(capitals) == 2:
            group = [plain.fold(letter) if len(letter.lower()) == 1 else letter for letter in group]
        joined = [other for other in groups if set(other) & set(group)]
        groups = [other for other in groups if other not in joined]
        groups.append([letter for other in (*joined, group) for letter in other])
    same: dict[str, str] = {}
    for group in groups:
        small = [letter for letter in group if letter == plain.fold(letter)] or group
        # A capital whose own lower case is in the group needs no rule, and is shown as usual.
        same |= {letter: small[-1] for letter in group if plain.fold(letter) not in small}
        same |= dict.fromkeys(small, small[-1])
    return tuple(sorted(pair for pair in same.items() if pair[0] != pair[1]))


def _fold_case(text: str) -> str:
    # casefold() alone would turn the one letter of "ß" into two.
    if len(folded := text.casefold()) != len(text):
        folded = text
        for character in set(text):
            if len(other := character.casefold()) == 1 and other != character:
                folded = folded.replace(character, other)
    return as_text(folded)
