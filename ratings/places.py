"""From places to meetings: in a game ranked by places, every two bots are compared.

A forfeit must move no other bot against a third. So where the others played on, the forfeiter's
side counts for them as it finished in play, and only its own rating is charged the last place.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ratings.results import Alike, DealResult, GameResult

EVERYONE = -1


class Meeting(NamedTuple):
    """Two bots, by index, within one deal. `score` is the first's wins, a draw counting half."""

    first: int
    second: int
    score: float
    games: int
    counts_for: int = EVERYONE
    """If one of the two, this adds no games, and corrects the score for that bot's rating alone."""


class Deals(NamedTuple):
    """Deals whose meetings all came out alike."""

    meetings: tuple[Meeting, ...]
    times: int


def compared(rows: Iterable[Alike]) -> list[Deals]:
    times: Counter[tuple[tuple[int, ...], tuple[Meeting, ...]]] = Counter()
    for row in rows:
        times[row.bots, meetings(row.result)] += row.times
    deals = []
    for (bots, met), count in times.items():
        index = (*bots, EVERYONE)  # So that position EVERYONE, the last, stays what it is.
        between_rated = tuple(
            Meeting(index[first], index[second], score, games, index[counts_for])
            for first, second, score, games, counts_for in met
            if index[first] != index[second] and min(index[first], index[second]) >= 0
        )
        if between_rated:
            deals.append(Deals(between_rated, count))
    return deals


@lru_cache(maxsize=4096)
def meetings(deal: DealResult) -> tuple[Meeting, ...]:
    """Each pair's score over the deal, with bots by their position in the pairing."""
    totals: dict[tuple[int, int, int], tuple[float, int]] = defaultdict(lambda: (0, 0))
    for game in deal:
        for first, second, score, games, counts_for in _of_game(game):
            before = totals[first, second, counts_for]
            totals[first, second, counts_for] = before[0] + score, before[1] + games
    return tuple(
        Meeting(first, second, *total, counts_for)
        for (first, second, counts_for), total in sorted(totals.items())
    )


def _of_game(game: GameResult) -> Iterator[Meeting]:
    has_forfeit = any(finish.forfeited for finish in game)
    for (first, ours), (second, theirs) in combinations(enumerate(game), 2):
        if ours.played_place and theirs.played_place:
            share = _share(ours.played_place, theirs.played_place)
            yield Meeting(first, second, share, 1)
            if ours.forfeited:
                yield Meeting(first, second, -share, 0, counts_for=first)
            if theirs.forfeited:
                yield Meeting(first, second, 1 - share, 0, counts_for=second)
        elif ours.forfeited or theirs.forfeited or not has_forfeit:
            yield Meeting(first, second, _share(ours.place, theirs.place), 1)


def _share(ours: int, theirs: int) -> float:
    return 0.5 if ours == theirs else float(ours < theirs)
