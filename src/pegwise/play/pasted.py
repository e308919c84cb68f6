"""A game as a player pastes it: rows, bare guesses, or guesses with a shared grid of squares."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby, zip_longest
from typing import NamedTuple

from ..arguments import numbered
from ..errors import PegwiseError, UnreadableError, quoted
from ..games.rules import Rules
from ..games.setup import SEPARATOR

_KEYCAP = "[0-9]\ufe0f?\u20e3"
_is_squares = re.compile("[\U0001f7e5-\U0001f7eb\u2b1b\u2b1c\ufe0f ]{3,}").fullmatch


class Pasted(NamedTuple):
    """Either the rows of (guess, feedback), or else only the guesses."""

    rows: list[tuple[str, str]]
    guesses: list[str]
    mode: str | None = None
    """If the heading of its grid tells it: Wordle puts a star after the score for hard mode."""


def split_rows(rules: Rules, rows: Iterable[str]) -> list[tuple[str, str]]:
    """Return the two halves of rows that are written GUESS=FEEDBACK."""

    def split(text: str) -> tuple[str, str]:
        if halves := rules.split_row(text):
            return halves
        example = rules.describe_row((rules.secrets[0], 0))
        raise UnreadableError(f"cannot read {quoted(text)}: write it as in {example}")

    return list(numbered("row", split, rows))


def read_pasted(rules: Rules, text: str, boards: int) -> Pasted:
    """Read a game. Beside a grid, a line that holds anything but guesses is a heading or a link."""
    lines = [line.strip() for line in text.splitlines()]
    squares = [_squares(rules, line, boards) for line in lines]
    others = [line for line, own in zip(lines, squares, strict=True) if line and not own]
    if not any(squares):
        for line in filter(_is_squares, others):
            raise UnreadableError(
                f"{quoted(line)} is no row of {rules} on {boards} board{'s' * (boards > 1)};"
                " choose the game that it is from"
            )
        entries = [entry for line in others for entry in _entries(rules, line)]
        if any("=" in entry and not rules.is_well_formed(entry) for entry in entries):
            return Pasted(split_rows(rules, entries), [])
        return Pasted([], entries)
    listed = (_entries(rules, line) for line in others)
    guesses = [g for own in listed if all(map(rules.is_well_formed, own)) for g in own]
    if len(feedbacks := _feedbacks(rules, squares, boards)) != len(guesses):
        found = f"; found {len(guesses)}: {quoted(' '.join(guesses), 200)}" if guesses else ""
        raise UnreadableError(
            f"the grid has {len(feedbacks)} rows and no letters, so type as many guesses above"
            f" it{found}"
        )
    is_hard = rules.row_limit and boards == 1 and re.search(r"[\dX]/\d+\*", text)
    return Pasted(list(zip(guesses, feedbacks, strict=True)), [], "hard" if is_hard else None)


def _entries(rules: Rules, line: str) -> list[str]:
    """Cut a line into guesses or rows, if it lists those. A name or a row may hold spaces."""
    for parts in (line.split(","), line.replace(",", " ").split()):
        parts = [part.strip() for part in parts if part.strip()]
        if not rules.is_well_formed(line) and all(_is_entry(rules, part) for part in parts):
            return parts or [line]
    return [line]


def _is_entry(rules: Rules, text: str) -> bool:
    return rules.is_well_formed(text) or rules.is_well_formed(text.rpartition("=")[0])


def _squares(rules: Rules, line: str, boards: int) -> list[str]:
    """Return the feedback of each board in a line of a grid, or nothing for any other line."""
    parts = line.split() if boards > 1 else [line]
    if any(map(str.isalnum, re.sub(_KEYCAP, "", line))) or line.isascii():
        return []
    with suppress(PegwiseError):
        list(map(rules.read_feedback, parts))
        return parts
    return []


def _feedbacks(rules: Rules, squares: Sequence[list[str]], boards: int) -> list[str]:
    """Return each row's feedback. Boards stand side by side, in blocks, and go on after a win."""
    if boards == 1:
        return [own[0] for own in squares if own]
    blocks = (list(block) for is_grid, block in groupby(squares, bool) if is_grid)
    columns = [list(filter(None, own)) for block in blocks for own in zip_longest(*block)]
    if len(columns) != boards:
        raise UnreadableError(f"the grid shows {len(columns)} boards, and the game has {boards}")
    for column in columns:
        wins = (row for row, each in enumerate(column, 1) if rules.read_feedback(each).won)
        del column[next(wins, len(column)) :]
    return [SEPARATOR.join(filter(None, row)) for row in zip_longest(*columns)]
