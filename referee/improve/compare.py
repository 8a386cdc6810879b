"""Is one bot better than another? Deals are played until the verdict is known."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from facedown.v1.record_pb2 import KIND_COMPARE
from ratings import Comparison, DealResult, ScoreComparison, Verdict, places
from referee.errors import Refused
from referee.labels import label
from referee.ladder import dealing, roster
from referee.ladder.bot import Bot
from referee.ladder.play.coordinator import Coordinator
from referee.ladder.play.pool import LocalPool, WorkerPool
from referee.ladder.play.schedule import outstanding
from referee.ladder.settings import Dealing, RequestedSettings, Settings, check_games
from referee.ladder.staging import Staging, open_staging
from referee.ladder.store.deals import results_in_order
from referee.ladder.store.ladder import Ladder
from referee.ladder.watcher import Watcher

DEFAULT_GAMES = 10_000
_ELO_MARGIN = 20.0
_SCORE_MARGIN = 1 / 40
"""As a share of the most that one hand can cost."""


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
        comparison: Comparison | ScoreComparison,
        games: int,
        show: Callable[[Lead], None],
    ) -> None:
        super().__init__(ladder, watcher, pool)
        self._new, self._old, self._comparison, self._show = new.label, old.label, comparison, show
        self._forfeits = {self._new: 0, self._old: 0}
        self.duplicated = dealing.duplicated(ladder.settings, [new, old], most_own=2)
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
        order = 1 if pairing.bots[0] == self._new else -1
        for deal in results_in_order(
            self.ladder.db, pairing.id, comparison.deals + 1, pairing.deals
        ):
            if comparison.verdict != "undecided":
                break
            self._add(tuple(game[::order] for game in deal))
        self._show(self.lead())

    def lead(self) -> Lead:
        so_far, scoring = self._comparison, self.ladder.settings.game.scoring
        return Lead(
            so_far.verdict,
            None if scoring else so_far.lead,
            so_far.lead if scoring else None,
            so_far.low,
            so_far.high,
            "score" if scoring else "places",
            scoring.unit if scoring else "Elo",
            2 * so_far.deals,
            "duplicate" if len(self.duplicated) == 2 else "independent",
            self._new,
            self._old,
            so_far.margin,
            dict(self._forfeits),
            self._pairing.id,
        )

    def _add(self, deal: DealResult) -> None:
        """In each of its games the new bot comes first."""
        settings = self.ladder.settings
        if scoring := settings.game.scoring:
            points = sum(new.score - old.score for new, old in deal) / 2 / len(deal)
            self._comparison.add(points * scoring.point(settings.settled_rules))
        else:
            (meeting,) = places.meetings(deal)
            self._comparison.add(meeting.score / meeting.games)
        for new, old in deal:
            self._forfeits[self._new] += new.forfeited
            self._forfeits[self._old] += old.forfeited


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
        comparison = _comparison(staging.settings, margin)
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
        for bot in filter(None, [*bots, duel.partner]):
            duel.programs[bot.label] = await staging.build(staging.known(bot), watcher.building)
        await duel.run()
        return duel.lead()


def _comparison(settings: Settings, margin: float | None) -> Comparison | ScoreComparison:
    scoring, rules = settings.game.scoring, settings.settled_rules
    try:
        if not scoring:
            return Comparison(_ELO_MARGIN if margin is None else margin)
        point = scoring.point(rules)
        swing, most = scoring.swing(rules) * point, scoring.most_lost(rules) * point
        return ScoreComparison(swing * _SCORE_MARGIN if margin is None else margin, swing, most)
    except ValueError as error:
        raise Refused(f"--margin cannot be used: {error}.") from None


def _previous(staging: Staging, bot: Bot) -> Bot:
    if bot.version == 1:
        raise Refused(
            f"{bot.label} is the first version, and is now saved. Change it and compare again, or "
            f"name a rival, such as {staging.settings.game.reference_bot}."
        )
    return roster.find(staging.ladder(), label(bot.name, bot.version - 1))
