"""`pegwise assist`."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import click

from ..arguments import whole_number
from ..errors import PegwiseError, UnreadableError
from ..games import catalog
from ..games.game import rules_of
from ..games.rules import Rules
from ..play.advice import Advice, assist
from ..stdio.replies import InputEndedError, Replies
from . import shapes
from .board import advice_lines
from .display import aligned, print_json
from .options import (
    besides_game,
    game_options,
    json_option,
    prior_options,
    rows_argument,
    rows_option,
    split_rows,
    strategy_option,
)
from .sections import Sectioned

LISTED = 200
Rows = list[tuple[str, str]]


@click.command("assist", cls=Sectioned, epilog="Example: pegwise assist 1123=1b1w 1415=0b2w")
@rows_argument
@game_options
@strategy_option
@rows_option
@prior_options
@click.option("--top", metavar="N", type=int, default=5, help="Guesses to show. Default: 5.")
@json_option
def command(rows: tuple[str, ...], top: int, strategy: str, as_json: bool, **flags: Any) -> int:
    """Say what is left and what to play, or find the mistake.

    With no rows, at a terminal, it is a dialogue.
    """
    game = catalog.from_flags(flags)
    advise: Callable[..., Advice] = partial(
        assist, game, strategy=strategy, top=top, **besides_game(flags)
    )
    if not rows and not as_json and sys.stdin is not None and sys.stdin.isatty():
        return _Dialogue(rules_of(game), advise).run()
    played = split_rows(rules_of(game), rows)
    advice = advise(played)
    if as_json:
        print_json(shapes.advice(advice))
    else:
        print(*advice_lines(advice, played), sep="\n")
    return 1 if advice.remaining == 0 else 0


class _Dialogue:
    """The rows change only once a line has been understood, so no mistake costs the game."""

    def __init__(self, rules: Rules, advise: Callable[..., Advice]) -> None:
        self._rules, self._advise = rules, advise
        self._rows: Rows = []
        self._advice = advise([])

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
            print(
                *(
                    each.secret
                    for each in self._advise(self._rows, top=0, candidates=LISTED).chances
                )
            )
        elif word == "undo" and not rest:
            if not self._rows:
                raise UnreadableError("there is no row to undo")
            self._change(self._rows[:-1])
        elif word == "fix" and rest and rest[0].isdecimal() and len(rest) == 2:
            if not self._rows:
                raise UnreadableError("there is no row to fix")
            index = whole_number("the row", int(rest[0][:9]), 1, len(self._rows)) - 1
            row = self._row(rest[1], self._rows[index][0])
            self._change([*self._rows[:index], row, *self._rows[index + 1 :]])
        elif self._advice.remaining == 0:
            raise UnreadableError("no secret fits: first type fix ROW FEEDBACK, or undo")
        else:
            suggested = next((s.guess for s in self._advice.suggestions), "")
            self._change([*self._rows, self._row(line, suggested)])

    def _row(self, text: str, usual_guess: str) -> tuple[str, str]:
        """Read FEEDBACK, GUESS=FEEDBACK or GUESS FEEDBACK."""
        guess, *rest = text.split(maxsplit=1)
        if rest and self._rules.is_well_formed(guess) and "=" not in text:
            with suppress(UnreadableError):  # On a board of two pegs, 1A 2B is a row.
                self._rules.read_feedback(rest[0])
                return guess, rest[0]
        try:
            plain = str(self._rules.read_feedback(text))
        except UnreadableError:
            if halves := self._rules.split_row(text):
                return halves[0].strip(), halves[1].strip()
            if not rest or len(guess) < self._rules.length:
                raise
            return guess, rest[0]
        return usual_guess, plain if text.isascii() else text  # Squares may depend on later rows.

    def _change(self, rows: Rows) -> None:
        self._advice, self._rows = self._advise(rows), rows
        self._show()

    def _show(self) -> None:
        played = [f"row {n}  {'='.join(row)}" for n, row in enumerate(self._rows, 1)]
        print("", *played, *advice_lines(self._advice, self._rows), sep="\n")

    def _help(self) -> str:
        guess, feedback = self._rules.example(), self._rules.feedbacks[min(1, self._rules.win)]
        forms = {
            str(feedback): "the feedback that the suggested guess got",
            f"{guess}={feedback}": "a guess of your own, and its feedback",
            f"fix 2 {feedback}": "correct row 2; you may give its guess too",
            "undo, list": f"take back the last row; show up to {LISTED} secrets",
            "help, quit": "",
        }
        lines = aligned(list(forms.items()), indent=2)
        return "\n".join([f"Assisting with {self._rules}. Type:", *lines])
