"""Words, with each kind of feedback that counts."""

import re

from ..arguments import as_text
from ..errors import UnreadableError, quoted
from .counts import Blacks, Common, Keys
from .pegs import PegFeedback
from .rules import Feedback
from .words import WordRules

_PLAIN = str.maketrans(
    "\N{LARGE GREEN SQUARE}\N{LARGE YELLOW SQUARE}\N{LARGE RED SQUARE}", "gyr", "\ufe0f\u20e3"
)


class Jotto(Common, WordRules):
    """The letters in common."""

    @property
    def file_version(self) -> int:  # type: ignore[override]
        return 2 if self.length <= WordRules.most_letters else 3


class Word500(Keys, WordRules):
    """The letters in place, and those elsewhere. That game shows the others too, in red."""

    file_version = 3

    def read_feedback(self, feedback: str | Feedback) -> PegFeedback:
        text = as_text(feedback).lower().translate(_PLAIN) if isinstance(feedback, str) else ""
        marks = "".join(text.replace(",", " ").split())
        counts = [marks.count(color) for color in "gyr"] if not marks.strip("gyr") else []
        if numbers := re.fullmatch(r"([0-9]{1,2}?)\W*([0-9]{1,2}?)\W*([0-9]{1,2})", text.strip()):
            counts = list(map(int, numbers.groups()))
        if sum(counts) == self.length:
            return super().read_feedback(f"{counts[0]}b{counts[1]}w")
        if numbers:
            raise UnreadableError(
                f"the green, yellow and red of {quoted(text)} must add up to {self.length}"
            )
        return super().read_feedback(feedback)


class Fallout(Blacks, WordRules):
    """The letters in place. A terminal shows them as `3/7`, or as `Likeness=3`."""

    file_version = 3

    def encode_feedback(self, feedback: str | Feedback) -> int:
        form = r"(?i)[> ]*(?:likeness *= *)?([0-9]+)(?:/([0-9]+))?(?: correct)?[. ]*"
        found = re.fullmatch(form, feedback) if isinstance(feedback, str) else None
        if found and found[2] not in (None, str(self.length)):
            raise UnreadableError(f"{quoted(found[0])} is not for words of {self.length} letters")
        return super().encode_feedback(found[1] if found else feedback)


BY_FEEDBACK: dict[str, type[WordRules]] = {"keys": Word500, "black": Fallout, "count": Jotto}
