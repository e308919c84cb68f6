"""How the rows of any number of boards are written: `crane=bybbg`, or `crane=bybbg/bbbbb`."""

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, TypeAlias

from ..arguments import as_list, as_pair, as_text, numbered
from ..errors import IllegalGuessError, UnreadableError
from ..games.rules import MAX_GUESSES, Feedback, Rules
from ..games.setup import SEPARATOR
from .boards import by_number

Feedbacks: TypeAlias = str | Feedback | Sequence[str | Feedback]
"""With several boards, one for each that is still open: as a sequence, or joined by slashes."""
Written: TypeAlias = Sequence[tuple[str, Any]]
"""The rows of one board, as a user gave them."""


def each_feedback(rules: Rules, feedbacks: Any, is_open: Sequence[bool]) -> list[Any]:
    """Return the feedback of each open board. That of a single board may itself hold a slash."""
    if len(is_open) == 1:
        return [feedbacks]
    if not (numbers := [str(number) for number, due in enumerate(is_open, 1) if due]):
        raise IllegalGuessError("every board is won; no guess can follow")
    given = as_text(feedbacks).split(SEPARATOR) if isinstance(feedbacks, str) else feedbacks
    # Quordle puts spaces between its boards, and goes on showing those that are won.
    spaced = given[0].split() if isinstance(feedbacks, str) and not given[1:] else []
    if len(spaced) in (len(numbers), len(is_open)) and min(map(len, spaced)) >= rules.length > 2:
        given = spaced if len(spaced) == len(numbers) else list(compress(spaced, is_open))
    if len(listed := as_list(given, 1 << 10, "feedbacks")) != len(numbers):
        wanted = f"{len(numbers)} feedbacks with {SEPARATOR} between them, for boards"
        raise UnreadableError(
            f"write {wanted if numbers[1:] else 'one feedback, for board'} {', '.join(numbers)},"
            f" as a board that is won gets none; it has {len(listed)}"
        )
    return listed


def by_board(rules: Rules, rows: Iterable[tuple[str, Feedbacks]], boards: int) -> list[Written]:
    """Return the rows of each board. Those of several boards end with their win."""
    own: list[list[tuple[str, Any]]] = [[] for _ in range(boards)]
    is_open = [True] * len(own)

    def goes_on(rows: Written) -> bool:
        return not rules.read_feedback(rules.reconciled(rows)[-1][1]).won

    def add(row: object) -> None:
        guess, feedbacks = as_pair(row)
        due = (board for board, is_due in zip(own, is_open, strict=True) if is_due)
        for board, feedback in zip(due, each_feedback(rules, feedbacks, is_open), strict=True):
            board.append((guess, feedback))
        if len(own) > 1:  # A single board keeps the rows after a win, which may be the slip.
            is_open[:] = by_number(goes_on, own)

    list(numbered("row", add, as_list(rows, MAX_GUESSES - 1, "rows")))
    return list(map(rules.reconciled, own))
