"""What pegwise's SQLite files have in common: a mark that says whose they are, and a version."""

import os
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from .errors import UnreadableError
from .files import Path, label

DURABLE = "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
"""Makes a commit outlast a power cut. On macOS a plain sync leaves it in the disk's own cache."""


class Schema(NamedTuple):
    """One kind of database."""

    noun: str
    mark: bytes
    """Four letters, for SQLite's `application_id`."""
    version: int
    tables: Sequence[str]

    def file_at(self, path: Path) -> str:
        """Return the name to connect to, unless SQLite would mistake what is there."""
        if os.path.exists(path) and os.path.getsize(path) == 1:  # It would take that for empty.
            raise self.foreign(label(path))
        # It gives some names, such as ":memory:", a meaning. A full path has none.
        return os.path.realpath(path)

    def is_blank(self, database: sqlite3.Connection, name: str) -> bool:
        """Say whether a database is empty. Refuse one of another kind, or of a newer version."""
        mark, version, tables = database.execute(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and mark != int.from_bytes(self.mark):
            raise self.foreign(name)
        if version > self.version:
            raise UnreadableError(
                f"{name} is a {self.noun} of version {version},"
                f" and this pegwise reads up to {self.version}; upgrade pegwise"
            )
        return not tables

    def create(self, database: sqlite3.Connection) -> None:
        """Make the tables, inside the caller's transaction."""
        for table in self.tables:
            database.execute(table)
        database.execute(f"PRAGMA application_id = {int.from_bytes(self.mark)}")
        database.execute(f"PRAGMA user_version = {self.version}")

    def foreign(self, name: str) -> UnreadableError:
        """Return the error for a file that is something else."""
        return UnreadableError(f"{name} is not a pegwise {self.noun}; name a new file")
