"""The arithmetic behind the site's pictures."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.ladder.standings import Standing
from referee.replay.wording import Scale

_MOST_TICKS = 6
_SHADES = 5


class Axis(NamedTuple):
    """A scale with a margin at each end, and round numbers to mark on it."""

    scale: Scale
    ticks: list[int]


class Cell(NamedTuple):
    percent: int
    shade: str


def axis(bots: Sequence[Standing]) -> Axis:
    least, most = Scale.of(bots)
    margin = max((most - least) / 25, 10)
    least, most = least - margin, most + margin
    step = next(
        digit * 10**power
        for power in range(9)
        for digit in (1, 2, 5)
        if (most - least) / (digit * 10**power) <= _MOST_TICKS
    )
    first = math.ceil(least / step) * step
    ticks = range(first, math.floor(most) + 1, step)
    return Axis(Scale(least, most), list(ticks) * any(bot.elo is not None for bot in bots))


def heat_row(bot: Standing, rivals: Sequence[str]) -> Iterator[tuple[str, Cell | None]]:
    for rival in rivals:
        score = bot.against.get(rival)
        share = score.points / score.games if score else 0
        yield rival, Cell(round(100 * share), shade(share)) if score else None


def shade(share: float) -> str:
    """The class that colours a share of the games: w1 to w5 above a half, and l1 to l5 below."""
    level = round((share - 0.5) * 2 * _SHADES)
    return f"{'w' if level > 0 else 'l'}{abs(level)}"
