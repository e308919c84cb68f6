"""Looking a position up in the game's book."""

from ..games.books import REAL_WORDLE
from ..positions.situation import Situation
from .aim import Aim


def stored_guess(situation: Situation, aim: Aim) -> int | None:
    """Return the book's guess, if it has one for this position and this aim."""
    rules, rows, belief = situation.rules, situation.rows, situation.belief
    if belief.is_estimate and not rows and aim.rows_left(situation) not in (1, 2):
        return rules.encode_guess(REAL_WORDLE[rules.mode])
    book, is_plain = rules.book, rules.mode == "normal" and not (belief.excluded or belief.weights)
    if not (book and is_plain) or aim != Aim(book.cap, is_demand=True) or len(rows) > 1:
        return None

    def code(key: str) -> int:
        return rules.encode_guess("".join(rules.symbols()[int(n) - 1] for n in book.moves[key]))

    if not rows:
        return code("")
    return code(str(rules.feedbacks[rows[0][1]])) if rows[0][0] == code("") else None
