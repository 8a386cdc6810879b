"""Is one bot better than another? Deals are played until the verdict is known."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from facedown.v1.record_pb2 import KIND_COMPARE
from ratings import Verdict
from referee.errors import Refused
from referee.improve.best_version import best_before
from referee.improve.contrast import Contrast, contrast
from referee.improve.evidence import Evidence, new_comparison
from referee.ladder import dealing, roster
from referee.ladder.bot import Bot
from referee.ladder.play.coordinator import Coordinator
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.play.schedule import outstanding
from referee.ladder.settings import Dealing, RequestedSettings, check_games
from referee.ladder.staging import open_staging
from referee.ladder.store.ladder import Ladder
from referee.ladder.watcher import Watcher

DEFAULT_GAMES = 10_000


@dataclass(frozen=True)
class Lead:
    """The new bot's, in Elo or else as its mean score. The interval holds whenever it is read."""

    verdict: Verdict
    elo: float | None
    score: float | None
    low: float
    high: float
    ranked_by: Literal["places", "score"]
    unit: str
    games: int
    deals: Dealing
    new: str
    old: str
    margin: float
    forfeits: dict[str, int]
    pairing: int
    """The games' ids start with this."""
    parameters: dict[str, str]
    """Of each bot that has any."""
    remarks: list[str] = field(default_factory=list)
    contrast: Contrast = field(default_factory=Contrast)
    """These two are filled in once it has ended."""

    @property
    def value(self) -> float:
        return self.elo or self.score or 0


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
        margin: float | None,
        games: int,
        show: Callable[[Lead], None],
    ) -> None:
        super().__init__(ladder, watcher, pool)
        self._new, self._old, self._show = new.label, old.label, show
        self._parameters = {bot.label: bot.parameters for bot in (new, old) if bot.parameters}
        self.duplicated = dealing.duplicated(ladder.settings, [new, old], most_own=2)
        bots = tuple(sorted((self._new, self._old)))
        (self._pairing,) = outstanding(ladder, self.kind, [bots], math.ceil(games / 2))
        self._evidence = Evidence(ladder, self._pairing.id, self._new, self._old, margin)
        self.schedule([self._pairing])

    @property
    def is_done(self) -> bool:
        return super().is_done or self._evidence.is_enough

    def refresh(self) -> None:
        for bot, cause in self.absent.items():
            raise Refused(f"There is nothing to compare, because {bot} {cause}")
        self._evidence.read(self._pairing.deals)
        self._show(self.lead())

    def lead(self) -> Lead:
        evidence, scoring = self._evidence, self.ladder.settings.game.scoring
        so_far = evidence.comparison
        return Lead(
            evidence.verdict,
            None if scoring else so_far.lead,
            so_far.lead if scoring else None,
            so_far.low,
            so_far.high,
            "score" if scoring else "places",
            scoring.unit if scoring else "Elo",
            evidence.games,
            "duplicate" if len(self.duplicated) == 2 else "independent",
            self._new,
            self._old,
            so_far.margin,
            dict(evidence.forfeits),
            self._pairing.id,
            self._parameters,
        )

    def conclusion(self) -> Lead:
        evidence = self._evidence
        found = contrast(self.ladder.settings.game, evidence.records(), self._new, self._old)
        return replace(self.lead(), remarks=evidence.remarks(), contrast=found)


async def compare(
    folder: Path,
    new: str,
    old: str | None = None,
    *,
    margin: float | None = None,
    games: int = DEFAULT_GAMES,
    requested: RequestedSettings = RequestedSettings(),
    pool: WorkerPool | None = None,
    watcher: Watcher = Watcher(),
    show: Callable[[Lead], None] = lambda lead: None,
) -> Lead:
    """`show` gets the lead so far as games come in. Stored games are not played again."""
    pool = pool or LocalPool()
    check_games(games)
    with open_staging(folder, requested) as staging:
        if staging.settings.sides != 2:
            raise Refused(
                f"{staging.settings.title} has {staging.settings.sides} sides, and `compare` needs "
                "two. Use --dir and --rule for a game of two."
            )
        new_comparison(staging.settings, margin)  # A bad margin is refused before any build.
        if old is None and requested.parameters:
            old = new
        candidates = staging.candidates([new] if old is None else [new, old])
        for candidate in candidates:
            await staging.build(candidate, watcher.building)
        ladder = staging.ladder()
        bots = roster.save(ladder, candidates[::-1])[::-1]  # The new one gets the later version.
        if old is None:
            bots.append(_default_rival(ladder, bots[0]))
        if bots[0].label == bots[1].label:
            raise Refused(f"Both bots are {bots[0].label}. Change it first, or name another.")
        duel = Duel(ladder, watcher, pool, bots[0], bots[1], margin, games, show)
        for bot in filter(None, [*bots, duel.partner]):
            duel.programs[bot.label] = await staging.build(staging.known(bot), watcher.building)
        await duel.run()
        return duel.conclusion()


def _default_rival(ladder: Ladder, bot: Bot) -> Bot:
    if best := best_before(ladder, bot):
        return best
    raise Refused(
        f"{bot.label} is the first version, and is now saved. Change it and compare again, or "
        f"name a rival, such as {ladder.settings.game.reference_bot}."
    )
