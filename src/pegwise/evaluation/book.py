"""Looking a position up in the game's book."""

from collections.abc import Sequence
from itertools import permutations

from ..errors import NoStrategyError
from ..positions.situation import Situation
from .aim import Aim
from .methods import BOOK, RECORD, Choice
from .score import Score

REAL_WORDLE = {"normal": "caret", "hard": "tares", "strict": "caret"}
"""By mode, the opener of advice that rests on the dictionary.

scripts/make_book.py lists the best few, which are all but tied. bench/advice.py decides among them.
"""


def stored_choice(situation: Situation, aim: Aim, guess: int | None = None) -> Choice | None:
    """Return the book's choice, if it has one for this aim, and this position or an image of it.

    Given a `guess`, it returns a choice from the BOOK only if that guess is one.
    """
    rules, rows, belief = situation.rules, situation.rows, situation.belief
    if belief.is_estimate and not rows and aim.rows_left(situation) not in (1, 2):
        return Choice(rules.encode_guess(REAL_WORDLE[rules.mode]), RECORD, aim)
    if not (book := rules.book) or rules.mode != "normal" or belief.excluded or belief.weights:
        return None
    path = tuple(str(rules.feedbacks[feedback]) for _, feedback in rows)
    if (entry := book.entries.get(path)) is None:
        return None
    is_too_long = aim.rows is not None and aim.rows < entry.worst
    if is_too_long and aim.is_demand and not rows:
        raise NoStrategyError(f"no strategy {aim.goal}")
    # The best play with no cap is also the best within any cap that it keeps.
    if aim != Aim(book.cap, True) if book.cap else is_too_long:
        return None
    line = [book.entries[path[:played]].guess for played in range(len(path) + 1)]
    given = [code for code, _ in rows] + ([] if guess is None else [guess])
    if (image := _last_image(line, list(map(rules.decode, given)), rules.symbols())) is None:
        return None
    return Choice(rules.encode_guess(image), BOOK, aim, Score(0, entry.total, situation.count))


def _last_image(line: list[str], given: list[str], symbols: Sequence[str]) -> str | None:
    """Return the last guess of a book's line, under a symmetry that makes it start as given."""
    for places in permutations(range(len(line[0]))):
        moved = ["".join(guess[place] for place in places) for guess in line]
        pairs = set(zip("".join(moved), "".join(given), strict=False))
        if len(pairs) == len(colors := dict(pairs)) == len(set(colors.values())):
            ours = (str(n) for n in range(1, len(symbols) + 1) if str(n) not in colors)
            theirs = (symbol for symbol in symbols if symbol not in colors.values())
            renamed = colors | dict(zip(ours, theirs, strict=True))
            return "".join(renamed[color] for color in moved[-1])
    return None
