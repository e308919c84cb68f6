"""What word games have in common, whatever their feedback: the two lists, and their spelling."""

import warnings
from collections.abc import Iterable, Sequence
from itertools import chain, compress
from os import PathLike
from typing import Self, TypeAlias

from ..arguments import one_of, whole_number
from ..errors import IllegalGuessError, OptionError, PegwiseWarning, UnreadableError, quoted
from . import wordlists
from .letters import MAX_LETTERS, MIN_LETTERS, Spelling, all_at_once
from .listed import ListedRules
from .rules import Feedback

WordSource: TypeAlias = Iterable[str] | str | PathLike[str]
"""Words, or the name of a file that lists them."""


class WordRules(ListedRules):
    """The words are as they are shown, and all of one length. Answers are always allowed guesses.

    Words that fold alike are one word, with the spelling that comes first among the answers and
    then the guesses. Codes are in the order of the folded words, so spelling does not move them.
    """

    kind = "words"
    has_word_lists = True
    joiner = ""
    modes: tuple[str, ...]
    piece = "letter"
    plural = "words"
    most_letters = MAX_LETTERS

    def __init__(
        self, answers: Sequence[str], guesses: Sequence[str], spelling: Spelling, mode: str
    ) -> None:
        shown = [*answers, *guesses]
        folded = all_at_once(spelling.fold, shown)
        words = names = tuple(
            sorted(dict.fromkeys(folded[len(answers) :] + folded[: len(answers)]))
        )
        if folded != shown:
            first = dict(zip(reversed(folded), reversed(shown), strict=True))
            names = tuple(first[word] for word in words)
        hidden = set(folded[: len(answers)])
        self._answers = tuple(compress(range(len(words)), map(hidden.__contains__, words)))
        super().__init__(names, self._answers, one_of("mode", mode, self.modes))
        self.spelling, self.folded_words = spelling, words
        self._codes = self.codes if names is words else {word: n for n, word in enumerate(words)}
        self.letters: Sequence[Sequence[str]] = (
            words if "".join(words).isalpha() else tuple(map(spelling.letters_of, words))
        )
        """The folded letters of each word."""
        self.length = len(self.letters[0])

    @classmethod
    def from_lists(
        cls, sources: Sequence[WordSource], length: int | None, spelling: Spelling, mode: str
    ) -> Self:
        """Read the answers and then the guesses, or one list that is both."""
        if length is not None:
            length = whole_number("the length of a word", length, MIN_LETTERS, cls.most_letters)
        if not (lists := [_gather(source, length, spelling) for source in sources]):
            raise OptionError("a word game needs a list of answers or of guesses")
        hidden, allowed = (len(spelling.letters_of(words[0])) for words in (lists[0], lists[-1]))
        if hidden != allowed:
            raise OptionError(
                f"the answers have {hidden} letters and the guesses {allowed}; they must be as long"
            )
        if not MIN_LETTERS <= hidden <= cls.most_letters:
            raise OptionError(
                f"{quoted(lists[0][0])} has {hidden} letter{'s' * (hidden > 1)}, but with this"
                f" feedback words must have {MIN_LETTERS} to {cls.most_letters}"
            )
        rules = cls(lists[0], lists[-1], spelling, mode)
        listed = () if rules.names is rules.folded_words else dict.fromkeys(chain(*lists))
        if merged := [word for word in listed if word not in rules.codes]:
            kept, count = rules.decode(rules.encode_guess(merged[0])), len(merged)
            warnings.warn(
                f"left out {count:,} spelling{'s' * (count > 1)} whose letters count as those of"
                f" another word, such as {merged[0]}, which is played as {kept}",
                PegwiseWarning,
                stacklevel=3,
            )
        return rules

    def encode_guess(self, text: str) -> int:
        if (code := self._codes.get(self.spelling.fold(self.written(text)))) is not None:
            return code
        if not self.is_well_formed(word := self.spelling.show(self.written(text))):
            lacks = self.spelling.lacks(word) if self.spelling.alphabet else ""
            why = f"the alphabet lacks {lacks}; " if lacks else ""
            raise UnreadableError(
                f"cannot read the word {quoted(text)}: {why}write {self.length}"
                f" {'symbols' if self.spelling.alphabet else 'letters'},"
                f" as in {self.decode(self.secrets[0])}"
            )
        raise IllegalGuessError(f"{word} is not in this game's list of words")

    def is_well_formed(self, text: str) -> bool:
        return len(self.spelling.letters_of(self.spelling.show(self.written(text)))) == self.length

    def shape_of(self, text: str) -> int:
        return self.spelling.size_of(text)

    def score(self, guess: str, secret: str) -> Feedback:
        """Apply the rule to any two allowed words."""
        return self.feedbacks[self.feedback_of(self.encode_guess(guess), self.encode_guess(secret))]

    def symbols(self) -> list[str]:
        used = {letter for word in self.letters for letter in word}
        return sorted(used.union(self.spelling.fold(self.spelling.alphabet)))

    def spelled(self, code: int) -> Sequence[str]:
        return self.letters[code]

    def allowing(self, played: Iterable[str]) -> Self:
        unknown = []
        for text in played:
            try:
                self.encode_guess(text)
            except IllegalGuessError:
                unknown.append(self.spelling.show(self.written(text)))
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

    def folded(self) -> Self:
        plain = Spelling(self.spelling.alphabet)
        if self.names is self.folded_words and self.spelling == plain:
            return self
        answers = [self.folded_words[code] for code in self._answers]
        return type(self)(answers, self.folded_words, plain, self.mode)

    def to_json(self) -> dict[str, object]:
        lists = {"answers": self._answer_words(), "guesses": list(self.names)}
        return {"kind": self.kind, "mode": self.mode, **lists, **self.spelling.to_json()}

    def arguments(self) -> tuple[object, ...]:
        return self.feedback_name, self.mode, self.spelling, self.folded_words, self._answers

    def __str__(self) -> str:
        mode = "" if self.mode == "normal" else f", {self.mode} mode"
        return (
            f"{self.length}-{'symbol' if self.spelling.alphabet else 'letter'} {self.plural}"
            f" ({len(self.secrets):,} answers, {len(self.guesses):,} guesses){mode}"
        )

    def _answer_words(self) -> list[str]:
        return [self.names[code] for code in self._answers]


def _gather(source: WordSource, length: int | None, spelling: Spelling) -> list[str]:
    """Return words of one length as they are shown, and at least one."""
    if isinstance(source, str | PathLike):
        return wordlists.read(source, length, spelling)
    if not isinstance(source, Iterable):
        raise OptionError(f"expected words or the name of a file, not {quoted(source)}")
    return wordlists.checked(source, length, spelling)
