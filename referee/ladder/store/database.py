"""A connection to a ladder's SQLite file.

The file has a rollback journal, so it alone holds all that is stored, and it can be read where
nothing can be written. A reader then holds writers up, so every query is fetched whole, and
anything long is read a piece at a time.
"""

import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from referee.errors import RefereeFault, Refused

FORMAT = 2
_APPLICATION_ID = int.from_bytes(b"Face")
_OLDEST_SQLITE = (3, 35)
_WAIT_SECONDS = 300  # Another command may be upgrading a large ladder.

# A process has one lock on the file for all its connections. If its threads' queries overlapped,
# it would never let that go, and the site's visitors could keep games from being stored.
_ONE_AT_A_TIME = threading.RLock()


class Database:
    def __init__(self, file: Path) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise RefereeFault(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Facedown needs "
                f"{_OLDEST_SQLITE[0]}.{_OLDEST_SQLITE[1]} or later. Use a newer Python, such as "
                "one from uv or conda."
            )
        self.file = file
        self._connection = sqlite3.connect(file, timeout=_WAIT_SECONDS, isolation_level=None)

    def close(self) -> None:
        with _ONE_AT_A_TIME:
            self._connection.close()

    def run(self, sql: str, *values: object) -> list[Any]:
        with _ONE_AT_A_TIME:
            return self._connection.execute(sql, values).fetchall()

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None if there is no row."""
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    def run_for_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with _ONE_AT_A_TIME:
            self._connection.executemany(sql, rows)

    @contextmanager
    def transaction(self, kind: str) -> Iterator[None]:
        """One of its own, or part of the one that is open."""
        if self._connection.in_transaction:
            yield
            return
        with _ONE_AT_A_TIME, self._connection:
            self.run(f"BEGIN {kind}")
            yield

    def format(self) -> int:
        """0 for a file whose making was interrupted."""
        not_a_ladder = Refused(
            f"{self.file} is not a Facedown ladder. Choose another folder with --dir."
        )
        try:
            ((application, version, tables),) = self.run(
                """SELECT * FROM pragma_application_id, pragma_user_version,
                (SELECT count(*) FROM sqlite_schema)"""
            )
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
                raise
            raise not_a_ladder from None
        if tables and application != _APPLICATION_ID:
            raise not_a_ladder
        if version > FORMAT:
            raise Refused(
                f"The ladder in {self.file.parent} has format {version}, and this Facedown reads "
                f"up to {FORMAT}. Upgrade it."
            )
        return int(version)

    def lay_out(self) -> None:
        """Add the tables that it lacks, and mark it as of the current format."""
        for statement in Path(__file__).with_name("schema.sql").read_text().split(";\n"):
            self.run(statement)
        self.run(f"PRAGMA application_id = {_APPLICATION_ID}")
        self.run(f"PRAGMA user_version = {FORMAT}")
