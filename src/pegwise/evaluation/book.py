"""First moves that take too long to find for each game. scripts/make_book.py finds them again."""

from ..positions.situation import Situation
from .aim import Aim

WITHIN_FIVE = Aim(5, is_demand=True, weights=None)
"""The aim of `auto` in the classic game."""

CLASSIC: dict[str, str] = {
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
}
"""For that aim: the opener, and the second guess after each feedback. Colors are from 1."""

REAL_WORDLE = {"normal": "caret", "hard": "tares", "strict": "caret"}
"""By mode, the opener of advice that rests on the dictionary.

The script lists the best few, which are all but tied. bench/advice.py decides among them.
"""


def stored_guess(situation: Situation, aim: Aim) -> int | None:
    """Return the book's guess, if it has one for this position and this aim."""
    rules, rows = situation.rules, situation.rows
    if situation.prior.is_estimate and not rows and aim.rows_left(situation) not in (1, 2):
        return rules.encode_guess(REAL_WORDLE[rules.mode])
    is_classic = rules.is_classic and rules.mode == "normal" and not situation.prior.excluded
    if not is_classic or aim != WITHIN_FIVE or len(rows) > 1:
        return None

    def code(key: str) -> int:
        return rules.encode_guess("".join(rules.symbols()[int(n) - 1] for n in CLASSIC[key]))

    if not rows:
        return code("")
    return code(str(rules.feedbacks[rows[0][1]])) if rows[0][0] == code("") else None
