"""A game in progress. One board is the ordinary case."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TypeVar

from ..errors import LimitError, OptionError, PegwiseError
from ..games.setup import ALONE, SEPARATOR, Setup
from .memory import MAX_LISTED, is_huge
from .situation import Situation

Item = TypeVar("Item")
Result = TypeVar("Result")


class Boards(tuple[Situation, ...]):
    """Situations that share their guesses. A board that is won gets no more of them."""

    def __init__(self, _: Iterable[Situation]) -> None:
        self.rules = self[0].rules
        """All boards have the same codes, but one that is widened has more secrets."""
        self.open = [board for board in self if not board.solved]
        self.key = tuple([board.rows for board in self])
        """What tells this position from the others that follow the same start."""
        self.rows = max(self.key, key=len)
        """Those of a board that has had every guess."""

    @classmethod
    def starting(cls, start: Situation, setup: Setup = ALONE) -> "Boards":
        """Return a game's boards before the first row."""
        if setup.is_adversarial:
            if start.belief.numbers is not None:
                raise OptionError("--codemaker adversary counts secrets, and takes no --weights")
            if is_huge(start.rules):
                raise LimitError(f"--codemaker adversary is for up to {MAX_LISTED:,} codes")
            start = Situation(start.rules, belief=start.belief._replace(is_adversarial=True))
        return cls([start] * setup.boards)

    @property
    def widest(self) -> Situation:
        """The open board whose game has the most secrets, which include those of the others."""
        boards = self.open or self
        return max(boards, key=attrgetter("rules.secrets.size")) if boards[1:] else boards[0]

    @property
    def remaining(self) -> int:
        """The secrets that a player is told of, on all open boards. A won game has its last one."""
        return sum(board.counted.count for board in self.open) or 1

    @property
    def feedbacks(self) -> list[int]:
        """Those of the last guess, from each board that was open."""
        played = len(self.rows)
        return [board.rows[-1][1] for board in self if len(board.rows) == played]

    def written(self) -> str:
        """Write the feedbacks of the last guess."""
        return SEPARATOR.join(str(self.rules.feedbacks[each]) for each in self.feedbacks)

    def after(self, guess: int, feedbacks: Iterable[int]) -> "Boards":
        """Return the boards after a guess that got these feedbacks, one from each open board."""
        given = iter(feedbacks)
        return Boards(
            [old if old.solved else old.after((guess, next(given)), verify=False) for old in self]
        )


def by_number(read: Callable[[Item], Result], boards: Sequence[Item]) -> Iterator[Result]:
    """Read what each board has. If there are several, an error says which one it is about."""
    for number, board in enumerate(boards, 1):
        try:
            yield read(board)
        except PegwiseError as error:
            raise type(error)(f"board {number}: " * (len(boards) > 1) + str(error)) from None
