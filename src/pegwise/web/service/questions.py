"""What the page asks of the engine. The server runs these in other processes."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from ...arguments import numbered
from ...games.game import Game, rules_of, setup_of
from ...games.rules import Rules
from ...play.advice import Advice, assist, hint
from ...play.grading import Grader
from ...play.lessons import lesson_of
from ...play.one_game import Replay, replay
from ...play.pasted import read_pasted
from ...positions.belief import Belief
from ...positions.boards import Boards
from ...positions.codemakers import Codemaker
from ...positions.notation import by_board
from ...positions.situation import Situation
from ...search.plan import make_plan
from .context import Record, Reply
from .errors import ConflictError
from .rounds import board_of, moves_of, replayed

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


def answer(game: Game, rows: Rows, **options: Any) -> Reply:
    """Advise on a game that is played elsewhere."""
    advice = assist(game, rows, **options)
    return asdict(advice) | _summed_up(advice) | {"board": board_of(game)}


def lessons(game: Game, row: int | None, record: Record) -> Reply:
    """Grade the rows of one of our own games, or only one of them."""
    sheet = replayed(game, record)
    return _lessons(Replay(sheet.positions(), sheet.maker), sheet.allowed, row)


def lessons_elsewhere(game: Game, rows: Rows, row: int | None, exclude: list[str] | None) -> Reply:
    """Do the same for a game that was played elsewhere."""
    rules, setup = rules_of(game), setup_of(game)
    return _lessons(replay(rules, setup, rows=rows, exclude=exclude), setup.usual_rows(rules), row)


def _lessons(played: Replay, allowed: int | None, row: int | None) -> Reply:
    """The last row comes with our own game, if the secrets are known."""
    positions, maker = played
    start, last = positions[0], len(positions) - 1
    grader = _grader(start.rules, start[0].belief, len(start), allowed)
    numbers = range(1, last + 1) if row is None else [row]
    moves = [_lesson(grader, maker, *positions[n - 1 : n + 1]) for n in numbers]
    ours = grader.best_game(maker) if maker is not None and last in numbers else []
    return {"moves": moves, "best_game": [{"guess": g, "feedback": got} for g, got in ours]}


@lru_cache(2)
def _grader(rules: Rules, belief: Belief, boards: int, rows: int | None) -> Grader:
    start = Boards([Situation(rules, belief=belief)] * boards)
    return Grader(start, make_plan(max_guesses=rows), "usual")


def _lesson(grader: Grader, maker: Codemaker | None, before: Boards, after: Boards) -> Reply:
    """Grade a row, and say what the best guess would have got in its place, if that is known."""
    move = grader.move(grader.step(before), after)
    best = before.rules.encode_guess(move.best)
    instead = None if maker is None else maker.answer(before, best)
    return {
        **asdict(move),
        **asdict(lesson_of(move, before, after)),
        "best_feedback": instead and instead.written(),
        "best_after": instead and instead.remaining,
    }


def pasted(game: Game, text: str) -> Reply:
    """Return each board's rows in a pasted game. They need not fit, as the helper finds slips."""
    rules, setup = rules_of(game), setup_of(game)
    rows, guesses, mode = read_pasted(rules, text, setup.boards)
    if guesses:
        list(numbered("guess", rules.encode_guess, guesses))  # A typo would be the secret.
        last = replay(rules, setup, guesses=guesses).positions[-1]
        return {"grids": [moves_of([board]) for board in last]}
    rules = rules.allowing(guess for guess, _ in rows)

    def plain(row: tuple[str, str]) -> Reply:
        guess, feedback = rules.encode_guess(row[0]), rules.read_feedback(row[1])
        return {"guess": rules.decode(guess), "feedback": str(feedback)}

    grids = [list(numbered("row", plain, own)) for own in by_board(rules, rows, setup.boards)]
    return {"grids": grids, "mode": mode}


def scores(game: Game, secret: str, guesses: list[str]) -> Reply:
    """Return the true feedback of a game played elsewhere, whose words may be in no list."""
    rules = rules_of(game).allowing([secret, *guesses])
    return {"feedbacks": [str(rules.score(guess, secret)) for guess in guesses]}
