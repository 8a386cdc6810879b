"""What a deal costs each bot, from how its turns have been timed in this run."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from referee.arena.timing import Timing
from referee.ladder.settings import Settings
from referee.sizes import MIB

_QUICKEST_GAME = 0.0015
"""A game counts as at least this long for each bot, which limits a quick bot's tables too."""
_USUAL_MEMORY = 40 * MIB


class Costs:
    def __init__(self, settings: Settings, partner: str = "") -> None:
        """A `partner`'s time is shared out among the bots that it partners."""
        self._settings, self._partner = settings, partner
        self._timings: dict[str, Timing] = defaultdict(Timing)
        self._added: dict[str, float] = {}
        self._usual_turns = 1.0

    def learn(self, timings: Mapping[str, Timing], usual_turns: float) -> None:
        self._usual_turns = usual_turns
        for bot, more in timings.items():
            timing = self._timings[bot]
            timing.add(more)
            if timing.seconds:
                self._added[bot] = self._deal_seconds(bot, timing.added_turn)

    def timing(self, bot: str) -> Timing:
        return self._timings[bot]

    def is_timed(self, bot: str) -> bool:
        return bot in self._added

    def added_seconds(self, bots: Iterable[str]) -> float:
        """What one more deal of these bots adds, when they are playing others already."""
        least = _QUICKEST_GAME * self._settings.sides
        partners = self._added.get(self._partner, 0) / self._settings.sides
        return sum([max(self._added.get(bot, 0) + partners, least) for bot in bots])

    def mean_seconds(self, bot: str) -> float:
        """What its part of a deal has taken, all told."""
        own, partners = (
            self._deal_seconds(b, self._timings[b].mean_turn) for b in (bot, self._partner)
        )
        return own + partners / self._settings.sides

    def deal_turns(self, bot: str) -> float:
        timing = self._timings[bot]
        return timing.deal_turns / timing.deals if timing.deals else self._usual_turns

    def memory(self, bots: Iterable[str]) -> int:
        """What their processes take together."""
        each = (self._timings[bot].memory or _USUAL_MEMORY for bot in bots)
        return self._settings.seats * sum(each)

    def _deal_seconds(self, bot: str, turn_seconds: float) -> float:
        seconds, most = turn_seconds * self.deal_turns(bot), self._settings.game_time
        return min(seconds, most * self._settings.seats) if most else seconds
