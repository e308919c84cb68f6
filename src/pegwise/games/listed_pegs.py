"""The codes of a board, for any feedback but Mastermind's own."""

from collections.abc import Sequence

from .counts import Blacks, Common
from .forms import Table
from .listed import MAX_TABLE_BYTES, ListedRules, require_small
from .pegs import PegRules


class ListedPegs(ListedRules):
    """A code is an index into the guesses of `board`, which reads and draws it."""

    kind = "pegs"
    piece = "peg"

    def __init__(self, board: PegRules) -> None:
        self.board, self.length, self.repeats = board, board.pegs, board.repeats
        require_small(str(self), board.secrets.size * board.guesses.size, MAX_TABLE_BYTES)
        self.letters: Sequence[Sequence[str]] = (names := tuple(map(board.decode, board.guesses)))
        super().__init__(names, tuple(map(board.guesses.index, board.secrets)), board.mode)

    def encode_guess(self, text: str) -> int:
        return self.board.guesses.index(self.board.encode_guess(text))

    def encode_secret(self, text: str) -> int:
        return self.board.guesses.index(self.board.encode_secret(text))

    def guess_line(self, code: int) -> str:
        return " ".join(self.decode(code))

    def symbols(self) -> str:
        return self.board.symbols()

    def legend(self) -> Sequence[tuple[str, str]]:
        return self.board.legend()

    def to_json(self) -> dict[str, object]:
        return self.board.to_json()

    def arguments(self) -> tuple[object, ...]:
        return *self.board.arguments(), self.feedback_name

    def __str__(self) -> str:
        return str(self.board)


class BlackPegs(Blacks, ListedPegs):
    """Where colors may repeat, those of each place can be exchanged on their own."""

    def engine_form(self) -> Table:
        board, table = self.board, super().engine_form()
        assert isinstance(table, Table)
        if board.repeats == "none":
            return table
        return table._replace(board=(board.pegs, board.colors, list(board.guesses)))

    @property
    def proof_version(self) -> int:
        return 2 if self.board.repeats == "none" else 3


class CountedPegs(Common, ListedPegs):
    """Blacks and whites, told as one number."""

    file_version = 3


BY_FEEDBACK: dict[str, type[ListedPegs]] = {"black": BlackPegs, "count": CountedPegs}
