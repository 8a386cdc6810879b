"""All that ratings by score need to know of a pairing's deals."""

from dataclasses import dataclass
from typing import Self

from ratings.results import DealResult


@dataclass
class ScoreSums:
    """Exact sums, so the order of the deals leaves no trace.

    A bot's total in a deal is its score over all of that deal's games.
    """

    deals: int
    totals: list[int]
    """For each bot of the pairing."""
    products: list[list[int]]
    """Of each two bots' totals."""
    widest: int = 0
    """The total that lay furthest from zero."""

    @classmethod
    def empty(cls, bots: int) -> Self:
        return cls(0, [0] * bots, [[0] * bots for _ in range(bots)])

    def add(self, deal: DealResult) -> None:
        totals = [sum(finish.score for finish in own) for own in zip(*deal, strict=True)]
        self.deals += 1
        self.widest = max(self.widest, *map(abs, totals))
        for bot, total in enumerate(totals):
            self.totals[bot] += total
            for other, theirs in enumerate(totals):
                self.products[bot][other] += total * theirs
