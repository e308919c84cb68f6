"""Showing a stored game, and playing in it. Nothing here calls the engine, so it is quick."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache

from ...arguments import whole_number
from ...boards.match import BoardsSheet, choose_secrets
from ...boards.rows import SEPARATOR
from ...errors import IllegalGuessError
from ...games.game import Game, Pegs, rules_of
from ...games.rules import MAX_GUESSES, Row, Rules
from ...positions.situation import Situation
from .context import Record, Reply, Store
from .errors import ConflictError, NotFoundError, RefusedError

BETWEEN_SECRETS = "\n"
"""In the record of several boards. No code holds it."""


def one(store: Store, table: str, **columns: object) -> Record:
    """Return the record that has these values."""
    for record in store.find(table, **columns):
        return record
    raise NotFoundError(f"there is no such {table.removesuffix('s')}; check the link")


@lru_cache(64)
def board_of(game: Game, boards: int = 1) -> Reply:
    """Describe a game to the page."""
    rules = rules_of(game)
    symbols = list(rules.symbols())
    is_drawn = rules.feedback_name in ("keys", "mask", "columns")
    items = game.guesses if rules.headings else ()
    return {
        "name": str(game),
        "kind": game.kind,
        "mode": game.mode,
        "length": game.length if symbols else 1,
        "symbols": symbols,
        "feedback": rules.feedback_name,
        "help": rules.feedback_help,
        "feedbacks": [] if is_drawn else list(map(str, game.feedbacks)),
        "codes": [] if symbols else list(game.guesses),
        "repeats": game.repeats if isinstance(game, Pegs) else None,
        "boards": boards,
        "headings": list(rules.headings[1:]),
        "cells": [[cell for cell, _ in rules.colors_of(n, game.feedbacks[-1])] for n in items],
    }


@contextmanager
def _refusing(refusal: str, **facts: object) -> Iterator[None]:
    """Add to an illegal code's error what a page needs to explain it in its own words."""
    try:
        yield
    except IllegalGuessError as error:
        raise RefusedError(str(error), refusal=refusal, **facts) from None


def columns_for(
    store: Store,
    game: Game,
    rows: int,
    secret: str | None,
    seed: int | None = None,
    boards: int = 1,
) -> dict[str, object]:
    """Return what is stored of a new game or puzzle."""
    rules, rows = rules_of(game), whole_number("the number of rows", rows, 1, MAX_GUESSES - 1)
    given = [secret] if secret is not None and boards == 1 else secret
    with _refusing("not-a-secret" if secret in game.guesses else "not-a-guess"):
        hidden = map(rules.decode, choose_secrets(Situation(rules), boards, seed, given))
    return {"rules": store.rules_id(game), "rows": rows, "secret": BETWEEN_SECRETS.join(hidden)}


def sheet_of(store: Store, record: Record) -> BoardsSheet:
    """Return a stored game, of one board or of more."""
    rules = rules_of(store.game(record["rules"]))
    secrets = tuple(map(rules.encode_secret, record["secret"].split(BETWEEN_SECRETS)))
    guesses = tuple(map(rules.encode_guess, json.loads(record["guesses"])))
    return BoardsSheet(rules, secrets, record["rows"], guesses, bool(record["given_up"]))


def _played(rules: Rules, rows: Sequence[Row]) -> list[Reply]:
    return [{"guess": guess, "feedback": str(got)} for guess, got in rules.history(rows)]


def moves_of(sheet: BoardsSheet) -> list[Reply]:
    """Return a game's rows, each with the feedback of every board that was open."""
    boards, moves = [_played(sheet.rules, rows) for rows in sheet.rows], []
    for number, guess in enumerate(map(sheet.rules.decode, sheet.guesses)):
        feedbacks = (rows[number]["feedback"] for rows in boards if rows[number:])
        moves.append({"guess": guess, "feedback": SEPARATOR.join(feedbacks)})
    return moves


def show(store: Store, record: Record, *, to_setter: bool = False) -> Reply:
    """Return a game as its breaker may see it, or else as its setter may."""
    sheet = sheet_of(store, record)
    is_seen, names = (
        to_setter or sheet.status != "playing",
        list(map(sheet.rules.decode, sheet.secrets)),
    )
    grids = [
        {
            "moves": _played(sheet.rules, rows),
            "solved": is_won,
            "secret": name if is_seen or is_won else None,
        }
        for rows, name, secret in zip(sheet.rows, names, sheet.secrets, strict=True)
        for is_won in [secret in sheet.guesses]
    ]
    return {
        "board": board_of(store.game(record["rules"]), len(names)),
        "rows": sheet.allowed,
        "moves": moves_of(sheet),
        "status": sheet.status,
        "secret": SEPARATOR.join(names) if is_seen else None,
        "given_up": sheet.given_up,
        "grids": grids if grids[1:] else [],
    }


def play(store: Store, record: Record, guess: str, row: int | None) -> None:
    """Add a guess, unless it is a retry of one that is there."""
    sheet = sheet_of(store, record)
    rules, played = sheet.rules, len(sheet.guesses)
    with _refusing("not-a-guess"):
        code, row = rules.encode_guess(guess), row or played + 1
    if row <= played:
        if (earlier := sheet.guesses[row - 1]) != code:
            raise ConflictError(f"row {row} was already played, with {rules.decode(earlier)}")
        return
    if sheet.status != "playing":
        raise ConflictError("the game is over")
    if row > played + 1:
        raise ConflictError(f"the next row is {played + 1}, not {row}")
    with _refusing("mode", **_objection(rules, rows := sheet.rows[0], code)):
        rules.require_legal(rows, code)  # Only a game of one board has a mode.
    guesses = list(map(rules.decode, sheet.after(guess).guesses))
    store.update("games", record["id"], guesses=json.dumps(guesses))


def _objection(rules: Rules, rows: list[Row], guess: int) -> dict[str, object]:
    for number, row in enumerate(rows, 1):
        if objection := rules.objection(row, guess):
            would_get = str(rules.feedbacks[rules.feedback_of(row[0], guess)])
            return {"row": number, "objection": objection, "would_get": would_get}
    return {}


def give_up(store: Store, record: Record) -> None:
    """End a game, if it is still going."""
    if sheet_of(store, record).status == "playing":
        store.update("games", record["id"], given_up=True)
