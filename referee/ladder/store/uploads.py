"""The table of uploads, the deadline for them, and the address to which they are sent."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from referee.ladder.store.database import Database
from referee.stamps import stamp

Account = list[dict[str, Any]]
"""The events of a check, as its entrant is sent them."""


@dataclass(frozen=True)
class Upload:
    id: int
    entrant: str
    file: str
    name: str
    arrived: str
    bot: str | None = None
    is_checked: bool = False


def add_upload(
    db: Database, entrant: str, file: str, name: str, content: bytes, arrived: datetime
) -> Upload:
    row = entrant, file, name, stamp(arrived)
    sql = "INSERT INTO uploads VALUES (NULL, ?, ?, ?, ?, NULL, NULL, ?) RETURNING id"
    return Upload(db.value(sql, *row, content), *row)


def all_uploads(db: Database, entrant: str | None = None) -> list[Upload]:
    """One entrant's or everyone's, oldest first."""
    return _select(db, "entrant = coalesce(?, entrant)", entrant)


def waiting_uploads(db: Database) -> list[Upload]:
    """Those that are still to be checked, or whose check the referee failed to finish."""
    return _select(db, "typeof(content) = 'blob'")


def upload_content(db: Database, upload: Upload) -> bytes:
    return bytes(db.value("SELECT content FROM uploads WHERE id = ?", upload.id))


def conclude(
    db: Database, upload: Upload, bot: str | None, account: Account, *, keep: bool = False
) -> None:
    """One that is kept goes on waiting, unless its entrant enters a later one."""
    with db.transaction("IMMEDIATE"):
        db.run(
            "UPDATE uploads SET bot = ?, account = ?, content = iif(?, content, NULL) WHERE id = ?",
            *(bot, json.dumps(account), keep, upload.id),
        )
        if bot:
            db.run(
                "UPDATE uploads SET content = NULL WHERE entrant = ? AND id < ? AND bot IS NULL",
                *(upload.entrant, upload.id),
            )


def account(db: Database, upload: Upload) -> Account:
    """Of an upload whose check has ended."""
    return list(json.loads(db.value("SELECT account FROM uploads WHERE id = ?", upload.id)))


def deadline(db: Database) -> datetime | None:
    closes = db.value("SELECT closes FROM deadline")
    return datetime.fromisoformat(closes) if closes else None


def set_deadline(db: Database, closes: datetime | None) -> None:
    with db.transaction("IMMEDIATE"):
        db.run("DELETE FROM deadline")
        if closes:
            db.run("INSERT INTO deadline VALUES (?)", stamp(closes))


def site_url(db: Database) -> str | None:
    url: str | None = db.value("SELECT url FROM site")
    return url


def set_site_url(db: Database, url: str) -> None:
    with db.transaction("IMMEDIATE"):
        db.run("DELETE FROM site")
        db.run("INSERT INTO site VALUES (?)", url)


def _select(db: Database, condition: str, *values: object) -> list[Upload]:
    rows = db.run(
        f"""SELECT id, entrant, file, name, arrived, bot, account IS NOT NULL FROM uploads
        WHERE {condition} ORDER BY id""",
        *values,
    )
    return [Upload(*row) for row in rows]
