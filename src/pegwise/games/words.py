"""What word games have in common, whatever their feedback: the two lists, and their spelling."""

import warnings
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Self, TypeAlias

from ..arguments import as_text, one_of, whole_number
from ..errors import IllegalGuessError, OptionError, PegwiseWarning, UnreadableError, quoted
from . import wordlists
from .letters import MAX_LETTERS, MIN_LETTERS, Spelling, fold
from .listed import ListedRules
from .rules import Feedback

WordSource: TypeAlias = Iterable[str] | str | PathLike[str]
"""Words, or the name of a file that lists them."""


class WordRules(ListedRules):
    """The words are folded, and all of one length. Answers are always allowed guesses."""

    kind = "words"
    has_word_lists = True
    modes: tuple[str, ...]

    def __init__(
        self, answers: Sequence[str], guesses: Sequence[str], spelling: Spelling, mode: str
    ) -> None:
        words, hidden = tuple(sorted(dict.fromkeys([*guesses, *answers]))), set(answers)
        self._answers = tuple(code for code, word in enumerate(words) if word in hidden)
        super().__init__(words, self._answers, one_of("mode", mode, self.modes))
        self.spelling = spelling
        self.letters = words if "".join(words).isalpha() else tuple(map(spelling.letters_of, words))
        self.length = len(self.letters[0])

    @classmethod
    def from_lists(
        cls, sources: Sequence[WordSource], length: int | None, spelling: Spelling, mode: str
    ) -> Self:
        """Read the answers and then the guesses, or one list that is both."""
        if length is not None:
            length = whole_number("the length of a word", length, MIN_LETTERS, MAX_LETTERS)
        if not (lists := [_gather(source, length, spelling) for source in sources]):
            raise OptionError("a word game needs a list of answers or of guesses")
        hidden, allowed = (len(spelling.letters_of(words[0])) for words in (lists[0], lists[-1]))
        if hidden != allowed:
            raise OptionError(
                f"the answers have {hidden} letters and the guesses {allowed}; they must be as long"
            )
        return cls(lists[0], lists[-1], spelling, mode)

    def encode_guess(self, text: str) -> int:
        word = fold(as_text(text).strip())
        if word in self.codes:
            return self.codes[word]
        if len(self.spelling.letters_of(word)) != self.length:
            raise UnreadableError(
                f"cannot read the word {quoted(text)}: write {self.length}"
                f" {'symbols' if self.spelling.alphabet else 'letters'},"
                f" as in {self.decode(self.secrets[0])}"
            )
        raise IllegalGuessError(f"{word} is not in this game's list of words")

    def score(self, guess: str, secret: str) -> Feedback:
        """Apply the rule to any two allowed words."""
        return self.feedbacks[self.feedback_of(self.encode_guess(guess), self.encode_guess(secret))]

    def symbols(self) -> list[str]:
        used = {letter for word in self.letters for letter in word}
        return sorted(used.union(self.spelling.alphabet))

    def allowing(self, played: Iterable[str]) -> Self:
        unknown = []
        for text in played:
            try:
                self.encode_guess(text)
            except IllegalGuessError:
                unknown.append(fold(text.strip()))
            except UnreadableError:
                return self  # The caller reads it again, and says where it stands.
        if not unknown:
            return self
        words = ", ".join(dict.fromkeys(unknown))
        warnings.warn(f"not in the word lists, but accepted: {words}", PegwiseWarning, stacklevel=3)
        return type(self)(self._answer_words(), [*self.names, *unknown], self.spelling, self.mode)

    def widened(self) -> Self | None:
        if len(self.secrets) == len(self.guesses):
            return None
        return type(self)(self.names, (), self.spelling, self.mode)

    def to_json(self) -> dict[str, object]:
        lists = {"answers": self._answer_words(), "guesses": list(self.names)}
        alphabet = {"alphabet": self.spelling.alphabet} if self.spelling.alphabet else {}
        return {"kind": self.kind, "mode": self.mode, **lists, **alphabet}

    def arguments(self) -> tuple[object, ...]:
        return self.feedback_name, self.mode, self.spelling, self.names, self._answers

    def __str__(self) -> str:
        mode = "" if self.mode == "normal" else f", {self.mode} mode"
        return (
            f"{self.length}-{'symbol' if self.spelling.alphabet else 'letter'} words"
            f" ({len(self.secrets):,} answers, {len(self.guesses):,} guesses){mode}"
        )

    def _answer_words(self) -> list[str]:
        return [self.names[code] for code in self._answers]


def _gather(source: WordSource, length: int | None, spelling: Spelling) -> list[str]:
    """Return folded words of one length, and at least one."""
    if isinstance(source, str | PathLike):
        return wordlists.read(source, length, spelling)
    if not isinstance(source, Iterable):
        raise OptionError(f"expected words or the name of a file, not {quoted(source)}")
    return wordlists.checked(source, length, spelling)
