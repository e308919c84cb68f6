"""One player: games, puzzles, and the engine's help. A route's docstring is shown in its schema."""

from collections.abc import Callable
from itertools import islice
from typing import Any

from ...errors import OptionError
from ...games.comparisons import rule_found
from ...games.dictionary import for_players
from ...games.item_sources import usual_rule
from ...games.items import require_few
from ...reading.records import Records, readings
from . import questions, rounds
from .context import MAX_SENT_ITEMS, Context, Question, Record, Reply, Store
from .errors import ConflictError


def _record(store: Store, id: str) -> Record:
    return rounds.one(store, "games", id=id, duel=None)


def _added(context: Context, columns: dict[str, object]) -> Reply:
    return get_game(context, context.store.insert("games", **columns))


def describe_board(context: Context, boards: int = 1, **rules: Any) -> Reply:
    """Describe a game without starting one."""
    return rounds.board_of(context.game_for(boards=boards, **rules), boards)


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
    boards: int = 1,
    **rules: Any,
) -> Reply:
    """Start a game."""
    game = context.game_for(boards=boards, **rules)
    return _added(context, rounds.columns_for(context.store, game, rows, secret, seed, boards))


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
    game, boards = store.game(record["rules"]), len(rounds.sheet_of(store, record).secrets)
    return _added(
        context, rounds.columns_for(store, for_players(game), record["rows"], None, None, boards)
    )


def _about(context: Context, id: str, function: Callable[..., Reply], **more: Any) -> Question:
    record = _record(context.store, id)
    return Question(function, context.store.game(record["rules"]), {"record": dict(record), **more})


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
    boards: int = 1,
    is_chosen: bool = True,
    **rules: Any,
) -> dict[str, object]:
    """Return what is stored of a puzzle, or of a duel's first round. See `for_players`."""
    if boards != 1:
        raise OptionError("a puzzle or a duel has one board")
    game = for_players(context.game_for(**rules), is_chosen=is_chosen and secret is not None)
    return rounds.columns_for(context.store, game, rows, secret)


def new_puzzle(context: Context, **puzzle: Any) -> Reply:
    """Hide a secret that many may each try to find."""
    return {"id": context.store.insert("puzzles", **hidden_by_a_friend(context, **puzzle))}


def try_puzzle(context: Context, id: str) -> Reply:
    """Start a game against a puzzle's secret."""
    puzzle = rounds.one(context.store, "puzzles", id=id)
    context.store.update("puzzles", id)
    return _added(context, {name: puzzle[name] for name in ("rules", "rows", "secret")})


def advise(
    context: Context, moves: list[Reply] | None = None, top: int = 1, boards: int = 1, **rules: Any
) -> Question:
    """Say what to play after rows from elsewhere, or find the mistake in them."""
    rows = [(move["guess"], move["feedback"]) for move in moves or ()]
    game = context.game_for(boards=boards, **rules)
    return Question(questions.answer, game, {"rows": rows, "top": top, "boards": boards})


def score(context: Context, secret: str, guesses: list[str], **rules: Any) -> Question:
    """Give the true feedback of guesses from elsewhere, once their secret is known."""
    return Question(
        questions.scores, context.game_for(**rules), {"secret": secret, "guesses": guesses}
    )
