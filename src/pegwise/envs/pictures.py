"""A game so far, for `render`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..games.pegs import PegFeedback
from ..games.rules import Row, Rules
from ..notebook import COLORS

MODES = ["ansi", "rgb_array"]
PIXELS, GAP = 24, 2
GROUND, PLAIN, BLACK = "#c4ab7e", COLORS["Grey"], "#000000"


def as_text(rules: Rules, moves: Sequence[Row | None]) -> str:
    """Write a line for each row."""
    return "\n".join(rules.describe_row(row) if row else "(wasted)" for row in moves)


def as_picture(rules: Rules, moves: Sequence[Row | None], rows: int) -> NDArray[np.uint8]:
    """Draw a square for each peg or tile, then any key pegs, and a green one for a win."""
    width = 2 * max(rules.length, len(rules.headings)) + 1
    picture = np.full((rows, PIXELS, width, PIXELS, 3), _rgb(GROUND), np.uint8)
    for number, row in enumerate(moves):
        for place, color in enumerate(_colors(rules, row) if row else ()):
            picture[number, GAP:-GAP, place, GAP:-GAP] = _rgb(color)
    return picture.reshape(rows * PIXELS, width * PIXELS, 3)


def _colors(rules: Rules, row: Row) -> list[str]:
    feedback = rules.feedbacks[row[1]]
    tiles = [COLORS[color] for _, color in rules.colors_of(rules.decode(row[0]), feedback)]
    colors = [*(tiles or [PLAIN] * rules.length), COLORS["Green"] if feedback.won else GROUND]
    if isinstance(feedback, PegFeedback):
        colors += [BLACK] * feedback.black + [COLORS["White"]] * feedback.white
    return colors


def _rgb(color: str) -> list[int]:
    return list(bytes.fromhex(color[1:]))
