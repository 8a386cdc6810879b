"""Is one bot better than another? Duplicates are played until the answer is known."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from facedown.v1.record_pb2 import KIND_COMPARE
from ratings import Comparison, Verdict
from referee.errors import Refused
from referee.ladder import results, roster
from referee.ladder.play.coordinator import Coordinator
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.play.schedule import outstanding
from referee.ladder.roster import Bot
from referee.ladder.settings import RequestedSettings, check_games
from referee.ladder.staging import Staging, open_staging
from referee.ladder.store.ladder import Ladder
from referee.ladder.watcher import Watcher

DEFAULT_MARGIN = 20.0
DEFAULT_GAMES = 10_000


@dataclass(frozen=True)
class Answer:
    """The Elo figures are the new bot's lead. The interval holds whenever it is read."""

    verdict: Verdict
    elo: float
    low: float
    high: float
    games: int
    new: str
    old: str
    margin: float
    forfeits: dict[str, int]
    pairing: int
    """The games' ids start with this."""


class Duel(Coordinator):
    kind = KIND_COMPARE
    may_end_early = True

    def __init__(
        self,
        ladder: Ladder,
        watcher: Watcher,
        pool: WorkerPool,
        new: Bot,
        old: Bot,
        comparison: Comparison,
        games: int,
        show: Callable[[Answer], None],
    ) -> None:
        super().__init__(ladder, watcher, pool)
        self._new, self._old, self._comparison, self._show = new.label, old.label, comparison, show
        self._forfeits = {self._new: 0, self._old: 0}
        bots = tuple(sorted(self._forfeits))
        (self._pairing,) = outstanding(ladder, self.kind, [bots], math.ceil(games / 2))
        self.schedule([self._pairing])

    @property
    def is_done(self) -> bool:
        return super().is_done or self._comparison.verdict != "undecided"

    def refresh(self) -> None:
        """Take deals in their scheduled order: those that finish first are not a fair sample."""
        for bot, cause in self.absent.items():
            raise Refused(f"There is nothing to compare, because {bot} {cause}")
        comparison, pairing = self._comparison, self._pairing
        stored = self.ladder.db.execute(
            """SELECT number, places FROM deals JOIN results ON results.id = result
            WHERE deals.pairing = ? AND number > ? AND number <= ? ORDER BY number""",
            (pairing.id, comparison.deals, pairing.deals),
        )
        for number, places in stored.fetchall():
            if number > comparison.deals + 1 or comparison.verdict != "undecided":
                break
            (meeting,) = results.meetings(places)
            first_share = meeting.score / meeting.games
            comparison.add(first_share if pairing.bots[0] == self._new else 1 - first_share)
            for index, bot in enumerate(pairing.bots):
                self._forfeits[bot] += sum(
                    word[index] == results.FORFEIT for word in places.split()
                )
        self._show(self.answer())

    def answer(self) -> Answer:
        so_far = self._comparison
        return Answer(
            so_far.verdict,
            so_far.elo,
            so_far.low,
            so_far.high,
            2 * so_far.deals,
            self._new,
            self._old,
            so_far.margin,
            dict(self._forfeits),
            self._pairing.id,
        )


async def compare(
    folder: Path,
    new: str,
    old: str | None = None,
    *,
    margin: float = DEFAULT_MARGIN,
    games: int = DEFAULT_GAMES,
    requested: RequestedSettings = RequestedSettings(),
    pool: WorkerPool | None = None,
    watcher: Watcher = Watcher(),
    show: Callable[[Answer], None] = lambda answer: None,
) -> Answer:
    """`show` gets the answer so far as games come in. Stored games are not played again."""
    pool = pool or LocalPool()
    try:
        comparison = Comparison(margin)
    except ValueError as error:
        raise Refused(f"--margin cannot be used: {error}.") from None
    check_games(games)
    with open_staging(folder, requested) as staging:
        if staging.settings.sides != 2:
            raise Refused(
                f"{staging.settings.title} has {staging.settings.sides} sides, and `compare` needs "
                "two. Use --dir and --rule for a game of two."
            )
        candidates = staging.candidates([new] if old is None else [new, old])
        for candidate in candidates:
            await staging.build(candidate, watcher.building)
        ladder = staging.ladder()
        bots = roster.save(ladder, candidates)
        if old is None:
            bots.append(_previous(staging, bots[0]))
        if bots[0].label == bots[1].label:
            raise Refused(f"Both bots are {bots[0].label}. Change it first, or name another.")
        duel = Duel(ladder, watcher, pool, bots[0], bots[1], comparison, games, show)
        for bot in bots:
            duel.programs[bot.label] = await staging.build(staging.known(bot), watcher.building)
        await duel.run()
        return duel.answer()


def _previous(staging: Staging, bot: Bot) -> Bot:
    if bot.version == 1:
        raise Refused(
            f"{bot.label} is the first version, and is now saved. Change it and compare again, or "
            f"name a rival, such as {staging.settings.game.reference_bot}."
        )
    return roster.find(staging.ladder(), f"{bot.name}@{bot.version - 1}")
