"""A store in an SQLite file.

A position is named by a 160-bit BLAKE2b hash of its secrets, legal guesses, rows played and cap.

- `search` holds JSON of all that the search assumes.
- `facts` holds a `Finding` for a position and a guess, or for -1, the position itself. "Not within
  the cap" is 2^26 - 1, or 2^57 - 1 with weights.
- `subtrees` holds the best tree of a position that one job solved, as little-endian arrays in
  preorder.
- `claims` holds the pieces of a certificate, in order, each compressed with zlib and with its lines
  numbered from 0.

In the checkpoint of a check, `search` holds the proof's SHA-256, and each of the `facts` is a
share, as checker/checker.h defines it. Its next step is under `least`, and the number of pieces
that it was split into under `proven`. It is `exact` once it is done.
"""

import json
import sqlite3
from array import array
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from hashlib import blake2b

from ..database import DURABLE, Schema
from ..engine.interface import NEVER, Nodes, little_endian
from ..errors import OptionError, PegwiseError, UnreadableError
from ..files import Path, label, require_writable
from .store import WHOLE, Finding, Key, Store

PLAIN_NEVER = (1 << 26) - 1
"""How a file writes NEVER, unless the secrets have weights."""

_TABLES = (
    "CREATE TABLE search (identity TEXT NOT NULL)",
    """CREATE TABLE facts (
        position BLOB NOT NULL, guess INTEGER NOT NULL, least INTEGER NOT NULL,
        exact INTEGER NOT NULL, large INTEGER NOT NULL, proven INTEGER NOT NULL,
        PRIMARY KEY (position, guess)
    ) WITHOUT ROWID""",
    """CREATE TABLE subtrees (
        position BLOB PRIMARY KEY,
        guesses BLOB NOT NULL, feedbacks BLOB NOT NULL, depths BLOB NOT NULL, wins BLOB NOT NULL
    )""",
    "CREATE TABLE claims (id INTEGER PRIMARY KEY, lines BLOB NOT NULL)",
)
SCHEMA = Schema("checkpoint", b"pwck", 1, _TABLES)
_NOTE_FINDING = """
    INSERT INTO facts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (position, guess) DO UPDATE SET
        least = max(least, excluded.least), exact = max(exact, excluded.exact),
        large = max(large, excluded.large), proven = max(proven, excluded.proven)
"""


class Checkpoint(Store):
    """See `Store` for what each method does."""

    def __init__(self, database: sqlite3.Connection, never: int) -> None:
        self._database, self._never = database, never

    def finding(self, key: Key) -> Finding:
        query = "SELECT least, exact, large, proven FROM facts WHERE position = ? AND guess = ?"
        return self._read(*self._database.execute(query, [digest(key), WHOLE]).fetchone() or ())

    def findings(self, key: Key) -> dict[int, Finding]:
        query = "SELECT guess, least, exact, large, proven FROM facts WHERE position = ?"
        return {
            row[0]: self._read(*row[1:]) for row in self._database.execute(query, [digest(key)])
        }

    def subtree(self, key: Key) -> Nodes | None:
        query = "SELECT guesses, feedbacks, depths, wins FROM subtrees WHERE position = ?"
        row = self._database.execute(query, [digest(key)]).fetchone()
        if row is None:
            return None
        nodes = Nodes(array("Q"), array("H"), array("B"), array("B"))
        for column, data in zip(nodes, row, strict=True):
            if not isinstance(data, bytes) or len(data) != column.itemsize * (len(row[0]) // 8):
                raise sqlite3.DatabaseError("a subtree is damaged")
            column.frombytes(little_endian(array(column.typecode, data)))
        return nodes

    def claims(self) -> Iterator[bytes]:
        return (row[0] for row in self._database.execute("SELECT lines FROM claims ORDER BY id"))

    def note(
        self,
        key: Key,
        findings: Mapping[int, Finding],
        subtree: Nodes | None = None,
        claims: bytes = b"",
    ) -> None:
        position = digest(key)
        with self._database as database:
            database.executemany(
                _NOTE_FINDING, [(position, g, *self._written(f)) for g, f in findings.items()]
            )
            if subtree:
                columns = map(little_endian, subtree)
                query = "INSERT OR REPLACE INTO subtrees VALUES (?, ?, ?, ?, ?)"
                database.execute(query, [position, *columns])
            if claims:
                database.execute("INSERT INTO claims (lines) VALUES (?)", [claims])

    def _read(self, least: int = 0, exact: int = 0, large: int = 0, proven: int = 0) -> Finding:
        least, proven = (NEVER if total == self._never else total for total in (least, proven))
        return Finding(least, bool(exact), bool(large), proven)

    def _written(self, finding: Finding) -> Finding:
        least, proven = (min(total, self._never) for total in (finding.least, finding.proven))
        return finding._replace(least=least, proven=proven)


def digest(key: Key) -> bytes:
    """Return the name of a position in a checkpoint."""
    return blake2b(key, digest_size=20).digest()


@contextmanager
def opened(
    path: Path, identity: Mapping[str, object], *, weighted: bool = False
) -> Iterator[Checkpoint]:
    """Open or make the checkpoint of the search that `identity` describes, and hold its lock."""
    require_writable(path)
    try:
        with closing(sqlite3.connect(SCHEMA.file_at(path), timeout=0)) as database:
            database.executescript(f"PRAGMA locking_mode = EXCLUSIVE; {DURABLE}")
            with database:
                database.execute("BEGIN EXCLUSIVE")
                if SCHEMA.is_blank(database, label(path)):
                    SCHEMA.create(database)
                    database.execute("INSERT INTO search VALUES (?)", [json.dumps(identity)])
                else:
                    _require_same(database, label(path), identity)
            yield Checkpoint(database, NEVER if weighted else PLAIN_NEVER)
    except sqlite3.DatabaseError as error:
        raise _explained(label(path), error) from None


def _require_same(database: sqlite3.Connection, name: str, identity: Mapping[str, object]) -> None:
    try:
        stored = json.loads(database.execute("SELECT identity FROM search").fetchone()[0])
        other = [option for option, value in identity.items() if stored.get(option) != value]
    except (TypeError, ValueError, AttributeError):
        raise _damaged(name) from None
    if other:
        work = "a check" if "proof" in stored else "a search"
        why = f" with another {other[0]}" if other[0] in stored else ""
        raise OptionError(
            f"{name} is the checkpoint of {work}{why}; repeat the first command, or name a new file"
        )


def _explained(name: str, error: sqlite3.DatabaseError) -> PegwiseError:
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 255
    if code == sqlite3.SQLITE_BUSY:
        return OptionError(f"the checkpoint {name} is in use by another search")
    if code == sqlite3.SQLITE_NOTADB:
        return SCHEMA.foreign(name)
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_ERROR):
        return _damaged(name)
    return OptionError(
        f"cannot write {name}: {error}; what it holds is safe, and the same command resumes"
    )


def _damaged(name: str) -> UnreadableError:
    return UnreadableError(f"the checkpoint {name} is damaged; name a new file")
