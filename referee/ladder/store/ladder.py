"""A ladder's folder and its SQLite file."""

import fcntl
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path
from typing import Self

from referee.bots.source.snapshot import LADDER_FILE
from referee.errors import Refused
from referee.ladder.settings import RequestedSettings, Settings

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"Face")
_WAIT_SECONDS = 60


class Ladder:
    """An open ladder. Any number may read and write at once; `playing` is for one at a time."""

    def __init__(self, folder: Path, db: sqlite3.Connection) -> None:
        self.folder, self.db = folder, db
        self.settings = self.read_settings()

    @classmethod
    def find(cls, folder: Path) -> Self | None:
        """The ladder in `folder`, or None if one could be made there."""
        if not (folder / LADDER_FILE).exists():
            if folder.is_file() or any(folder.glob("[!.]*")):
                raise Refused(
                    f"{folder} is not a ladder, and is not empty. Choose another folder with --dir."
                )
            return None
        db = _connect(folder)
        if _format(db, folder):
            return cls(folder, db)
        db.close()
        return None

    @classmethod
    def open(cls, folder: Path) -> Self:
        if ladder := cls.find(folder):
            return ladder
        raise Refused(
            f"There is no ladder in {folder}. Start one with `facedown ladder`, or name one with "
            "--dir."
        )

    @classmethod
    def create(cls, folder: Path, settings: Settings) -> Self:
        """If another process has just made it, that one's settings stand."""
        folder.mkdir(parents=True, exist_ok=True)
        (folder / LADDER_FILE).touch(mode=0o600)  # It holds the key to every deal.
        db = _connect(folder)
        db.execute("PRAGMA page_size = 32768")  # A page of 4,096 would waste a third on records.
        db.execute("PRAGMA journal_mode = WAL")
        with db:
            db.execute("BEGIN IMMEDIATE")
            if not _format(db, folder):
                for statement in Path(__file__).with_name("schema.sql").read_text().split(";\n"):
                    db.execute(statement)
                db.execute(
                    "INSERT INTO settings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(settings)
                )
                db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {FORMAT}")
        return cls(folder, db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.db.close()

    def read_settings(self) -> Settings:
        game, rules, key, seeded, move_time, memory, games, trusts = self.db.execute(
            "SELECT * FROM settings"
        ).fetchone()
        return Settings(game, rules, key, bool(seeded), move_time, memory, games, bool(trusts))

    def adjust(self, requested: RequestedSettings) -> None:
        """Take on the requested that a ladder can, and refuse the others."""
        with self.writing():
            settings = self.settings = requested.for_ladder(self.read_settings(), self.folder)
            self.db.execute(
                "UPDATE settings SET games = ?, trusts = ?", (settings.games, settings.trusts)
            )

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, or part of the one that is open."""
        with self._transaction("IMMEDIATE"):
            yield

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Every query inside sees the same games."""
        with self._transaction("DEFERRED"):
            yield

    @contextmanager
    def playing(self) -> Iterator[None]:
        """The right to play the schedule. The kernel gives it up for a process that is killed."""
        with (self.folder / "playing.lock").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Refused(
                    f"The ladder in {self.folder} is already being played. Add a bot to it with "
                    "`facedown submit`, or start another with --dir."
                ) from None
            yield

    def snapshot_folder(self, digest: str) -> Path:
        return self.folder / "bots" / digest

    @contextmanager
    def _transaction(self, kind: str) -> Iterator[None]:
        if self.db.in_transaction:
            yield
            return
        with self.db:
            self.db.execute(f"BEGIN {kind}")
            yield


def ladder_game(folder: Path) -> str | None:
    """The game of the ladder in `folder`, if there is one."""
    if not (folder / LADDER_FILE).exists():
        return None
    with Ladder.open(folder) as ladder:
        return ladder.settings.game_name


def _connect(folder: Path) -> sqlite3.Connection:
    db = sqlite3.connect(folder / LADDER_FILE, timeout=_WAIT_SECONDS, isolation_level=None)
    try:
        db.execute("PRAGMA synchronous = FULL")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_NOTADB:
            raise
        raise _not_a_ladder(folder) from None
    return db


def _format(db: sqlite3.Connection, folder: Path) -> int:
    """0 for a file whose making was interrupted."""
    application, version, tables = db.execute(
        "SELECT * FROM pragma_application_id, pragma_user_version, (SELECT count(*) FROM "
        "sqlite_schema)"
    ).fetchone()
    if tables and application != _APPLICATION_ID:
        raise _not_a_ladder(folder)
    if version > FORMAT:
        raise Refused(
            f"The ladder in {folder} has format {version}, and this Facedown reads up to {FORMAT}. "
            "Upgrade it."
        )
    return int(version)


def _not_a_ladder(folder: Path) -> Refused:
    return Refused(
        f"{folder / LADDER_FILE} is not a Facedown ladder. Choose another folder with --dir."
    )
