"""Every meeting of every deal, as columns that NumPy can sum."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from itertools import chain, pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ratings.places import EVERYONE, Deals

Floats = NDArray[np.floating]
Indices = NDArray[np.intp]

# How many entries at a time get a row with a column for every bot. This bounds the memory.
BLOCK = 1024


@dataclass(frozen=True)
class Meetings:
    """A row per meeting, in order of `entry`, which numbers the `Deals` that it came from.

    `first` and `second` are positions in `bots`, which holds the caller's indices in order.
    `counts_for` is one of those indices, or EVERYONE.
    """

    bots: Indices
    entry: Indices
    first: Indices
    second: Indices
    score: Floats
    games: Floats
    times: Floats
    counts_for: Floats

    @classmethod
    def of(cls, deals: Iterable[Deals]) -> Self:
        entries = list(deals)
        entry = np.repeat(np.arange(len(entries)), [len(alike.meetings) for alike in entries])
        times = np.array([alike.times for alike in entries], float)[entry]
        cells = chain.from_iterable(chain.from_iterable(alike.meetings for alike in entries))
        table = np.fromiter(cells, float).reshape(-1, 5)
        first, second, score, games, counts_for = table.T
        corrects = counts_for != EVERYONE
        sound = (corrects | (score >= 0) & (score <= games)) & (times >= 0)
        if not sound.all():
            raise ValueError(
                f"{entries[entry[sound.argmin()]]} is impossible: "
                "give a score from 0 to the number of games, and times from 0 up"
            )
        telling = (first != second) & ((games > 0) | corrects & (score != 0)) & (times > 0)
        bots, (first, second) = np.unique(
            table[:, :2][telling].T.astype(np.intp), return_inverse=True
        )
        columns = (column[telling] for column in (score, games, times, counts_for))
        return cls(bots, entry[telling], first, second, *columns)

    def forfeiters(self) -> list[int]:
        """The bots that have corrections of their own."""
        return [int(bot) for bot in np.unique(self.counts_for) if bot != EVERYONE]

    def counting_for(self, bot: int) -> Self:
        return self._rows((self.counts_for == EVERYONE) | (self.counts_for == bot))

    def _rows(self, rows: NDArray[np.bool_]) -> Self:
        columns = {each.name: getattr(self, each.name)[rows] for each in fields(self)[1:]}
        return replace(self, **columns)

    def groups(self) -> Iterator[Self]:
        """The meetings of each set of bots that met, even through others."""
        lowest = np.arange(len(self.bots))
        while (lowest[self.first] != lowest[self.second]).any():
            np.minimum.at(lowest, self.first, lowest[self.second])
            np.minimum.at(lowest, self.second, lowest[self.first])
            lowest = lowest[lowest]
        for root in np.unique(lowest):
            members = lowest == root
            position = members.cumsum() - 1
            theirs = self._rows(members[self.first])
            first, second = position[theirs.first], position[theirs.second]
            yield replace(theirs, bots=self.bots[members], first=first, second=second)

    def wins(self) -> Floats:
        """How often the bot of each row beat the bot of each column."""
        wins = np.zeros((len(self.bots), len(self.bots)))
        np.add.at(wins, (self.first, self.second), self.times * self.score)
        np.add.at(wins, (self.second, self.first), self.times * (self.games - self.score))
        return wins

    def deals(self) -> Floats:
        """How many deals each bot played."""
        seated = np.concatenate([self.first, self.second])
        _, once = np.unique(np.tile(self.entry, 2) * len(self.bots) + seated, return_index=True)
        deals = np.zeros(len(self.bots))
        np.add.at(deals, seated[once], np.tile(self.times, 2)[once])
        return deals

    def games_per_meeting(self) -> float:
        return float(np.average(self.games, weights=self.times * (self.games > 0)))

    def scatter(self, chances: Floats) -> Floats:
        """The covariance of the bots' total wins, from how far each deal fell from `chances`."""
        surplus = np.sqrt(self.times) * (self.score - self.games * chances[self.first, self.second])
        scatter = np.zeros_like(chances)
        starts = np.flatnonzero(np.diff(self.entry // BLOCK, prepend=-1, append=-1))
        for start, stop in pairwise(starts):
            rows = slice(start, stop)
            entry = self.entry[rows] - self.entry[start]
            by_deal = np.zeros((entry[-1] + 1, len(self.bots)))
            np.add.at(by_deal, (entry, self.first[rows]), surplus[rows])
            np.add.at(by_deal, (entry, self.second[rows]), -surplus[rows])
            scatter += by_deal.T @ by_deal
        return scatter
