"""Feedback that counts what a guess shares with the secret. Each kind goes with any spelled codes.

A game is one of these classes with a class of codes, which gives it `letters` and `length`.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from operator import eq

from ..arguments import as_text
from ..errors import ImpossibleFeedbackError, UnreadableError, quoted
from .listed import WIN, ListedRules, TextFeedback, lanes, text_feedbacks
from .pegs import PegFeedback, key_feedbacks, key_slip, read_counts, read_keys
from .rules import Feedback

_TRIANGLES = bytes(n * (n + 1) // 2 % 256 for n in range(256))


class _Counts(ListedRules):
    letters: Sequence[Sequence[str]]
    """Those of each guess."""
    piece: str
    """What a player calls one of them."""
    modes: tuple[str, ...] = ("normal", "strict")
    most_letters = 20
    """Keys then have 230 kinds of feedback, which fit in a byte."""

    def slip(self, guess: int, given: Feedback, true: Feedback) -> tuple[int, str]:
        off = abs(self.encode_feedback(given) - self.encode_feedback(true))
        return off, f"one {self.piece} off" if off == 1 else f"{off} {self.piece}s off"

    def to_json(self) -> dict[str, object]:
        return {**super().to_json(), "feedback": self.feedback_name}  # type: ignore[safe-super]

    def _in_place(self, guess: int, secret: int) -> int:
        return sum(map(eq, self.letters[guess], self.letters[secret]))

    def _in_common(self, guess: int, secret: int) -> int:
        return (Counter(self.letters[guess]) & Counter(self.letters[secret])).total()

    def _shared(self, traits_of: Callable[[Sequence[str]], Iterable[Hashable]]) -> Iterator[int]:
        """Yield for each of `columns` the traits that every guess shares with it, as `lanes`."""
        traits = [list(traits_of(code)) for code in self.letters]
        holders = defaultdict[Hashable, list[int]](list)
        for guess, own in enumerate(traits):
            for trait in own:
                holders[trait].append(guess)
        packed = {trait: lanes(guesses, len(traits)) for trait, guesses in holders.items()}
        return (sum(map(packed.__getitem__, traits[secret])) for secret in self.columns)

    def _with_wins(self, columns: Iterable[int]) -> Iterator["array[int]"]:
        for secret, packed in zip(self.columns, columns, strict=True):
            column = array("B", packed.to_bytes(len(self.letters)))
            column[secret] = self.win
            yield column


def _copies(code: Sequence[str]) -> Iterable[Hashable]:
    """Return traits such as "has a first e" and "has a second e"."""
    return [(letter, code[:place].count(letter)) for place, letter in enumerate(code)]


class _Black(PegFeedback):
    """Its `white` is always 0."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{self.black}b"


class Blacks(_Counts):
    """Only what is in the right place is counted, as in `2b`."""

    feedback_name = "black"

    @cached_property
    def feedbacks(self) -> tuple[_Black, ...]:  # type: ignore[override]
        return tuple(_Black(n, 0, n == self.length) for n in range(self.length + 1))

    @property
    def feedback_help(self) -> str:  # type: ignore[override]
        return f"b counts the right {self.piece}s in the right place. Nothing else is told."

    def feedback_of(self, guess: int, secret: int) -> int:
        return self._in_place(guess, secret)

    def table_columns(self) -> Iterator[Iterable[int]]:
        return self._with_wins(self._shared(enumerate))

    def encode_feedback(self, feedback: str | Feedback) -> int:
        text = as_text(str(feedback) if isinstance(feedback, PegFeedback) else feedback).strip()
        wanted = f"only blacks are told, from 0b to {self.length}b"
        try:
            black, white = read_counts(f"{text}b" if text.isdecimal() else text)
        except UnreadableError:
            raise UnreadableError(f"cannot read the feedback {quoted(text)}: {wanted}") from None
        if white or black > self.length:
            raise ImpossibleFeedbackError(f"no guess can get {quoted(text)}: {wanted}")
        return black

    def __str__(self) -> str:
        return f"{super().__str__()}, blacks only"


class Common(_Counts):
    """A repeat counts as often as both codes have it, in any place. An anagram is no win."""

    feedback_name = "count"

    @cached_property
    def feedbacks(self) -> tuple[TextFeedback, ...]:  # type: ignore[override]
        return text_feedbacks([*map(str, range(self.length + 1)), WIN])

    @property
    def feedback_help(self) -> str:  # type: ignore[override]
        return f"The number counts the {self.piece}s that are in the secret, wherever they stand."

    def feedback_of(self, guess: int, secret: int) -> int:
        return self.win if guess == secret else self._in_common(guess, secret)

    def table_columns(self) -> Iterator[Iterable[int]]:
        return self._with_wins(self._shared(_copies))

    def __str__(self) -> str:
        return f"{super().__str__()}, counts only"


class Keys(_Counts):
    """Mastermind's feedback, as in `1b2w`. For pegs the engine has a rule of its own."""

    feedback_name = "keys"

    @cached_property
    def feedbacks(self) -> Sequence[PegFeedback]:  # type: ignore[override]
        return key_feedbacks(self.length)

    @property
    def feedback_help(self) -> str:  # type: ignore[override]
        return f"b counts the {self.piece}s in the right place, and w those in the wrong place."

    def feedback_of(self, guess: int, secret: int) -> int:
        black = self._in_place(guess, secret)
        return min(self.win, _TRIANGLES[self._in_common(guess, secret)] + black)

    def table_columns(self) -> Iterator[Iterable[int]]:
        size = len(self.letters)
        return self._with_wins(
            int.from_bytes(common.to_bytes(size).translate(_TRIANGLES)) + black
            for common, black in zip(self._shared(_copies), self._shared(enumerate), strict=True)
        )

    def read_feedback(self, feedback: str | Feedback) -> PegFeedback:
        return read_keys(feedback, self.length)

    def encode_feedback(self, feedback: str | Feedback) -> int:
        black, white, _ = keys = self.read_feedback(feedback)
        if (own := PegFeedback(black, white, black == self.length)) not in self.feedbacks:
            raise ImpossibleFeedbackError(f"no guess of {self.length} {self.piece}s can get {keys}")
        return self.feedbacks.index(own)

    def slip(self, guess: int, given: Feedback, true: Feedback) -> tuple[int, str]:
        return key_slip(self.read_feedback(given), self.read_feedback(true), self.piece)

    def __str__(self) -> str:
        return f"{super().__str__()}, keys"
