"""Finding a few bots that have much to play among themselves."""

from collections import defaultdict
from collections.abc import Callable, Collection, Container, Mapping

from referee.ladder.schedule import Pairing


class Group:
    """Some pairings, each with the work that it is due."""

    def __init__(self, work: Mapping[Pairing, float]) -> None:
        self.pairings = dict(work)
        self.work = sum(work.values())
        self.bots: dict[str, float] = defaultdict(float)
        """The work of each bot's pairings."""
        self._pairings_of: dict[str, dict[Pairing, None]] = defaultdict(dict)
        for pairing, due in work.items():
            for bot in pairing.bots:
                self.bots[bot] += due
                self._pairings_of[bot][pairing] = None

    def narrow(
        self, running: Container[str], is_done: Callable[[Collection[str], float], bool]
    ) -> None:
        """Keep dropping the bot with the least work, and of equals one that is not running.

        `is_done` is given the bots, and the work that would be left without the next to go.
        """
        ranks = {bot: (bot in running, work) for bot, work in self.bots.items()}
        while True:
            bot = min(self.bots, key=lambda bot: (round(self.bots[bot], 6), ranks[bot]))
            its_own = [*self._pairings_of[bot]]
            if len(its_own) == len(self.pairings) or is_done(self.bots, self.work - self.bots[bot]):
                return
            for pairing in its_own:
                self._drop(pairing)

    def _drop(self, pairing: Pairing) -> None:
        self.work -= (due := self.pairings.pop(pairing))
        for bot in pairing.bots:
            self.bots[bot] -= due
            del self._pairings_of[bot][pairing]
            if not self._pairings_of[bot]:
                del self.bots[bot]
