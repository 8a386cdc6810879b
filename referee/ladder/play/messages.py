"""What a worker is asked to play, what it sends back, and how that is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from facedown.v1.record_pb2 import KIND_LADDER, DealRecords, Kind
from referee.arena.deal import Deal
from referee.arena.events import Event
from referee.arena.faults import fault_name
from referee.arena.table import Table
from referee.arena.timing import Timing
from referee.bots.run.limits import Limits
from referee.bots.run.program import Program
from referee.games import Game
from referee.ladder.bot import Bot
from referee.ladder.results import deal_result
from referee.ladder.settings import Settings
from referee.ladder.store import deals, forfeits, tallies
from referee.ladder.store.deals import PlayedDeal
from referee.ladder.store.ladder import Ladder
from referee.ladder.tally import Sums, Tally
from referee.ladder.worths import worths


class WorkerConfig(NamedTuple):
    """All that a worker is told of a ladder. Its key is no part of that."""

    game: str
    rules: bytes
    limits: Limits

    @classmethod
    def of(cls, settings: Settings) -> Self:
        return cls(settings.game_name, settings.rules, settings.limits)


class Batch(NamedTuple):
    """More deals for a worker, if it has room for any. It answers each batch with an Update."""

    deals: Sequence[Deal]
    programs: Mapping[str, Program]
    residents: frozenset[str]
    """The bots whose processes stay. Any others are in none of its deals, and are ended."""
    most_tables: Mapping[str, int]
    """For the bots whose tables have been halved."""
    unsaved: Mapping[str, Bot] = {}
    """Those of the programs that are no version in the ladder, for a cluster to build."""


class Forfeited(NamedTuple):
    bot: str
    fault: str
    game: str
    message: str


@dataclass
class Update:
    """What has happened at a worker since its last update."""

    deals: list[PlayedDeal] = field(default_factory=list)
    games: int = 0
    decisions: int = 0
    sums: Sums = field(default_factory=dict)
    forfeits: list[Forfeited] = field(default_factory=list)
    output: dict[str, bytes] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    absent: dict[str, str] = field(default_factory=dict)
    observers: set[str] = field(default_factory=set)
    most_tables: dict[str, int] = field(default_factory=dict)
    timings: dict[str, Timing] = field(default_factory=dict)
    usual_turns: float = 0
    """Of one game, for when none has ended yet."""

    def add(self, game: Game, rules: bytes, tables: Sequence[Table], tally: Tally) -> None:
        """Take in the tables of a finished deal."""
        deal, message, records = tables[0].deal, DealRecords(), []
        for table in tables:
            records.append(record := message.records.add())
            table.write(record, game.name, rules)
            record.worths.extend(worths(game, rules, table, record))
            tally.add_game(game, record, table.lineup, table.state)
            self.decisions += table.decisions
            for forfeit in table.forfeits:
                bot, fault = table.lineup[forfeit.seat], fault_name(forfeit.fault)
                self.forfeits.append(Forfeited(bot, fault, record.id, forfeit.message))
        bots = tuple(sorted(deal.everyone if deal.single else deal.bots))
        result = deal_result(bots, records)
        tally.add_deal(bots, result)
        self.games += len(tables)
        packed = deals.pack(message)
        self.deals.append(PlayedDeal(deal.pairing, deal.number, result, deal.independent, packed))

    def store(self, ladder: Ladder, kind: Kind) -> None:
        """All of it or none. If two comparisons play one deal, the first to store it stands."""
        db = ladder.db
        with ladder.writing():
            if kind == KIND_LADDER:
                deals.add_deals(db, self.deals)
                tallies.add_sums(db, self.sums)
                forfeits.add_forfeits(db, [(f.bot, f.fault, f.message) for f in self.forfeits])
            else:
                new = [
                    deal for deal in self.deals if not deals.deal_id(db, deal.pairing, deal.number)
                ]
                deals.add_deals(db, new)
