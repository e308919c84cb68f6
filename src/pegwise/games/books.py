"""First moves that take too long to find for each game. scripts/make_book.py finds them again."""

from typing import NamedTuple


class Book(NamedTuple):
    """The best play of a board within a cap, which `auto` keeps wherever it can."""

    cap: int
    moves: dict[str, str]
    """In normal mode: the opener, and the second guess after each feedback. Colors are from 1."""


CLASSIC = Book(
    5,
    {
        "": "1123",
        "0b0w": "4456",
        "0b1w": "2445",
        "1b0w": "1445",
        "0b2w": "2434",
        "1b1w": "1415",
        "2b0w": "1245",
        "0b3w": "2345",
        "1b2w": "1415",
        "2b1w": "1245",
        "3b0w": "1245",
        "0b4w": "2311",
        "1b3w": "1231",
        "2b2w": "1213",
    },
)

REAL_WORDLE = {"normal": "caret", "hard": "tares", "strict": "caret"}
"""By mode, the opener of advice that rests on the dictionary.

The script lists the best few, which are all but tied. bench/advice.py decides among them.
"""
