"""The arithmetic behind the site's pictures."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from referee.ladder.standings import Standing
from referee.replay.wording import Scale, against_text

_MOST_TICKS = 5
_SHADES = 5


class Axis(NamedTuple):
    """A scale with a margin at each end, and round numbers to mark on it."""

    scale: Scale
    ticks: list[float]


class Cell(NamedTuple):
    text: str
    shade: str


def axis(bots: Sequence[Standing]) -> Axis:
    least, most = Scale.of(bots)
    by_score = any(bot.score is not None for bot in bots)
    margin = max((most - least) / 25, 1e-6 if by_score else 10)
    least, most = least - margin, most + margin
    power = 10.0 ** math.floor(math.log10((most - least) / _MOST_TICKS))
    step = next(d * power for d in (1, 2, 5, 10) if (most - least) / (d * power) <= _MOST_TICKS)
    ticks = [n * step for n in range(math.ceil(least / step), math.floor(most / step) + 1)]
    return Axis(Scale(least, most), ticks * any(bot.rating is not None for bot in bots))


def tick_text(value: float) -> str:
    """Short, since an axis has little room: 2500 stays, and -20000 is -20k."""
    return f"{value / 1000:.6g}k" if abs(value) >= 10_000 else f"{value:.6g}"


def widest_score(bots: Sequence[Standing]) -> float:
    """The head-to-head mean that gets the deepest colour."""
    return max((abs(met.score or 0) for bot in bots for met in bot.against.values()), default=0)


def heat_row(
    bot: Standing, rivals: Sequence[str], widest: float
) -> Iterator[tuple[str, Cell | None]]:
    for rival in rivals:
        if not (text := against_text(bot, rival)):
            yield rival, None
            continue
        met = bot.against[rival]
        share = met.points / met.games if met.score is None else (1 + met.score / (widest or 1)) / 2
        yield rival, Cell(text, shade(share))


def shade(share: float) -> str:
    """The class that colours a share of the games: w1 to w5 above a half, and l1 to l5 below."""
    level = round((share - 0.5) * 2 * _SHADES)
    return f"{'w' if level > 0 else 'l'}{abs(level)}"
