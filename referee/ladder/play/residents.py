"""Finding a few bots that have much to play among themselves."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Mapping

from referee.ladder.play.schedule import Pairing


class Group:
    """Some pairings, each with the work that it is due."""

    def __init__(self, work: Mapping[Pairing, float]) -> None:
        self.by_pairing = dict(work)
        self.work = sum(work.values())
        self.by_bot: dict[str, float] = defaultdict(float)
        self._pairings_of: dict[str, dict[Pairing, None]] = defaultdict(dict)
        for pairing, due in work.items():
            for bot in pairing.bots:
                self.by_bot[bot] += due
                self._pairings_of[bot][pairing] = None

    def narrow(
        self, running: Container[str], until: Callable[[Collection[str], float], bool]
    ) -> None:
        """Keep dropping the bot with the least work, and of equals one that is not running.

        `until` is given the bots, and the work that would be left without the next to go.
        """
        ranks = {bot: (bot in running, work) for bot, work in self.by_bot.items()}
        while True:
            bot = min(self.by_bot, key=lambda bot: (round(self.by_bot[bot], 6), ranks[bot]))
            its_own, rest = [*self._pairings_of[bot]], self.work - self.by_bot[bot]
            if len(its_own) == len(self.by_pairing) or until(self.by_bot, rest):
                return
            for pairing in its_own:
                self._drop(pairing)

    def _drop(self, pairing: Pairing) -> None:
        self.work -= (due := self.by_pairing.pop(pairing))
        for bot in pairing.bots:
            self.by_bot[bot] -= due
            del self._pairings_of[bot][pairing]
            if not self._pairings_of[bot]:
                del self.by_bot[bot]
