"""Looking a position up in the game's book."""

from ..positions.situation import Situation
from .aim import Aim
from .methods import BOOK, RECORD, Choice
from .score import Score

REAL_WORDLE = {"normal": "caret", "hard": "tares", "strict": "caret"}
"""By mode, the opener of advice that rests on the dictionary.

scripts/make_book.py lists the best few, which are all but tied. bench/advice.py decides among them.
"""


def stored_choice(situation: Situation, aim: Aim) -> Choice | None:
    """Return the book's choice, if it has one for this position and this aim."""
    rules, rows, belief = situation.rules, situation.rows, situation.belief
    if belief.is_estimate and not rows and aim.rows_left(situation) not in (1, 2):
        return Choice(rules.encode_guess(REAL_WORDLE[rules.mode]), RECORD, aim)
    if not (book := rules.book) or rules.mode != "normal" or belief.excluded or belief.weights:
        return None
    path = tuple(str(rules.feedbacks[feedback]) for _, feedback in rows)
    if (entry := book.entries.get(path)) is None:
        return None
    # The best play with no cap is also the best within any cap that it keeps.
    suits = aim == Aim(book.cap, True) if book.cap else (aim.rows or entry.worst) >= entry.worst
    texts = (book.entries[path[:played]].guess for played in range(len(path) + 1))
    *earlier, guess = (
        rules.encode_guess("".join(rules.symbols()[int(n) - 1] for n in t)) for t in texts
    )
    if not suits or earlier != [played for played, _ in rows]:
        return None
    score = Score(0, entry.total, situation.count)
    return Choice(guess, BOOK if entry.is_optimal else RECORD, aim, score)
