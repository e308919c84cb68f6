"""Jotto: a word game that tells only how many letters a guess has in common with the secret."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from .listed import WIN, TextFeedback, overlaps, text_feedbacks
from .rules import Feedback
from .words import WordRules


class Jotto(WordRules):
    """Repeated letters count as often as both words have them. An anagram is no win."""

    feedback_name = "count"
    feedback_help = "The number counts the letters that are in the secret, wherever they stand."
    modes = ("normal", "strict")

    @cached_property
    def feedbacks(self) -> tuple[TextFeedback, ...]:  # type: ignore[override]
        return text_feedbacks([*map(str, range(self.length + 1)), WIN])

    def feedback_of(self, guess: int, secret: int) -> int:
        common = Counter(self.letters[guess]) & Counter(self.letters[secret])
        return self.win if guess == secret else common.total()

    def table_columns(self) -> Iterator[Iterable[int]]:
        # A word's traits are "has a first e", "has a second e" and so on.
        traits = [
            [(letter, word[:place].count(letter)) for place, letter in enumerate(word)]
            for word in self.letters
        ]
        return overlaps(self, traits)

    def slip(self, guess: int, given: Feedback, true: Feedback) -> tuple[int, str]:
        letters = abs(self.encode_feedback(given) - self.encode_feedback(true))
        return letters, "one letter off" if letters == 1 else f"{letters} letters off"

    def to_json(self) -> dict[str, object]:
        return {**super().to_json(), "feedback": "count"}

    def __str__(self) -> str:
        return f"{super().__str__()}, counts only"
