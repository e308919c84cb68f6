"""Showing a stored game, and playing in it. Nothing here searches, so it is quick."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import zip_longest

from ...errors import IllegalGuessError
from ...games.game import Game, rules_of, setup_of, with_setup
from ...games.rules import Row, Rules
from ...games.setup import SEPARATOR, Setup
from ...play.match import new_sheet
from ...positions.boards import Boards
from ...positions.codemakers import Adversary, Scoresheet, Secrets
from ...positions.situation import Situation
from .context import Record, Reply, Store
from .errors import ConflictError, NotFoundError, RefusedError

BETWEEN_SECRETS = "\n"
"""In the record of several boards. No code holds it. The adversary's record has no secret."""
SHORT_LIST = 50


def one(store: Store, table: str, **columns: object) -> Record:
    """Return the record that has these values."""
    for record in store.find(table, **columns):
        return record
    raise NotFoundError(f"there is no such {table.removesuffix('s')}; check the link")


@lru_cache(64)
def board_of(game: Game) -> Reply:
    """Describe a game to the page."""
    rules, setup = rules_of(game), setup_of(game)
    symbols = list(rules.symbols())
    is_drawn = rules.feedback_name in ("keys", "mask", "columns")
    is_short = rules.has_word_lists and rules.guesses.size <= SHORT_LIST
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
        "codes": list(game.guesses) if is_short or not symbols else [],
        "repeats": rules.repeats,
        "rows": setup.match_rows(rules),
        "boards": setup.boards,
        "codemaker": setup.codemaker,
        "headings": list(rules.headings[1:]),
        "marks": list(rules.column_marks()) if items else [],
        "twins": bool(items) and "g" * len(rules.headings[1:]) in map(str, game.feedbacks),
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
    rows: int | None,
    secret: str | None,
    seed: int | None = None,
) -> dict[str, object]:
    """Return what is stored of a new game or puzzle."""
    setup = setup_of(game)
    with _refusing("not-a-secret" if secret in game.guesses else "not-a-guess"):
        sheet = new_sheet(Situation(rules_of(game)), setup, rows, seed, secret)
    secrets = "" if setup.is_adversarial else BETWEEN_SECRETS.join(sheet.secrets)
    return {"rules": store.rules_id(game), "rows": sheet.allowed, "secret": secrets}


def game_of_record(store: Store, record: Record) -> Game:
    """Return the rules and the setup of a stored game."""
    boards, has_secret = record["secret"].count(BETWEEN_SECRETS) + 1, bool(record["secret"])
    setup = Setup(boards, "fixed" if has_secret else "adversary")
    return with_setup(store.game(record["rules"]), setup)


def sheet_of(store: Store, record: Record) -> Scoresheet:
    """Return a stored game."""
    return replayed(game_of_record(store, record), record)


def replayed(game: Game, record: Record) -> Scoresheet:
    """Return a stored game, given its rules and its setup."""
    rules, setup = rules_of(game), setup_of(game)
    secrets = map(rules.encode_secret, record["secret"].split(BETWEEN_SECRETS))
    maker = Adversary() if setup.is_adversarial else Secrets(tuple(secrets))
    start = Boards.starting(Situation(rules), setup)
    sheet = Scoresheet(maker, start, record["rows"], bool(record["given_up"]))
    return sheet.replayed(map(rules.encode_guess, json.loads(record["guesses"])))


def moves_of(boards: Sequence[Situation]) -> list[Reply]:
    """Return the rows of some boards, each with the feedback of every one that was open."""
    rows = zip_longest(*(board.rules.history(board.rows) for board in boards))
    played = ([row for row in each if row] for each in rows)
    return [
        {"guess": each[0][0], "feedback": SEPARATOR.join(str(got) for _, got in each)}
        for each in played
    ]


def show(store: Store, record: Record, *, to_setter: bool = False) -> Reply:
    """Return a game as its breaker may see it, or else as its setter may."""
    sheet = sheet_of(store, record)
    is_seen = to_setter or sheet.status != "playing"
    grids = [
        {
            "moves": moves_of([board]),
            "solved": board.solved,
            "secret": secret if is_seen or board.solved else None,
        }
        for board, secret in zip(sheet.boards, sheet.secrets, strict=True)
    ]
    return {
        "board": board_of(game_of_record(store, record)),
        "rows": sheet.allowed,
        "moves": moves_of(sheet.boards),
        "status": sheet.status,
        "secret": SEPARATOR.join(sheet.secrets) if is_seen else None,
        "given_up": sheet.given_up,
        "grids": grids if grids[1:] else [],
    }


def play(store: Store, record: Record, guess: str, row: int | None) -> None:
    """Add a guess, unless it is a retry of one that is there."""
    sheet = sheet_of(store, record)
    rules, played = sheet.boards.rules, len(rows := sheet.boards.rows)
    with _refusing("not-a-guess"):
        code, row = rules.encode_guess(guess), row or played + 1
    if row <= played:
        if (earlier := rows[row - 1][0]) != code:
            raise ConflictError(f"row {row} was already played, with {rules.decode(earlier)}")
        return
    if sheet.status != "playing":
        raise ConflictError("the game is over")
    if row > played + 1:
        raise ConflictError(f"the next row is {played + 1}, not {row}")
    with _refusing("mode", **_objection(rules, rows, code)):
        guesses = [guess for guess, _ in rules.history(sheet.after(code).boards.rows)]
    store.update("games", record["id"], guesses=json.dumps(guesses))


def _objection(rules: Rules, rows: Sequence[Row], guess: int) -> dict[str, object]:
    for number, row in enumerate(rows, 1):
        if objection := rules.objection(row, guess):
            would_get = str(rules.feedbacks[rules.feedback_of(row[0], guess)])
            return {"row": number, "objection": objection, "would_get": would_get}
    return {}


def give_up(store: Store, record: Record) -> None:
    """End a game, if it is still going."""
    if sheet_of(store, record).status == "playing":
        store.update("games", record["id"], given_up=True)
