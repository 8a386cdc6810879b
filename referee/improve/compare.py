"""Is one bot better than another? Deals are played until the verdict is known."""

from collections.abc import Callable, Sequence
from pathlib import Path

from referee.errors import Refused
from referee.improve.best_version import best_other
from referee.improve.cast import make_cast, save_bots
from referee.improve.duel import Duel, Lead
from referee.improve.evidence import new_comparison
from referee.improve.method import Measure, by_best_measure
from referee.ladder.bot import Bot
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.settings import RequestedSettings, check_games
from referee.ladder.staging import open_staging
from referee.ladder.store.ladder import Ladder
from referee.ladder.watcher import Watcher


async def compare(
    folder: Path,
    new: str,
    old: str | None = None,
    *,
    against: Sequence[str] = (),
    margin: float | None = None,
    games: int,
    whole_games: bool = False,
    requested: RequestedSettings = RequestedSettings(),
    pool: WorkerPool | None = None,
    watcher: Watcher = Watcher(),
    show: Callable[[Lead], None] = lambda lead: None,
) -> Lead:
    """`show` gets the lead so far as games come in. Stored games are not played again."""
    workers = pool or LocalPool()
    check_games(games)
    with open_staging(folder, requested) as staging:
        new_comparison(staging.settings, margin)  # A bad margin is refused before any build.
        if old is None and requested.parameters:
            old = new
        bots, rivals = await save_bots(staging, [new, old] if old else [new], against, watcher)
        if not old:
            bots.append(_default_rival(staging.ladder(), bots[0]))
        cast = await make_cast(staging, bots[0], bots[1], rivals, watcher)

        async def play(measure: Measure) -> Lead:
            duel = Duel(cast, measure, workers, watcher, games=games, margin=margin, show=show)
            return await duel.conclusion()

        return await by_best_measure(staging.settings, whole_games, play)


def _default_rival(ladder: Ladder, bot: Bot) -> Bot:
    if best := best_other(ladder, bot):
        return best
    raise Refused(
        f"{bot.label} is the first version, and is now saved. Change it and compare again, or "
        f"name a rival, such as {ladder.settings.game.reference_bot}."
    )
