"""Mastermind in which only the black pegs are told."""

from collections.abc import Iterable, Iterator, Sequence
from operator import eq

from ..arguments import as_text
from ..errors import ImpossibleFeedbackError, UnreadableError, quoted
from .forms import Table
from .listed import MAX_TABLE_BYTES, ListedRules, overlaps, require_small
from .pegs import PegFeedback, PegRules, read_counts
from .rules import Feedback


class _Blacks(PegFeedback):
    """Its `white` is always 0."""

    __slots__ = ()

    def __str__(self) -> str:
        return f"{self.black}b"


class BlackPegs(ListedRules):
    """The codes of a board, with feedback such as `2b`."""

    kind = "pegs"
    feedback_name = "black"
    feedback_help = "b counts right colors in the right place. Nothing else is told."

    def __init__(self, board: PegRules) -> None:
        self._board, self.length = board, board.pegs
        require_small(str(self), len(board.secrets) * len(board.guesses), MAX_TABLE_BYTES)
        names = tuple(map(board.decode, board.guesses))
        super().__init__(names, tuple(map(board.guesses.index, board.secrets)), board.mode)
        self.feedbacks = tuple(_Blacks(n, 0, n == board.pegs) for n in range(board.pegs + 1))

    def feedback_of(self, guess: int, secret: int) -> int:
        return sum(map(eq, self.names[guess], self.names[secret]))

    def table_columns(self) -> Iterator[Iterable[int]]:
        return overlaps(self, [tuple(enumerate(name)) for name in self.names])

    def engine_form(self) -> Table:
        board, table = self._board, super().engine_form()
        assert isinstance(table, Table)
        if board.repeats == "none":  # Permuting the colors of one place would make repeats.
            return table
        return table._replace(board=(board.pegs, board.colors, list(board.guesses)))

    @property
    def proof_version(self) -> int:
        return 2 if self._board.repeats == "none" else 3

    def encode_guess(self, text: str) -> int:
        return self._board.guesses.index(self._board.encode_guess(text))

    def encode_secret(self, text: str) -> int:
        return self._board.guesses.index(self._board.encode_secret(text))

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

    def guess_line(self, code: int) -> str:
        return " ".join(self.decode(code))

    def symbols(self) -> str:
        return self._board.symbols()

    def legend(self) -> Sequence[tuple[str, str]]:
        return self._board.legend()

    def slip(self, guess: int, given: Feedback, true: Feedback) -> tuple[int, str]:
        pegs = abs(self.encode_feedback(given) - self.encode_feedback(true))
        return pegs, "one peg off" if pegs == 1 else f"{pegs} pegs off"

    def to_json(self) -> dict[str, object]:
        return {**self._board.to_json(), "feedback": "black"}

    def arguments(self) -> tuple[object, ...]:
        return *self._board.arguments(), "black"

    def __str__(self) -> str:
        return f"{self._board}, blacks only"
