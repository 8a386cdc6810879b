"""What the stored deals of two bots say of the new one."""

import sys
from collections.abc import Iterator
from contextlib import suppress

from facedown.v1.record_pb2 import Record
from ratings import Comparison, DealResult, ScoreComparison, Verdict, places
from referee.errors import Refused
from referee.ladder.settings import Settings
from referee.ladder.store import deals
from referee.ladder.store.ladder import Ladder

_ELO_MARGIN = 20.0
_SCORE_MARGIN = 1 / 40
"""As a share of the most that one hand can cost."""


def new_comparison(settings: Settings, margin: float | None) -> Comparison | ScoreComparison:
    scoring, rules = settings.game.scoring, settings.settled_rules
    try:
        if not scoring:
            return Comparison(_ELO_MARGIN if margin is None else margin)
        point = scoring.point(rules)
        swing, most = scoring.swing(rules) * point, scoring.most_lost(rules) * point
        return ScoreComparison(swing * _SCORE_MARGIN if margin is None else margin, swing, most)
    except ValueError as error:
        raise Refused(f"--margin cannot be used: {error}.") from None


class Evidence:
    def __init__(
        self, ladder: Ladder, pairing: int, new: str, old: str, margin: float | None
    ) -> None:
        self.comparison = new_comparison(ladder.settings, margin)
        self.forfeits = {new: 0, old: 0}
        self._db, self._settings, self._pairing = ladder.db, ladder.settings, pairing
        self._order = 1 if new < old else -1
        self._drawn = 0

    @property
    def games(self) -> int:
        return 2 * self.comparison.deals

    @property
    def is_enough(self) -> bool:
        return self.comparison.verdict != "undecided"

    @property
    def verdict(self) -> Verdict:
        """Two broken bots are level, which says nothing of how they play."""
        verdict = self.comparison.verdict
        return "undecided" if verdict == "close" and self._is_mostly_forfeits else verdict

    def read(self, last: int = sys.maxsize) -> None:
        """Take deals in their scheduled order: those that finish first are not a fair sample."""
        for deal in deals.results_in_order(
            self._db, self._pairing, self.comparison.deals + 1, last
        ):
            if self.is_enough:
                break
            self._add(tuple(game[:: self._order] for game in deal))

    def remarks(self) -> list[str]:
        """Why the verdict may say less than it seems to."""
        if self._is_mostly_forfeits:
            return ["Most games were forfeited, so this says little of how the bots play."]
        found = {
            "The bots never differed: each made the other's moves in every game.": (
                self.games and self._never_differed()
            ),
            "Most games were drawn.": 2 * self._drawn > self.games,
        }
        return [remark for remark, holds in found.items() if holds]

    @property
    def _is_mostly_forfeits(self) -> bool:
        return 2 * sum(self.forfeits.values()) > self.games

    def records(self) -> Iterator[list[Record]]:
        """Of each deal that was counted, less any that is damaged."""
        for number in range(1, self.comparison.deals + 1):
            with suppress(deals.Damaged):
                yield deals.records(self._db, deals.deal_id(self._db, self._pairing, number) or 0)

    def _never_differed(self) -> bool:
        return all(first.steps == second.steps for first, second in self.records())

    def _add(self, deal: DealResult) -> None:
        """In each of its games the new bot comes first."""
        if scoring := self._settings.game.scoring:
            points = sum(new.score - old.score for new, old in deal) / 2 / len(deal)
            self.comparison.add(points * scoring.point(self._settings.settled_rules))
        else:
            (meeting,) = places.meetings(deal)
            self.comparison.add(meeting.score / meeting.games)
        for new, old in deal:
            self._drawn += new.place == old.place
            for bot, finish in zip(self.forfeits, (new, old), strict=True):
                self.forfeits[bot] += finish.forfeited
