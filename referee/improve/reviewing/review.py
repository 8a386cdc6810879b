"""Which kinds of decision cost a bot most, beside what a mentor would have done."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import trio

from referee.arena.arena import open_arena
from referee.improve.cast import Cast, build_all, save_bots
from referee.improve.reviewing import second_opinions
from referee.improve.reviewing.practice import games_of
from referee.improve.reviewing.second_opinions import Disagreement, SecondOpinions
from referee.improve.reviewing.weaknesses import Weakness, weaknesses
from referee.ladder import roster
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.settings import RequestedSettings, check_games
from referee.ladder.staging import open_staging
from referee.ladder.watcher import Watcher

DEFAULT_GAMES = 400
_SECONDS = 40
"""Unless the number of games was given, no more are begun than will be done by then."""
_FIRST_GAMES, _MOST_GAMES_AT_ONCE = 2, 64


@dataclass(frozen=True)
class Review:
    bot: str
    parameters: str
    mentor: str
    unit: str
    games: int
    turns: int
    """Those at which it had a choice."""
    forfeits: int
    """Its own, among those games. The rest of such a game is left out."""
    faults: dict[str, int]
    """Whose faults, in answering turns or playing them out, left how many out."""
    kinds: list[Weakness]
    """The most costly first."""


async def review(
    folder: Path,
    bot: str,
    *,
    mentor: str | None = None,
    games: int | None = None,
    requested: RequestedSettings = RequestedSettings(),
    pool: WorkerPool | None = None,
    watcher: Watcher = Watcher(),
    show: Callable[[int, int], None] = lambda reviewed, games: None,
) -> Review:
    """Of the bot's latest games. New ones are played if it has too few."""
    check_games(wanted := DEFAULT_GAMES if games is None else games)
    with open_staging(folder, requested) as staging:
        settings, game = staging.settings, staging.settings.game
        default = game.mentor or game.reference_bot
        adviser = staging.candidate(mentor) if mentor else staging.bundled(default)
        advising = await staging.build(adviser, watcher.building)
        (pupil,), (rival,) = await save_bots(staging, [bot], [game.reference_bot], watcher)
        built = await build_all(staging, [pupil, rival], watcher)
        cast = Cast(staging.ladder(), pupil, rival, (), built)
        records = await games_of(cast, wanted, pool or LocalPool(), watcher)

        programs = {
            second_opinions.BOT: built[pupil.label],
            second_opinions.RIVAL: built[rival.label],
            second_opinions.MENTOR: advising,
        }
        if partner := roster.partner(cast.ladder):
            programs[second_opinions.PARTNER] = built[partner.label]
        found, done, seconds = list[Disagreement](), 0, math.inf if games else _SECONDS
        async with open_arena(game, settings.rules, settings.limits) as arena:
            opinions, began = (
                SecondOpinions(settings, arena, pupil.label, programs),
                trio.current_time(),
            )
            size = _FIRST_GAMES
            while some := records[done : done + size]:
                show(done, len(records))
                found += await opinions.on(some)
                done += len(some)
                time_for = done * (seconds / (trio.current_time() - began) - 1)
                size = max(0, int(min(2 * done, _MOST_GAMES_AT_ONCE, time_for)))
        reviewed = records[:done]
        return Review(
            pupil.label,
            pupil.parameters,
            adviser.name,
            game.unit,
            done,
            opinions.turns,
            sum(
                each.seats[lost.seat] == pupil.label for each in reviewed for lost in each.forfeits
            ),
            dict(opinions.faults),
            weaknesses(reviewed, found, opinions.swing),
        )
