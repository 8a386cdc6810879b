"""The values that may be tried. A *point* gives each parameter a place from 0 to 1."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from referee.bots.source.parameters import with_values
from referee.errors import Refused

_MOST_PARAMETERS = 50
_MOST_CHOICES = 20
_WIDE = 10
"""Between whole numbers that are this far apart, only whole numbers are tried."""
_PLOTTED = 16


@dataclass(frozen=True)
class Choices:
    name: str
    values: tuple[str, ...]

    def at(self, place: float) -> str:
        return self.values[min(int(place * len(self.values)), len(self.values) - 1)]

    @property
    def probed(self) -> list[float]:
        return [(index + 0.5) / len(self.values) for index in range(len(self.values))]

    plotted = probed

    def terms(self, place: float) -> list[float]:
        """What its effect is fitted as a sum of."""
        return [float(value == self.at(place)) for value in self.values]


@dataclass(frozen=True)
class Range:
    name: str
    low: float
    high: float
    decimals: int

    probed = (0.0, 1.0)
    plotted = tuple(step / (_PLOTTED - 1) for step in range(_PLOTTED))

    def at(self, place: float) -> str:
        value = round(self.low + place * (self.high - self.low), self.decimals)
        return f"{min(max(value, self.low), self.high):z.15g}"

    def terms(self, place: float) -> list[float]:
        return [place - 0.5, (place - 0.5) ** 2]


Space = Sequence[Choices | Range]


def read_space(texts: Sequence[str]) -> Space:
    space = sorted(map(_parameter, texts), key=lambda parameter: parameter.name)
    names = [parameter.name for parameter in space]
    if not 1 <= len(space) <= _MOST_PARAMETERS:
        raise Refused(f"Name from 1 to {_MOST_PARAMETERS} parameters, such as CALL=1.5..3.")
    if len(set(names)) < len(names):
        raise Refused(f"{max(names, key=names.count)} is given twice.")
    return space


def assignments(space: Space, point: Sequence[float]) -> list[str]:
    return [f"{each.name}={each.at(place)}" for each, place in zip(space, point, strict=True)]


def _parameter(text: str) -> Choices | Range:
    name, _, values = text.partition("=")
    choices = tuple(dict.fromkeys(value.strip() for value in values.split(",")))
    low, dots, high = values.partition("..")
    if len(choices) == 1 and not dots:
        raise Refused(
            f"{text!r} needs a range, such as CALL=1.5..3, or several values, such as LONER=3,4,5. "
            "To fix a value, use --set."
        )
    with_values("", [text])
    if dots:
        return _range(name, low.strip(), high.strip())
    if len(choices) > _MOST_CHOICES:
        raise Refused(f"{name} has over {_MOST_CHOICES} values. Give a range, such as 1..50.")
    return Choices(name, choices)


def _range(name: str, first: str, last: str) -> Range:
    try:
        low, high = float(first), float(last)
    except ValueError:
        low = high = math.nan
    if not 0 < high - low < math.inf:
        raise Refused(f"The range of {name} must be two numbers, the lower first, such as 1.5..3.")
    is_whole = high - low >= _WIDE and all(end.lstrip("+-").isdigit() for end in (first, last))
    return Range(name, low, high, 0 if is_whole else 2 - math.floor(math.log10(high - low)))


def probe(space: Space, names: Collection[str], point: Sequence[float]) -> list[list[float]]:
    """Points that differ from this one in a named parameter, to see whether that changes a move."""
    return [
        [*point[:index], place, *point[index + 1 :]]
        for index, parameter in enumerate(space)
        if parameter.name in names
        for place in parameter.probed
    ]


def idle(space: Space, names: Collection[str], moves: Iterable[int]) -> list[str]:
    """Those that changed no move, given a checksum of the moves at each point of their probe."""
    sums, probed = iter(moves), [each for each in space if each.name in names]
    return [each.name for each in probed if len({next(sums) for _ in each.probed}) == 1]
