"""The rules of several boards, and how their rows are written: `crane=bybbg/bbbbb`."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from ..arguments import as_list, as_pair, as_text, numbered, whole_number
from ..errors import IllegalGuessError, OptionError, UnreadableError, quoted
from ..games.rules import MAX_GUESSES, Feedback, Rules

MAX_BOARDS = 32
SEPARATOR = "/"

Feedbacks: TypeAlias = str | Sequence[str | Feedback]
"""One for each board that is still open, in order: as a sequence, or joined by slashes."""


def board_count(rules: Rules, boards: object) -> int:
    """Return the number of boards, if the game can be played on so many."""
    count = whole_number("the number of boards", 1 if boards is None else boards, 1, MAX_BOARDS)
    if count > 1 and rules.mode != "normal":
        raise OptionError(f"--boards takes no --mode {rules.mode}: no guess could fit every board")
    if count > 1 and rules.is_tabulated and SEPARATOR in "".join(map(str, rules.feedbacks)):
        raise OptionError(f"--boards puts {SEPARATOR} between feedbacks, and this game's have one")
    return count


def refuse_with_boards(**options: object) -> None:
    """Refuse those of some options that were given, since only one board has them."""
    for name, value in options.items():
        if value not in (None, (), "auto"):
            raise OptionError(f"--{name} is for one board, and not for --boards")


def more_rows(rows: int | None, boards: int) -> int | None:
    """Return the rows of several boards: one more than a single board has for each other one."""
    return rows and rows + boards - 1


def halves(rules: Rules, text: str) -> tuple[str, str]:
    """Return the guess and the feedbacks of a row. Either may hold more equals signs."""
    splits = [(text[:at], text[at + 1 :]) for at, sign in enumerate(text) if sign == "="]
    if not splits or rules.is_well_formed(text):
        example = SEPARATOR.join(
            [rules.describe_row((rules.secrets[0], 0)), str(rules.feedbacks[0])]
        )
        raise UnreadableError(f"cannot read {quoted(text)}: write it as in {example}")
    return next(
        (pair for pair in splits[:MAX_GUESSES] if rules.is_well_formed(pair[0])), splits[-1]
    )


def each_feedback(feedbacks: Feedbacks, boards: Sequence[int]) -> list[tuple[int, Any]]:
    """Pair each open board, by its index, with its feedback."""
    given = as_text(feedbacks).split(SEPARATOR) if isinstance(feedbacks, str) else feedbacks
    if not boards:
        raise IllegalGuessError("every board is won; no guess can follow")
    if len(listed := as_list(given, 1 << 10, "feedbacks")) != len(boards):
        numbers = ", ".join(str(board + 1) for board in boards)
        wanted = f"{len(boards)} feedbacks with {SEPARATOR} between them, for boards"
        raise UnreadableError(
            f"write {wanted if boards[1:] else 'one feedback, for board'} {numbers},"
            f" as a board that is won gets none; it has {len(listed)}"
        )
    return list(zip(boards, listed, strict=True))


def by_board(
    rules: Rules, rows: Iterable[tuple[str, Feedbacks]], boards: int
) -> list[list[tuple[str, Any]]]:
    """Return the rows of each board, which end with its win."""
    own: list[list[tuple[str, Any]]] = [[] for _ in range(boards)]
    still_open = list(range(boards))

    def add(row: object) -> None:
        guess, feedbacks = as_pair(row)
        for board, feedback in each_feedback(feedbacks, still_open):
            own[board].append((guess, feedback))
            try:
                if rules.read_feedback(rules.reconciled(own[board])[-1][1]).won:
                    still_open.remove(board)
            except UnreadableError as error:
                raise UnreadableError(f"board {board + 1}: {error}") from None

    list(numbered("row", add, as_list(rows, MAX_GUESSES - 1, "rows")))
    return own
