"""What the page asks of the engine. The server runs these in other processes."""

from dataclasses import asdict
from functools import lru_cache

from ...api.suggestions import describe
from ...games.game import Game, rules_of
from ...play.advice import Advice, assist, hint
from ...play.grading import Grader
from ...positions.boards import Boards
from ...positions.codemakers import Secrets
from ...positions.situation import Situation
from ...search.plan import make_plan
from .context import Record, Reply
from .errors import ConflictError
from .rounds import board_of, replayed

Rows = list[tuple[str, str]]


@lru_cache(16)
def warm_up(game: Game) -> Reply:
    """Load what the first question about a game would."""
    return asdict(assist(game, top=0))


def _summed_up(advice: Advice) -> Reply:
    """Return the count of the secrets, and the best guess if there is one."""
    best = advice.suggestions[0] if advice.suggestions else None
    return {
        "remaining": advice.remaining,
        "exact": advice.exact,
        "guess": best.guess if best else None,
        "proven": bool(best and best.proven),
        "win_chance": best.win_chance if best else None,
    }


def count(game: Game, record: Record) -> Reply:
    """Count the secrets that fit in one of our own games."""
    boards = replayed(game, record).boards
    return {"remaining": boards.remaining, "exact": all(board.exact for board in boards.open)}


def best_guess(game: Game, record: Record) -> Reply:
    """Give a hint in one of our own games."""
    sheet = replayed(game, record)
    if not sheet.boards.open:
        raise ConflictError("there is no hint for this position")
    return _summed_up(hint(sheet.boards, sheet.allowed, 1))


def answer(game: Game, rows: Rows, top: int, boards: int) -> Reply:
    """Advise on a game that is played elsewhere."""
    advice = assist(game, rows, top=top, boards=boards)
    return asdict(advice) | _summed_up(advice) | {"board": board_of(game, boards)}


def lessons(game: Game, row: int | None, record: Record) -> Reply:
    """Grade the rows of one of our own games, or only one of them."""
    sheet = replayed(game, record)
    positions, grader = sheet.positions(), _grader(game, len(sheet.boards), sheet.allowed)
    numbers = range(1, len(positions)) if row is None else [row]
    return {"moves": [_lesson(grader, sheet.maker, *positions[n - 1 : n + 1]) for n in numbers]}


@lru_cache(2)
def _grader(game: Game, boards: int, rows: int) -> Grader:
    start = Boards.starting(Situation(rules_of(game)), boards)
    return Grader(start, make_plan(max_guesses=rows), "usual")


def _lesson(grader: Grader, maker: Secrets, before: Boards, after: Boards) -> Reply:
    """Grade a row, and say what the best guess would have done in its place."""
    move, played = grader.move(grader.step(before), after), after.rows[-1][0]
    best = before.rules.encode_guess(move.best)
    instead = after if best == played else maker.answer(before, best)
    of_played, of_best = describe(before, (played, best))
    return asdict(move) | {
        "best_feedback": instead.written(),
        "best_after": instead.remaining,
        "best_fits": of_best.possible,
        "expected": of_played.expected_size,
        "best_expected": of_best.expected_size,
        "counts_exact": all(board.exact for board in (*after.open, *instead.open)),
    }


def scores(game: Game, secret: str, guesses: list[str]) -> Reply:
    """Return the true feedback of a game played elsewhere, whose words may be in no list."""
    rules = rules_of(game).allowing([secret, *guesses])
    return {"feedbacks": [str(rules.score(guess, secret)) for guess in guesses]}
