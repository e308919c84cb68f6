"""Wordle's feedback: a color for each letter."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar, NamedTuple, overload

from ..errors import ImpossibleFeedbackError, LimitError, PegwiseWarning, UnreadableError, quoted
from .forms import WordList
from .rules import MODES, Feedback, Row
from .words import WordRules

MAX_ALPHABET = 1 << 16

_FROM_A = bytes.maketrans(b"abcdefghijklmnopqrstuvwxyz", bytes(range(26)))
_GREEN, _ORANGE = "\N{LARGE GREEN SQUARE}", "\N{LARGE ORANGE SQUARE}"
_SQUARES = {
    "b": "\N{BLACK LARGE SQUARE}\N{WHITE LARGE SQUARE}",
    # Blue and orange are Wordle's colors of high contrast, and purple is Nerdle's.
    "y": "\N{LARGE YELLOW SQUARE}\N{LARGE BLUE SQUARE}\N{LARGE PURPLE SQUARE}",
    "g": _GREEN + _ORANGE,
}
_DIGITS = {
    **dict.fromkeys(f"b0-._x{_SQUARES['b']}", "0"),
    **dict.fromkeys(f"yp1{_SQUARES['y']}", "1"),
    **dict.fromkeys(f"g2{_SQUARES['g']}", "2"),
}


class WordFeedback(NamedTuple):
    """`mask` has one of b (grey), y (yellow) and g (green) for each letter."""

    mask: str

    @property
    def won(self) -> bool:
        """Whether every letter is green."""
        return not self.mask.strip("g")

    def __str__(self) -> str:
        return self.mask


class Wordle(WordRules):
    """See `Words` for the arguments, and for what each mode allows."""

    feedback_name = "mask"
    feedback_help = (
        "g marks a letter in the right place, y one in the wrong place, and b the others."
    )
    colors: ClassVar = {"b": "Grey", "y": "Gold", "g": "Green"}
    modes = MODES
    row_limit = 6
    has_clusters = True
    is_tabulated = False

    @cached_property
    def feedbacks(self) -> Sequence[WordFeedback]:  # type: ignore[override]
        return _Masks(self.length)

    @property
    def file_version(self) -> int:  # type: ignore[override]
        return 2 if self.spelling.to_json() else 1

    def feedback_of(self, guess: int, secret: int) -> int:
        pairs = list(zip(self.letters[guess], self.letters[secret], strict=True))
        unmatched = [theirs for ours, theirs in pairs if ours != theirs]
        feedback = 0
        for ours, theirs in pairs:
            feedback *= 3
            if ours == theirs:
                feedback += 2
            elif ours in unmatched:
                unmatched.remove(ours)
                feedback += 1
        return feedback

    def objection(self, row: Row, guess: int) -> str | None:
        if self.mode != "hard":
            return super().objection(row, guess)
        shown = list(zip(self.letters[row[0]], self.feedbacks[row[1]].mask, strict=True))
        word = self.letters[guess]
        for place, (letter, color) in enumerate(shown):
            if color == "g" and word[place] != letter:
                return f"it needs {letter} as letter {place + 1}"
        for letter, count in Counter(letter for letter, color in shown if color != "b").items():
            if (has := word.count(letter)) < count:
                wanted = ["the letter", "a second", "a third"][has] if has < 3 else "another"
                return f"it needs {wanted} {letter}"
        return None

    def engine_form(self) -> WordList:
        if (text := "".join(self.folded_words)).isascii() and text.isalpha():
            return WordList(self.length, list(text.encode().translate(_FROM_A)))
        numbers: dict[str, int] = {}
        row = [numbers.setdefault(letter, len(numbers)) for word in self.letters for letter in word]
        if len(numbers) > MAX_ALPHABET:
            raise LimitError(f"the words have more than the limit of {MAX_ALPHABET:,} letters")
        return WordList(self.length, row)

    def read_feedback(self, feedback: str | Feedback) -> WordFeedback:
        text = self.written(feedback.mask if isinstance(feedback, WordFeedback) else feedback)
        ((_, text),) = self.reconciled([("", text)])
        marks = re.sub("[\\s,\N{VARIATION SELECTOR-16}]", "", text.lower())
        if len(marks) != self.length or any(mark not in _DIGITS for mark in marks):
            raise UnreadableError(
                f"cannot read the feedback {quoted(text)}: write b (grey), y (yellow) or g (green)"
                f" for each of the {self.length} letters, as in {'bygbbybbgb'[: self.length]}"
            )
        return self.feedbacks[int("".join(_DIGITS[mark] for mark in marks), 3)]

    def reconciled(self, rows: Sequence[tuple[str, Any]]) -> Sequence[tuple[str, Any]]:
        """In a game that shows green, orange is for a letter in the wrong place."""
        if not any(isinstance(shown, str) and _GREEN in shown for _, shown in rows):
            return rows
        return [(g, f.replace(_ORANGE, "y") if isinstance(f, str) else f) for g, f in rows]

    def encode_feedback(self, feedback: str | Feedback) -> int:
        mask = self.read_feedback(feedback).mask
        if mask.replace("g", "") == "y":
            raise ImpossibleFeedbackError(
                f"no guess can get {mask}: the yellow letter would have no other place to go"
            )
        return int("".join(_DIGITS[mark] for mark in mask), 3)

    def split_row(self, text: str) -> tuple[str, str] | None:
        if (halves := super().split_row(text)) and (other := self._as_letters(*halves)):
            guess, feedback = (half.strip() for half in halves)
            warnings.warn(
                f"took {guess}={feedback} for {self.read_feedback(feedback)}, as b is grey,"
                " y yellow and g green in either case; if it repeats the letters of the guess,"
                f" with capitals for green, write {other}",
                PegwiseWarning,
                stacklevel=2,
            )
        return halves

    def _as_letters(self, guess: str, feedback: str) -> str | None:
        """Return the other mask that a row could mean, if there is one.

        Some players write a green letter as a capital, a yellow one small, and a dot for grey. To
        them NIFTY=....Y has a green, where we read a yellow.
        """
        letters, marks = (
            self.spelling.letters_of(self.spelling.show(guess).strip()),
            feedback.strip(),
        )
        if not len(letters) == len(marks) == self.length:
            return None
        other = ""
        for letter, mark in zip(letters, marks, strict=True):
            if mark not in "-._" and (mark.lower() != letter or letter not in "bygxp"):
                return None
            other += "g" if mark.isupper() else "y" if mark.islower() else "b"
        return None if other == self.read_feedback(marks).mask else other

    def colors_of(self, code: str, feedback: Feedback | None) -> Sequence[tuple[str, str]]:
        marks = zip(self.spelling.letters_of(code), str(feedback or ""), strict=False)
        return [(letter, self.colors[mark]) for letter, mark in marks]

    def column_marks(self) -> Sequence[str]:
        return ["byg"] * self.length

    def warmth(self, feedback: int) -> tuple[int, ...]:
        mask = self.feedbacks[feedback].mask
        return mask.count("g"), mask.count("y"), feedback

    def traits_told(self, guess: int) -> set[str]:
        """A letter is in the secret just if one of its tiles is not grey."""
        return set(self.letters[guess])

    def traits_of(self, secret: int) -> set[str]:
        return set(self.letters[secret])

    def fits_unlisted(self, rows: Sequence[Row]) -> bool:
        from .masks import can_agree

        shown = [(self.letters[guess], self.feedbacks[feedback].mask) for guess, feedback in rows]
        return super().fits_unlisted(rows) and can_agree(self.length, shown)

    def slip(self, guess: int, given: Feedback, true: Feedback) -> tuple[int, str]:
        letters = self.letters[guess]
        marks = zip(letters, str(given), str(true), strict=True)
        wrong = [letter for letter, a, b in marks if a != b]
        if len(set(wrong)) == 1 and letters.count(wrong[0]) > 1:
            return 0, f"the repeated {wrong[0]} misread"
        if str(given).translate(str.maketrans("gy", "yg")) == str(true) and len(wrong) > 1:
            return 1, "green and yellow swapped"
        what = f"the {wrong[0]}" if len(wrong) == 1 else f"{len(wrong)} {self.piece}s"
        return len(wrong), f"{what} misread"


class _Masks(Sequence[WordFeedback]):
    """Every mask, as a number in base 3 with the first letter highest."""

    def __init__(self, length: int) -> None:
        self._weights: list[int] = [3**power for power in reversed(range(length))]

    def __len__(self) -> int:
        return 3 * self._weights[0]

    @overload
    def __getitem__(self, index: int) -> WordFeedback: ...
    @overload
    def __getitem__(self, index: slice) -> list[WordFeedback]: ...
    def __getitem__(self, index: int | slice) -> WordFeedback | list[WordFeedback]:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return [self[i] for i in chosen]
        return WordFeedback("".join(["byg"[chosen // weight % 3] for weight in self._weights]))
