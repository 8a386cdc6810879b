"""The tables of entrants, their sessions and their removals. Secrets are kept only as hashes."""

from dataclasses import dataclass

from referee.ladder.bot import Bot
from referee.ladder.store.database import Database

_MOST_SESSIONS = 20


@dataclass(frozen=True)
class Entrant:
    name: str
    organises: bool
    revoked: bool = False

    def may_inspect(self, bot: Bot) -> bool:
        """Whether they may see its source, output, tracebacks and notes."""
        return self.organises or bot.entrant == self.name


def all_entrants(db: Database) -> list[Entrant]:
    return _select(db, "true ORDER BY name")


def put_entrant(db: Database, entrant: Entrant, token_hash: bytes | None) -> None:
    row = entrant.name, token_hash, entrant.organises
    db.run("INSERT OR REPLACE INTO entrants VALUES (?, ?, ?)", *row)
    db.run(
        """DELETE FROM sessions
        WHERE NOT EXISTS (SELECT * FROM entrants WHERE token_hash = sessions.token_hash)"""
    )


def with_token(db: Database, token_hash: bytes) -> Entrant | None:
    return next(iter(_select(db, "token_hash = ?", token_hash)), None)


def with_cookie(db: Database, cookie_hash: bytes) -> Entrant | None:
    condition = "token_hash = (SELECT token_hash FROM sessions WHERE cookie_hash = ?)"
    return next(iter(_select(db, condition, cookie_hash)), None)


def add_session(db: Database, cookie_hash: bytes, token_hash: bytes) -> None:
    """A token's oldest sessions make way."""
    with db.transaction("IMMEDIATE"):
        db.run("INSERT INTO sessions VALUES (NULL, ?, ?)", cookie_hash, token_hash)
        db.run(
            """DELETE FROM sessions WHERE id IN
            (SELECT id FROM sessions WHERE token_hash = ? ORDER BY id DESC LIMIT -1 OFFSET ?)""",
            *(token_hash, _MOST_SESSIONS),
        )


def end_session(db: Database, cookie_hash: bytes) -> None:
    db.run("DELETE FROM sessions WHERE cookie_hash = ?", cookie_hash)


def all_removals(db: Database) -> dict[str, str]:
    return dict(db.run("SELECT entrant, bot FROM removals"))


def set_removal(db: Database, entrant: str, bot: str | None) -> None:
    db.run("DELETE FROM removals WHERE entrant = ?", entrant)
    if bot:
        db.run("INSERT INTO removals VALUES (?, ?)", entrant, bot)


def _select(db: Database, condition: str, *values: object) -> list[Entrant]:
    rows = db.run(f"SELECT name, organises, token_hash FROM entrants WHERE {condition}", *values)
    return [Entrant(name, bool(organises), hashed is None) for name, organises, hashed in rows]
