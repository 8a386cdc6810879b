"""The generations of each search for parameters, from which `tune` resumes."""

from referee.ladder.store.database import Database


def generations(db: Database, search: str) -> list[str]:
    rows = db.run("SELECT trials FROM generations WHERE search = ? ORDER BY number", search)
    return [text for (text,) in rows]


def add_generation(db: Database, search: str, number: int, trials: str) -> None:
    db.run("INSERT OR REPLACE INTO generations VALUES (?, ?, ?)", search, number, trials)
