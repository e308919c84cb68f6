"""`pegwise assist`."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

import click

from ..arguments import numbered, whole_number
from ..boards.front import assist
from ..boards.rows import SEPARATOR, board_count, by_board, halves
from ..errors import PegwiseError, UnreadableError
from ..games import catalog
from ..games.game import rules_of
from ..games.rules import Rules
from ..play.advice import Advice
from ..stdio.replies import InputEndedError, Replies
from . import shapes
from .board import advice_lines, row_lines
from .boards import boards_lines
from .display import aligned, print_json
from .options import (
    besides_game,
    boards_game_options,
    json_option,
    prior_options,
    rows_argument,
    rows_option,
    shared,
    split_rows,
    strategy_option,
)
from .sections import Sectioned

LISTED, MOST_WORDS = 200, 30
Rows = list[tuple[str, str]]


@click.command("assist", cls=Sectioned, epilog="Example: pegwise assist 1123=1b1w 1415=0b2w")
@rows_argument
@boards_game_options
@strategy_option
@shared("seed")
@rows_option
@prior_options
@click.option("--top", metavar="N", type=int, default=5, help="Guesses to show. Default: 5.")
@json_option
def command(rows: tuple[str, ...], top: int, strategy: str, as_json: bool, **flags: Any) -> int:
    """Say what is left and what to play, or find the mistake.

    With no rows, at a terminal, it is a dialogue.
    """
    rules = rules_of(game := catalog.from_flags(flags))
    advise = partial(assist, game, strategy=strategy, top=top, **besides_game(flags))
    count = board_count(rules, flags["boards"])
    helper = _OneBoard(rules, advise) if count == 1 else _SeveralBoards(rules, advise, count)
    if not rows and not as_json and sys.stdin is not None and sys.stdin.isatty():
        return _Dialogue(helper).run()
    advice = advise(played := helper.split(rows))
    if as_json:
        print_json(shapes.advice(advice))
    else:
        print(*helper.lines(advice, played), sep="\n")
    return 0 if all(board.remaining for board in helper.boards(advice)) else 1


class _OneBoard:
    """How rows are typed, and how advice is shown."""

    def __init__(self, rules: Rules, advise: Callable[..., Any]) -> None:
        self.rules, self.advise = rules, advise
        self.example = str(rules.feedbacks[min(1, rules.win)])

    def boards(self, advice: Any) -> list[Advice]:
        return [advice]

    def split(self, rows: Iterable[str]) -> Rows:
        return split_rows(self.rules, rows)

    def lines(self, advice: Any, rows: Rows) -> list[str]:
        if not (rows and self.rules.headings):
            return advice_lines(advice, rows)
        read = [(guess, self.rules.read_feedback(feedback)) for guess, feedback in rows]
        table = row_lines(self.rules, read, colored=sys.stdout.isatty())
        return [*table, "", *advice_lines(advice, rows)]

    def row(self, text: str, usual_guess: str) -> tuple[str, str]:
        """Read FEEDBACK, GUESS=FEEDBACK or GUESS FEEDBACK."""
        spaced = [] if "=" in text else list(self._spaced(text))
        for guess, feedback in spaced:
            with suppress(UnreadableError):  # On a board of two pegs, 1A 2B is a row.
                self.rules.read_feedback(feedback)
                return guess, feedback
        guess, *rest = text.split(maxsplit=1)
        try:
            plain = str(self.rules.read_feedback(text))
        except UnreadableError:
            if pair := self.rules.split_row(text):
                return pair[0].strip(), pair[1].strip()
            if spaced or self.rules.is_well_formed(text):
                return spaced[0] if spaced else (text, "")  # Its feedback is what is wrong.
            if not rest or len(guess) < self.rules.length:
                raise
            return guess, rest[0]
        return usual_guess, plain if text.isascii() else text  # Squares may depend on later rows.

    def _spaced(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield each way to cut a line at a space into a guess and more. A name may hold spaces."""
        words = text.split()
        for count in range(min(len(words) - 1, MOST_WORDS), 0, -1):
            if self.rules.is_well_formed(guess := " ".join(words[:count])):
                yield guess, " ".join(words[count:])


