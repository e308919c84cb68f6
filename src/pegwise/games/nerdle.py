"""Nerdle: Wordle's feedback on equations, such as 12+35=47."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from ..errors import IllegalGuessError, PegwiseError
from .rules import Row
from .wordle import Wordle

ALPHABET = "*+-/0123456789="
LONGEST = 8


class Nerdle(Wordle):
    """Its colors are its own, and the real game takes a reordered sum as a win."""

    feedback_help = (
        "g marks a symbol in the right place, y (purple) one in the wrong place, and b the others."
    )
    piece = "symbol"
    plural = "equations"
    colors = Wordle.colors | {"y": "Purple"}

    def encode_guess(self, text: str) -> int:
        try:
            return super().encode_guess(text)
        except IllegalGuessError:
            if fault := _fault(equation := self.written(text)):
                raise IllegalGuessError(f"{equation} {fault}") from None
            raise

    def fits_unlisted(self, rows: Sequence[Row]) -> bool:
        """A list that has every equation of the real game leaves no answer out."""
        is_whole = self.length <= LONGEST and all(
            map(self.codes.__contains__, equations(self.length))
        )
        return not is_whole and super().fits_unlisted(rows)

    def reconciled(self, rows: Sequence[tuple[str, Any]]) -> Sequence[tuple[str, Any]]:
        """Put the secret in the place of a winning guess that only reorders it."""
        rows = super().reconciled(rows)
        if len(rows) < 2:
            return rows
        try:
            played = [(self.encode_guess(g), self.encode_feedback(f)) for g, f in rows]
        except PegwiseError:
            return rows  # The caller reads them again, and says where.
        *earlier, (won, last) = played
        if last != self.win:
            return rows
        for code in filter(partial(self.stands_for, won), (won, *self.secrets)):
            if all(self.feedback_of(guess, code) == got for guess, got in earlier):
                return [*rows[:-1], (self.names[code], rows[-1][1])]
        return rows

    def stands_for(self, guess: int, secret: int) -> bool:
        one, other = self.names[guess], self.names[secret]
        return sorted(one) == sorted(other) and _terms(one) == _terms(other)


def _fault(equation: str) -> str:
    """Say what keeps some symbols from being one of the real game's equations, if anything does."""
    left, _, right = equation.partition("=")
    if equation.count("=") != 1:
        return "needs just one equals sign"
    if not right.isdecimal() or left.isdecimal():
        return "must have its calculation on the left, and one whole number on the right"
    if not re.fullmatch(r"[1-9]\d*([-+*/][1-9]\d*)+", left) or right != str(int(right)):
        return "has a leading zero, a zero on the left, or a sign that stands between no numbers"
    done, term = 0.0, 0.0
    for sign, number in re.findall(r"(\D)(\d+)", f"+{left}"):
        done, term = _joined(done, term, sign, int(number))
    is_true = abs(done + term - int(right)) < 1e-9
    return "" if is_true else f"is not true: {left} is {done + term:.10g}"


def _terms(equation: str) -> list[tuple[str, list[str]]]:
    """Return what is left of an equation once the order of its terms and factors is forgotten."""
    terms = re.findall("([-+=])([^-+=]*)", f"+{equation}")
    return sorted((sign, sorted(re.findall(r"[*/]\d*", f"*{term}"))) for sign, term in terms)


def equations(length: int) -> Iterator[str]:
    """Yield the real game's answers.

    On the left are two or more numbers from 1, with no leading zero. On the right is one whole
    number from 0. Multiplying and dividing come first, and a step on the way may be a fraction.
    """
    for size in range(1, length - 3):
        for number in _numbers(size):
            yield from _continued(str(number), 0, number, length)


def _numbers(digits: int) -> range:
    return range(10 ** (digits - 1), 10**digits)


def _continued(text: str, done: float, term: float, length: int) -> Iterator[str]:
    """Yield the equations that go on from a text whose value is `done` plus its last `term`.

    Denominators stay under 10^4, so a float within 10^-9 of a whole number stands for exactly that.
    """
    for size in range(1, length - len(text) - 2):
        digits, numbers = length - len(text) - size - 2, _numbers(size)
        results = _numbers(digits) if digits > 1 else range(10)
        for sign in "+-*/":
            ends = [sum(_joined(done, term, sign, n)) for n in (numbers[0], numbers[-1])]
            # The value only rises or only falls with the number, so its ends bound it.
            is_in_reach = max(ends) > results[0] - 0.5 and min(ends) < results[-1] + 0.5
            for number in numbers if is_in_reach or digits > 2 else ():
                before, last = _joined(done, term, sign, number)
                result = round(before + last)
                if abs(before + last - result) < 1e-9 and result in results:
                    yield f"{text}{sign}{number}={result}"
                if digits > 2:
                    yield from _continued(f"{text}{sign}{number}", before, last, length)


def _joined(done: float, term: float, sign: str, number: int) -> tuple[float, float]:
    if sign in "+-":
        return done + term, number if sign == "+" else -number
    return done, term * number if sign == "*" else term / number
