"""What a graded move teaches, in a player's terms. Averages are only compared with averages."""

from ..api.suggestions import Suggestion, describe
from ..errors import n_guesses
from ..positions.boards import Boards
from .review import Lesson, Move

LEFT_SHOWN = 12


def lesson_of(move: Move, before: Boards, after: Boards) -> Lesson:
    """Explain the move that led from some boards to others."""
    played, best = describe(before, (after.rows[-1][0], before.rules.encode_guess(move.best)))
    return Lesson(
        left=[board.likeliest(LEFT_SHOWN) for board in after.open],
        expected=played.expected_size,
        best_expected=best.expected_size,
        best_fits=best.possible,
        counts_exact=all(board.exact for board in (*before.open, *after.open)),
        why="" if move.best == move.guess else _why(move, played, best, before),
    )


def average(size: float) -> str:
    """Write a mean number of secrets."""
    return f"{size:,.1f}".removesuffix(".0") if size < 100 else f"{size:,.0f}"


def _why(move: Move, played: Suggestion, best: Suggestion, before: Boards) -> str:
    if before[0].belief.is_adversarial:
        count = round(move.regret)
        return f"It wins {n_guesses(count)} sooner." if count else "It wins in time."
    plural, theirs, ours = before.rules.plural, *(average(s.expected_size) for s in (best, played))
    reasons = []
    if best.possible and not played.possible:
        reasons.append("It could have won, and yours could not.")
    if best.expected_size < played.expected_size and theirs != ours:
        noun = plural.removesuffix("s" * (theirs == "1"))
        reasons.append(f"On average it leaves {theirs} {noun}, and yours leaves {ours}.")
    elif best.parts > played.parts:
        reasons.append(
            f"It sorts the {plural} into {best.parts} groups, and yours into {played.parts}."
        )
    if move.chance_lost >= 0.005:
        own = move.chance - move.chance_lost
        reasons.append(f"Its chance to win in time is {move.chance:.1%}, and yours {own:.1%}.")
    if not reasons and any(board.counted is not board for board in before.open):
        return "It leaves about as many, but does better once rarer words that fit are counted."
    return " ".join(reasons) or "It leaves about as many, but they are quicker to tell apart."
