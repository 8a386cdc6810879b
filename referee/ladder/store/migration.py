"""Bringing a ladder of format 1 up to date, in one transaction."""

import fcntl
import os
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from facedown.v1.record_pb2 import KIND_LADDER
from ratings import DealResult, Finish
from referee.arena.faults import fault_name
from referee.bots.run.limits import Limits
from referee.errors import Refused
from referee.ladder.results import deal_result, has_forfeit
from referee.ladder.store import deals, forfeits, tallies
from referee.ladder.store.database import FORMAT, Database
from referee.ladder.store.pairings import all_pairings
from referee.ladder.tally import Tally, Topic
from referee.progress import counting

_DEALS_AT_A_TIME = 2000
_PATIENCE_SECONDS = 5
_RESHAPED = ("settings", "bots", "pairings", "results", "deals")


def migrate(file: Path, folder: Path) -> None:
    """`folder` is what the user calls the ladder."""
    with ExitStack() as held:
        held.callback(os.close, lock := os.open(file.parent, os.O_RDONLY))
        fcntl.flock(lock, fcntl.LOCK_EX)  # Two commands would each wait for the other to let go.
        db = held.enter_context(closing(Database(file)))
        if db.format() == FORMAT:
            return
        _leave_wal(db, folder)
        db.run("PRAGMA legacy_alter_table = ON")  # So that references stay with the name.
        with db.transaction("EXCLUSIVE"):
            for table in _RESHAPED:
                db.run(f"ALTER TABLE {table} RENAME TO old_{table}")
            db.run("ALTER TABLE records RENAME COLUMN duplicate TO games")
            db.lay_out()
            _copy_with_new_columns(db)
            _work_out_results(db, f"Upgrading the ladder in {folder} to format {FORMAT}")
            for table in _RESHAPED:
                db.run(f"DROP TABLE old_{table}")
            db.run("DROP TABLE examples")


def _leave_wal(db: Database, folder: Path) -> None:
    """This moves the log's games into the file, which is then still a sound one of format 1."""
    limit = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            db.run("PRAGMA journal_mode = DELETE")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
        if time.monotonic() > limit:
            raise Refused(
                f"The ladder in {folder} needs upgrading, and an older Facedown or another "
                "program has it open. Stop that first."
            )
        time.sleep(0.05)


def _copy_with_new_columns(db: Database) -> None:
    db.run("INSERT INTO settings SELECT *, NULL, '', 0, ? FROM old_settings", Limits.start_time)
    db.run(
        """INSERT INTO bots SELECT *, iif(source = 'upload', substr(origin, ?), NULL), ''
        FROM old_bots""",
        len("entrant ") + 1,
    )
    db.run("INSERT INTO pairings SELECT *, '' FROM old_pairings")
    db.run("UPDATE bots SET source = 'archive' WHERE source = 'path' AND origin LIKE '%.zip'")


def _work_out_results(db: Database, words: str) -> None:
    """From the records, since format 1's own tallies were wrong for ten sides or more."""
    pairings, tally, last = all_pairings(db), Tally(), 0
    with counting(words, db.value("SELECT count(*) FROM old_deals")) as advance:
        while rows := db.run(
            """SELECT old_deals.id, old_deals.pairing, number, places, games FROM old_deals
            JOIN old_results ON old_results.id = result LEFT JOIN records ON deal = old_deals.id
            WHERE old_deals.id > ? ORDER BY old_deals.id LIMIT ?""",
            last,
            _DEALS_AT_A_TIME,
        ):
            found = {}
            for last, pairing, number, places, blob in rows:
                kind, bots = pairings[pairing]
                result = _result(bots, places, blob)
                found[last] = deals.PlayedDeal(pairing, number, result, False, b"")
                if kind == KIND_LADDER:
                    tally.add_deal(bots, result)
                    if any(map(has_forfeit, result)):
                        _count_causes(db, blob)
            deals.add_results(db, found)
            advance(len(rows))
    db.run("DELETE FROM tallies WHERE topic IN (?, ?)", Topic.WINS, Topic.FINISHED)
    tallies.add_sums(db, tally.sums())


def _count_causes(db: Database, blob: bytes | None) -> None:
    with suppress(deals.Damaged, ValueError, LookupError):
        found = [
            (record.seats[each.seat], fault_name(each.fault), each.message)
            for record in deals.unpack(blob)
            for each in record.forfeits
        ]
        forfeits.add_forfeits(db, found)


def _result(bots: tuple[str, ...], places: str, blob: bytes | None) -> DealResult:
    """A damaged record keeps the places that format 1 had for it: a word for each game, and in
    that a digit for each bot, or F for a forfeit."""
    try:
        return deal_result(bots, deals.unpack(blob))
    except (deals.Damaged, ValueError, LookupError):
        return tuple(
            tuple(
                Finish(side, len(bots) if mark == "F" else int(mark), 0, mark == "F")
                for side, mark in enumerate(word[: len(bots)])
            )
            for word in places.split()
        )
