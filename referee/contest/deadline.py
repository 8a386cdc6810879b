"""When a ladder stops taking uploads. It is remembered, so that no restart reopens a contest."""

import re
from datetime import UTC, datetime

from referee.errors import Refused
from referee.ladder.store.ladder import Ladder

NEVER = "never"


def read_deadline(text: str) -> datetime | None:
    """A time with no zone is this machine's. A date alone is refused: its hour would be a guess."""
    if text.strip().casefold() == NEVER:
        return None
    try:
        if re.search(r"\d[ Tt]\d\d:", text):
            return datetime.fromisoformat(text.strip().upper()).astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise Refused(
        f"{text!r} is not a date and a time. Write it like '2030-06-01 17:00' or "
        f"2030-06-01T17:00+02:00, or write {NEVER}."
    )


def deadline(ladder: Ladder) -> datetime | None:
    row = ladder.db.execute("SELECT closes FROM deadline").fetchone()
    return datetime.fromisoformat(row[0]) if row else None


def set_deadline(ladder: Ladder, closes: datetime | None) -> None:
    with ladder.writing():
        ladder.db.execute("DELETE FROM deadline")
        if closes:
            ladder.db.execute("INSERT INTO deadline VALUES (?)", (stamp(closes),))


def stamp(time: datetime) -> str:
    """As the store writes a time. Stamps sort as their times do."""
    return time.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def show_time(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%d %H:%M UTC")
