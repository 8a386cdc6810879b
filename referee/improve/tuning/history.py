"""What a search has tried so far, and what that says of each parameter."""

import json
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from referee.improve.tuning.space import Choices, Range, Space
from referee.ladder.store import tuning
from referee.ladder.store.ladder import Ladder

_RIDGE = 1e-3


@dataclass(frozen=True)
class Generation:
    """Trials that had the same cards."""

    points: list[list[float]]
    leads: list[float]
    """Over the bot as it stands."""
    moves: list[int]
    games: int
    """Of each trial. A single hand counts as one."""
    seconds: float
    game_seconds: float
    """What one of them took of one worker."""


@dataclass(frozen=True)
class Effect:
    name: str
    values: list[str]
    costs: list[float]
    """How much worse each of these values is estimated to be than the best of them."""
    is_range: bool
    is_idle: bool
    """Whether it made no difference to any move."""


class History(list[Generation]):
    """The first generation is a probe of each parameter, and the rest are the optimiser's."""

    def __init__(self, ladder: Ladder, search: str, space: Space) -> None:
        self._ladder, self.search, self._space = ladder, search, space
        stored = tuning.generations(ladder.db, search)
        super().__init__(Generation(**json.loads(text)) for text in stored)

    def keep(self, generation: Generation) -> None:
        text = json.dumps(asdict(generation))
        tuning.add_generation(self._ladder.db, self.search, len(self), text)
        self.append(generation)

    @property
    def seconds(self) -> float:
        return sum(generation.seconds for generation in self)

    def peaks(self) -> list[float]:
        """The place at which each parameter is estimated to do best."""
        return [each.plotted[curve.argmax()] for each, curve in self._curves()]

    def effects(self, idle: Collection[str]) -> list[Effect]:
        effects = []
        for each, curve in self._curves():
            is_idle = each.name in idle
            values = [*map(each.at, each.plotted)]
            costs = ((curve.max() - curve) * (not is_idle)).tolist()
            effects.append(Effect(each.name, values, costs, isinstance(each, Range), is_idle))
        return effects

    def _curves(self) -> Iterator[tuple[Choices | Range, NDArray[np.float64]]]:
        """From one fit to every trial, in which the parameters' effects add up."""
        points = [point for generation in self for point in generation.points]
        leads = np.concatenate([generation.leads for generation in self])
        weights = np.concatenate([[each.games] * len(each.points) for each in self])
        terms = [
            np.array([each.terms(point[index]) for point in points])
            for index, each in enumerate(self._space)
        ]
        design = np.hstack([*terms, np.ones((len(points), 1))])
        weighted = design.T * weights / weights.mean()
        fitted = np.linalg.solve(
            weighted @ design + _RIDGE * np.eye(len(weighted)), weighted @ leads
        )
        factors = np.split(fitted, np.cumsum([each.shape[1] for each in terms]))
        for each, own in zip(self._space, factors, strict=False):
            yield each, np.array([*map(each.terms, each.plotted)]) @ own
