"""What a letter is, in any alphabet: one base character with its marks, whatever its case."""

from collections.abc import Sequence

MIN_LETTERS, MAX_LETTERS = 2, 10
"""The length of a word."""


def fold(word: str) -> str:
    """Return a word composed and in lower case, with as many letters as before."""
    if word.isascii():
        return word.lower()
    from unicodedata import normalize

    # casefold() alone would turn the one letter of "ß" into two.
    characters = normalize("NFC", word)
    folded = (c.casefold() if len(c.casefold()) == 1 else c.lower() for c in characters)
    return normalize("NFC", "".join(folded))


def letters_of(word: str) -> Sequence[str]:
    """Split a folded word into letters. The result is empty if it has anything else."""
    if word.isalpha():
        return word
    from unicodedata import category

    letters: list[str] = []
    for character in word:
        if character.isalpha():
            letters.append(character)
        elif letters and category(character).startswith("M"):
            letters[-1] += character
        else:
            return ""
    return letters
