"""`pegwise assist`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from warnings import catch_warnings

import click

from ..arguments import whole_number
from ..errors import IllegalGuessError, PegwiseError, UnreadableError
from ..games import catalog
from ..games.game import rules_of, setup_of
from ..games.rules import Rules
from ..games.setup import SEPARATOR, Setup
from ..play.advice import Advice, assist
from ..play.one_game import review
from ..play.pasted import split_rows
from ..positions.notation import by_board
from ..stdio.notice import slow_notice
from ..stdio.replies import InputEndedError, Replies
from . import shapes
from .board import advice_lines, rating_line, review_lines
from .display import aligned, print_json
from .options import (
    besides_game,
    boards_game_options,
    json_option,
    prior_options,
    rows_argument,
    rows_option,
    shared,
    strategy_option,
)
from .sections import Sectioned

MOST_WORDS = 30
Rows = list[tuple[str, str]]


@click.command("assist", cls=Sectioned, epilog="Example: pegwise assist 1123=1b1w 1415=0b2w")
@rows_argument
@boards_game_options
@strategy_option
@shared("seed")
@rows_option
@prior_options
@click.option("--top", metavar="N", type=int, default=5, help="Guesses to show. Default: 5.")
@click.option(
    "--rate", metavar="GUESS", multiple=True, help="Compare your own guess with the best."
)
@click.option("--list", "lists_all", is_flag=True, help="Show all the secrets that are left.")
@json_option
def command(rows: tuple[str, ...], lists_all: bool, as_json: bool, **flags: Any) -> int:
    """Say what is left and what to play, or find the mistake.

    With no rows, at a terminal, it is a dialogue.
    """
    rules = rules_of(game := catalog.from_flags(flags))
    setup = setup_of(game, flags["boards"], flags["codemaker"])
    options: dict[str, Any] = besides_game(flags) | ({"candidates": None} if lists_all else {})

    def advise(played: Rows, **more: Any) -> Advice:
        with slow_notice():
            return assist(game, played, **options | more)

    def how_it_went(played: Rows) -> None:
        shared_names = ("max_guesses", "weights", "exclude", "boards", "codemaker")
        with slow_notice(), catch_warnings(action="ignore"), suppress(IllegalGuessError):
            graded = review(game, rows=played, **{name: options[name] for name in shared_names})
            print("", *review_lines(rules, graded), sep="\n")

    if not (rows or as_json or flags["rate"]) and sys.stdin is not None and sys.stdin.isatty():
        return _Dialogue(rules, setup, advise, how_it_went).run()
    advice = advise(played := split_rows(rules, rows))
    if as_json:
        print_json(shapes.advice(advice))
    else:
        _print_advice(rules, setup, advice, played)
    return 0 if advice.remaining else 1


def _print_advice(rules: Rules, setup: Setup, advice: Advice, rows: Rows) -> None:
    own = by_board(rules, rows, setup.boards)
    print(*advice_lines(rules, setup, advice, own, colored=sys.stdout.isatty()), sep="\n")


class _Dialogue:
    """The rows change only once a line has been understood, so no mistake costs the game."""

    def __init__(
        self,
        rules: Rules,
        setup: Setup,
        advise: Callable[..., Advice],
        how_it_went: Callable[[Rows], None],
    ) -> None:
        self._how_it_went = how_it_went
        self._rules, self._setup, self._advise = rules, setup, advise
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
        if self._advice.solved:
            self._how_it_went(self._rows)
        return 0

    def _obey(self, line: str) -> None:
        word, *rest = line.split(maxsplit=2)
        word = word.lower()
        if word in ("help", "?") and not rest:
            print(self._help())
        elif word == "list" and not rest:
            listed = self._advise(self._rows, top=0, candidates=None)
            for number, board in enumerate(boards := listed.boards or [listed], 1):
                names = [each.secret for each in board.chances]
                gap = ", " if any(" " in name for name in names) else " "
                print(f"Board {number}: " * bool(boards[1:]) + gap.join(names))
        elif word == "rate" and rest and self._rules.is_well_formed(guess := " ".join(rest)):
            for rating in self._advise(self._rows, top=0, rate=guess).ratings:
                print(rating_line(self._rules, self._setup, rating))
        elif word == "undo" and not rest:
            if not self._rows:
                raise UnreadableError("there is no row to undo")
            self._change(self._rows[:-1])
        elif word == "fix" and rest and rest[0].isdecimal() and len(rest) == 2:
            if not self._rows:
                raise UnreadableError("there is no row to fix")
            index = whole_number("the row", int(rest[0][:9]), 1, len(self._rows)) - 1
            row = self._row(rest[1], self._rows[index][0])
            with catch_warnings(action="ignore"):  # The change itself gives them.
                self._advise([*self._rows[:index], row], top=0)
            try:
                self._change([*self._rows[:index], row, *self._rows[index + 1 :]])
            except UnreadableError as error:  # The row has won or opened one of several boards.
                raise UnreadableError(
                    f"first undo the later rows; after that fix, {error}"
                ) from None
        elif not self._advice.remaining:
            raise UnreadableError("no secret fits: first type fix ROW FEEDBACK, or undo")
        else:
            suggested = next((s.guess for s in self._advice.suggestions), "")
            self._change([*self._rows, self._row(line, suggested)])

    def _row(self, text: str, usual_guess: str) -> tuple[str, str]:
        """Read FEEDBACK, GUESS=FEEDBACK or GUESS FEEDBACK."""
        spaced = [] if "=" in text else list(self._spaced(text))
        for guess, feedback in spaced:
            with suppress(UnreadableError):  # On a board of two pegs, 1A 2B is a row.
                self._plain(feedback)
                return guess, feedback
        guess, *rest = text.split(maxsplit=1)
        try:
            plain = self._plain(text)
        except UnreadableError:
            if pair := self._rules.split_row(text):
                return pair[0].strip(), pair[1].strip()
            if self._rules.is_well_formed(text):
                raise UnreadableError(f"{text} is a guess without its feedback") from None
            if spaced:
                return spaced[0]  # Its feedback is what is wrong.
            if not rest or len(guess) < self._rules.length:
                raise
            return guess, rest[0]
        return usual_guess, plain if text.isascii() else text  # Squares may depend on later rows.

    def _plain(self, feedbacks: str) -> str:
        each = feedbacks.split(SEPARATOR) if self._setup.boards > 1 else [feedbacks]
        if self._setup.boards > 1 and not (each[1:] or feedbacks.isascii()):
            each = feedbacks.split()  # Squares, as Quordle shares them.
        return SEPARATOR.join(str(self._rules.read_feedback(own)) for own in each)

    def _spaced(self, text: str) -> Iterator[tuple[str, str]]:
        """Yield each way to cut a line at a space into a guess and more. A name may hold spaces."""
        words = text.split()
        for count in range(min(len(words) - 1, MOST_WORDS), 0, -1):
            if self._rules.is_well_formed(guess := " ".join(words[:count])):
                yield guess, " ".join(words[count:])

    def _change(self, rows: Rows) -> None:
        self._advice, self._rows = self._advise(rows), rows
        self._show()

    def _show(self) -> None:
        played = [f"row {n}  {'='.join(row)}" for n, row in enumerate(self._rows, 1)]
        print("", *played, sep="\n")
        _print_advice(self._rules, self._setup, self._advice, self._rows)

    def _help(self) -> str:
        guess, one = self._rules.example(), self._rules.feedbacks[min(1, self._rules.win)]
        feedback = SEPARATOR.join([str(one)] * min(self._setup.boards, 4))
        forms = {
            feedback: "the feedback that the suggested guess got",
            f"{guess}={feedback}": "a guess of your own, and its feedback",
            f"fix 2 {feedback}": "correct row 2; you may give its guess too",
            "undo, list": "take back the last row; show all the secrets left",
            f"rate {guess}": "compare a guess with the best one",
            "help, quit": "",
        }
        lines = aligned(list(forms.items()), indent=2)
        return "\n".join([f"Assisting with {self._rules}. Type:", *lines])