class _SeveralBoards(_OneBoard):
    def __init__(self, rules: Rules, advise: Callable[..., Any], count: int) -> None:
        super().__init__(rules, advise)
        self._count, self.example = count, SEPARATOR.join([self.example] * min(count, 4))

    def boards(self, advice: Any) -> list[Advice]:
        return list(advice.boards)

    def split(self, rows: Iterable[str]) -> Rows:
        return list(numbered("row", partial(halves, self.rules), rows))

    def lines(self, advice: Any, rows: Rows) -> list[str]:
        return boards_lines(advice, by_board(self.rules, rows, self._count))

    def row(self, text: str, usual_guess: str) -> tuple[str, str]:
        """Read the same three forms, with the feedback of each open board."""
        if self.rules.is_well_formed(text):
            raise UnreadableError(f"{text} is a guess without its feedback")
        for guess, feedbacks in self._spaced(text):
            return guess, feedbacks.lstrip("= ")
        if "=" in text and self.rules.is_well_formed((pair := halves(self.rules, text))[0]):
            return pair[0].strip(), pair[1].strip()
        return usual_guess, text


class _Dialogue:
    """The rows change only once a line has been understood, so no mistake costs the game."""

    def __init__(self, helper: _OneBoard) -> None:
        self._helper = helper
        self._rows: Rows = []
        self._advice = helper.advise([])

    def run(self) -> int:
        print(self._help())
        self._show()
        replies = Replies(sys.stdin)
        while not self._advice.solved:
            try:
                line = replies.read(prompt=f"row {len(self._rows) + 1}> ")
                if line.lower() in ("quit", "exit", "q"):
                    break
                self._obey(line)
            except InputEndedError:
                print(file=sys.stderr)
                break
            except PegwiseError as error:
                print(error, file=sys.stderr)
        return 0

    def _obey(self, line: str) -> None:
        word, *rest = line.split(maxsplit=2)
        word = word.lower()
        if word in ("help", "?") and not rest:
            print(self._help())
        elif word == "list" and not rest:
            listed = self._helper.advise(self._rows, top=0, candidates=LISTED)
            for number, board in enumerate(boards := self._helper.boards(listed), 1):
                names = [each.secret for each in board.chances]
                gap = ", " if any(" " in name for name in names) else " "
                print(f"Board {number}: " * bool(boards[1:]) + gap.join(names))
        elif word == "undo" and not rest:
            if not self._rows:
                raise UnreadableError("there is no row to undo")
            self._change(self._rows[:-1])
        elif word == "fix" and rest and rest[0].isdecimal() and len(rest) == 2:
            if not self._rows:
                raise UnreadableError("there is no row to fix")
            index = whole_number("the row", int(rest[0][:9]), 1, len(self._rows)) - 1
            row = self._helper.row(rest[1], self._rows[index][0])
            self._helper.advise([*self._rows[:index], row], top=0)
            try:
                self._change([*self._rows[:index], row, *self._rows[index + 1 :]])
            except UnreadableError as error:  # The row has won or opened one of several boards.
                raise UnreadableError(
                    f"first undo the later rows; after that fix, {error}"
                ) from None
        elif not all(board.remaining for board in self._helper.boards(self._advice)):
            raise UnreadableError("no secret fits: first type fix ROW FEEDBACK, or undo")
        else:
            suggested = next((s.guess for s in self._advice.suggestions), "")
            self._change([*self._rows, self._helper.row(line, suggested)])

    def _change(self, rows: Rows) -> None:
        self._advice, self._rows = self._helper.advise(rows), rows
        self._show()

    def _show(self) -> None:
        played = [f"row {n}  {'='.join(row)}" for n, row in enumerate(self._rows, 1)]
        print("", *played, *self._helper.lines(self._advice, self._rows), sep="\n")

    def _help(self) -> str:
        guess, feedback = self._helper.rules.example(), self._helper.example
        forms = {
            feedback: "the feedback that the suggested guess got",
            f"{guess}={feedback}": "a guess of your own, and its feedback",
            f"fix 2 {feedback}": "correct row 2; you may give its guess too",
            "undo, list": f"take back the last row; show up to {LISTED} secrets",
            "help, quit": "",
        }
        lines = aligned(list(forms.items()), indent=2)
        return "\n".join([f"Assisting with {self._helper.rules}. Type:", *lines])
