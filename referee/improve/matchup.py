"""Who meets whom in a comparison, and on which cards."""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import cycle, islice
from typing import NamedTuple, Self

from facedown.v1.record_pb2 import KIND_COMPARE
from referee.games import Method
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import known_ids, known_series


class Arm(NamedTuple):
    """One pairing of a comparison. The arms of one series have the same cards."""

    bots: tuple[str, ...]
    """The bot that is measured comes first."""
    series: str

    @property
    def pairing(self) -> tuple[str, ...]:
        return tuple(sorted(self.bots))


class Matchup(NamedTuple):
    new: str
    old: str
    rivals: tuple[str, ...]
    """Without any, the two play each other."""
    method: Method

    def arms(self, sides: int) -> list[Arm]:
        pair = sorted((self.new, self.old))
        if not self.rivals:
            series = "" if self.method == "games" else series_of(pair, (), self.method)
            return [Arm(tuple(pair), series)]
        return [
            Arm((bot, *table), series_of(pair, self.rivals, self.method, number))
            for number, table in enumerate(tables_of(self.rivals, sides))
            for bot in pair
        ]

    @classmethod
    def stored(cls, ladder: Ladder, new: str, old: str) -> set[Self]:
        """Each way in which these two have been compared."""
        pair, found = sorted((new, old)), set()
        if tuple(pair) in known_ids(ladder.db, KIND_COMPARE):
            found.add(cls(new, old, (), "games"))
        for bots, rivals, method, *_ in map(json.loads, known_series(ladder.db)):
            if bots == pair:
                found.add(cls(new, old, tuple(rivals), method))
        return found


def series_of(bots: Sequence[str], rivals: Sequence[str], method: Method, *table: int) -> str:
    return json.dumps([bots, rivals, method, *table])


def tables_of(rivals: Sequence[str], sides: int) -> list[tuple[str, ...]]:
    """The rivals that fill the other sides of each table. All are met equally often."""
    runs = (islice(cycle(rivals), first, first + sides - 1) for first in range(len(rivals)))
    return [*dict.fromkeys(tuple(sorted(run)) for run in runs)]


def copies(lineups: Sequence[Sequence[str]], bundled: Collection[str]) -> list[tuple[int, ...]]:
    """For deals with the same cards, which copy of each bot plays, so that none sees them twice.

    A bundled bot remembers nothing, so one of it is enough.
    """
    seen: Counter[str] = Counter()

    def next_copy(bot: str) -> int:
        seen[bot] += bot not in bundled
        return max(seen[bot] - 1, 0)

    return [tuple(map(next_copy, bots)) for bots in lineups]
