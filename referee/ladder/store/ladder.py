"""A ladder's folder: making it, opening it, and its settings."""

import fcntl
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import astuple, replace
from pathlib import Path
from typing import Self

from referee.bots.source.snapshot import LADDER_FILE
from referee.errors import Refused
from referee.ladder.settings import RequestedSettings, Settings
from referee.ladder.store.database import FORMAT, Database

_LOCK_FILE = "playing.lock"
_OWN_FILES = (*(LADDER_FILE + ending for ending in ("", "-journal", "-wal", "-shm")), _LOCK_FILE)
_OWN_FOLDERS = ("bots", "logs")


class Ladder:
    """An open ladder. Any number may read and write at once; `playing` is for one at a time."""

    def __init__(self, folder: Path, db: Database, cleanup: ExitStack) -> None:
        self.folder, self.db = folder, db
        self.snapshots = folder / "bots"
        self.settings = self.read_settings()
        self._cleanup = cleanup.pop_all()

    @classmethod
    def find(cls, folder: Path) -> Self | None:
        """The ladder in `folder`, or None if one could be made there."""
        # Listed first, because the file comes first when another command is making the ladder.
        is_taken = folder.is_file() or any(folder.glob("[!.]*"))
        if not (folder / LADDER_FILE).exists():
            if is_taken:
                raise Refused(
                    f"{folder} is not a ladder, and is not empty. Choose another folder with --dir."
                )
            return None
        with ExitStack() as cleanup:
            db = _connect(folder, cleanup)
            return cls(folder, db, cleanup) if db else None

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
        with closing(Database(folder / LADDER_FILE)) as db:
            db.run("PRAGMA page_size = 32768")  # A page of 4,096 would waste a third on records.
            with db.transaction("IMMEDIATE"):
                if not db.format():
                    db.lay_out()
                    _write_settings(db, settings)
        return cls.open(folder)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._cleanup.close()

    def read_settings(self) -> Settings:
        """As they are now. Another command may have changed some since it was opened."""
        settings = Settings(*self.db.run("SELECT * FROM settings")[0])
        return replace(settings, seeded=bool(settings.seeded), trusts=bool(settings.trusts))

    def adjust(self, requested: RequestedSettings) -> None:
        """Take on the settings that a ladder can change, and refuse the others."""
        with self.writing():
            stored = self.read_settings()
            self.settings = requested.for_ladder(stored, self.folder)
            if self.settings != stored:
                _write_settings(self.db, self.settings)

    def edition(self) -> int:
        """A number that changes whenever another connection has written."""
        return int(self.db.value("PRAGMA data_version"))

    def writing(self) -> AbstractContextManager[None]:
        """All that is written inside is stored, or none of it."""
        return self.db.transaction("IMMEDIATE")

    def reading(self) -> AbstractContextManager[None]:
        """Every query inside sees the same games. None is stored meanwhile, so be brief."""
        return self.db.transaction("DEFERRED")

    @contextmanager
    def playing(self) -> Iterator[None]:
        """The right to play the schedule. The kernel gives it up for a process that is killed."""
        with (self.folder / _LOCK_FILE).open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Refused(
                    f"The ladder in {self.folder} is already being played. Add a bot to it with "
                    "`facedown submit`, or start another with --dir."
                ) from None
            yield


def ladder_game(folder: Path) -> str | None:
    """The game of the ladder in `folder`, if there is one."""
    if not (folder / LADDER_FILE).exists():
        return None
    with Ladder.open(folder) as ladder:
        return ladder.settings.game_name


def check_output(path: Path, ladder: Path) -> None:
    """Refuse a place to write that belongs to `ladder`, or to any other, by whatever link."""
    real, file = path.resolve(), ladder / LADDER_FILE
    is_own = real.exists() and file.exists() and real.samefile(file)
    for place in (real, *real.parents):
        is_named = place.name.casefold() in (*_OWN_FILES, *_OWN_FOLDERS)
        if is_own or (is_named and (place.parent / LADDER_FILE).exists()):
            raise Refused(f"{path} is part of a ladder, and is left as it is. Name another place.")


def _write_settings(db: Database, settings: Settings) -> None:
    row = astuple(settings)
    db.run("DELETE FROM settings")
    db.run(f"INSERT INTO settings VALUES ({', '.join('?' * len(row))})", *row)


def _connect(folder: Path, cleanup: ExitStack) -> Database | None:
    """In the current format. None if the making of the file was interrupted."""
    file = folder / LADDER_FILE
    is_read_only = not (os.access(folder, os.W_OK) and os.access(file, os.W_OK))
    db = cleanup.enter_context(closing(Database(file)))
    try:
        version = db.format()
    except sqlite3.OperationalError:
        if not is_read_only:
            raise
    else:
        if version in (0, FORMAT):
            return db if version else None
    db.close()

    from referee.ladder.store.migration import migrate

    if is_read_only:  # Upgrading it, or undoing a write that a kill cut short, takes a copy.
        scratch = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="facedown-")))
        for part in folder.glob(f"{LADDER_FILE}*"):
            shutil.copyfile(part, scratch / part.name)
        file = scratch / LADDER_FILE
    migrate(file, folder)
    db = cleanup.enter_context(closing(Database(file)))
    db.run(f"PRAGMA query_only = {is_read_only}")
    return db
