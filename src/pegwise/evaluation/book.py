"""Looking a position up in the game's book."""

from functools import lru_cache

from ..games.books import Book, Entry
from ..games.rules import Row, Rules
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
    if (found := _by_rows(rules, book).get(rows)) is None:
        return None
    guess, entry = found
    # The best play with no cap is also the best within any cap that it keeps.
    if aim != Aim(book.cap, True) if book.cap else (aim.rows or entry.worst) < entry.worst:
        return None
    score = Score(0, entry.total, situation.count)
    return Choice(guess, BOOK if entry.is_optimal else RECORD, aim, score)


@lru_cache(maxsize=4)
def _by_rows(rules: Rules, book: Book) -> dict[tuple[Row, ...], tuple[int, Entry]]:
    """Return a book's entries by the rows that lead to them, each with its guess as a code."""
    guesses = {
        path: rules.encode_guess("".join(rules.symbols()[int(n) - 1] for n in entry.guess))
        for path, entry in book.entries.items()
    }

    def rows(path: tuple[str, ...]) -> tuple[Row, ...]:
        return tuple((guesses[path[:i]], rules.encode_feedback(got)) for i, got in enumerate(path))

    return {rows(path): (guesses[path], entry) for path, entry in book.entries.items()}
