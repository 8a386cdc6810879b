"""How standings are worded and drawn, in the terminal and on a page alike."""

import csv
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple, Self, TextIO

from referee.escaping import for_spreadsheet
from referee.ladder.standings import Standing, Standings

# An interval may be enormous, and would squeeze all the others into a point.
_MOST_MARGIN = 300
_CSV_COLUMNS = (
    *(
        "name",
        "version",
        "status",
        "elo",
        "low",
        "high",
        "bound",
        "group",
        "best_rank",
        "worst_rank",
    ),
    *("games", "wins", "forfeits", "seconds_per_move", "withdrawn"),
)


def groups(bots: Sequence[Standing]) -> list[list[Standing]]:
    """Ratings can be compared only within a group. Unrated bots are listed with the last."""
    last = max((bot.group or 0 for bot in bots), default=0)
    return [
        list(group) for _, group in groupby(bots, lambda b: last if b.group is None else b.group)
    ]


def rank_text(bot: Standing) -> str:
    ranks = dict.fromkeys(rank for rank in (bot.best_rank, bot.worst_rank) if rank)
    return "–".join(map(str, ranks))


def rating_text(bot: Standing) -> str:
    """A perfect score says only how strong a bot is at least, or at most."""
    if bot.elo is None:
        return "unrated"
    return {"at least": f"≥ {bot.low:.0f}", "at most": f"≤ {bot.high:.0f}", None: f"{bot.elo:.0f}"}[
        bot.bound
    ]


def interval_text(bot: Standing, standings: Standings) -> str:
    if bot.label == standings.reference:
        return "reference"
    return "" if bot.elo is None else "a bound" if bot.bound else f"{bot.low:.0f} to {bot.high:.0f}"


def figure_text(bot: Standing, name: str) -> str:
    if name not in bot.figures:
        return ""
    return f"{bot.figures[name]:.1f}%" if name.endswith("%") else f"{bot.figures[name]:.2f}"


class Scale(NamedTuple):
    """The stretch of Elo over which intervals are drawn."""

    least: float
    most: float

    @classmethod
    def of(cls, bots: Sequence[Standing]) -> Self:
        elos = [bot.elo for bot in bots if bot.elo is not None] or [0]
        ends = [end for bot in bots for end in (bot.low, bot.high) if end is not None] or [0]
        return cls(
            max(min(ends), min(elos) - _MOST_MARGIN) - 1,
            min(max(ends), max(elos) + _MOST_MARGIN) + 1,
        )

    def marks(self, bot: Standing) -> tuple[float, float, float] | None:
        """Where a bot's low end, rating and high end fall, from 0 to 1."""
        if bot.low is None or bot.elo is None or bot.high is None:
            return None
        low = self.least if bot.bound == "at most" else bot.low
        high = self.most if bot.bound == "at least" else bot.high
        return self.at(low), self.at(bot.elo), self.at(high)

    def at(self, elo: float) -> float:
        return min(1, max(0, (elo - self.least) / (self.most - self.least)))


def standings_json(standings: Standings) -> dict[str, Any]:
    bots = [
        {**vars(bot), "against": {rival: vars(score) for rival, score in bot.against.items()}}
        for bot in standings.bots
    ]
    return {**vars(standings), "bots": bots}


def write_standings_csv(standings: Standings, out: TextIO) -> None:
    figures = sorted({name for bot in standings.bots for name in bot.figures})
    rows = csv.writer(out)
    rows.writerow([*_CSV_COLUMNS, *figures])
    for bot in standings.bots:
        cells = [*(getattr(bot, column) for column in _CSV_COLUMNS), *map(bot.figures.get, figures)]
        rows.writerow(for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in cells)
