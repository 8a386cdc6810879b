"""The table of bots."""

from dataclasses import astuple
from typing import Any

from referee.ladder.bot import Bot, Source, Status
from referee.ladder.store.database import Database


def all_bots(db: Database) -> list[Bot]:
    """By name, and then from the oldest version."""
    return [*map(_bot, db.run("SELECT * FROM bots ORDER BY name, version"))]


def put_bot(db: Database, bot: Bot) -> None:
    db.run("INSERT OR REPLACE INTO bots VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", *astuple(bot))


def _bot(row: Any) -> Bot:
    name, version, digest, source, origin, nearby, trusted, saved, status, *more = row
    source, status = Source(source), Status(status)
    return Bot(name, version, digest, source, origin, nearby, bool(trusted), saved, status, *more)
