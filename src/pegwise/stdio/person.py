"""The codemaker at the other end of the line protocol."""

import sys

from ..errors import (
    ContradictionError,
    ImpossibleFeedbackError,
    PegwiseError,
    UnreadableError,
    quoted,
)
from ..games import catalog
from ..games.game import rules_of
from ..positions.boards import Boards, by_number
from ..positions.notation import each_feedback
from ..positions.situation import Situation
from .replies import Replies


class Person:
    """A person or a program. At a terminal, a reply that cannot be read is asked for again."""

    def __init__(self, start: Boards) -> None:
        self._start, self._replies = start, Replies(sys.stdin)
        self._played: list[tuple[int, str]] = []

    def answer(self, boards: Boards, guess: int) -> Boards:
        """Print a guess, and return the boards after its reply."""
        print(boards.rules.guess_line(guess), flush=True)
        try:
            return self._read(boards, guess)
        except PegwiseError as error:
            hint = "" if boards[1:] else self._order_hint(error)
            raise type(error)(f"line {self._replies.line}: {error}{hint}") from None

    def _read(self, boards: Boards, guess: int) -> Boards:
        rules, replies = boards.rules, self._replies
        several = f" for {len(boards.open)} open boards" if boards[1:] else ""
        while True:
            line = replies.read(prompt=f"reply{several} ({rules.reply_line(rules.win)} wins): ")
            self._played.append((guess, line))
            try:
                return _after_each(boards, guess, line)
            except (UnreadableError, ImpossibleFeedbackError) as error:
                if not replies.interactive:
                    raise
                self._played.pop()
                print(f"line {replies.line}: {error}", file=sys.stderr)

    def _order_hint(self, error: PegwiseError) -> str:
        """Point out the commonest mistake, if it explains the error."""
        rules, played = self._start.rules, self._played
        replies = [reply for _, text in played if (reply := rules.reversed_reply(text)) is not None]
        if not replies:
            return ""
        # The guesses were chosen for the replies as they were read, so they need not be legal.
        normal = rules_of(catalog.from_json(rules.to_json() | {"mode": "normal"}))
        here = Situation(normal, self._start.rows)
        try:
            for (guess, _), reply in zip(played, replies, strict=True):
                here = here.after((guess, rules.encode_reply(reply)))
        except PegwiseError:
            return ""
        if here.solved or isinstance(error, ImpossibleFeedbackError | ContradictionError):
            return "; read as red first, the replies would fit, but white comes first"
        return ""


def _after_each(boards: Boards, guess: int, line: str) -> Boards:
    texts = map(
        str.strip, each_feedback(boards.rules, line, [not board.solved for board in boards])
    )
    return Boards(by_number(lambda b: b if b.solved else _after(b, guess, next(texts)), boards))


def _after(board: Situation, guess: int, reply: str) -> Situation:
    rules = board.rules
    played, plain = board.reconciled(rules.decode(guess), reply)
    try:
        return board.after((rules.encode_guess(played), rules.encode_reply(plain)))
    except ContradictionError:  # Say it in the protocol's notation.
        earlier = " together with those before it" * bool(board.rows)
        raise ContradictionError(f"no secret fits the reply {quoted(reply)}{earlier}") from None
