"""Showing a stored game, and playing in it. Nothing here calls the engine, so it is quick."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from sqlite3 import Row as Record

from ..errors import IllegalGuessError
from ..games.game import Game, Pegs, rules_of
from ..play.match import Scoresheet, choose_secret
from ..positions.situation import Situation
from .errors import ConflictError, RefusedError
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
        repeats=game.repeats if isinstance(game, Pegs) else None,
    )


@contextmanager
def _refusing(refusal: str, **facts: object) -> Iterator[None]:
    """Add to an illegal code's error what a page needs to explain it in its own words."""
    try:
        yield
    except IllegalGuessError as error:
        raise RefusedError(str(error), refusal=refusal, **facts) from None


def columns_for(
    store: Store, game: Game, rows: int, secret: str | None, seed: int | None = None
) -> dict[str, object]:
    """Return what the database holds of a new game or puzzle."""
    rules = rules_of(game)
    with _refusing("not-a-secret" if secret in game.guesses else "not-a-guess"):
        hidden = rules.decode(choose_secret(Situation(rules), seed, secret))
    return {"rules": store.rules_id(game), "rows": rows, "secret": hidden}


def sheet_of(store: Store, record: Record) -> Scoresheet:
    """Return a stored game."""
    rules = rules_of(store.game(record["rules"]))
    secret = rules.encode_secret(record["secret"])
    guesses = tuple(map(rules.encode_guess, json.loads(record["guesses"])))
    return Scoresheet(rules, secret, record["rows"], guesses, bool(record["given_up"]))


def moves_of(sheet: Scoresheet) -> list[Played]:
    """Return a game's rows."""
    return [Played(guess=g, feedback=str(f)) for g, f in sheet.rules.history(sheet.rows)]


def show(store: Store, record: Record, *, to_setter: bool = False) -> Round:
    """Return a game as its breaker may see it, or else as its setter may."""
    sheet = sheet_of(store, record)
    return Round(
        board=board_of(store.game(record["rules"])),
        rows=sheet.allowed,
        moves=moves_of(sheet),
        status=sheet.status,
        secret=record["secret"] if to_setter else sheet.revealed,
        given_up=sheet.given_up,
    )


def play(store: Store, record: Record, move: Guess) -> None:
    """Add a guess, unless it is a retry of one that is there."""
    sheet = sheet_of(store, record)
    rules, played = sheet.rules, len(sheet.guesses)
    with _refusing("not-a-guess"):
        code, row = rules.encode_guess(move.guess), move.row or played + 1
    if row <= played:
        if (earlier := sheet.guesses[row - 1]) != code:
            raise ConflictError(f"row {row} was already played, with {rules.decode(earlier)}")
        return
    if sheet.status != "playing":
        raise ConflictError("the game is over")
    if row > played + 1:
        raise ConflictError(f"the next row is {played + 1}, not {row}")
    with _refusing("mode", **_objection(sheet, code)):
        guesses = list(map(rules.decode, sheet.after(move.guess).guesses))
    store.update("games", record["id"], guesses=json.dumps(guesses))


def _objection(sheet: Scoresheet, guess: int) -> dict[str, object]:
    rules = sheet.rules
    for number, row in enumerate(sheet.rows, 1):
        if objection := rules.objection(row, guess):
            would_get = str(rules.feedbacks[rules.feedback_of(row[0], guess)])
            return {"row": number, "objection": objection, "would_get": would_get}
    return {}


def give_up(store: Store, record: Record) -> None:
    """End a game, if it is still going."""
    if sheet_of(store, record).status == "playing":
        store.update("games", record["id"], given_up=True)
