"""The table of pairings, and which of their deals are stored."""

from collections.abc import Sequence
from typing import NamedTuple

from facedown.v1.record_pb2 import Kind
from referee.ladder.store.database import Database


class StoredPairing(NamedTuple):
    kind: Kind
    bots: tuple[str, ...]


def all_pairings(db: Database) -> dict[int, StoredPairing]:
    rows = db.run("SELECT id, kind, bots FROM pairings")
    return {id: StoredPairing(kind, tuple(bots.split())) for id, kind, bots in rows}


def known_ids(db: Database, kind: Kind, series: str = "") -> dict[tuple[str, ...], int]:
    rows = db.run("SELECT id, bots FROM pairings WHERE kind = ? AND series = ?", kind, series)
    return {tuple(bots.split()): id for id, bots in rows}


def known_series(db: Database) -> list[str]:
    return [
        series for (series,) in db.run("SELECT DISTINCT series FROM pairings WHERE series > ''")
    ]


def pairing_ids(
    db: Database, kind: Kind, pairings: Sequence[tuple[str, ...]], series: str = ""
) -> list[int]:
    """Each pairing's id, which is given out when it is first scheduled."""
    ids = known_ids(db, kind, series)
    if new := [(kind, " ".join(bots), series) for bots in pairings if bots not in ids]:
        with db.transaction("IMMEDIATE"):
            db.run_for_each(
                "INSERT OR IGNORE INTO pairings (kind, bots, series) VALUES (?, ?, ?)", new
            )
        ids = known_ids(db, kind, series)
    return [ids[bots] for bots in pairings]


def stored_numbers(db: Database, pairing: int, deals: int) -> tuple[int, list[int]]:
    """Among its first `deals`, the highest that is stored, and those below it that are not."""
    stored = "FROM deals WHERE pairing = ? AND number <= ?"
    ((count, highest),) = db.run(
        f"SELECT count(*), ifnull(max(number), 0) {stored}", pairing, deals
    )
    if count == highest:
        return highest, []
    numbers = {number for (number,) in db.run(f"SELECT number {stored}", pairing, highest)}
    return highest, [number for number in range(1, highest) if number not in numbers]


def begin_single_game(db: Database, pairing: int) -> int:
    """Its number, which is never given again, so that no game repeats another's cards."""
    return int(
        db.value("UPDATE pairings SET plays = plays + 1 WHERE id = ? RETURNING plays", pairing)
    )
