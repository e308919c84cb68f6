"""What a letter is, in any alphabet: one base character with its marks, whatever its case."""

from collections.abc import Sequence
from typing import NamedTuple

from ..arguments import as_text
from ..errors import OptionError, quoted

MIN_LETTERS, MAX_LETTERS = 2, 10
"""The length of a word."""

_RESERVED = ",;|[]#\"'`"
"""What separates, quotes or comments out the words of a list."""


class Spelling(NamedTuple):
    """What words are made of."""

    alphabet: str = ""
    """The symbols that count as letters and are none, in order."""

    def letters_of(self, word: str) -> Sequence[str]:
        """Split a folded word into letters. The result is empty if it has anything else."""
        if word.isalpha():
            return word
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


def spelling_for(alphabet: str | None) -> Spelling:
    """Check the options that say what words are made of."""
    if alphabet is None:
        return Spelling()
    from unicodedata import category

    symbols = sorted({symbol for symbol in fold(as_text(alphabet)) if not symbol.isalpha()})
    for symbol in symbols:
        if symbol in _RESERVED or category(symbol)[0] in "CMZ":
            raise OptionError(
                f"the alphabet cannot hold {quoted(symbol)}: it takes no spaces, no marks"
                f" and none of {' '.join(_RESERVED)}"
            )
    return Spelling("".join(symbols))


def fold(word: str) -> str:
    """Return a word composed and in lower case, with as many letters as before."""
    if word.isascii():
        return word.lower()
    from unicodedata import normalize

    # casefold() alone would turn the one letter of "ß" into two.
    characters = normalize("NFC", word)
    folded = (c.casefold() if len(c.casefold()) == 1 else c.lower() for c in characters)
    return normalize("NFC", "".join(folded))
