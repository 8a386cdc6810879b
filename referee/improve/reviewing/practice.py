"""The games to review: those that a bot has played, and new ones if they are too few."""

import math
from itertools import filterfalse, islice

from facedown.v1.record_pb2 import KIND_COMPARE, Record
from referee.arena.deal import Deal
from referee.errors import Refused
from referee.improve.cast import Cast
from referee.improve.matchup import series_of
from referee.ladder.play.coordinator import Coordinator
from referee.ladder.play.pool import WorkerPool
from referee.ladder.play.schedule import Pairing, make_deal, outstanding
from referee.ladder.records import Filter, Search
from referee.ladder.watcher import Watcher
from referee.ladder.worths import is_single_hand


class _Practice(Coordinator):
    """Each game has cards of its own, which no comparison of the two bots has."""

    kind = KIND_COMPARE

    def __init__(self, cast: Cast, games: int, pool: WorkerPool, watcher: Watcher) -> None:
        super().__init__(cast.ladder, watcher, pool)
        self.programs, sides = cast.programs, cast.ladder.settings.sides
        bots = tuple(sorted([cast.new.label, *[cast.old.label] * (sides - 1)]))
        self._series = series_of([cast.new.label], [cast.old.label], "games")
        (pairing,) = outstanding(self.ladder, self.kind, [bots], 10**9, self._series)
        pairing.deals = max(pairing.highest, pairing.progress + math.ceil(games / sides))
        self.schedule([pairing])

    def refresh(self) -> None:
        for bot, cause in self.absent.items():
            raise Refused(f"There is nothing to review, because {bot} {cause}")

    def _deal(self, pairing: Pairing, number: int) -> Deal:
        key, cards = self.ladder.settings.key, [self._series]
        deal = make_deal(key, self.kind, pairing.id, pairing.bots, number, cards)
        return deal._replace(independent=True, partner=self._partner_label)


async def games_of(cast: Cast, wanted: int, pool: WorkerPool, watcher: Watcher) -> list[Record]:
    """The latest of the cast's new bot. Any that it lacks are played against the old one."""
    if lacking := wanted - len(records := _stored_games(cast, wanted)):
        await _Practice(cast, lacking, pool, watcher).run()
        return _stored_games(cast, wanted)
    return records


def _stored_games(cast: Cast, most: int) -> list[Record]:
    records = Search(cast.ladder, Filter(cast.new.label)).games("newest")
    return [*islice(filterfalse(is_single_hand, records), most)]
