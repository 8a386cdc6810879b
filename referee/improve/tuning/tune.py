"""Searching for a bot's best values, and then testing that choice on cards that it has not had."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ratings.scale import ELO_PER_LOG_ODDS
from referee.errors import Refused
from referee.improve.cast import Cast, build_all, make_cast, save_bots
from referee.improve.duel import Duel, Lead
from referee.improve.method import Measure, by_best_measure
from referee.improve.tuning.history import Effect, History
from referee.improve.tuning.search import Headway, Tuner
from referee.improve.tuning.space import Space, read_space
from referee.improve.tuning.trials import Trial, Trials
from referee.ladder import roster
from referee.ladder.bot import Source
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.settings import RequestedSettings
from referee.ladder.staging import Staging, open_staging
from referee.ladder.watcher import Watcher
from referee.tasks import open_nursery

_MOST_MINUTES = 100_000
_SEARCHING_SHARE = 0.8
_LEAST_TESTED = 160
"""Games, or single hands."""


@dataclass(frozen=True)
class Tuning:
    best: dict[str, str]
    lead: Lead | None
    """Of the bot with those values, over the bot as it stands, unless that has them already."""
    unit: str
    trials: int
    effects: list[Effect]


async def tune(
    folder: Path,
    bot: str,
    values: Sequence[str],
    *,
    against: Sequence[str] = (),
    minutes: float = 5,
    whole_games: bool = False,
    requested: RequestedSettings = RequestedSettings(),
    pool: WorkerPool | None = None,
    watcher: Watcher = Watcher(),
    show_search: Callable[[Headway, float], None] = lambda headway, seconds: None,
    show_test: Callable[[Lead], None] = lambda lead: None,
) -> Tuning:
    """`minutes` include those that an earlier run of the same search took."""
    workers, space, seconds = pool or LocalPool(), read_space(values), 60 * minutes
    if not 0 < minutes <= _MOST_MINUTES:
        raise Refused(f"--minutes must be above 0, and at most {_MOST_MINUTES:,}.")
    with open_staging(folder, requested) as staging:
        (base,), rivals = await save_bots(staging, [bot], against, watcher)
        if base.source is Source.BUNDLED:
            raise Refused(f"{base.name} is bundled, and has no parameters. Name a bot of your own.")
        programs = await build_all(staging, [base, *rivals], watcher)
        cast = Cast(staging.ladder(), base, base, rivals, programs)

        async def search(measure: Measure) -> tuple[Measure, History, Headway, list[str]]:
            trials, limit = Trials(cast, measure, workers, watcher), seconds * _SEARCHING_SHARE
            history, searching = _resume(staging, cast, space, measure, trials, limit)
            async with open_nursery() as nursery:
                nursery.start_soon(trials.run)
                idle = await searching.run(lambda headway: show_search(headway, limit))
                trials.ending.cancel()
            return measure, history, searching.headway, idle

        settings = staging.settings
        measure, history, found, idle = await by_best_measure(settings, whole_games, search)
        (best,) = roster.save(cast.ladder, [staging.known(base).with_parameters(found.values)])
        chosen = dict(value.split("=", 1) for value in found.values)
        unit = settings.game.unit
        if best.label == base.label:
            return Tuning(chosen, None, unit, found.trials, history.effects(idle))
        finalists = await make_cast(staging, best, base, rivals, watcher)
        last = history[-1]
        rate = (len(last.points) + 1) * last.games / last.seconds
        played = max(rate * seconds * (1 - _SEARCHING_SHARE), _LEAST_TESTED)
        games = math.ceil(played / measure.deals_a_game)

        async def test(measure: Measure) -> Lead:
            duel = Duel(
                finalists, measure, workers, watcher, games=games, plays_all=True, show=show_test
            )
            return await duel.conclusion()

        lead = await by_best_measure(settings, whole_games, test)
        return Tuning(chosen, lead, unit, found.trials, history.effects(idle))


def _resume(
    staging: Staging, cast: Cast, space: Space, measure: Measure, trials: Trials, seconds: float
) -> tuple[History, Tuner]:
    async def make_trial(values: Sequence[str]) -> Trial:
        candidate = staging.known(cast.old).with_parameters(values)
        return Trial(candidate.snapshot.parameters, await staging.build(candidate))

    name = f"{cast.old.label} {cast.rival_labels} {measure.method} {space}"
    history = History(cast.ladder, name, space)
    unit = 1 if staging.settings.game.scoring else 2 * ELO_PER_LOG_ODDS * measure.stretch
    return history, Tuner(space, history, trials, make_trial, unit, seconds)
