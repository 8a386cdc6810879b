"""How standings are worded and drawn, in the terminal and on a page alike."""

import csv
import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple, Self, TextIO

from referee.escaping import for_spreadsheet
from referee.ladder.standings import Standing, Standings

_CSV_COLUMNS = (
    *("name", "version", "status", "elo", "low", "high", "bound", "group", "best_rank"),
    *("worst_rank", "games", "wins", "forfeits", "seconds_per_move", "withdrawn"),
)
# An interval may be enormous, and would squeeze all the others into a point.
_MOST_ELO_MARGIN = 300


def groups(bots: Sequence[Standing]) -> list[list[Standing]]:
    """Ratings can be compared only within a group. Unrated bots are listed with the last."""
    last = max((bot.group or 0 for bot in bots), default=0)
    return [
        list(group) for _, group in groupby(bots, lambda b: last if b.group is None else b.group)
    ]


def rank_text(bot: Standing) -> str:
    ranks = dict.fromkeys(rank for rank in (bot.best_rank, bot.worst_rank) if rank)
    return "–".join(map(str, ranks))


def standings_title(standings: Standings) -> str:
    scores = f". Scores are in {standings.unit}" * (standings.ranked_by == "score")
    return f"{standings.game}: {standings.games:,} games{scores}"


def rating_heading(standings: Standings) -> str:
    return "Score" if standings.ranked_by == "score" else "Elo"


def scores_text(scores: Sequence[float], low: float, high: float) -> list[str]:
    """Mean scores with their signs, in as many digits as their interval makes meaningful."""
    decimals = min(max(1 - math.floor(math.log10(high - low or 1)), 0), 6)
    return [f"{score:+z,.{decimals}f}" for score in scores]


def rating_text(bot: Standing) -> str:
    """A perfect score says only how strong a bot is at least, or at most."""
    if bot.rating is None or bot.low is None or bot.high is None:
        return "unrated"
    if bot.elo is None:
        return scores_text([bot.rating], bot.low, bot.high)[0]
    return {"at least": f"≥ {bot.low:.0f}", "at most": f"≤ {bot.high:.0f}", None: f"{bot.elo:.0f}"}[
        bot.bound
    ]


def interval_text(bot: Standing, standings: Standings) -> str:
    if bot.label == standings.reference:
        return "reference"
    if bot.low is None or bot.high is None:
        return ""
    if bot.elo is None:
        return " to ".join(scores_text([bot.low, bot.high], bot.low, bot.high))
    low, high = f"{bot.low:.0f}", f"{bot.high:.0f}"
    return {"at least": f"{low} or more", "at most": f"{high} or less", None: f"{low} to {high}"}[
        bot.bound
    ]


def bound_notes(bots: Sequence[Standing], standings: Standings) -> list[str]:
    """Sentences that say why any of these ratings has ≥ or ≤."""
    reference = next((bot for bot in standings.bots if bot.label == standings.reference), None)
    met = reference.against.values() if reference else ()
    points, games = sum(each.points for each in met), sum(each.games for each in met)
    notes = []
    for bound, sign, limit, own, theirs, is_swept in (
        ("at least", "≥", "least", "won", "lost", games and not points),
        ("at most", "≤", "most", "lost", "won", games and points == games),
    ):
        if any(bot.bound == bound for bot in bots):
            cause = (
                f"The reference bot, {standings.reference}, has {theirs} every game"
                if is_swept
                else f"The bot has {own} every game"
            )
            notes.append(
                f"{sign} gives the {limit} that a rating is likely to be. {cause}, which shows who "
                "is ahead but not by how much."
            )
    return notes


def against_text(bot: Standing, rival: str) -> str:
    """Its share of their games, or its mean score in them."""
    met = bot.against.get(rival)
    if met and met.score is not None:
        return scores_text([met.score], bot.low or 0, bot.high or 0)[0]
    return f"{met.points / met.games:.0%}" if met and bot.score is None else ""


def figure_text(bot: Standing, name: str) -> str:
    return figure_value_text(name, bot.figures[name]) if name in bot.figures else ""


def figure_value_text(name: str, value: float) -> str:
    return f"{value:.1f}%" if name.endswith("%") else f"{value:.2f}"


class Scale(NamedTuple):
    """The stretch of ratings over which intervals are drawn."""

    least: float
    most: float

    @classmethod
    def of(cls, bots: Sequence[Standing]) -> Self:
        ends = [end for bot in bots for end in (bot.low, bot.high) if end is not None] or [0]
        if any(bot.score is not None for bot in bots):
            return cls(min(*ends, 0), max(*ends, 0))
        elos = [bot.elo for bot in bots if bot.elo is not None] or [0]
        return cls(
            max(min(ends), min(elos) - _MOST_ELO_MARGIN) - 1,
            min(max(ends), max(elos) + _MOST_ELO_MARGIN) + 1,
        )

    def marks(self, bot: Standing) -> tuple[float, float, float] | None:
        """Where a bot's low end, rating and high end fall, from 0 to 1."""
        if bot.low is None or bot.rating is None or bot.high is None:
            return None
        low = self.least if bot.bound == "at most" else bot.low
        high = self.most if bot.bound == "at least" else bot.high
        return self.at(low), self.at(bot.rating), self.at(high)

    def at(self, rating: float) -> float:
        return min(1, max(0, (rating - self.least) / (self.most - self.least or 1)))


def standings_json(standings: Standings) -> dict[str, Any]:
    bots = [
        {**vars(bot), "against": {rival: vars(score) for rival, score in bot.against.items()}}
        for bot in standings.bots
    ]
    return {**vars(standings), "bots": bots}


def write_standings_csv(standings: Standings, out: TextIO) -> None:
    figures = sorted({name for bot in standings.bots for name in bot.figures})
    columns = [*_CSV_COLUMNS, *["score"] * (standings.ranked_by == "score")]
    rows = csv.writer(out)
    rows.writerow([*columns, *figures])
    for bot in standings.bots:
        cells = [*(getattr(bot, column) for column in columns), *map(bot.figures.get, figures)]
        rows.writerow(for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in cells)
