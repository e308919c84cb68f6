"""Games whose guesses are a list of names. A code is an index into that list.

A subclass needs only its names, its feedback and `feedback_of`. The engine and the checkers then
play it from a table, which is filled in once.
"""

from array import array
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ..arguments import as_text
from ..errors import IllegalGuessError, LimitError, UnreadableError, quoted
from ..resources import format_size
from .forms import EngineForm, Table
from .rules import CodeList, Feedback, Rules

MAX_CODES = 1 << 20
MAX_TABLE_BYTES = 1 << 30
WIN = "win"
"""The winning feedback, where the rule itself has no name for it."""


class TextFeedback(NamedTuple):
    """Feedback that is just its `text`."""

    text: str
    won: bool = False

    def __str__(self) -> str:
        return self.text


def text_feedbacks(texts: Sequence[str]) -> tuple[TextFeedback, ...]:
    """Return the kinds of feedback with these texts, of which the last is the win."""
    return (*map(TextFeedback, texts[:-1]), TextFeedback(texts[-1], won=True))


class ListedRules(Rules):
    """`names` are all the guesses, and `secrets` the ascending codes of the possible secrets."""

    file_version = 2
    is_tabulated = True
    feedback_name = "text"

    def __init__(self, names: Sequence[str], secrets: Sequence[int], mode: str) -> None:
        if len(names) > MAX_CODES:
            raise LimitError(f"{len(names):,} guesses are more than the limit of {MAX_CODES:,}")
        self.names, self.mode = names, mode
        self.codes = dict(zip(names, range(len(names)), strict=True))
        self.secrets, self.guesses = _Listed(secrets), _Listed(range(len(names)))

    def decode(self, code: int) -> str:
        return self.names[code]

    def encode_guess(self, text: str) -> int:
        name = as_text(text).strip() if isinstance(text, str) else None
        if name not in self.codes and (name := self.written(text)) not in self.codes:
            raise IllegalGuessError(
                f"{quoted(text)} is not one of this game's guesses, such as {self.example()}"
            )
        return self.codes[name]

    def encode_secret(self, text: str) -> int:
        if (code := self.encode_guess(text)) not in self.secrets:
            raise IllegalGuessError(f"{self.decode(code)} is an allowed guess, but not an answer")
        return code

    def read_feedback(self, feedback: str | Feedback) -> Feedback:
        return self.feedbacks[self.encode_feedback(feedback)]

    def encode_feedback(self, feedback: str | Feedback) -> int:
        if isinstance(feedback, int) and abs(feedback) < 10**60:  # As a rule may return it.
            feedback = str(feedback)
        text = as_text(feedback.text if isinstance(feedback, TextFeedback) else feedback).strip()
        if text not in self._feedback_numbers:
            usual = ", ".join(map(str, self.feedbacks[: min(self.win, 11)]))
            raise UnreadableError(
                f"cannot read the feedback {quoted(text)}:"
                f" write {usual}{', ...' * (self.win > 11)} or {self.feedbacks[-1]}"
            )
        return self._feedback_numbers[text]

    @cached_property
    def _feedback_numbers(self) -> dict[str, int]:
        return {WIN: self.win} | {str(each): number for number, each in enumerate(self.feedbacks)}

    @property
    def columns(self) -> CodeList:
        """The codes that the table scores as secrets. Strict mode tries each guess as one."""
        return self.guesses if self.mode == "strict" else self.secrets

    @property
    def table_bytes(self) -> int:
        entries = len(self.columns) * len(self.guesses) if self.is_tabulated else 0
        return entries * array(typecode_for(len(self.feedbacks))).itemsize

    def table_columns(self) -> Iterator[Iterable[int]]:
        """Yield, for each of `columns`, the feedback of every guess. Override this to go faster."""
        for secret in self.columns:
            yield (self.feedback_of(guess, secret) for guess in self.guesses)

    def engine_form(self) -> EngineForm:
        require_small(str(self), self.table_bytes, MAX_TABLE_BYTES)
        feedback = array(typecode_for(len(self.feedbacks)))
        for column in self.table_columns():
            feedback.extend(column)
        return Table(list(self.columns), feedback)


def typecode_for(feedbacks: int) -> str:
    """Return the type of array that holds a table with this many kinds of feedback."""
    return "B" if feedbacks <= 256 else "H"


def require_small(name: str, table_bytes: int, most: int) -> None:
    """Refuse a table that is past a limit."""
    if table_bytes > most:
        raise LimitError(
            f"{name} needs a table of {format_size(table_bytes)},"
            f" and the limit is {format_size(most)}"
        )


def lanes(guesses: Iterable[int], count: int) -> int:
    """Return a long integer with a byte for each guess, which is 1 for these.

    One operation on such integers serves a whole column of a table.
    """
    flags = bytearray(count)
    for guess in guesses:
        flags[guess] = 1
    return int.from_bytes(flags)


class _Listed(CodeList):
    def __init__(self, codes: Sequence[int]) -> None:
        self._codes, self.size = codes, len(codes)

    def __iter__(self) -> Iterator[int]:
        return iter(self._codes)

    def __getitem__(self, index: int) -> int:
        return self._codes[index]

    def find(self, code: int) -> int | None:
        index = bisect_left(self._codes, code)
        return index if index < len(self) and self._codes[index] == code else None
