"""The sums by bot."""

from collections import defaultdict

from referee.ladder.store.database import Database
from referee.ladder.tally import Sum, Sums, Topic


def add_sums(db: Database, sums: Sums) -> None:
    db.run_for_each(
        """INSERT INTO tallies (topic, bot, name, amount, chances) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE
        SET amount = amount + excluded.amount, chances = chances + excluded.chances""",
        [(*key, *total) for key, total in sums.items()],
    )


def stored_sums(db: Database, topic: Topic) -> dict[str, dict[str, Sum]]:
    """By bot and then name. A bot with none has an empty entry."""
    sums: dict[str, dict[str, Sum]] = defaultdict(dict)
    rows = db.run("SELECT bot, name, amount, chances FROM tallies WHERE topic = ?", topic)
    for bot, name, amount, chances in rows:
        sums[bot][name] = Sum(amount, chances)
    return sums
