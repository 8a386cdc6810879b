"""What the stored deals of a comparison say of the new one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from statistics import fmean

from facedown.v1.record_pb2 import KIND_COMPARE, Record
from ratings import Comparison, ScoreComparison, Verdict, verdict_of
from referee.errors import Refused
from referee.improve.matchup import Arm, Matchup
from referee.improve.method import measure_for
from referee.ladder.settings import Settings
from referee.ladder.store import deals
from referee.ladder.store.ladder import Ladder
from referee.ladder.store.pairings import known_ids
from referee.ladder.worths import worth_to

_ELO_MARGIN = 20.0
_SCORE_MARGIN = 1 / 40
"""As a share of the most that one hand can cost."""
_EVEN_DEALS = 4
"""Rivals are taken to have been level in so many deals before the first."""

Pair = tuple[Record, Record]
"""Two games that differ in which of the two bots held a side. In a duplicate, nothing else does."""


def new_comparison(
    settings: Settings, margin: float | None, stretch: float = 1
) -> Comparison | ScoreComparison:
    scoring, rules = settings.game.scoring, settings.settled_rules
    try:
        if not scoring:
            return Comparison(_ELO_MARGIN if margin is None else margin, stretch)
        point = scoring.point(rules)
        swing, most = scoring.swing(rules) * point, scoring.most_lost(rules) * point
        margin = swing * _SCORE_MARGIN if margin is None else margin
        return ScoreComparison(margin, swing, most)
    except ValueError as error:
        raise Refused(f"--margin cannot be used: {error}.") from None


class Evidence:
    """One observation is the deals of every arm that have the same number."""

    def __init__(
        self, ladder: Ladder, matchup: Matchup, margin: float | None, *, reads_all: bool = False
    ) -> None:
        """If it `reads_all`, the verdict is that of the last interval and not the first."""
        self._reads_all = reads_all
        self._db, self._settings, self.matchup = ladder.db, ladder.settings, matchup
        self.measure = measure_for(ladder.settings, matchup.method)
        stretch = self.measure.stretch * (2 if matchup.rivals else 1)
        self.comparison = new_comparison(ladder.settings, margin, stretch)
        self.arms = matchup.arms(ladder.settings.sides)
        self.pairings = [
            known_ids(ladder.db, KIND_COMPARE, arm.series).get(arm.pairing, 0) for arm in self.arms
        ]
        self.numbers_read = self.records = self.decisions = 0
        self.forfeits = Counter({matchup.new: 0, matchup.old: 0})
        self._drawn = 0
        self._over_rivals = [0.0] * (len(self.arms) // 2)
        """For each table, the two bots' mean worth there, summed over the deals."""

    @property
    def is_enough(self) -> bool:
        return self.comparison.verdict != "undecided" and not self._reads_all

    @property
    def verdict(self) -> Verdict:
        """Two broken bots are level, which says nothing of how they play."""
        so_far = self.comparison
        verdict = so_far.verdict
        if self._reads_all:
            verdict = verdict_of(so_far.low, so_far.high, so_far.margin)
        return "undecided" if verdict == "close" and self._is_mostly_forfeits else verdict

    @property
    def is_unfit(self) -> bool:
        """A forfeit costs a game, which may be more than a single hand can show."""
        return self.matchup.method == "hands" and self.forfeits.total() > 1

    def read(self, last: int | None = None) -> None:
        """Take deals in their scheduled order: those that finish first are not a fair sample."""
        for by_arm in self._observations(self.numbers_read + 1):
            if self.numbers_read == last or self.is_unfit or self.is_enough:
                break
            self.numbers_read += 1
            if by_arm:
                self._add(by_arm)

    def remarks(self) -> list[str]:
        """Why the verdict may say less than it seems to."""
        if self._is_mostly_forfeits:
            return ["Most games were forfeited, so this says little of how the bots play."]
        played = "hand" if self.matchup.method == "hands" else "game"
        found = {
            f"The bots never differed: each made the other's moves in every {played}.": (
                self.records and all(a.steps == b.steps for deal in self.pairs() for a, b in deal)
            ),
            f"Most {played}s were drawn.": 2 * self._drawn > self.records,
        }
        return [remark for remark, holds in found.items() if holds]

    def pairs(self) -> Iterator[list[Pair]]:
        """Of each observation that was counted."""
        for by_arm in filter(None, islice(self._observations(1), self.numbers_read)):
            if self.matchup.rivals:
                arms = zip(by_arm[::2], by_arm[1::2], strict=True)
                yield [pair for both in arms for pair in zip(*both, strict=True)]
            else:
                yield [(first, second) for first, second in by_arm]

    @property
    def _is_mostly_forfeits(self) -> bool:
        return 2 * self.forfeits.total() > self.records

    def _observations(self, first: int) -> Iterator[list[list[Record]] | None]:
        """None for one that has a damaged deal."""
        arms = [deals.records_in_order(self._db, pairing, first) for pairing in self.pairings]
        for by_arm in zip(*arms, strict=False):
            yield None if None in by_arm else [*by_arm]

    def _add(self, by_arm: Sequence[Sequence[Record]]) -> None:
        worths = [*map(self._mean_worths, self.arms, by_arm)]
        new, old = (fmean(each[bot] for each in worths if bot in each) for bot in self.matchup[:2])
        if isinstance(self.comparison, ScoreComparison):
            self.comparison.add(new - old if self.matchup.rivals else (new - old) / 2)
        else:
            self.comparison.stretch = self.measure.stretch * self._dilution()
            self.comparison.add(min(max(1 / 2 + (new - old) / 4, 0), 1))
            for table, both in enumerate(zip(worths[::2], worths[1::2], strict=False)):
                self._over_rivals[table] += fmean(chain(*map(dict.values, both)))
        for records in by_arm:
            for record in records:
                self.records += 1
                self.decisions += record.decisions
                self._drawn += max(record.places) == 1
                for forfeit in record.forfeits:
                    self.forfeits[record.seats[forfeit.seat]] += 1

    def _mean_worths(self, arm: Arm, records: Sequence[Record]) -> dict[str, float]:
        """Of each bot that this arm measures."""
        game, rules = self._settings.game, self._settings.settled_rules
        return {
            bot: fmean([worth_to(bot, record, game, rules) for record in records])
            for bot in (arm.bots[:1] if self.matchup.rivals else arm.bots)
        }

    def _dilution(self) -> float:
        """A lead shows half as much against a third bot, and less if that is far from the two."""
        if not self.matchup.rivals:
            return 1
        deals = self.comparison.deals + _EVEN_DEALS
        return 2 / fmean(1 - (total / deals) ** 2 for total in self._over_rivals)
