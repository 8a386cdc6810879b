"""Which kinds of decision cost a bot most, beside what a mentor would have done."""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import trio

from facedown.v1.record_pb2 import KIND_COMPARE, Record
from ratings.scale import Z
from referee.arena.arena import open_arena
from referee.errors import Refused
from referee.improve.cast import build_all, save_bots
from referee.improve.reviewing import second_opinions
from referee.improve.reviewing.second_opinions import Disagreement, SecondOpinions
from referee.ladder.bot import Bot
from referee.ladder.play.coordinator import Coordinator
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.play.schedule import outstanding
from referee.ladder.records import Filter, Search
from referee.ladder.settings import RequestedSettings, check_games
from referee.ladder.staging import Staging, open_staging
from referee.ladder.store.ladder import Ladder
from referee.ladder.watcher import Watcher

DEFAULT_GAMES = 400
_SECONDS = 40
"""Unless the number of games was given, no more are begun than will be done by then."""
_FIRST_GAMES, _MOST_GAMES_AT_ONCE = 2, 64
_EXAMPLES = 3


@dataclass(frozen=True)
class Kind:
    kind: str
    cost: float
    """What the bot would gain by taking the mentor's moves of this kind."""
    low: float
    high: float
    times: float
    """How often they parted so, in a game."""
    examples: list[Disagreement]


@dataclass(frozen=True)
class Review:
    bot: str
    mentor: str
    unit: str
    games: int
    turns: int
    """Those at which it had a choice."""
    faults: int
    """The turns that are left out, because a bot faulted in answering or playing them out."""
    kinds: list[Kind]
    """The most costly first."""


class _Practice(Coordinator):
    """Games against the reference bot, for a bot that has too few."""

    kind = KIND_COMPARE

    def add(self, bot: Bot, rival: Bot, games: int) -> None:
        sides = self.ladder.settings.sides
        bots = tuple(sorted([bot.label, *[rival.label] * (sides - 1)]))
        series = json.dumps([[bot.label], [rival.label], "games"])
        (pairing,) = outstanding(self.ladder, self.kind, [bots], 10**9, series)
        pairing.deals = max(pairing.highest, pairing.progress + math.ceil(games / sides))
        self.schedule([pairing])

    def refresh(self) -> None:
        for bot, cause in self.absent.items():
            raise Refused(f"There is nothing to review, because {bot} {cause}")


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
        records = await _games_of(staging, pupil, rival, wanted, pool or LocalPool(), watcher)

        programs = {
            second_opinions.BOT: await staging.build(staging.known(pupil)),
            second_opinions.RIVAL: await staging.build(staging.known(rival)),
            second_opinions.MENTOR: advising,
        }
        if settings.partner:
            programs[second_opinions.PARTNER] = await staging.build(
                staging.bundled(settings.partner)
            )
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
        unit = game.scoring.unit if game.scoring else "Elo"
        kinds = _kinds(records[:done], found)
        return Review(pupil.label, adviser.name, unit, done, opinions.turns, opinions.faults, kinds)


async def _games_of(
    staging: Staging, bot: Bot, rival: Bot, wanted: int, pool: WorkerPool, watcher: Watcher
) -> list[Record]:
    ladder = staging.ladder()
    if lacking := wanted - len(records := _stored_games(ladder, bot, wanted)):
        practice = _Practice(ladder, watcher, pool)
        practice.programs = await build_all(staging, [bot, rival], watcher)
        practice.add(bot, rival, lacking)
        await practice.run()
        return _stored_games(ladder, bot, wanted)
    return records


def _stored_games(ladder: Ladder, bot: Bot, most: int) -> list[Record]:
    """Single hands are left out, since they are not drawn as they come up in a game."""
    records = Search(ladder, Filter(bot.label)).games("newest")
    is_scored = bool(ladder.settings.game.scoring)
    return [*islice((record for record in records if is_scored or not record.worths), most)]


def _kinds(records: Sequence[Record], found: Sequence[Disagreement]) -> list[Kind]:
    """A deal is one observation."""
    games = Counter(record.id[:-1] for record in records)
    by_kind = defaultdict(list)
    for each in found:
        by_kind[each.kind].append(each)
    kinds = []
    for name, alike in by_kind.items():
        costs: dict[str, float] = defaultdict(float)
        for each in alike:
            costs[each.game[:-1]] += each.cost
        cost = sum(costs.values()) / len(records)
        spread = math.hypot(*(costs[deal] - cost * count for deal, count in games.items()))
        reach = Z * spread / len(records) * (1 + 1 / len(games))
        examples = sorted(alike, key=lambda each: -each.cost)[:_EXAMPLES]
        kinds.append(
            Kind(name, cost, cost - reach, cost + reach, len(alike) / len(records), examples)
        )
    return sorted(kinds, key=lambda each: -each.cost)
