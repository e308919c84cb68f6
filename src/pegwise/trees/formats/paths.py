"""The Wordle community's tree formats, which have one line for each answer and no rules.

    .csv    salet,brond,aback
    .tree   salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4

In a `.tree` file, what a line shares with the line above it may be blanked with spaces. A file
whose lines all begin with the same rows may hold only the answers that fit those rows.
"""

import re
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

from ...errors import (
    CheckFailedError,
    IllegalGuessError,
    ImpossibleFeedbackError,
    PegwiseWarning,
    UnreadableError,
)
from ...games.game import Game, rules_of
from ...games.rules import MAX_GUESSES, Row, Rules
from ...reading.cells import tokens_of
from ..outline import Outline
from .base import Format, Unverified

_MASK = r"[BYGbyg]{2,10}1\b"
_FIRST_MASK = rf"(?m)^\S+[ \t]+{_MASK}"
_SAME_OPENER = rf"(?m)^([^\s,;#]{{2,30}})(?:[,;](?! ?{_MASK}).*)?\n\1[,;](?! ?{_MASK})"
"""Two lines in a row that begin with the same guess."""
_CONVERTED = re.compile(r"[-=+@].*|0\d+|\d+[-/:.e][-/:.\d]+")
"""What a spreadsheet takes for a formula, a date, a time, or a number that it writes otherwise."""


def _write_csv(tree: Outline) -> Iterator[str]:
    """Yield the guesses of each game."""
    if not all(tree.rules.decode(guess).isascii() for guess in set(tree.nodes.guesses)):
        yield "\N{BYTE ORDER MARK}"  # Without it, Excel takes the file for the system's code page.
    for rows in _games(tree):
        yield ",".join(_cell(tree.rules.decode(guess)) for guess, _ in rows) + "\n"


def _cell(word: str) -> str:
    """Keep a spreadsheet from changing a word. The reader drops the apostrophe."""
    return f"'{word}" if _CONVERTED.fullmatch(word) else word


def _write_selby(tree: Outline) -> Iterator[str]:
    """Yield the guesses of each game, each with its feedback and its number."""
    rules = tree.rules
    for rows in _games(tree):
        steps = (
            f"{rules.decode(guess)} {str(rules.feedbacks[feedback]).upper()}{number}"
            for number, (guess, feedback) in enumerate(rows, 1)
        )
        yield " ".join(steps) + "\n"


def _read(text: str, game: Game, *, has_feedback: bool) -> Unverified:
    """Return the strategy that plays the games on these lines."""
    rules = rules_of(game)
    root: dict[str, Any] = {}
    previous, listed = "", set()
    for number, line in enumerate(text.split("\n"), 1):
        if not (tokens := tokens_of(line.replace("'", " "))):
            continue
        if has_feedback:
            blank = len(line) - len(line.lstrip(" "))
            previous = line = previous[:blank] + line[blank:]
            tokens = tokens_of(line.replace("'", " "))
        elif not root and tokens[0] not in game.guesses:
            continue  # A header.
        try:
            guesses, feedbacks = _read_game(rules, tokens, has_feedback)
            _add_game(rules, root, guesses, feedbacks)
            listed.add(guesses[-1])
        except UnreadableError as error:
            raise UnreadableError(f"line {number}: {error}") from None
        except (CheckFailedError, IllegalGuessError, ImpossibleFeedbackError) as error:
            raise CheckFailedError(f"line {number}: {error}") from None
    if not root:
        raise UnreadableError(f"no line holds a game of {game}")
    rows, root = _start(rules, root, listed)
    if rows:
        where = rules.describe_rows(rows)
        warnings.warn(f"the tree starts in mid-game, {where}", PegwiseWarning, stacklevel=4)
    history = [[guess, str(feedback)] for guess, feedback in rules.history(rows)]
    return Unverified(game, history, root)


def _start(rules: Rules, node: dict[str, Any], listed: set[int]) -> tuple[list[Row], Any]:
    """Return the fewest rows, shared by all lines, after which every answer has its line."""
    rows: list[Row] = []
    secrets = list(rules.secrets)
    while missing := [code for code in secrets if code not in listed]:
        guess, branches = rules.encode_guess(node["guess"]), node.get("next", {})
        if len(branches) != 1 or (guess in listed and guess in secrets):
            after = f"it starts in mid-game, {rules.describe_rows(rows)}, but " if rows else ""
            raise CheckFailedError(
                f"{after}no line ends in {rules.decode(missing[0])};"
                f" answers without one: {len(missing):,}"
            )
        ((text, node),) = branches.items()
        rows.append((guess, feedback := rules.encode_feedback(text)))
        secrets = [code for code in secrets if rules.feedback_of(guess, code) == feedback]
    return rows, node


def _games(tree: Outline) -> Iterator[list[Row]]:
    rows: list[Row] = []
    for guess, feedback, depth, wins in zip(*tree.nodes, strict=True):
        del rows[depth - 1 :]
        if rows:
            rows[-1] = rows[-1][0], feedback
        rows.append((guess, tree.rules.win))
        if wins:
            yield rows


def _read_game(rules: Rules, tokens: list[str], has_feedback: bool) -> tuple[list[int], list[int]]:
    """Return a line's guesses and the feedback that its last one gives them."""
    if len(tokens) > 2 * MAX_GUESSES:
        raise UnreadableError(f"a game may have at most {MAX_GUESSES} guesses")
    if has_feedback and len(tokens) % 2:
        raise UnreadableError("the line is cut off; each guess needs its feedback, as in GGGGG4")
    words, marks = (tokens[::2], tokens[1::2]) if has_feedback else (tokens, [])
    guesses, secret = [rules.encode_guess(word) for word in words], rules.encode_secret(words[-1])
    feedbacks = [rules.feedback_of(guess, secret) for guess in guesses]
    for number, mark in enumerate(marks, 1):
        if rules.encode_feedback(mark.removesuffix(str(number)).lower()) != feedbacks[number - 1]:
            row = guesses[number - 1], feedbacks[number - 1]
            raise CheckFailedError(
                f"it says {mark}, but {words[-1]} gives {rules.describe_row(row)}"
            )
    return guesses, feedbacks


def _add_game(rules: Rules, node: dict[str, Any], guesses: list[int], feedbacks: list[int]) -> None:
    if rules.win in feedbacks[:-1]:
        raise CheckFailedError("the game goes on after its answer was guessed")
    for guess, feedback in zip(guesses, feedbacks, strict=True):
        if (planned := node.setdefault("guess", rules.decode(guess))) != rules.decode(guess):
            raise CheckFailedError(
                f"it plays {rules.decode(guess)} where an earlier line,"
                f" which had seen the same feedback, plays {planned}"
            )
        if feedback != rules.win:
            node = node.setdefault("next", {}).setdefault(str(rules.feedbacks[feedback]), {})


CSV = Format(_write_csv, read_for=partial(_read, has_feedback=False), sign=_SAME_OPENER)
SELBY = Format(_write_selby, read_for=partial(_read, has_feedback=True), sign=_FIRST_MASK)
