"""Playing a comparison's deals until its verdict is known."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from facedown.v1.record_pb2 import KIND_COMPARE
from ratings import Verdict
from referee.arena.deal import Deal
from referee.errors import Refused
from referee.games import Method
from referee.improve.cast import Cast
from referee.improve.contrast import Contrast, contrast
from referee.improve.evidence import Evidence
from referee.improve.matchup import Arm, Matchup, copies
from referee.improve.method import Measure, NeedsWholeGames
from referee.ladder.play.coordinator import Coordinator
from referee.ladder.play.messages import Update
from referee.ladder.play.pool import WorkerPool
from referee.ladder.play.schedule import Pairing, make_deal, outstanding
from referee.ladder.settings import Dealing
from referee.ladder.watcher import Watcher

_FIRST_GAMES = 16
_AHEAD: Mapping[Method, float] = {"games": 1, "luck": 1, "hands": 0.4}
"""The next deal may be the last that is needed. So those in play are kept to this share of those
that have been counted. Less would leave whole games with thin frames."""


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
    method: Method
    games: int
    """Of single hands, the games that they come to."""
    hands: int | None
    decisions: int
    deals: Dealing
    new: str
    old: str
    against: tuple[str, ...]
    margin: float
    forfeits: dict[str, int]
    pairing: int
    """The ids of the new bot's games start with this, against its first rival."""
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
        cast: Cast,
        measure: Measure,
        pool: WorkerPool,
        watcher: Watcher,
        *,
        games: int,
        margin: float | None = None,
        plays_all: bool = False,
        show: Callable[[Lead], None] = lambda lead: None,
    ) -> None:
        """If it `plays_all` the games, no verdict stops it, and so none biases its lead."""
        super().__init__(ladder := cast.ladder, watcher, pool)
        self.programs = cast.programs
        self._cast, self._measure, self._show = cast, measure, show
        matchup = Matchup(cast.new.label, cast.old.label, cast.rival_labels, measure.method)
        arms = matchup.arms(sides := ladder.settings.sides)
        deals_a_game = measure.deals_a_game / sides / len(arms)
        self._last = math.ceil(games * deals_a_game)
        self._first = self._last if plays_all else math.ceil(_FIRST_GAMES * deals_a_game)

        self._arms: dict[Pairing, tuple[Arm, tuple[int, ...]]] = {}
        for series, alike in groupby(arms, lambda arm: arm.series):
            both = [*alike]
            due = outstanding(ladder, self.kind, [arm.pairing for arm in both], self._last, series)
            seated = copies([arm.bots for arm in both], cast.bundled)
            self._arms |= zip(due, zip(both, seated, strict=True), strict=True)
        self.evidence = Evidence(ladder, matchup, margin, reads_all=plays_all)

    @property
    def is_done(self) -> bool:
        return self.evidence.numbers_read == self._last or self.evidence.is_enough

    def refresh(self) -> None:
        for bot, cause in self.absent.items():
            raise Refused(f"There is nothing to compare, because {bot} {cause}")
        evidence = self.evidence
        evidence.read(self._last)
        if evidence.is_unfit:
            raise NeedsWholeGames("hands were forfeited, and a forfeit costs a game")
        read = evidence.numbers_read
        due = read + max(self._first, math.ceil(read * _AHEAD[self._measure.method]))
        for pairing in self._arms:
            pairing.deals = min(max(due, pairing.highest), self._last)
        self.schedule([*self._arms])
        self._show(self.lead())

    def lead(self) -> Lead:
        evidence, scoring, cast = self.evidence, self.ladder.settings.game.scoring, self._cast
        so_far, matchup = evidence.comparison, evidence.matchup
        return Lead(
            evidence.verdict,
            None if scoring else so_far.lead,
            so_far.lead if scoring else None,
            so_far.low,
            so_far.high,
            "score" if scoring else "places",
            self.ladder.settings.game.unit,
            matchup.method,
            round(evidence.records / self._measure.deals_a_game),
            evidence.records if matchup.method == "hands" else None,
            evidence.decisions,
            "duplicate" if cast.is_duplicated else "independent",
            matchup.new,
            matchup.old,
            matchup.rivals,
            so_far.margin,
            dict(evidence.forfeits),
            next(pairing.id for pairing in self._arms if matchup.new in pairing.bots),
            {bot.label: bot.parameters for bot in cast.bots if bot.parameters},
        )

    async def conclusion(self) -> Lead:
        await self.run()
        evidence = self.evidence
        found = contrast(self.ladder.settings.game, evidence.pairs(), *evidence.matchup[:2])
        remarks = [*evidence.remarks(), *self._measure.remarks]
        return replace(self.lead(), remarks=remarks, contrast=found)

    def _deal(self, pairing: Pairing, number: int) -> Deal:
        (arm, seated), is_duplicated = self._arms[pairing], self._cast.is_duplicated
        cards = (arm.series, *arm.bots * (not is_duplicated)) if arm.series else ()
        return make_deal(
            self.ladder.settings.key, self.kind, pairing.id, arm.bots, number, cards
        )._replace(
            independent=not is_duplicated,
            partner=self._partner_label,
            method=self._measure.method,
            copies=seated if any(seated) else (),
        )

    def _keep(self, update: Update) -> None:
        self._measure.check_observers(update.observers)
        super()._keep(update)
