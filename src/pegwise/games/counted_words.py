"""Words, with each kind of feedback that counts."""

from .counts import Blacks, Common, Keys
from .words import WordRules


class Jotto(Common, WordRules):
    """The letters in common."""

    @property
    def file_version(self) -> int:  # type: ignore[override]
        return 2 if self.length <= WordRules.most_letters else 3


class Word500(Keys, WordRules):
    """The letters in place, and those elsewhere."""

    file_version = 3


class Fallout(Blacks, WordRules):
    """The letters in place."""

    file_version = 3


BY_FEEDBACK: dict[str, type[WordRules]] = {"keys": Word500, "black": Fallout, "count": Jotto}
