"""What the page asks of the engine. The server runs these in other processes."""

from dataclasses import asdict
from functools import lru_cache

from ...api.suggestions import describe
from ...boards.advice import BoardsAdvice, advise
from ...boards.front import assist
from ...evaluation.outlook import Outlook
from ...games.game import Game, rules_of
from ...games.rules import Row
from ...play.advice import Advice, hint
from ...play.grading import Grader
from ...positions.situation import Situation
from ...search.plan import make_plan
from .context import Reply
from .errors import ConflictError
from .rounds import board_of

Rows = list[tuple[str, str]]


@lru_cache(16)
def warm_up(game: Game) -> Reply:
    """Load what the first question about a game would."""
    return asdict(assist(game, top=0))


def _advice(game: Game, boards: list[Rows], rows: int, top: int) -> Advice | BoardsAdvice:
    if len(boards) == 1:
        return hint(game, boards[0], rows, top)
    outlook = Outlook.own(Situation(rules_of(game)))
    return advise(outlook, boards, outlook.aim(rows), top, 0)


def _summed_up(advice: Advice | BoardsAdvice) -> Reply:
    """Return the count of the secrets on all open boards, and the best guess if there is one."""
    boards = [advice] if isinstance(advice, Advice) else advice.boards
    best = advice.suggestions[0] if advice.suggestions else None
    left = [board.remaining for board in boards if not board.solved] or [1]
    return {
        "remaining": sum(left) if all(left) else 0,
        "exact": all(board.exact for board in boards),
        "guess": best.guess if best else None,
        "proven": bool(best and best.proven),
        "win_chance": best.win_chance if best else None,
    }


def count(game: Game, boards: list[Rows], rows: int) -> Reply:
    """Count the secrets that fit in one of our own games."""
    figures = _summed_up(_advice(game, boards, rows, 0))
    return {name: figures[name] for name in ("remaining", "exact")}


def best_guess(game: Game, boards: list[Rows], rows: int) -> Reply:
    """Give a hint in one of our own games."""
    if (figures := _summed_up(_advice(game, boards, rows, 1)))["guess"] is None:
        raise ConflictError("there is no hint for this position")
    return figures


def answer(game: Game, rows: Rows, top: int, boards: int) -> Reply:
    """Advise on a game that is played elsewhere."""
    advice = assist(game, rows, top=top, boards=boards)
    blank: Reply = asdict(Advice(remaining=0, exact=True)) | {"boards": []}
    return blank | asdict(advice) | _summed_up(advice) | {"board": board_of(game, boards)}


def lessons(game: Game, secret: str, guesses: list[str], rows: int, row: int | None) -> Reply:
    """Grade the rows of one of our own games, or only one of them."""
    rules = rules_of(game)
    hidden = rules.encode_secret(secret)
    played = [(g, rules.feedback_of(g, hidden)) for g in map(rules.encode_guess, guesses)]
    numbers = range(1, len(played) + 1) if row is None else [row]
    return {"moves": [_lesson(_grader(game, rows), played[:n], hidden) for n in numbers]}


@lru_cache(2)
def _grader(game: Game, rows: int) -> Grader:
    return Grader(Outlook.own(Situation(rules_of(game))), make_plan(max_guesses=rows), "usual")


def _lesson(grader: Grader, rows: list[Row], secret: int) -> Reply:
    """Grade the last row, and say what the best guess would have done in its place."""
    step = grader.replayed(rows[:-1])
    later, move = grader.graded(step, rows[-1])
    here, after, rules = step.counted, later.counted, step.counted.rules
    best = rules.encode_guess(move.best)
    row = best, rules.feedback_of(best, secret)
    instead = after if row == rows[-1] else here.after(row, verify=False)
    of_played, of_best = describe(here, (rows[-1][0], best))
    return asdict(move) | {
        "best_feedback": str(rules.feedbacks[row[1]]),
        "best_after": instead.count,
        "best_fits": of_best.possible,
        "expected": of_played.expected_size,
        "best_expected": of_best.expected_size,
        "counts_exact": after.exact and instead.exact,
    }


def scores(game: Game, secret: str, guesses: list[str]) -> Reply:
    """Return the true feedback of a game played elsewhere, whose words may be in no list."""
    rules = rules_of(game).allowing([secret, *guesses])
    return {"feedbacks": [str(rules.score(guess, secret)) for guess in guesses]}
