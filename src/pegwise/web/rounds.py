"""Showing a stored game, and playing in it. Nothing here calls the engine, so it is quick."""

import json
from functools import lru_cache
from sqlite3 import Row as Record

from ..games.game import Game, rules_of
from ..play.match import Scoresheet, choose_secret
from ..positions.situation import Situation
from .errors import ConflictError
from .models import Board, Guess, Played, Round
from .store import Store


@lru_cache(64)
def board_of(game: Game) -> Board:
    """Describe a game to the page."""
    rules = rules_of(game)
    symbols = list(rules.symbols())
    is_drawn = rules.feedback_name in ("keys", "mask")
    return Board(
        name=str(game),
        kind=game.kind,
        mode=game.mode,
        length=game.length if symbols else 1,
        symbols=symbols,
        feedback=rules.feedback_name,
        help=rules.feedback_help,
        feedbacks=[] if is_drawn else list(map(str, game.feedbacks)),
        codes=[] if symbols else list(game.guesses),
    )


def columns_for(
    store: Store, game: Game, rows: int, secret: str | None, seed: int | None = None
) -> dict[str, object]:
    """Return what the database holds of a new game or puzzle."""
    rules = rules_of(game)
    hidden = rules.decode(choose_secret(Situation(rules), seed, secret))
    return {"rules": store.rules_id(game), "rows": rows, "secret": hidden}


def sheet_of(store: Store, record: Record) -> Scoresheet:
    """Return a stored game."""
    rules = rules_of(store.game(record["rules"]))
    secret = rules.encode_secret(record["secret"])
    guesses = tuple(map(rules.encode_guess, json.loads(record["guesses"])))
    return Scoresheet(rules, secret, record["rows"], guesses, bool(record["given_up"]))


def show(store: Store, record: Record, *, to_setter: bool = False) -> Round:
    """Return a game as its breaker may see it, or else as its setter may."""
    sheet = sheet_of(store, record)
    return Round(
        board=board_of(store.game(record["rules"])),
        rows=sheet.allowed,
        moves=[Played(guess=g, feedback=str(f)) for g, f in sheet.rules.history(sheet.rows)],
        status=sheet.status,
        secret=record["secret"] if to_setter else sheet.revealed,
    )


def play(store: Store, record: Record, move: Guess) -> None:
    """Add a guess, unless it is a retry of one that is there."""
    sheet = sheet_of(store, record)
    rules, played = sheet.rules, len(sheet.guesses)
    code, row = rules.encode_guess(move.guess), move.row or played + 1
    if row <= played:
        if (earlier := sheet.guesses[row - 1]) != code:
            raise ConflictError(f"row {row} was already played, with {rules.decode(earlier)}")
        return
    if sheet.status != "playing":
        raise ConflictError("the game is over")
    if row > played + 1:
        raise ConflictError(f"the next row is {played + 1}, not {row}")
    guesses = list(map(rules.decode, sheet.after(move.guess).guesses))
    store.update("games", record["id"], guesses=json.dumps(guesses))


def give_up(store: Store, record: Record) -> None:
    """End a game, if it is still going."""
    if sheet_of(store, record).status == "playing":
        store.update("games", record["id"], given_up=True)
