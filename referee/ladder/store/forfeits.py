"""Each bot's forfeits by cause: how many, and the first one's message."""

from collections.abc import Iterable
from typing import NamedTuple

from referee.ladder.causes import cause_of
from referee.ladder.store.database import Database

MOST_CAUSES = 10
"""Of one bot and fault. A bot chooses its tracebacks, so any more are counted together."""


class Cause(NamedTuple):
    message: str
    times: int


def add_forfeits(db: Database, forfeits: Iterable[tuple[str, str, str]]) -> None:
    """Each is a bot, the name of its fault, and the message."""
    db.run_for_each(
        f"""INSERT INTO causes
        SELECT ?1, ?2, iif(count(*) < {MOST_CAUSES} OR max(cause = ?3), ?3, ''), 1, ?4
        FROM causes WHERE bot = ?1 AND fault = ?2
        ON CONFLICT DO UPDATE SET times = times + 1""",
        [(bot, fault, cause_of(fault, message), message) for bot, fault, message in forfeits],
    )


def causes(db: Database, bot: str) -> list[Cause]:
    """The commonest first."""
    rows = db.run("SELECT message, times FROM causes WHERE bot = ? ORDER BY times DESC", bot)
    return [Cause(*row) for row in rows]
