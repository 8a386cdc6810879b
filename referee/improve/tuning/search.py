"""The search itself, by CMA-ES: it needs only the order of each generation, so it bears noise."""

import math
from collections.abc import Awaitable, Callable, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np
import trio
from cmaes import CMA

from referee.errors import Refused
from referee.improve.tuning.history import Generation, History
from referee.improve.tuning.space import Range, Space, assignments, idle, probe
from referee.improve.tuning.trials import Trial, Trials

_SPREAD = 0.25
_GENERATIONS_TO_SETTLE = 5
_TIMING_GAMES, _LEAST_GAMES = 8, 24
_LEAST_TRIAL_SECONDS = 1.0
"""Starting a trial's processes takes about as long."""
_PLAYING_SHARE = 0.6
_SECOND_PROBE_SECONDS = 1.5


class Headway(NamedTuple):
    """How the search is going."""

    trials: int
    seconds: float
    values: Sequence[str]
    lead: float | None
    """The last generation's mean."""


class Tuner:
    def __init__(
        self,
        space: Space,
        history: History,
        trials: Trials,
        make_trial: Callable[[Sequence[str]], Awaitable[Trial]],
        unit: float,
        seconds: float,
    ) -> None:
        """`unit` is the lead that comes of a worth that is greater by 1 in every game."""
        self._space, self._history, self._trials = space, history, trials
        self._make_trial, self._unit, self._seconds = make_trial, unit, seconds
        self._optimiser: CMA | None = None
        self._means = [[0.5] * len(space)]
        for generation in history[1:]:
            self._tell(generation)

    @property
    def headway(self) -> Headway:
        history = self._history
        return Headway(
            sum(len(generation.points) for generation in history),
            history.seconds,
            assignments(self._space, self._choice),
            fmean(history[-1].leads) if history[1:] else None,
        )

    async def run(self, show: Callable[[Headway], None]) -> list[str]:
        """Returns the parameters that made no difference to any move."""
        history, space, names = self._history, self._space, [each.name for each in self._space]
        show(self.headway)
        if not history:
            timing = await self._play([], _TIMING_GAMES)
            history.keep(await self._play(probe(space, names, self._choice), self._games(timing)))
        suspects = idle(space, names, history[0].moves) if self._trials.share_cards else names
        if suspects == names and len(history) == 1 and await self._still_idle(names) == names:
            raise Refused(
                f"No value of {' or '.join(names)} made a difference to any move. A bot reads its "
                "parameters from environment variables of the same names."
            )
        while len(history) < 2 or history.seconds + history[-1].seconds / 2 < self._seconds:
            show(self.headway)
            optimiser = self._optimiser_for(self._population)
            optimiser.reseed_rng(len(history))
            points = [optimiser.ask() for _ in range(optimiser.population_size)]
            history.keep(await self._play(points, self._games(history[-1])))
            self._tell(history[-1])
        show(self.headway)
        return await self._still_idle(suspects) if suspects else []

    async def _still_idle(self, names: Sequence[str]) -> list[str]:
        """The first probe is short, and a parameter may matter only now and then."""
        games = math.ceil(_SECOND_PROBE_SECONDS / self._history[-1].game_seconds)
        games = max(games, self._history[-1].games)
        again = await self._play(probe(self._space, names, self._choice), games, for_moves=True)
        return idle(self._space, names, again.moves)

    @property
    def _choice(self) -> list[float]:
        """For a range, where the optimiser has been of late, which evens out its wandering.

        For a list, and until the optimiser has had time to get anywhere, the fit's best.
        """
        recent = self._means[-math.ceil(len(self._means) / 5) :]
        lately = [*map(fmean, zip(*recent, strict=True))]
        if not self._history:
            return lately
        has_settled = len(self._means) > _GENERATIONS_TO_SETTLE
        return [
            own if has_settled and isinstance(each, Range) else fitted
            for each, own, fitted in zip(self._space, lately, self._history.peaks(), strict=True)
        ]

    @property
    def _population(self) -> int:
        """The usual size, or more so that with the bot as it stands no worker is left idle."""
        usual, workers = 4 + math.floor(3 * math.log(len(self._space))), self._trials.workers
        return math.ceil((usual + 1) / workers) * workers - 1

    def _games(self, last: Generation) -> int:
        trials = (10 + 2 * len(self._space)) * (self._population + 1)
        seconds = self._seconds * self._trials.workers * _PLAYING_SHARE / trials
        least = min(_LEAST_TRIAL_SECONDS, self._seconds / 60)
        return max(math.ceil(max(seconds, least) / last.game_seconds), _LEAST_GAMES)

    async def _play(
        self, points: Sequence[Sequence[float]], games: int, for_moves: bool = False
    ) -> Generation:
        began, number = trio.current_time(), len(self._history)
        tried = [await self._make_trial(assignments(self._space, point)) for point in points]
        as_it_stands = await self._make_trial(())
        cards = f"{self._history.search} {number} {'moves' if for_moves else len(points)}"
        await self._trials.play([*tried, as_it_stands], games, cards, number, must_share=for_moves)
        if tried and all(trial.forfeits == games for trial in (*tried, as_it_stands)):
            raise Refused("There is nothing to tune, because every game was forfeited.")
        return Generation(
            [[*map(float, point)] for point in points],
            [(trial.worth - as_it_stands.worth) / games * self._unit for trial in tried],
            [trial.moves for trial in tried],
            games,
            trio.current_time() - began,
            self._trials.busy_seconds / games / (len(points) + 1),
        )

    def _optimiser_for(self, population: int) -> CMA:
        """The first generation settles the population."""
        if self._optimiser is None:
            bounds = np.array([[0.0, 1.0]] * len(self._space))
            self._optimiser = CMA(bounds.mean(axis=1), _SPREAD, bounds, population_size=population)
        return self._optimiser

    def _tell(self, generation: Generation) -> None:
        optimiser = self._optimiser_for(len(generation.points))
        tried = zip(generation.points, generation.leads, strict=True)
        optimiser.tell([(np.array(point), -lead) for point, lead in tried])
        self._means.append(optimiser.mean.tolist())
