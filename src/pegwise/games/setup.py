"""How a game is played, besides its rules: on how many boards, against whom, and in what rows."""

from typing import NamedTuple

from ..arguments import one_of, whole_number
from ..errors import OptionError
from .rules import Rules

MAX_BOARDS = 32
SEPARATOR = "/"
"""Between the feedbacks, or the secrets, of several boards."""
CODEMAKERS = ("fixed", "adversary")
MATCH_ROWS = 15
"""The rows of a match, in a game that has no limit of its own."""


class Setup(NamedTuple):
    """A named game has one of its own, which options may change."""

    boards: int = 1
    codemaker: str = "fixed"
    rows: int | None = None
    """Those of one board, if the name fixes others than its rules have."""

    @property
    def is_adversarial(self) -> bool:
        """Whether the codemaker keeps the largest part after each guess."""
        return self.codemaker == "adversary"

    def changed(self, rules: Rules, boards: object = None, codemaker: object = None) -> "Setup":
        """Return the setup with the options that are given, if the game can be played so."""
        boards = self.boards if boards is None else boards
        codemaker = self.codemaker if codemaker is None else codemaker
        count = whole_number("the number of boards", boards, 1, MAX_BOARDS)
        setup = Setup(count, one_of("the codemaker", codemaker, CODEMAKERS), self.rows)
        if count > 1 and rules.mode != "normal":
            raise OptionError(
                f"--boards takes no --mode {rules.mode}: no guess could fit every board"
            )
        if count > 1 and rules.is_tabulated and SEPARATOR in "".join(map(str, rules.feedbacks)):
            raise OptionError(
                f"--boards puts {SEPARATOR} between feedbacks, and this game's have one"
            )
        if count > 1 and setup.is_adversarial:
            raise OptionError("--codemaker adversary is for one board, and not for --boards")
        return setup

    def require_plain(self, job: str) -> None:
        """Refuse a job that knows only one fixed secret."""
        if self.boards > 1 or self.is_adversarial:
            own = f"{self.boards} boards" if self.boards > 1 else "the adversary as its codemaker"
            raise OptionError(
                f"{job} is for one board with a fixed secret, and this game has {own};"
                " that is for assist, play, review, simulate, solve and judge"
            )

    def usual_rows(self, rules: Rules) -> int | None:
        """Return the guesses that a real game allows: one more for each further board."""
        rows = None if self.is_adversarial else self.rows or rules.row_limit
        return rows and rows + self.boards - 1

    def match_rows(self, rules: Rules) -> int:
        """Return the rows of a match, which always has an end."""
        return self.usual_rows(rules) or MATCH_ROWS + self.boards - 1

    def aimed_rows(self, rules: Rules) -> int | None:
        """Return the rows that a solver plays for unasked. The least total may miss them."""
        return self.usual_rows(rules) if self.boards > 1 or self.rows else None


ALONE = Setup()
