"""One player: games, puzzles, and the engine's help. A route's docstring is shown in its schema."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from ...errors import OptionError
from ...games.comparisons import rule_found
from ...games.dictionary import for_players
from ...games.game import setup_of
from ...games.item_sources import usual_rule
from ...games.items import require_few
from ...play.advice import CANDIDATES_SHOWN
from ...reading.records import Records, readings
from . import questions, rounds
from .context import MAX_SENT_ITEMS, Context, Question, Record, Reply, Store
from .errors import ConflictError


def _record(store: Store, id: str) -> Record:
    return rounds.one(store, "games", id=id, duel=None)


def _added(context: Context, columns: dict[str, object]) -> Reply:
    return get_game(context, context.store.insert("games", **columns))


def describe_board(context: Context, **rules: Any) -> Reply:
    """Describe a game without starting one."""
    return rounds.board_of(context.game_for(**rules))


def read_table(_: Context, items: str) -> Reply:
    """Show the one or two ways to read a file of items, with the columns and rules to offer."""

    def shown(table: Records) -> Reply:
        lines = list(islice(table.cells(*range(table.width)), MAX_SENT_ITEMS + 1))
        require_few(rows := [cells for _, cells in lines], MAX_SENT_ITEMS)
        return {
            "layout": table.layout,
            "headings": table.header,
            "rows": rows,
            "chosen": table.likely_columns(),
            "rules": [usual_rule(cells) or rule_found(cells) for cells in zip(*rows, strict=True)],
        }

    return {"readings": list(map(shown, readings(items)))}


def new_game(
    context: Context,
    rows: int | None = None,
    secret: str | None = None,
    seed: int | None = None,
    **rules: Any,
) -> Reply:
    """Start a game."""
    game = context.game_for(**rules)
    return _added(context, rounds.columns_for(context.store, game, rows, secret, seed))


def get_game(context: Context, id: str) -> Reply:
    """Return a game."""
    return {"id": id, **rounds.show(context.store, _record(context.store, id))}


def guess(context: Context, id: str, guess: str, row: int | None = None) -> Reply:
    """Play a guess."""
    rounds.play(context.store, _record(context.store, id), guess, row)
    return get_game(context, id)


def resign(context: Context, id: str) -> Reply:
    """Give up."""
    rounds.give_up(context.store, _record(context.store, id))
    return get_game(context, id)


def rematch(context: Context, id: str) -> Reply:
    """Start another game with the same rules and rows."""
    store, record = context.store, _record(context.store, id)
    game = for_players(rounds.game_of_record(store, record))
    return _added(context, rounds.columns_for(store, game, record["rows"], None))


def _about(context: Context, id: str, function: Callable[..., Reply], **more: Any) -> Question:
    record = _record(context.store, id)
    game = rounds.game_of_record(context.store, record)
    return Question(function, game, {"record": dict(record), **more})


def count(context: Context, id: str) -> Question:
    """Count the secrets that fit, on all the open boards together."""
    return _about(context, id, questions.count)


def hint(context: Context, id: str) -> Question:
    """Suggest a guess. It is worked out from the rows alone."""
    return _about(context, id, questions.best_guess)


def review(context: Context, id: str, row: int | None = None) -> Question:
    """Grade a game that is over: all its rows, or one."""
    sheet = rounds.sheet_of(context.store, _record(context.store, id))
    if sheet.status == "playing":
        raise ConflictError("the game is not over yet")
    if row is not None and not 1 <= row <= len(sheet.boards.rows):
        raise ConflictError(f"the game has no row {row}")
    return _about(context, id, questions.lessons, row=row)


def hidden_by_a_friend(
    context: Context,
    rows: int | None = None,
    secret: str | None = None,
    is_chosen: bool = True,
    **rules: Any,
) -> dict[str, object]:
    """Return what is stored of a puzzle, or of a duel's first round. See `for_players`."""
    game = for_players(context.game_for(**rules), is_chosen=is_chosen and secret is not None)
    if (setup := setup_of(game)).boards > 1 or setup.is_adversarial:
        raise OptionError("a puzzle or a duel has one board, with a fixed secret")
    return rounds.columns_for(context.store, game, rows, secret)


def new_puzzle(context: Context, **puzzle: Any) -> Reply:
    """Hide a secret that many may each try to find."""
    return {"id": context.store.insert("puzzles", **hidden_by_a_friend(context, **puzzle))}


def try_puzzle(context: Context, id: str) -> Reply:
    """Start a game against a puzzle's secret."""
    puzzle = rounds.one(context.store, "puzzles", id=id)
    context.store.update("puzzles", id)
    return _added(context, {name: puzzle[name] for name in ("rules", "rows", "secret")})


def _rows(moves: list[Reply] | None) -> questions.Rows:
    return [(move["guess"], move["feedback"]) for move in moves or ()]


def advise(
    context: Context,
    moves: list[Reply] | None = None,
    top: int = 1,
    listed: int = CANDIDATES_SHOWN,
    rate: list[str] | None = None,
    exclude: list[str] | None = None,
    **rules: Any,
) -> Question:
    """Say what to play after rows from elsewhere, or find the mistake in them."""
    options = {"top": top, "candidates": listed, "rate": rate, "exclude": exclude or None}
    return Question(questions.answer, context.game_for(**rules), {"rows": _rows(moves), **options})


def review_rows(
    context: Context,
    moves: list[Reply],
    row: int | None = None,
    exclude: list[str] | None = None,
    **rules: Any,
) -> Question:
    """Grade rows from elsewhere: all of them, or one."""
    if row is not None and row > len(moves):
        raise ConflictError(f"the game has no row {row}")
    arguments = {"rows": _rows(moves), "row": row, "exclude": exclude or None}
    return Question(questions.lessons_elsewhere, context.game_for(**rules), arguments)


def read_rows(context: Context, text: str, **rules: Any) -> Question:
    """Read a pasted game: its rows, its guesses with a grid of squares, or guesses that won."""
    return Question(questions.pasted, context.game_for(**rules), {"text": text})


def score(context: Context, secret: str, guesses: list[str], **rules: Any) -> Question:
    """Give the true feedback of guesses from elsewhere, once their secret is known."""
    return Question(
        questions.scores, context.game_for(**rules), {"secret": secret, "guesses": guesses}
    )
