"""The database. Every change is one transaction, which is on disk before it is acknowledged."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from threading import Lock

from ...database import DURABLE, Schema
from ...errors import OptionError
from ...files import Path, label
from ...games.game import Game
from ..service.context import Record, game_from, new_id, stored_rules
from ..service.errors import BusyError

MAX_STORED = 200_000
"""Of games, of puzzles and of duels, each."""
KEPT_SECONDS = 90 * 86_400
"""A full table makes room by dropping what has not changed for this long."""

_TABLES = """
CREATE TABLE rules (id TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE puzzles (
    id TEXT PRIMARY KEY, changed REAL NOT NULL,
    rules TEXT NOT NULL REFERENCES rules, rows INTEGER NOT NULL, secret TEXT NOT NULL
);
CREATE TABLE duels (
    id TEXT PRIMARY KEY, changed REAL NOT NULL,
    invite TEXT NOT NULL UNIQUE,
    token0 TEXT NOT NULL UNIQUE, name0 TEXT NOT NULL,
    token1 TEXT UNIQUE, name1 TEXT
);
CREATE TABLE games (
    id TEXT PRIMARY KEY, changed REAL NOT NULL,
    rules TEXT NOT NULL REFERENCES rules, rows INTEGER NOT NULL, secret TEXT NOT NULL,
    guesses TEXT NOT NULL DEFAULT '[]', given_up INTEGER NOT NULL DEFAULT 0,
    duel TEXT REFERENCES duels ON DELETE CASCADE, round INTEGER,
    UNIQUE (duel, round)
);
"""
SCHEMA = Schema("games database", b"pegw", 1, _TABLES.split(";"))


class Store:
    """The service's store. It has one connection, which threads use in turn."""

    def __init__(self, path: Path) -> None:
        self._lock = Lock()
        self._games = lru_cache(64)(self._game)
        try:
            self._db = sqlite3.connect(
                SCHEMA.file_at(path), isolation_level=None, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise OptionError(f"cannot open {label(path)}: {error}") from None
        try:
            self._prepare(label(path))
        except BaseException as error:
            self._db.close()
            if isinstance(error, sqlite3.Error):
                raise OptionError(f"cannot open {label(path)}: {error}") from None
            raise

    def _prepare(self, name: str) -> None:
        is_blank = SCHEMA.is_blank(self._db, name)
        self._db.row_factory = sqlite3.Row
        self._db.executescript(f"{DURABLE} PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON;")
        if is_blank:
            with self.transaction():
                SCHEMA.create(self._db)

    def close(self) -> None:
        """Close the connection."""
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Hold the database, and commit unless there is an error. The methods below need this."""
        with self._lock, self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    # Names of tables and columns come from this package. Users' text is always a parameter.

    def find(self, table: str, **columns: object) -> list[Record]:
        where = " AND ".join(f"{name} IS ?" for name in columns)
        return self._db.execute(
            f"SELECT * FROM {table} WHERE {where}", [*columns.values()]
        ).fetchall()

    def insert(self, table: str, **columns: object) -> str:
        # The row number tells cheaply that a table is far from full.
        (highest,) = self._db.execute(f"SELECT max(rowid) FROM {table}").fetchone()
        if (highest or 0) >= MAX_STORED and self._is_full(table):
            old = time.time() - KEPT_SECONDS
            if table == "games":  # The rounds of a duel go only with the whole duel.
                self._db.execute("DELETE FROM games WHERE changed < ? AND duel IS NULL", (old,))
                self._db.execute("DELETE FROM duels WHERE changed < ?", (old,))
            else:
                self._db.execute(f"DELETE FROM {table} WHERE changed < ?", (old,))
            if self._is_full(table):
                raise BusyError(f"this server holds its limit of {MAX_STORED:,} {table}")
        row = {"id": new_id(), "changed": time.time(), **columns}
        marks = ", ".join("?" * len(row))
        self._db.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()]
        )
        return str(row["id"])

    def update(self, table: str, key: str, **columns: object) -> None:
        row = {"changed": time.time(), **columns}
        settings = ", ".join(f"{name} = ?" for name in row)
        self._db.execute(f"UPDATE {table} SET {settings} WHERE id = ?", [*row.values(), key])

    def rules_id(self, game: Game) -> str:
        key, text = stored_rules(game)
        self._db.execute("INSERT OR IGNORE INTO rules VALUES (?, ?)", (key, text))
        return key

    def game(self, rules_id: str) -> Game:
        return self._games(rules_id)

    def _game(self, rules_id: str) -> Game:
        return game_from(self.find("rules", id=rules_id)[0]["json"])

    def _is_full(self, table: str) -> bool:
        return bool(self._db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] >= MAX_STORED)
