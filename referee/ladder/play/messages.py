"""What a worker is asked to play, what it sends back, and how that is stored."""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from facedown.v1.record_pb2 import KIND_LADDER, Duplicate, Kind
from referee.arena.deal import Deal
from referee.arena.events import Event
from referee.arena.faults import fault_name
from referee.arena.running_bot import Cost
from referee.arena.table import Table
from referee.bots.run.limits import Limits
from referee.bots.run.program import Program
from referee.games import Game
from referee.ladder import results
from referee.ladder.settings import Settings
from referee.ladder.store.ladder import Ladder
from referee.ladder.tally import Sums, Tally, store_sums


class WorkerConfig(NamedTuple):
    """All that a worker is told of a ladder. Its key is no part of that."""

    game: str
    rules: bytes
    limits: Limits

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.game_name, settings.rules, settings.limits)


class Batch(NamedTuple):
    deals: Sequence[Deal]
    programs: Mapping[str, Program]
    keep: frozenset[str]
    """The bots whose processes stay. Any others finish their games and are ended first."""
    most_tables: Mapping[str, int]
    """For the bots whose tables have been halved."""


class PlayedDeal(NamedTuple):
    pairing: int
    number: int
    places: str
    duplicate: bytes


class Forfeited(NamedTuple):
    bot: str
    fault: str
    game: str
    message: str


@dataclass
class Report:
    """What has happened since the last report."""

    deals: list[PlayedDeal] = field(default_factory=list)
    games: int = 0
    decisions: int = 0
    sums: Sums = field(default_factory=dict)
    forfeits: list[Forfeited] = field(default_factory=list)
    output: dict[str, bytes] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    absent: dict[str, str] = field(default_factory=dict)
    most_tables: dict[str, int] = field(default_factory=dict)
    costs: dict[str, Cost] | None = None
    """Set in the last report of a batch."""

    def add(self, game: Game, rules: bytes, tables: Sequence[Table], tally: Tally) -> None:
        """Take in the tables of a finished deal."""
        deal, duplicate = tables[0].deal, Duplicate()
        for table in tables:
            record = duplicate.records.add()
            table.write(record, game.name, rules)
            tally.add_game(record, table.lineup, table.state)
            self.decisions += record.decisions
            if forfeit := table.forfeit:
                bot = table.lineup[forfeit.seat]
                self.forfeits.append(
                    Forfeited(bot, fault_name(forfeit.fault), record.id, forfeit.message)
                )
        bots = tuple(sorted(set(deal.bots)))
        places = results.places(bots, duplicate.records)
        tally.add_deal(bots, places)
        self.games += len(tables)
        self.deals.append(
            PlayedDeal(deal.pairing, deal.number, places, _compress(duplicate.SerializeToString()))
        )


def _compress(data: bytes) -> bytes:
    """Setting up zlib's default tables would take longer than compressing a deal does."""
    packer = zlib.compressobj(level=2, wbits=13, memLevel=5)
    return packer.compress(data) + packer.flush()


def store_report(ladder: Ladder, report: Report, kind: Kind) -> None:
    """All of it or none. If two comparisons play one deal, the first to store it stands."""
    db = ladder.db
    with ladder.writing():
        for pairing, number, places, duplicate in report.deals:
            stored = "SELECT 1 FROM deals WHERE pairing = ? AND number = ?"
            if kind != KIND_LADDER and db.execute(stored, (pairing, number)).fetchone():
                continue
            (result,) = db.execute(
                """INSERT INTO results (pairing, places, deals) VALUES (?, ?, 1)
                ON CONFLICT DO UPDATE SET deals = deals + 1 RETURNING id""",
                (pairing, places),
            ).fetchone()
            deal = db.execute("INSERT INTO deals VALUES (NULL, ?, ?, ?)", (pairing, number, result))
            db.execute("INSERT INTO records VALUES (?, ?)", (deal.lastrowid, duplicate))
        if kind == KIND_LADDER:
            store_sums(ladder, report.sums)
            examples = [(each.bot, each.fault, each.message) for each in report.forfeits]
            db.executemany("INSERT OR IGNORE INTO examples VALUES (?, ?, ?)", examples)
